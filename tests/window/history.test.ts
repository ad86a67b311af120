import { expect, test } from "vitest";
import { type Window, openWindow } from "./window";
import { Workspace, replacing } from "./workspace";

async function openHistory(): Promise<[Workspace, Window]> {
  const workspace = new Workspace();
  const path = workspace.write("fees.md", "The fee is one coin.\n");
  const id = workspace.import(path);
  for (const edit of [replacing("p-1", "one", "two"), replacing("p-1", "two", "three")]) {
    workspace.propose(id, edit);
    workspace.call("DocumentChangeManager", { doc_or_chapter_id: id, operation: "COMMIT" });
  }
  const window = await openWindow(workspace, path);
  await window.click(".pane-tabs button", "History");
  await window.shows(".version strong", ["Committed", "Committed", "Original"]);
  return [workspace, window];
}

test("a version shows what differs, and can be restored", async () => {
  const [workspace, window] = await openHistory();
  await window.click(".version", "Version 2");
  await window.shows(".difference :is(del, ins)", ["one", "two"]);
  await window.click(".dialog button", "What has changed since");
  await window.shows(".difference :is(del, ins)", ["two", "three"]);

  await window.answer("Restore this version");
  await window.shows(".page p", ["The fee is two coin."]);
  await window.find(".version", "Restored");
  expect(workspace.read("fees.md")).toBe("The fee is two coin.\n");
});

test("a reset writes the original, and can be undone", async () => {
  const [workspace, window] = await openHistory();
  await window.click(".history button", "Reset");
  await window.answer("Reset");
  await window.shows(".page p", ["The fee is one coin."]);
  expect(workspace.read("fees.md")).toBe("The fee is one coin.\n");

  await window.menu("Edit", "Undo");
  await expect.poll(() => workspace.read("fees.md")).toBe("The fee is three coin.\n");
});

test("the history is deleted only after a confirmation", async () => {
  const [workspace, window] = await openHistory();
  await window.click(".history button", "Delete history");
  await window.answer("Cancel");
  expect(await window.texts(".version")).toHaveLength(3);

  await window.click(".history button", "Delete history");
  await window.answer("Delete history");
  await window.shows(".version strong", ["Committed", "Original"]);
  expect(workspace.read("fees.md")).toBe("The fee is three coin.\n");
});
