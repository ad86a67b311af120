// Accepting and rejecting leave the file alone. Only a commit writes it.

import { backend } from "../backend";
import { choose } from "../dialogs/Question";
import { listedChanges, stepped, survivor } from "../review";
import { type Content, type Tab, tabOf, updateTab } from "../store";
import type { ChangeCard, DocumentInfo } from "../wire";
import { counted } from "../words";
import { notify, warn } from "./notices";
import { alter, inTurn } from "./sync";

export function changesOf({ content, author }: Tab): readonly ChangeCard[] {
  return listedChanges(content?.changes ?? [], author);
}

export function review(id: string, change: string | undefined): void {
  const thread = tabOf(id)?.content?.threads.find(({ comments }) =>
    comments.some((it) => [it.added_by, it.changed_by, it.deleted_by].includes(change ?? "")),
  );
  if (thread) updateTab(id, { current: change, thread: thread.id, reveal: { thread } });
  else updateTab(id, { current: change, reveal: change === undefined ? undefined : { change } });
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
  announceTakenAlong(taken_along.length);
}

export function announceTakenAlong(count: number): void {
  if (count > 0) notify(`That also removed ${counted(count, "change")} inside it.`);
}

/** A Word file gets the pending changes as tracked changes. A missing file is written anew. */
export async function save({ info }: Tab): Promise<void> {
  const saved = await alter(info.id, () => backend.manageChanges(info.id, { operation: "SAVE" }));
  const wrote = `Wrote ${info.name}${info.type === "Docx" && saved.remaining > 0 ? " with tracked changes" : ""}.`;
  const untracked = saved.written_untracked.length;
  if (untracked === 0) notify(wrote);
  else
    warn([
      wrote,
      `Word cannot track ${counted(untracked, "change")} to comments or settings. The file reads as if accepted, until you reject and commit.`,
    ]);
}

export function canCommit({ content }: Tab): boolean {
  return !!content && (content.status.unsaved || content.changes.length > 0);
}

type Remainder = "accept" | "track" | "leave";

function askAboutRemainder(
  { name, type }: DocumentInfo,
  { changes, status }: Content,
): Promise<Remainder | undefined> {
  const tracks = type === "Docx";
  const options: [Remainder, string][] = [["accept", "Accept all and commit"]];
  if (tracks) options.push(["track", "Save as tracked changes"]);
  if (status.unsaved) options.push(["leave", "Commit decided changes"]);
  const sentences = [
    status.unsaved
      ? `Committing writes your decisions to ${name}. The rest stay pending, unless you accept them now.`
      : `No decision is waiting to be written to ${name}.`,
    tracks && "Saving writes the pending changes too, for someone to review in Word.",
  ];
  return choose({
    title: `${counted(changes.length, "change")} still to review`,
    text: sentences.filter(Boolean).join(" "),
    options,
    preferred: status.unsaved ? "leave" : "track",
  });
}

export async function commit({ info }: Tab): Promise<void> {
  // Decisions that are still on their way count.
  const tab = await inTurn(() => Promise.resolve(tabOf(info.id)));
  if (!tab?.content) return;
  const { changes } = tab.content;
  const remainder = changes.length > 0 ? await askAboutRemainder(info, tab.content) : "leave";
  if (!remainder) return;
  if (remainder === "track") return save(tab);
  if (remainder === "accept") await decide(tab, changes, true);
  await alter(info.id, () => backend.commit(info.id));
  notify(`Committed to ${info.name}.`);
}
