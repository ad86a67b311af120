import { expect, test } from "vitest";
import { treeRows } from "./tree";
import type { DocumentInfo } from "./wire";

const DOSSIERS = [
  { id: "outer", name: "Outer", parent_id: null },
  { id: "inner", name: "Inner", parent_id: "outer" },
];
const DOCUMENTS = [
  { id: "ten", name: "Draft 10", dossier_id: null },
  { id: "nine", name: "Draft 9", dossier_id: null },
  { id: "filed", name: "Filed", dossier_id: "inner" },
] as DocumentInfo[];

function outline(...folded: string[]): string[] {
  return treeRows(DOSSIERS, DOCUMENTS, new Set(folded)).map(({ id, depth }) => " ".repeat(depth) + id);
}

test("dossiers nest, and come before documents in the order of their numbers", () => {
  expect(outline()).toEqual(["outer", " inner", "  filed", "nine", "ten"]);
});

test("a folded dossier hides all that is in it", () => {
  expect(outline("outer")).toEqual(["outer", "nine", "ten"]);
});
