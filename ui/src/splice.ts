// Applies what Rust sends after an edit. Whatever did not change keeps its identity.

import type { Block, BlockSplice, Splice } from "./wire";

export function spliced<T>(items: readonly T[], splices: readonly Splice<T>[]): readonly T[] {
  if (splices.every(({ removed, added }) => removed === 0 && added.length === 0)) return items;
  const parts: (readonly T[])[] = [];
  let kept = 0;
  for (const { start, removed, added } of splices) {
    parts.push(items.slice(kept, start), added);
    kept = start + removed;
  }
  return [...parts, items.slice(kept)].flat();
}

export function splicedBlocks(blocks: readonly Block[], { splices, inside }: BlockSplice): readonly Block[] {
  if (inside.length === 0) return spliced(blocks, splices);
  const updated = [...blocks];
  for (const [index, update] of inside) {
    const block = blocks[index];
    if (!block || !("children" in block.content))
      throw new Error("The page is out of step. Reopen the document.");
    updated[index] = { ...block, content: { children: [...splicedBlocks(block.content.children, update)] } };
  }
  return spliced(updated, splices);
}
