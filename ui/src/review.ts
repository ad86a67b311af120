// The order in which changes are reviewed.

import type { Tab } from "./store";
import type { ChangeCard } from "./wire";

/** A filter that would hide every change is ignored. */
export function listedChanges(changes: readonly ChangeCard[], author: Tab["author"]): readonly ChangeCard[] {
  const own = changes.filter((change) => change.author === author);
  return own.length > 0 ? own : changes;
}

/** Goes round at the ends. */
export function stepped(
  items: readonly { id: string }[],
  current: string | undefined,
  step: 1 | -1,
): string | undefined {
  const index = items.findIndex((item) => item.id === current);
  return items.at(index < 0 ? Math.min(step, 0) : (index + step) % items.length)?.id;
}

/** `current` if it stays, else the nearest change that does, looking forward first. */
export function survivor(
  changes: readonly ChangeCard[],
  current: string | undefined,
  stays: (id: string) => boolean,
): string | undefined {
  const index = changes.findIndex((change) => change.id === current);
  if (index < 0) return undefined;
  const staying = (change: ChangeCard): boolean => stays(change.id);
  return (changes.slice(index).find(staying) ?? changes.slice(0, index).findLast(staying))?.id;
}
