const AUTHOR_COLOURS = 6;

const numbers = new Map<string, number>();

/** The class that sets `--author`. Colours go out in turn, so the first six authors never share one. */
export function authorClass(name: string): string {
  if (!numbers.has(name)) numbers.set(name, numbers.size % AUTHOR_COLOURS);
  return `author-${numbers.get(name) ?? 0}`;
}
