// The ProseMirror shapes of blocks and runs. Nothing here makes a link or loads a resource.

import { type DOMOutputSpec, type Mark, type Node, Schema } from "prosemirror-model";
import { authorClass } from "../authors";
import type { Block, Piece } from "../wire";

/** A block without its content. */
export type Frame = Omit<Block, "content">;

export function frameOf(node: Node): Frame | undefined {
  return node.attrs.frame as Frame | undefined;
}

type Attributes = Record<string, string | undefined>;

const EFFECT_TAGS = { inserted: "ins", deleted: "del", restyled: "span" } as const;

function changeAttributes(pieces: readonly Piece[]): Attributes {
  const last = pieces.at(-1);
  if (!last) return {};
  const deleted = pieces.some((piece) => piece.effect === "deleted");
  return {
    class: `thalabus-edit ${deleted ? "thalabus-delete " : ""}${authorClass(last.author)}`,
    "data-effect": deleted ? "deleted" : pieces[0]?.effect,
    "data-changes": pieces.map((piece) => piece.change).join(" "),
  };
}

function blockAttributes(node: Node): Attributes {
  const { id, tag, bare, attributes = {}, pieces = [] } = frameOf(node) as Frame;
  const holdsChange = typeof node.attrs.barAuthor === "string";
  return {
    class: holdsChange ? "thalabus-edit" : undefined,
    ...changeAttributes(pieces),
    "data-id": id,
    "data-tag": tag,
    "data-bare": bare ? "" : undefined,
    "data-number": attributes.number,
    "data-label": attributes.label,
    "data-role": attributes.role,
    "data-align": attributes.align,
    "data-checked": attributes.checked,
    colspan: attributes.colspan,
    rowspan: attributes.rowspan,
    dir: node.isTextblock ? "auto" : undefined,
  };
}

/** Tags that would be landmarks of the window, or invalid where sections put them, become a `div`. */
function elementName(node: Node): string {
  const { tag, bare } = frameOf(node) as Frame;
  return !bare && /^(p|h[1-6]|pre|blockquote|[uod]l|li|d[td]|t[rhd])$/.test(tag) ? tag : "div";
}

/** The bar in the margin, for a block that has a change in it. */
function changeBar({ attrs }: Node): DOMOutputSpec[] {
  const author = attrs.barAuthor as string | null;
  return author === null
    ? []
    : [["span", { class: `change-bar ${authorClass(author)}`, contenteditable: "false" }]];
}

function drawBlock(node: Node): DOMOutputSpec {
  const bar = changeBar(node);
  const content = bar.length > 0 ? [...bar, [node.isTextblock ? "span" : "div", 0]] : [0];
  return [elementName(node), blockAttributes(node), ...content];
}

function drawOpaque(node: Node): DOMOutputSpec {
  const { label, text } = node.attrs as { label: string; text: string };
  if (frameOf(node)?.tag === "hr") return ["div", blockAttributes(node), ...changeBar(node), ["hr"]];
  const caption = ["span", { class: "opaque-label" }, label || "Hidden markup"];
  return [
    "div",
    { ...blockAttributes(node), "data-opaque": "" },
    ...changeBar(node),
    caption,
    ["div", { class: "opaque-text" }, text],
  ];
}

function drawSection(node: Node): DOMOutputSpec {
  const height = node.attrs.height as number;
  return ["div", { class: "section", style: `contain-intrinsic-height: auto ${height}px` }, 0];
}

function drawRows(node: Node): DOMOutputSpec {
  const widths = node.attrs.widths as number[];
  if (widths.length === 0) return ["table", ["tbody", 0]];
  const columns = widths.map((width) => ["col", { style: `width: ${width}ch` }]);
  return ["table", { class: "fixed-columns" }, ["colgroup", ...columns], ["tbody", 0]];
}

function drawChange(mark: Mark): DOMOutputSpec {
  const piece = mark.attrs as Piece;
  return [
    EFFECT_TAGS[piece.effect],
    { ...changeAttributes([piece]), title: `${piece.author} ${piece.effect} this` },
    0,
  ];
}

const inlineAtom = { group: "inline", inline: true, atom: true, selectable: false };

export const schema = new Schema({
  nodes: {
    doc: { content: "block*" },
    paragraph: { group: "block", content: "inline*", attrs: { frame: {}, barAuthor: {} }, toDOM: drawBlock },
    container: {
      group: "block",
      content: "block*",
      attrs: { frame: {}, barAuthor: { default: null } },
      toDOM: drawBlock,
    },
    opaque: {
      group: "block",
      atom: true,
      attrs: { frame: {}, barAuthor: {}, label: {}, text: {} },
      toDOM: drawOpaque,
    },
    section: { group: "block", content: "block*", attrs: { height: {} }, toDOM: drawSection },
    rows: { group: "block", content: "block*", attrs: { widths: {} }, toDOM: drawRows },
    text: { group: "inline" },
    image: {
      ...inlineAtom,
      attrs: { source: {}, alt: {} },
      toDOM: ({ attrs }) => ["img", { src: attrs.source as string, alt: attrs.alt as string }],
    },
    note: {
      ...inlineAtom,
      attrs: { label: {} },
      toDOM: ({ attrs }) => ["sup", { class: "note-reference" }, attrs.label as string],
    },
    placeholder: {
      ...inlineAtom,
      attrs: { label: {}, text: {} },
      toDOM: ({ attrs }) => [
        "span",
        { class: "placeholder" },
        [attrs.label, attrs.text].filter(Boolean).join(": "),
      ],
    },
    break: { ...inlineAtom, toDOM: () => ["span", { class: "paragraph-break" }, "¶"] },
  },
  marks: {
    change: { attrs: { change: {}, author: {}, effect: {} }, excludes: "", toDOM: drawChange },
    link: {
      attrs: { address: {} },
      toDOM: ({ attrs }) => ["span", { class: "link", title: attrs.address as string }, 0],
    },
    formatting: { attrs: { tag: {} }, excludes: "", toDOM: ({ attrs }) => [attrs.tag as string, 0] },
  },
});
