// A person's own comments take effect at once. They reach the file with the next commit or save.

import { backend } from "../backend";
import { prompt } from "../dialogs/Prompt";
import { selectionIn } from "../page/editor";
import { stepped } from "../review";
import { type Tab, showPane, updateTab, usePreferences } from "../store";
import type { Commented, Thread } from "../wire";
import { selectedPassages } from "./edits";
import { notify } from "./notices";
import { alter } from "./sync";

function manage(id: string, args: object): Promise<Commented> {
  return alter(id, () => backend.manageComments(id, { ...args, direct: true }));
}

export function showThread(id: string, thread: Thread): void {
  updateTab(id, { thread: thread.id, reveal: { thread } });
}

export function stepThread({ info, content, thread }: Tab, direction: 1 | -1): void {
  const threads = content?.threads.filter((it) => !it.resolved || it.id === thread) ?? [];
  const id = stepped(threads, thread, direction);
  const next = threads.find((it) => it.id === id);
  if (next) showThread(info.id, next);
}

/** On the selected words of one paragraph, or else on the paragraphs that the selection touches. */
export async function addComment(id: string): Promise<void> {
  const blocks = selectionIn(id);
  if (blocks.length === 0)
    return notify("Select the text to comment on. It cannot be text that awaits deletion.");
  const [passage] = blocks.length === 1 ? await selectedPassages(id, blocks) : [];
  const about = passage
    ? { element_ids: [passage.element], quote: passage.quote, occurrence: passage.occurrence }
    : { element_ids: blocks.map(({ range }) => range.block) };
  await prompt({
    title: "Add comment",
    quote: passage?.quote ?? blocks.map(({ text }) => text).join(" "),
    label: "Comment",
    action: "Add comment",
    async submit(text) {
      const { comment_id } = await manage(id, { operation: "ADD", text, ...about });
      updateTab(id, { thread: comment_id });
      if (!usePreferences.getState().margin) showPane("comments");
    },
  });
}

export function reply(id: string, comment_id: string, text: string): Promise<unknown> {
  return manage(id, { operation: "REPLY", comment_id, text });
}

export async function setResolved(id: string, comment_id: string, resolved: boolean): Promise<void> {
  await manage(id, { operation: resolved ? "RESOLVE" : "REOPEN", comment_id });
  updateTab(id, { thread: resolved ? undefined : comment_id });
}

export async function deleteComment(id: string, comment_id: string): Promise<void> {
  await manage(id, { operation: "DELETE", comment_id });
  notify("Deleted the comment. Undo brings it back.");
}
