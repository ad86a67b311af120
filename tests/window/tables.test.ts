import { expect, test } from "vitest";
import { bodyOf, docx, paragraph, table, withoutTags } from "./docx";
import { DELETED, INSERTED, openWindow } from "./window";
import { Workspace } from "./workspace";

const ROWS = [
  ["Item", "Price"],
  ["Pears", "Two"],
];

function rowsOf(path: string): string[][] {
  const rows = bodyOf(path).match(/<w:tr[ >].*?<\/w:tr>/gs) ?? [];
  return rows.map((row) => (row.match(/<w:tc[ >].*?<\/w:tc>/gs) ?? []).map(withoutTags));
}

test.for([
  { item: "Insert row above", texts: ["Figs", "One"], becomes: "Item,Price Figs,One Pears,Two" },
  { item: "Insert row below", texts: ["Figs"], becomes: "Item,Price Pears,Two Figs," },
  { item: "Insert column left", texts: ["No", "1"], becomes: "No,Item,Price 1,Pears,Two" },
  { item: "Insert column right", texts: ["Kind", "Ripe"], becomes: "Item,Kind,Price Pears,Ripe,Two" },
  { item: "Delete row", texts: ["Pears", "Two"], becomes: "Item,Price" },
  { item: "Delete column", texts: ["Item", "Pears"], becomes: "Price Two" },
])("$item is one pending change in a Word table", async ({ item, texts, becomes }) => {
  const workspace = new Workspace();
  const path = workspace.write("prices.docx", docx(table(ROWS) + paragraph("End.")));
  const window = await openWindow(workspace, path);
  const inserts = item.startsWith("Insert");
  await window.select("Pears");
  await window.menu("Edit", "Table", item);
  if (inserts) await window.submit(texts.join("\n"), "Propose change");
  await window.shows(`:is(${inserts ? INSERTED : DELETED}):not(:has(.paragraph-break))`, texts);
  expect(await window.texts(".card")).toHaveLength(1);

  await window.commit("Accept all and commit");
  expect(rowsOf(path).join(" ")).toBe(becomes);
});

test("an empty cell of a new row can be filled in", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace, workspace.write("prices.csv", "Item,Price\nPears,Two\n"));
  await window.select("Pears");
  await window.menu("Edit", "Table", "Insert row below");
  await window.answer("Propose change");
  await window.click(".page tr.thalabus-edit td");
  await window.menu("Edit", "Replace text");
  await window.submit("Figs", "Propose change");
  await window.commit("Accept all and commit");
  expect(workspace.read("prices.csv")).toBe("Item,Price\nPears,Two\nFigs,\n");
});
