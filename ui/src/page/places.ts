// Where changes and blocks are on the page.

import type { Node } from "prosemirror-model";
import { Decoration, type EditorView } from "prosemirror-view";
import { anchorsOf } from "../comments/anchors";
import type { Tab } from "../store";
import type { Piece } from "../wire";
import { frameOf } from "./schema";

const CURRENT = { class: "current-change" };
const SETTLING_FRAMES = 12;

function piecesOf(node: Node): readonly Piece[] {
  const marks = node.marks.filter((mark) => mark.type.name === "change");
  return frameOf(node)?.pieces ?? marks.map((mark) => mark.attrs as Piece);
}

/** The outermost blocks and runs that make up a change, in reading order. */
function nodesOfChange(doc: Node, change: string): { node: Node; position: number }[] {
  const found: { node: Node; position: number }[] = [];
  doc.descendants((node, position) => {
    if (node.isTextblock && node.attrs.barAuthor === null) return false;
    const belongs = piecesOf(node).some((piece) => piece.change === change);
    if (belongs) found.push({ node, position });
    return !belongs;
  });
  return found;
}

export function outlineOfChange(doc: Node, change: string | undefined): Decoration[] {
  if (change === undefined) return [];
  return nodesOfChange(doc, change).map(({ node, position }) =>
    Decoration[node.isInline ? "inline" : "node"](position, position + node.nodeSize, CURRENT),
  );
}

export function positionOf(doc: Node, target: NonNullable<Tab["reveal"]>): number | undefined {
  if ("change" in target) return nodesOfChange(doc, target.change)[0]?.position;
  return "thread" in target ? anchorsOf(doc, [target.thread])[0]?.from : positionOfBlock(doc, target.block);
}

function positionOfBlock(doc: Node, id: string): number | undefined {
  let found: number | undefined;
  doc.descendants((node, position) => {
    if (frameOf(node)?.id === id) found ??= position;
    return found === undefined && !node.isTextblock;
  });
  return found;
}

/** Returns a function that stops it. */
export function scrollTo(
  view: EditorView,
  scroller: HTMLElement,
  position: number,
  place: "top" | "middle",
): () => void {
  let frame = 0;
  let steady = 0;
  // A section has only a guessed height until it is in sight, so the first jump lands off target.
  const approach = (framesLeft: number): void => {
    const node = position < view.state.doc.content.size ? view.nodeDOM(position) : null;
    const element = node instanceof Element ? node : node?.parentElement;
    if (!element) return;
    const [target, around] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const offset = target.top - around.top;
    const comfortable =
      place === "middle" && offset > 40 && offset + Math.min(target.height, 200) < around.height - 60;
    const before = scroller.scrollTop;
    if (!comfortable) scroller.scrollTop += offset - (place === "top" ? 16 : around.height / 3);
    steady = Math.abs(scroller.scrollTop - before) < 1 ? steady + 1 : 0;
    if (steady < 3 && framesLeft > 0) frame = requestAnimationFrame(() => approach(framesLeft - 1));
  };
  approach(SETTLING_FRAMES);
  return () => cancelAnimationFrame(frame);
}
