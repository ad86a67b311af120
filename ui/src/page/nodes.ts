// From blocks to ProseMirror nodes. An unchanged block gives the very same node, so it is not redrawn.

import { Mark, type Node } from "prosemirror-model";
import type { Block, Run, Tabs } from "../wire";
import { type Neighbours, addedCss, isGrouping, tiesAt, withBoxesInPlace, withCss } from "./look";
import { type Frame, frameOf, schema } from "./schema";
import { inSections, isLong } from "./sections";

const ROW_GROUPS = ["thead", "tbody", "tfoot"];
const ROWS_MEASURED = 50;

const made = new WeakMap<Block, Neighbours & { added: string; node: Node }>();

/** `blocks` are the body and the stories. */
export function pageNode(blocks: readonly Block[]): Node {
  const shown = withBoxesInPlace(blocks.filter((block, index) => index === 0 || !isBlank(block)));
  return schema.nodes.doc.create(
    null,
    shown.map((story) => blockNode(story)),
  );
}

export function isBlank({ content, pieces }: Block): boolean {
  if (pieces || "opaque" in content) return false;
  return "runs" in content ? content.runs.length === 0 : content.children.every(isBlank);
}

function blockNode(block: Block, { above, below }: Neighbours = {}): Node {
  const known = made.get(block);
  if (known && known.above === above && known.below === below) return known.node;
  const added = addedCss(block, { above, below });
  const node = known?.added === added ? known.node : makeNode(block, { above, below }, added);
  made.set(block, { above, below, added, node });
  return node;
}

function childNodes(children: Block[], outer: Neighbours): Node[] {
  return children.map((child, index) =>
    blockNode(child, {
      above: index === 0 ? outer.above : tiesAt(children[index - 1], -1),
      below: index === children.length - 1 ? outer.below : tiesAt(children[index + 1], 0),
    }),
  );
}

function makeNode(block: Block, neighbours: Neighbours, added: string): Node {
  const { content, ...frame } = block;
  const ownAuthor = frame.pieces?.at(-1)?.author ?? null;
  if ("opaque" in content)
    return schema.nodes.opaque.create({ frame, barAuthor: ownAuthor, ...content.opaque });
  if ("runs" in content) {
    const barAuthor = content.runs.find((run) => run.pieces)?.pieces?.at(-1)?.author ?? ownAuthor;
    const runs = content.runs.flatMap((run) => runNodes(run, frame.look?.tabs));
    if (frame.look) frame.look = withCss(frame.look, added);
    return schema.nodes.paragraph.create({ frame, barAuthor }, runs);
  }
  if (frame.tag === "table") return tableNode(frame, content.children);
  const children = childNodes(content.children, isGrouping(block) ? neighbours : {});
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
  const nodes = children.flatMap(ungrouped).map((child) => blockNode(child));
  const rows = nodes.filter((node) => frameOf(node)?.tag === "tr");
  const captions = nodes.filter((node) => frameOf(node)?.tag !== "tr");
  const sectioned = isLong(rows) && !rows.some(spansRows);
  const given = frame.look?.columns?.map((share) => `${share * 100}%`);
  const widths = given ?? (sectioned ? columnWidths(rows).map((chars) => `${chars}ch`) : []);
  const wrap = (some: Node[]): Node => schema.nodes.rows.create({ widths, sectioned }, some);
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

function runNodes(run: Run, tabs?: Tabs | null): Node[] {
  const { content, formatting = [], pieces = [], css = "", before } = run;
  const marks: Mark[] = [
    ...(css || before ? [schema.marks.look.create({ css, before })] : []),
    ...pieces.map((piece) => schema.marks.change.create(piece)),
    ...formatting.map((it) =>
      "link" in it ? schema.marks.link.create({ address: it.link }) : schema.marks.formatting.create(it),
    ),
  ];
  if (content === "break" || !("text" in content))
    return [atomNode(content, run.stories?.[0]).mark(Mark.setFrom(marks))];
  const parts = tabs ? content.text.split(/(\t)/).filter(Boolean) : [content.text];
  return parts.map((part) =>
    tabs && part === "\t" ? schema.nodes.tab.create({ tabs }, null, marks) : schema.text(part, marks),
  );
}

function atomNode(content: Exclude<Run["content"], { text: string }>, story?: string): Node {
  if (content === "break") return schema.nodes.break.create();
  if ("image" in content) return schema.nodes.image.create(content.image);
  if ("drawing" in content) return schema.nodes.drawing.create(content.drawing);
  if ("symbol" in content) return schema.nodes.symbol.create(content);
  if ("note" in content) return schema.nodes.note.create({ label: content.note, story });
  return schema.nodes.placeholder.create(content.placeholder);
}
