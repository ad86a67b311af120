// Keeps the window's copy in step with Rust.

import { backend } from "../backend";
import { listedChanges, survivor } from "../review";
import { spliced, splicedBlocks } from "../splice";
import { type Content, tabOf, updateTab, useStore } from "../store";
import type { Shown } from "../wire";
import { messageOf } from "../words";

let queue: Promise<unknown> = Promise.resolve();
let refreshWaiting = false;

/** Each update builds on the one before, so work is done in the order in which it was asked for. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const count = (step: number): void => useStore.setState(({ working }) => ({ working: working + step }));
  count(1);
  const done = queue.then(work).finally(() => count(-1));
  queue = done.catch(() => undefined);
  return done;
}

function updated(content: Content | undefined, { update, status }: Shown): Content {
  return {
    blocks: splicedBlocks(content?.blocks ?? [], update.blocks),
    chapters: spliced(content?.chapters ?? [], [update.chapters]),
    headings: spliced(content?.headings ?? [], [update.headings]),
    changes: spliced(content?.changes ?? [], [update.changes]),
    threads: spliced(content?.threads ?? [], [update.threads]),
    status,
  };
}

/** Call it only in turn. */
export async function catchUp(id: string): Promise<void> {
  const before = tabOf(id);
  if (!before) return;
  try {
    const shown = await backend.show(id, !before.content);
    const content = updated(before.content, shown);
    const pending = new Set(content.changes.map((change) => change.id));
    const listed = listedChanges(before.content?.changes ?? [], before.author);
    const current = survivor(listed, tabOf(id)?.current, (change) => pending.has(change));
    updateTab(id, { info: shown.info, content, current, failure: undefined });
  } catch (error) {
    updateTab(id, { content: undefined, failure: messageOf(error) });
  }
}

/** Changes a document, then shows it as it stands, also if the change was refused. */
export function alter<T>(id: string, work: () => Promise<T>): Promise<T> {
  return inTurn(() => work().finally(() => catchUp(id)));
}

export async function loadCatalogue(): Promise<void> {
  try {
    useStore.setState({ catalogue: await backend.catalogue(), failure: undefined });
  } catch (error) {
    useStore.setState({ failure: messageOf(error) });
  }
}

/** However often it is called while Rust is busy, it runs once more. */
export function refresh(): void {
  if (refreshWaiting) return;
  refreshWaiting = true;
  void inTurn(async () => {
    refreshWaiting = false;
    for (const { info } of useStore.getState().tabs) await catchUp(info.id);
    await loadCatalogue();
  });
}
