import { expect, test } from "vitest";
import { markup } from "./markup";

test("each line that is not blank becomes a block", () => {
  expect(markup("h2", "One\r\n \n Two ")).toBe("<h2>One</h2><h2>Two</h2>");
  expect(markup("ol", "One\nTwo")).toBe("<ol><li>One</li><li>Two</li></ol>");
});

test("typed markup stays text", () => {
  expect(markup("p", "<b>R&amp;D</b>")).toBe("<p>&lt;b&gt;R&amp;amp;D&lt;/b&gt;</p>");
});
