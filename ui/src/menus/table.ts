import { Table } from "lucide-react";
import { insertCells, propose } from "../actions/edits";
import type { Submenu } from "../controls/Menu";
import type { SelectedBlock } from "../page/selection";

const INSERTIONS = [
  ["Insert row above…", "row", "BEFORE"],
  ["Insert row below…", "row", "AFTER"],
  ["Insert column left…", "column", "BEFORE"],
  ["Insert column right…", "column", "AFTER"],
] as const;

/** A selection runs along rows, so columns go by the cell in which it starts. */
export function tableMenu(id: string, blocks: readonly SelectedBlock[]): Submenu {
  const inCells = blocks.filter((block) => block.row);
  const [first] = inCells;
  const rows = [...new Set(inCells.flatMap((block) => block.row?.id ?? []))];
  return {
    title: "Table",
    icon: Table,
    commands: [
      ...INSERTIONS.map(([title, line, position]) => {
        const beside = line === "row" && position === "AFTER" ? inCells.at(-1) : first;
        return { title, run: beside && (() => insertCells(id, beside, line, position)) };
      }),
      {
        title: rows.length > 1 ? "Delete rows" : "Delete row",
        run: first && (() => propose(id, { operation: "DELETE_ROW", elementIds: rows })),
      },
      {
        title: "Delete column",
        run: first && (() => propose(id, { operation: "DELETE_COLUMN", elementIds: [first.range.block] })),
      },
    ],
  };
}
