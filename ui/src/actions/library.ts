import { backend } from "../backend";
import { prompt } from "../dialogs/Prompt";
import { selectDocuments } from "../dialogs/Selector";
import type { Catalogue, DocumentInfo, Dossier, Selection, Settings } from "../wire";
import { loadCatalogue } from "./sync";
import { openDocuments } from "./tabs";

function askName(
  title: string,
  action: string,
  initial: string,
  save: (name: string) => Promise<unknown>,
): Promise<unknown> {
  return prompt({
    title,
    action,
    label: "Name",
    initial,
    line: true,
    submit: (name) => save(name).then(loadCatalogue),
  });
}

export function createDossier(parent?: Dossier): Promise<unknown> {
  const title = parent ? `New dossier in ${parent.name}` : "New dossier";
  return askName(title, "Create", "", (name) => backend.createDossier(name, parent?.id));
}

export function renameDossier({ id, name }: Dossier): Promise<unknown> {
  return askName("Rename dossier", "Rename", name, (renamed) => backend.renameDossier(id, renamed));
}

export function renameAuthor(settings: Settings): Promise<unknown> {
  return askName("The name on your changes", "Save", settings.author, (author) =>
    backend.setSettings({ ...settings, author }),
  );
}

export async function moveDocument({ id }: DocumentInfo, dossier: Dossier): Promise<void> {
  await backend.moveDocument(id, dossier.id);
  await loadCatalogue();
}

export async function browse({ documents, dossiers }: Catalogue, dossier?: Dossier): Promise<void> {
  const lies = (id: string | null | undefined): boolean =>
    id === dossier?.id || (!!id && lies(dossiers.find((it) => it.id === id)?.parent_id));
  const offered = documents.filter((document) => !dossier || lies(document.dossier_id));
  const chosen = await selectDocuments("Open", {
    title: dossier?.name ?? "Library",
    subtitle: "Choose the documents to open.",
    candidates: offered.map(({ id }) => ({ id, rank: null })),
  });
  await openDocuments(offered.filter(({ id }) => chosen?.includes(id)));
}

/** Puts a DocumentSelector request to the person, and stores the answer for whoever asked. */
export async function answer({ id, request }: Selection): Promise<void> {
  const chosen = await selectDocuments("Choose", request);
  await backend.answerSelection(id, chosen ? { chosen } : "cancelled");
  await loadCatalogue();
}
