// Accepting and rejecting leave the file alone. Only a commit writes it.

import { backend } from "../backend";
import { choose } from "../dialogs/Question";
import { listedChanges, stepped, survivor } from "../review";
import { type Tab, tabOf, updateTab } from "../store";
import type { ChangeCard } from "../wire";
import { counted } from "../words";
import { notify } from "./notices";
import { alter, inTurn } from "./sync";

export function changesOf({ content, author }: Tab): readonly ChangeCard[] {
  return listedChanges(content?.changes ?? [], author);
}

export function review(id: string, change: string | undefined): void {
  updateTab(id, { current: change, reveal: change === undefined ? undefined : { change } });
}

export function step(tab: Tab, direction: 1 | -1): void {
  review(tab.info.id, stepped(changesOf(tab), tab.current, direction));
}

/** Names each change, so that one which arrives meanwhile is not decided unseen. */
export async function decide(tab: Tab, changes: readonly { id: string }[], accept: boolean): Promise<void> {
  const { id } = tab.info;
  const decided = new Set(changes.map((change) => change.id));
  // Moves on at once, so that a quick second key press acts on the next change.
  if (tab.current !== undefined && decided.has(tab.current)) {
    review(
      id,
      survivor(changesOf(tab), tab.current, (change) => !decided.has(change)),
    );
  }
  const args = { operation: accept ? "ACCEPT" : "REJECT", change_ids: [...decided] };
  const { taken_along } = await alter(id, () => backend.manageChanges(id, args));
  if (taken_along.length > 0) notify(`That also removed ${counted(taken_along.length, "change")} inside it.`);
}

/** A Word file gets the pending changes as tracked changes. A missing file is written anew. */
export async function save({ info }: Tab): Promise<void> {
  await alter(info.id, () => backend.manageChanges(info.id, { operation: "SAVE" }));
  notify(`Wrote ${info.name}${info.type === "Docx" ? ", with any pending changes as tracked changes" : ""}.`);
}

export function canCommit({ content }: Tab): boolean {
  return !!content && (content.status.unsaved || content.changes.length > 0);
}

export async function commit({ info }: Tab): Promise<void> {
  // Decisions that are still on their way count.
  const tab = await inTurn(() => Promise.resolve(tabOf(info.id)));
  if (!tab?.content) return;
  const { changes, status } = tab.content;
  if (changes.length > 0) {
    const answer = await choose({
      title: `${counted(changes.length, "change")} still to review`,
      text: status.unsaved
        ? `Committing writes your decisions to ${info.name}. The rest stay pending, unless you accept them now.`
        : `No decision is waiting to be written to ${info.name}. Review the changes first, or accept them all now.`,
      options: [
        ["all", "Accept all and commit"],
        ...(status.unsaved ? [["decided", "Commit decided changes"] as const] : []),
      ],
      preferred: "decided",
    });
    if (!answer) return;
    if (answer === "all") await decide(tab, changes, true);
  }
  await alter(info.id, () => backend.commit(info.id));
  notify(`Committed to ${info.name}.`);
}
