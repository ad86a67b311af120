// Where the commented text is on the page.

import type { Node } from "prosemirror-model";
import { Decoration } from "prosemirror-view";
import { frameOf } from "../page/schema";
import type { Place, Thread } from "../wire";

export interface Anchor {
  thread: Thread;
  from: number;
  to: number;
}

/** In reading order. A thread whose text is not drawn has none. */
export function anchorsOf(doc: Node, threads: readonly Thread[]): Anchor[] {
  if (threads.length === 0) return [];
  const blocks = new Map<string | undefined, { start: number; size: number }>();
  doc.descendants((node, position) => {
    if (node.isTextblock) blocks.set(frameOf(node)?.id, { start: position + 1, size: node.content.size });
    return !node.isTextblock;
  });
  const locate = (place: Place | null): number | undefined => {
    const block = place && blocks.get(place.block);
    return block ? block.start + Math.min(place.offset, block.size) : undefined;
  };
  const anchors = threads.flatMap((thread) => {
    const from = locate(thread.start);
    return from === undefined ? [] : { thread, from, to: Math.max(from, locate(thread.end) ?? from) };
  });
  return anchors.sort((a, b) => a.from - b.from);
}

/** A resolved thread leaves the page, except while it is the one chosen. */
export function shownAnchors(anchors: readonly Anchor[], current: string | undefined): Anchor[] {
  return anchors.filter(({ thread }) => !thread.resolved || thread.id === current);
}

export function highlights(anchors: readonly Anchor[], current: string | undefined): Decoration[] {
  return anchors.map(({ thread, from, to }) =>
    Decoration.inline(from, to, { class: thread.id === current ? "commented current-comment" : "commented" }),
  );
}

/** Of nested comments, the innermost. */
export function threadAt(anchors: readonly Anchor[], position: number): string | undefined {
  return anchors.findLast(({ from, to }) => from <= position && position <= to)?.thread.id;
}
