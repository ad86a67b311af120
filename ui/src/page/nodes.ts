// From blocks to ProseMirror nodes. An unchanged block gives the very same node, so it is not redrawn.

import type { Mark, Node } from "prosemirror-model";
import type { Block, Run } from "../wire";
import { type Frame, frameOf, schema } from "./schema";
import { inSections, isLong } from "./sections";

const ROW_GROUPS = ["thead", "tbody", "tfoot"];
const ROWS_MEASURED = 50;

const made = new WeakMap<Block, Node>();

/** `blocks` are the body and the stories. */
export function pageNode(blocks: readonly Block[]): Node {
  const shown = blocks.filter((block, index) => index === 0 || !isBlank(block));
  return schema.nodes.doc.create(null, shown.map(blockNode));
}

export function isBlank({ content, pieces }: Block): boolean {
  if (pieces || "opaque" in content) return false;
  return "runs" in content ? content.runs.length === 0 : content.children.every(isBlank);
}

function blockNode(block: Block): Node {
  let node = made.get(block);
  if (!node) made.set(block, (node = makeNode(block)));
  return node;
}

function makeNode({ content, ...frame }: Block): Node {
  const ownAuthor = frame.pieces?.at(-1)?.author ?? null;
  if ("opaque" in content)
    return schema.nodes.opaque.create({ frame, barAuthor: ownAuthor, ...content.opaque });
  if ("runs" in content) {
    const barAuthor = content.runs.find((run) => run.pieces)?.pieces?.at(-1)?.author ?? ownAuthor;
    return schema.nodes.paragraph.create({ frame, barAuthor }, content.runs.map(runNode));
  }
  if (frame.tag === "table") return tableNode(frame, content.children);
  const children = content.children.map(blockNode);
  const sectioned = frame.tag !== "tr" && isLong(children);
  // The paragraphs in an inserted or deleted container have bars of their own.
  const restyled = frame.pieces?.some((piece) => piece.effect === "restyled") && frame.tag !== "tr";
  return schema.nodes.container.create(
    { frame, barAuthor: restyled ? ownAuthor : null },
    sectioned ? inSections(children) : children,
  );
}

/** A long table is drawn as several, which agree on their columns. */
function tableNode(frame: Frame, children: Block[]): Node {
  const ungrouped = (child: Block): Block[] =>
    ROW_GROUPS.includes(child.tag) && "children" in child.content ? child.content.children : [child];
  const nodes = children.flatMap(ungrouped).map(blockNode);
  const rows = nodes.filter((node) => frameOf(node)?.tag === "tr");
  const captions = nodes.filter((node) => frameOf(node)?.tag !== "tr");
  const sectioned = isLong(rows) && !rows.some(spansRows);
  const widths = sectioned ? columnWidths(rows) : [];
  const wrap = (some: Node[]): Node => schema.nodes.rows.create({ widths }, some);
  const body = sectioned ? inSections(rows, { key: widths.join(), wrap }) : [wrap(rows)];
  return schema.nodes.container.create({ frame }, [...captions, ...body]);
}

function spansRows(row: Node): boolean {
  return row.children.some((cell) => Number(frameOf(cell)?.attributes?.rowspan) > 1);
}

function columnWidths(rows: Node[]): number[] {
  const widths: number[] = [];
  rows.forEach((row, index) => {
    for (let column = 0; column < row.childCount; column++) {
      const chars = index < ROWS_MEASURED ? Math.min(row.child(column).content.size + 2, 40) : 0;
      widths[column] = Math.max(widths[column] ?? 8, chars);
    }
  });
  return widths;
}

function runNode({ content, formatting = [], pieces = [] }: Run): Node {
  const marks: Mark[] = [
    ...pieces.map((piece) => schema.marks.change.create(piece)),
    ...formatting.map((it) =>
      "link" in it ? schema.marks.link.create({ address: it.link }) : schema.marks.formatting.create(it),
    ),
  ];
  if (content === "break") return schema.nodes.break.create(null, null, marks);
  if ("text" in content) return schema.text(content.text, marks);
  if ("image" in content) return schema.nodes.image.create(content.image, null, marks);
  if ("note" in content) return schema.nodes.note.create({ label: content.note }, null, marks);
  return schema.nodes.placeholder.create(content.placeholder, null, marks);
}
