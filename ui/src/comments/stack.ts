// Cards in the margin stand as near to their text as they can without overlapping.

const GAP = 8;

export interface Wish {
  top: number;
  height: number;
}

/** `wishes` are in reading order. The one at `pinned` gets its very place, if those above it have room. */
export function stacked(wishes: readonly Wish[], pinned: number): number[] {
  const tops = wishes.map(({ top }) => top);
  for (let index = pinned - 1; index >= 0; index--) {
    const { top, height } = wishes[index] as Wish;
    tops[index] = Math.min(top, (tops[index + 1] as number) - GAP - height);
  }
  let free = GAP;
  return wishes.map(({ height }, index) => {
    const top = Math.max(tops[index] as number, free);
    free = top + height + GAP;
    return top;
  });
}
