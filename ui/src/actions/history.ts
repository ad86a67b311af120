import { backend } from "../backend";
import { confirm } from "../dialogs/Question";
import { showPane, useStore } from "../store";
import type { DocumentInfo } from "../wire";
import { counted } from "../words";
import { notify } from "./notices";
import { alter, inTurn, loadCatalogue } from "./sync";
import { openDocuments } from "./tabs";

function manage(id: string, args: object): Promise<unknown> {
  return alter(id, () => backend.manageVersions(id, args));
}

export async function travel({ id, name }: DocumentInfo, direction: "undo" | "redo"): Promise<void> {
  const written = await alter(id, () => backend.travel(id, direction));
  if (written) notify(`That step had written ${name}, so the file has been written again.`);
}

export async function restore({ id, name }: DocumentInfo, version: number): Promise<void> {
  await manage(id, { operation: "RESTORE", version });
  notify(`Restored version ${version} and wrote ${name}. Later versions stay in the history.`);
}

export async function reset({ id, name }: DocumentInfo): Promise<void> {
  const text = `This writes ${name} as it was when you first opened it. What you have now stays in the history.`;
  if (!(await confirm({ title: "Reset to the original?", text, action: "Reset" }))) return;
  await manage(id, { operation: "RESET" });
  notify(`Reset ${name} to the original.`);
}

export async function deleteHistory({ id, name }: DocumentInfo): Promise<void> {
  const text = `This erases the versions of ${name} and its undo steps for good. The original and the present state are kept, and the file does not change.`;
  if (!(await confirm({ title: "Delete the history?", text, action: "Delete history", danger: true })))
    return;
  await manage(id, { operation: "DELETE_VERSIONS" });
  notify(`Deleted the history of ${name}.`);
}

export type Counterpart = { version: number } | { path: string; age: "older" | "newer" };

function sides(id: string, other: Counterpart): object {
  if ("version" in other) return { old: id, old_version: other.version };
  return other.age === "older" ? { old: other.path, new: id } : { old: id, new: other.path };
}

export async function compare({ id }: DocumentInfo, other: Counterpart): Promise<void> {
  const { document_id, differences } = await inTurn(() => backend.compare(sides(id, other)));
  await loadCatalogue();
  await openDocuments(useStore.getState().catalogue?.documents.filter((it) => it.id === document_id) ?? []);
  showPane("changes");
  notify(differences > 0 ? `Found ${counted(differences, "difference")}.` : "The two read the same.");
}
