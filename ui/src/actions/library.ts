import { backend } from "../backend";
import { prompt } from "../dialogs/Prompt";
import { approveScript } from "../dialogs/Script";
import { selectDocuments } from "../dialogs/Selector";
import { useStore } from "../store";
import type { Catalogue, DocumentInfo, Dossier, PendingApproval, Selection, Settings } from "../wire";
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
  return askName("The name on your changes and comments", "Save", settings.author, (author) =>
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
export async function answerSelection({ id, request }: Selection): Promise<void> {
  const chosen = await selectDocuments("Choose", request);
  await backend.answerSelection(id, chosen ? { chosen } : "cancelled");
  await loadCatalogue();
}

export async function answerApproval({ id, request }: PendingApproval): Promise<void> {
  const info = useStore.getState().catalogue?.documents.find((it) => it.id === request.document_id);
  const approved = await approveScript(request, info?.name ?? request.document_id);
  await backend.answerApproval(id, approved);
  if (approved && info) await openDocuments([info]);
}
