// The ProseMirror shapes of blocks and runs. Nothing here makes a link or loads a resource.

import { type DOMOutputSpec, type Mark, type Node, Schema } from "prosemirror-model";
import { authorClass } from "../authors";
import type { Block, BlockLook, Picture, Piece, Tabs } from "../wire";
import { tabElement } from "./look-tabs";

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
  const { id, tag, bare, attributes = {}, pieces = [], look } = frameOf(node) as Frame;
  const holdsChange = typeof node.attrs.barAuthor === "string";
  return {
    class: holdsChange ? "thalabus-edit" : undefined,
    ...changeAttributes(pieces),
    "data-id": id,
    "data-tag": tag,
    "data-bare": bare ? "" : undefined,
    "data-number": attributes.number,
    "data-label": attributes.label,
    "data-role": attributes.role ?? (tag === "header" || tag === "footer" ? tag : undefined),
    "data-align": attributes.align,
    "data-checked": attributes.checked,
    colspan: attributes.colspan,
    rowspan: attributes.rowspan,
    dir: node.isTextblock ? "auto" : undefined,
    ...(look && lookAttributes(node, look)),
  };
}

function lookAttributes(node: Node, look: BlockLook): Attributes {
  const flag = (isSet: unknown): string | undefined => (isSet ? "" : undefined);
  return {
    style: look.css || undefined,
    dir: look.rtl ? "rtl" : node.isTextblock ? "ltr" : undefined,
    "data-paragraph": flag(node.isTextblock),
    "data-leading": flag(look.leading),
    "data-skips": flag(look.skipped),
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
  const label = frameOf(node)?.look?.label;
  const before = changeBar(node);
  if (label)
    before.push([
      "span",
      { class: "word-label", style: label.css, "data-before": label.text, contenteditable: "false" },
    ]);
  const content = before.length > 0 ? [...before, [node.isTextblock ? "span" : "div", 0]] : [0];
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
  const { widths, sectioned } = node.attrs as { widths: string[]; sectioned: boolean };
  const columns = widths.map((width) => ["col", { style: `width: ${width}` }]);
  return [
    "table",
    { class: sectioned ? "fixed-columns" : undefined },
    ["colgroup", ...columns],
    ["tbody", 0],
  ];
}

function drawDrawing(node: Node): DOMOutputSpec {
  const { css, label, picture } = node.attrs as { css: string; label: string; picture: Picture | null };
  if (!picture) return ["span", { class: "drawing placeholder", style: css }, label];
  return [
    "span",
    { class: "drawing", style: css },
    ["img", { src: picture.source, alt: label, style: picture.css }],
  ];
}

/** Notes follow the body, which may be far away, so pointing at a reference shows its note. */
function drawNote(node: Node): HTMLElement {
  const { label, story } = node.attrs as { label: string; story: string };
  const reference = Object.assign(document.createElement("sup"), {
    className: "note-reference",
    textContent: label,
  });
  reference.addEventListener("pointerenter", () => {
    const note = reference
      .closest(".ProseMirror")
      ?.querySelector(`:scope > [data-id="${CSS.escape(story)}"]`);
    const copy = note?.cloneNode(true) as Element | undefined;
    copy?.querySelectorAll("del").forEach((deleted) => deleted.remove());
    reference.title = [...(copy?.children ?? [])].map((block) => block.textContent.trim()).join("\n");
  });
  return reference;
}

function drawPlaceholder(node: Node): DOMOutputSpec {
  const { label, text } = node.attrs as { label: string; text: string };
  const attributes = { class: "placeholder", "data-break": label.endsWith(" break") ? "" : undefined };
  return ["span", attributes, text ? `${label}: ${text}` : label];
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
    rows: { group: "block", content: "block*", attrs: { widths: {}, sectioned: {} }, toDOM: drawRows },
    text: { group: "inline" },
    image: {
      ...inlineAtom,
      attrs: { source: {}, alt: {} },
      toDOM: ({ attrs }) => ["img", { src: attrs.source as string, alt: attrs.alt as string }],
    },
    note: { ...inlineAtom, attrs: { label: {}, story: { default: "" } }, toDOM: drawNote },
    drawing: { ...inlineAtom, attrs: { css: {}, label: {}, picture: {} }, toDOM: drawDrawing },
    symbol: { ...inlineAtom, attrs: { symbol: {} }, toDOM: ({ attrs }) => ["span", attrs.symbol as string] },
    tab: {
      ...inlineAtom,
      attrs: { tabs: {} },
      leafText: () => "\t",
      toDOM: ({ attrs }) => tabElement(attrs.tabs as Tabs),
    },
    placeholder: { ...inlineAtom, attrs: { label: {}, text: {} }, toDOM: drawPlaceholder },
    break: { ...inlineAtom, toDOM: () => ["span", { class: "paragraph-break" }, "¶"] },
  },
  marks: {
    // Outermost, so that the colours of a change win.
    look: {
      attrs: { css: {}, before: { default: null } },
      toDOM: ({ attrs }) => [
        "span",
        { style: attrs.css as string, "data-before": attrs.before as string | null },
        0,
      ],
    },
    change: { attrs: { change: {}, author: {}, effect: {} }, excludes: "", toDOM: drawChange },
    link: {
      attrs: { address: {} },
      toDOM: ({ attrs }) => ["span", { class: "link", title: attrs.address as string }, 0],
    },
    formatting: { attrs: { tag: {} }, excludes: "", toDOM: ({ attrs }) => [attrs.tag as string, 0] },
  },
});
