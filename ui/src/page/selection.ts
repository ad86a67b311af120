// What the person has selected, in the document's own terms.

import type { Node, ResolvedPos } from "prosemirror-model";
import type { EditorState } from "prosemirror-state";
import type { Piece, TextRange } from "../wire";
import { type Frame, frameOf } from "./schema";

export interface SelectedBlock {
  range: TextRange;
  /** What moving or deleting it acts on: an item's first paragraph stands for the item. */
  element: Frame;
  hasSubItems: boolean;
  list?: Frame;
  row?: Frame;
  /** Its text with every change accepted, and the selected part of that. */
  text: string;
  selectedText: string;
}

function liveText(paragraph: Node, from: number, to: number): string {
  const isLive = (run: Node): boolean =>
    !run.marks.some((mark) => (mark.attrs as Piece).effect === "deleted");
  const runs = paragraph.content.cut(from, to).content.filter(isLive);
  return runs.map((run) => run.textContent).join("");
}

function describe(block: Node, $before: ResolvedPos, from: number, to: number): SelectedBlock {
  const frame = frameOf(block) as Frame;
  const around: Node[] = [];
  for (let depth = $before.depth; depth > 0; depth--) {
    if (frameOf($before.node(depth))) around.push($before.node(depth));
  }
  const frames = around.map((node) => frameOf(node) as Frame);
  const [parent] = frames;
  const leads = $before.index() === 0 && $before.parent === around[0];
  const standsForParent =
    leads && (parent?.tag === "li" || (frame.bare === true && $before.parent.childCount === 1));
  return {
    range: { block: frame.id, from, to },
    element: standsForParent && parent && around.length > 1 ? parent : frame,
    hasSubItems: standsForParent && $before.parent.childCount > 1,
    list: frames.find(({ tag }) => tag === "ul" || tag === "ol"),
    row: frames.find(({ tag }) => tag === "tr"),
    text: liveText(block, 0, block.content.size),
    selectedText: liveText(block, from, to),
  };
}

/** In reading order. Blocks awaiting deletion are left out, since they cannot be edited. */
export function selectedBlocks({ doc, selection }: EditorState): SelectedBlock[] {
  const blocks: SelectedBlock[] = [];
  doc.nodesBetween(selection.from, selection.to, (node, position) => {
    if (frameOf(node)?.pieces?.some((piece) => piece.effect === "deleted")) return false;
    if (!node.isTextblock && !node.isAtom) return true;
    const clamp = (at: number): number => Math.min(Math.max(at - position - 1, 0), node.content.size);
    // A triple click ends at the start of the next paragraph.
    const barelyTouched = node.isTextblock && blocks.length > 0 && selection.to === position + 1;
    if (!barelyTouched)
      blocks.push(describe(node, doc.resolve(position), clamp(selection.from), clamp(selection.to)));
    return false;
  });
  return blocks;
}
