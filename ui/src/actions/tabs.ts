import { open } from "@tauri-apps/plugin-dialog";
import { backend } from "../backend";
import { tabOf, useStore } from "../store";
import type { DocumentInfo } from "../wire";
import { counted, fileName } from "../words";
import { notify } from "./notices";
import { catchUp, inTurn, loadCatalogue } from "./sync";

/** The rest of a folder waits in the library. */
const MOST_TABS_AT_ONCE = 8;

export async function openDocuments(documents: DocumentInfo[]): Promise<void> {
  if (!documents[0]) return;
  for (const info of documents) {
    if (!tabOf(info.id)) useStore.setState(({ tabs }) => ({ tabs: [...tabs, { info }] }));
  }
  useStore.setState({ active: documents[0].id });
  await Promise.all(documents.map(({ id }) => inTurn(() => catchUp(id))));
}

export async function openFiles(paths: string[], dossier?: string): Promise<void> {
  if (paths.length === 0) return;
  useStore.setState({ opening: true });
  const imported = inTurn(() => backend.importFiles(paths, dossier));
  const { documents, failed } = await imported.finally(() => useStore.setState({ opening: false }));
  if (failed.length > 0) {
    const reasons = failed.map(({ path, error }) => `${fileName(path)}: ${error}`);
    notify([`Could not open ${counted(failed.length, "file")}.`, ...reasons].join("\n"), "failure");
  } else if (documents.length === 0) {
    notify("There are no documents in that folder.");
  } else if (documents.length > MOST_TABS_AT_ONCE) {
    notify(`Added ${counted(documents.length, "document")} to the library.`);
  }
  await Promise.all([loadCatalogue(), openDocuments(documents.slice(0, MOST_TABS_AT_ONCE))]);
}

export async function chooseFiles(dossier?: string): Promise<void> {
  const extensions = useStore.getState().catalogue?.extensions ?? [];
  const filters = [
    // Linux matches the case of a name.
    { name: "Documents", extensions: extensions.flatMap((it) => [it, it.toUpperCase()]) },
    // A file of another kind is better refused with the reason than missing from the list.
    { name: "All files", extensions: ["*"] },
  ];
  await openFiles((await open({ title: "Open documents", multiple: true, filters })) ?? [], dossier);
}

export async function openSample(): Promise<void> {
  const sample = await backend.createSample();
  await Promise.all([loadCatalogue(), openDocuments([sample])]);
}

/** Loses nothing: pending changes and unwritten decisions stay in the library. */
export async function closeTab(id: string): Promise<void> {
  const closed = tabOf(id);
  if (closed?.content?.status.unsaved) {
    notify(`${closed.info.name} has not been written. Your work is kept: open it again to commit it.`);
  }
  useStore.setState(({ tabs, active }) => {
    const index = tabs.findIndex((tab) => tab.info.id === id);
    const neighbour = tabs[index + 1] ?? tabs[index - 1];
    return { tabs: tabs.toSpliced(index, 1), active: active === id ? neighbour?.info.id : active };
  });
  await inTurn(() => backend.close(id));
}

export function switchTab(step: 1 | -1): void {
  useStore.setState(({ tabs, active }) => {
    const index = tabs.findIndex((tab) => tab.info.id === active);
    return { active: tabs.at((index + step) % tabs.length)?.info.id };
  });
}
