// Long runs of blocks are drawn in sections, so that the browser lays out only those in sight.

import type { Node } from "prosemirror-model";
import { frameOf, schema } from "./schema";

const SECTION_LINES = 100;
const LINE_CHARS = 80;
const LINE_PIXELS = 34;

const estimates = new WeakMap<Node, number>();
const sectionsByFirstBlock = new WeakMap<Node, { blocks: Node[]; key: string; section: Node }>();

/** About how many lines a node takes. */
function lines(node: Node): number {
  if (node.isTextblock || node.isAtom) return 1 + Math.floor(node.content.size / LINE_CHARS);
  let estimate = estimates.get(node);
  if (estimate === undefined) {
    const combine = frameOf(node)?.tag === "tr" ? Math.max : (a: number, b: number) => a + b;
    estimate = node.children.reduce((sum, child) => combine(sum, lines(child)), 0);
    estimates.set(node, estimate);
  }
  return estimate;
}

function totalLines(blocks: readonly Node[]): number {
  return blocks.reduce((sum, block) => sum + lines(block), 0);
}

export function isLong(blocks: readonly Node[]): boolean {
  return blocks.length > 1 && totalLines(blocks) > 3 * SECTION_LINES;
}

/** Depends on the block alone, so that an edit moves no boundary elsewhere. */
function endsSection(block: Node): boolean {
  let hash = 0;
  for (const char of frameOf(block)?.id ?? "") hash = Math.imul(hash ^ char.charCodeAt(0), 0x9e3779b1);
  return (hash >>> 8) % SECTION_LINES < lines(block);
}

/** How a section holds its blocks. Sections with the same blocks and key are the same node. */
export interface Lining {
  key: string;
  wrap: (blocks: Node[]) => Node | Node[];
}

export function inSections(blocks: readonly Node[], lining: Lining = { key: "", wrap: (it) => it }): Node[] {
  const sections: Node[] = [];
  let start = 0;
  blocks.forEach((block, index) => {
    if (index < blocks.length - 1 && !endsSection(block)) return;
    sections.push(section(blocks.slice(start, index + 1), lining));
    start = index + 1;
  });
  return sections;
}

function section(blocks: Node[], { key, wrap }: Lining): Node {
  const first = blocks[0] as Node;
  const known = sectionsByFirstBlock.get(first);
  if (known?.key === key && known.blocks.length === blocks.length) {
    if (known.blocks.every((block, index) => block === blocks[index])) return known.section;
  }
  const made = schema.nodes.section.create({ height: totalLines(blocks) * LINE_PIXELS }, wrap(blocks));
  sectionsByFirstBlock.set(first, { blocks, key, section: made });
  return made;
}
