import { expect, test } from "vitest";
import { scriptLines } from "./script";

test("a carriage return cannot hide a statement inside a comment", () => {
  expect(scriptLines("# note\rrun()\r\n\tpass\n")).toEqual([["# note"], ["run()"], ["\tpass"]]);
});

test("characters that show nothing or reorder text are spelt out", () => {
  expect(scriptLines("a\u202eb\u200b")).toEqual([["a", "U+202E", "b", "U+200B", ""]]);
});
