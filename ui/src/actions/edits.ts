// The 13 editing operations, applied to what is selected. Each becomes a pending change.

import { backend } from "../backend";
import { prompt } from "../dialogs/Prompt";
import { type BlockKind, markup } from "../markup";
import type { SelectedBlock } from "../page/selection";
import { type Tab, tabOf, updateTab } from "../store";
import type { Passage, TextRange } from "../wire";
import { notify, warn } from "./notices";
import { alter } from "./sync";

/** The arguments of one DocumentEditor operation. */
export interface Edit {
  operation: string;
  elementIds: string[];
  [argument: string]: unknown;
}

export async function propose(id: string, ...edits: Edit[]): Promise<void> {
  const before = tabOf(id)?.info.revision;
  // A person's asterisks are asterisks, unlike a model's.
  const args = { edits: edits.map((edit) => ({ ...edit, literal: true })) };
  const { changes, revision, warnings } = await alter(id, () => backend.edit(id, args));
  warn(warnings);
  if (changes[0]) updateTab(id, { current: changes[0].id, author: undefined });
  else if (revision === before) notify("That changes nothing here.");
}

export function elementsOf(blocks: readonly SelectedBlock[]): string[] {
  return [...new Set(blocks.map((block) => block.element.id))];
}

/** Quotes are taken before any dialog opens, so an edit that arrives meanwhile cannot shift them. */
function passagesOf(id: string, ranges: TextRange[]): Promise<Passage[]> {
  return backend.passages((tabOf(id) as Tab).info, ranges);
}

function quoting(operation: string, { element, quote, occurrence }: Passage, text: string): Edit {
  return { operation, elementIds: [element], text, ...(quote && { text_to_be_replaced: quote, occurrence }) };
}

export async function selectedPassages(id: string, blocks: readonly SelectedBlock[]): Promise<Passage[]> {
  return passagesOf(
    id,
    blocks.filter((block) => block.selectedText).map((block) => block.range),
  );
}

/** The selected words, or with none the whole paragraph. */
export async function replaceText(id: string, block: SelectedBlock): Promise<void> {
  const [passage] = (await passagesOf(id, [block.range])) as [Passage];
  const initial = passage.quote || block.text;
  await prompt({
    title: "Replace text",
    text: "Only the words that differ are marked.",
    quote: initial,
    initial,
    submit: (text) => propose(id, quoting("REPLACE_TEXT", passage, text)),
  });
}

export async function insertText(id: string, block: SelectedBlock, side: "before" | "after"): Promise<void> {
  const [passage] = (await passagesOf(id, [block.range])) as [Passage];
  const operation = side === "before" ? "APPEND_TEXT_BEFORE" : "APPEND_TEXT_AFTER";
  await prompt({
    title: `Insert text ${side}`,
    text: "Include any space that is needed.",
    quote: passage.quote,
    submit: (text) => propose(id, quoting(operation, passage, text)),
  });
}

export async function deleteText(id: string, blocks: readonly SelectedBlock[]): Promise<void> {
  // Deleting an item would take its sub-items too, and a cell cannot go.
  const goesWhole = (block: SelectedBlock): boolean =>
    blocks.length > 1 && block.selectedText === block.text && !block.row && !block.hasSubItems;
  const passages = await selectedPassages(
    id,
    blocks.filter((block) => !goesWhole(block)),
  );
  const edits = passages.map((passage) => quoting("REPLACE_TEXT", passage, ""));
  const elementIds = elementsOf(blocks.filter(goesWhole));
  await propose(
    id,
    ...edits,
    ...(elementIds.length > 0 ? [{ operation: "DELETE_ELEMENTS", elementIds }] : []),
  );
}

export async function format(id: string, blocks: readonly SelectedBlock[], tag: string): Promise<void> {
  const surround = ({ element, quote, occurrence }: Passage): Edit => ({
    operation: "SURROUND_WITH_TAG",
    elementIds: [element],
    text: quote,
    occurrence,
    new_tag: tag,
  });
  await propose(id, ...(await selectedPassages(id, blocks)).map(surround));
}

const KINDS: [BlockKind, string][] = [
  ["p", "Paragraph"],
  ["h2", "Heading"],
  ["h3", "Subheading"],
  ["ul", "Bullets"],
  ["ol", "Numbers"],
];

const ONE_A_LINE = "Each line becomes a paragraph, heading or item.";

export async function replaceBlock(id: string, block: SelectedBlock): Promise<void> {
  await prompt<BlockKind>({
    title: "Replace paragraph",
    text: ONE_A_LINE,
    initial: block.text,
    kinds: KINDS,
    submit: (text, kind = "p") =>
      propose(id, {
        operation: "REPLACE_ELEMENT",
        elementIds: elementsOf([block]),
        new_tag: kind,
        text: markup(kind, text),
      }),
  });
}

/** With no block, at the start or the end of the document. */
export async function insertBlock(
  id: string,
  block: SelectedBlock | undefined,
  side: "above" | "below",
): Promise<void> {
  const operation = side === "above" ? "APPEND_ELEMENT_BEFORE" : "APPEND_ELEMENT_AFTER";
  const { element, list } = block ?? {};
  const inItem = element?.tag === "li";
  const anchor = (kind: BlockKind): string | undefined => (inItem && kind !== "li" ? list : element)?.id;
  await prompt<BlockKind>({
    title: `Insert ${side}`,
    text: ONE_A_LINE,
    kinds: inItem ? [["li", "Item"], ...KINDS] : KINDS,
    submit: (text, kind = "p") =>
      propose(id, { operation, elementIds: [anchor(kind) ?? []].flat(), text: markup(kind, text) }),
  });
}

/** `block` is in the cell to insert beside. */
export async function insertCells(
  id: string,
  block: SelectedBlock,
  line: "row" | "column",
  position: "BEFORE" | "AFTER",
): Promise<void> {
  await prompt({
    title: `Insert a ${line}`,
    text: `Each line fills a cell, from the ${line === "row" ? "left" : "top"}. You can leave it empty.`,
    optional: true,
    submit: (text) =>
      propose(id, {
        operation: `INSERT_${line.toUpperCase()}`,
        elementIds: [block.range.block],
        position,
        cells: text ? text.trimEnd().split("\n") : [],
      }),
  });
}

export async function move(
  id: string,
  elementIds: string[],
  target: string,
  position: string,
): Promise<void> {
  await propose(id, { operation: "MOVE_ELEMENTS", elementIds, target_element_id: target, position });
  updateTab(id, { moving: undefined });
}
