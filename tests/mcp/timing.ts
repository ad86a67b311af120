// A benchmark: `npm run bench:mcp` prints the round trip of an edit, as the client sees it.
// MAKE_DOCX may name a program that writes the Word files, given PARAGRAPHS SEED OUTPUT.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { docx, heading, paragraph } from "../window/docx";
import { Workspace } from "../window/workspace";
import { type Changes, connect } from "./client";

const RUNS = 21;
const PROSE = "The supplier shall deliver the goods within a reasonable time of each order. ".repeat(3);

function write(workspace: Workspace, paragraphs: number): void {
  const block = (_: unknown, at: number): string => (at % 30 ? paragraph(PROSE) : heading("Terms"));
  const path = workspace.write("long.docx", docx(Array.from({ length: paragraphs }, block).join("")));
  if (process.env.MAKE_DOCX) execFileSync(process.env.MAKE_DOCX, [String(paragraphs), "1", path]);
}

test.each([200, 2_000, 20_000])("edits in %i paragraphs", async (paragraphs) => {
  const workspace = new Workspace();
  write(workspace, paragraphs);
  const client = await connect(workspace, "Timer", "--folder", workspace.folder);
  await client.call("doc_open", { path: "long.docx" });
  const median = async (tool: string, args: (element: string, run: number) => object): Promise<string> => {
    const times: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      // Spread over the document, of which about half is plain paragraphs.
      const element = `p-${1 + Math.floor((run * paragraphs) / RUNS / 2)}`;
      const start = performance.now();
      const { changes } = await client.call<Changes>(tool, args(element, run));
      times.push(performance.now() - start);
      expect(changes).not.toEqual([]);
    }
    return `${tool} ${times.sort((a, b) => a - b)[RUNS >> 1]?.toFixed(1)} ms`;
  };
  const editor = await median("DocumentEditor", (element_ids, run) => ({
    operation: "REPLACE_TEXT",
    element_ids,
    text: `Draft ${run}.`,
  }));
  const word = await median("doc_replace_text", (_, run) => ({ old: `Draft ${run}.`, new: "Final." }));
  process.stdout.write(`${paragraphs} paragraphs, median of ${RUNS}: ${editor}, ${word}\n`);
});
