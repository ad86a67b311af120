import { expect, test } from "vitest";
import { openWindow } from "./window";
import { Workspace } from "./workspace";

const SCRIPT = "document.title='ran'";
const FILES = {
  "page.md": `[Click here](javascript:${SCRIPT})\n\n<img src="none.png" onerror="${SCRIPT}">\n\n<script>${SCRIPT}</script>\n`,
  "page.html": `<p><a href="javascript:${SCRIPT}" onclick="${SCRIPT}">Click here</a><img src="none.png" onerror="${SCRIPT}"></p><script>${SCRIPT}</script>`,
};

test.for(Object.entries(FILES))("the links and scripts of %s do nothing", async ([name, content]) => {
  const workspace = new Workspace();
  const window = await openWindow(workspace, workspace.write(name, content));
  const address = await window.driver.getCurrentUrl();
  await window.click(".page :is(.link, p:not(:has(.link)))", "Click here");

  expect(await window.texts(".page :is([href], script, [onclick], [onerror], img[src])")).toEqual([]);
  expect(await window.driver.getTitle()).toBe("Thalabus");
  expect(await window.driver.getCurrentUrl()).toBe(address);
});

test("typing in the page changes nothing, and says how to propose an edit", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace, workspace.write("notes.md", "Dogs bark.\n"));
  await window.select("bark");
  await window.press("x");
  await window.find(".notice", "To propose a change");
  expect(await window.texts(".page p")).toEqual(["Dogs bark."]);
});
