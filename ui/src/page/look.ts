// Word's formatting on the page. All CSS comes from Rust, which makes it of typed values only.

import type { Block, BlockLook, Tie } from "../wire";

/** Gives the page the paper of a Word file. */
export function dressPage(page: HTMLElement, [body]: readonly Block[]): void {
  page.toggleAttribute("data-word", Boolean(body?.look));
  page.style.cssText = body?.look?.css ?? "";
}

const storiesIn = new WeakMap<Block, string[]>();

function storyIds(block: Block): string[] {
  let ids = storiesIn.get(block);
  if (!ids) {
    const { content } = block;
    if ("runs" in content) ids = content.runs.flatMap((run) => run.stories ?? []);
    else ids = "children" in content ? content.children.flatMap(storyIds) : [];
    storiesIn.set(block, ids);
  }
  return ids;
}

/** The body and the stories, with each text box moved into the body, below the block that it belongs to. */
export function withBoxesInPlace([body, ...stories]: readonly Block[]): Block[] {
  if (!body) return [];
  const isBox = (story: Block): boolean => story.attributes?.role === "text-box";
  const boxes = new Map(stories.filter(isBox).map((box) => [box.id, box]));
  if (boxes.size === 0 || !("children" in body.content)) return [body, ...stories];
  const take = (id: string): Block[] => {
    const box = boxes.get(id);
    return box && boxes.delete(id) ? withBoxes(box) : [];
  };
  const withBoxes = (block: Block): Block[] => [block, ...storyIds(block).flatMap(take)];
  const children = body.content.children.flatMap(withBoxes);
  return [
    { ...body, content: { children } },
    ...stories.filter((story) => !isBox(story) || boxes.has(story.id)),
  ];
}

/** The ties of the paragraphs just above and below a block. */
export interface Neighbours {
  above?: readonly Tie[];
  below?: readonly Tie[];
}

/** Lists and content controls only group paragraphs, which remain each other's neighbours. */
export function isGrouping({ tag }: Block): boolean {
  return tag === "li" || tag === "ol" || tag === "ul" || tag === "div";
}

/** The ties of a block's first or last paragraph. */
export function tiesAt(block: Block | undefined, end: 0 | -1): readonly Tie[] | undefined {
  if (!block || !("children" in block.content)) return block?.look?.ties;
  return isGrouping(block) ? tiesAt(block.content.children.at(end), end) : undefined;
}

function tiedCss(ties: readonly Tie[] = [], side: keyof Neighbours, others: readonly Tie[] = []): string {
  const shared = ties.filter((tie) => tie[side] && others.some((other) => other.key === tie.key));
  return shared.map((tie) => tie[side]).join("");
}

/** What its neighbours add to the CSS of a block's first and last paragraphs. */
export function addedCss(block: Block, { above, below }: Neighbours): string {
  return tiedCss(tiesAt(block, 0), "above", above) + tiedCss(tiesAt(block, -1), "below", below);
}

export function withCss(look: BlockLook, added: string): BlockLook {
  return added ? { ...look, css: look.css + added } : look;
}
