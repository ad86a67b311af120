import { type AgentState, useAgent } from "../agent/state";
import { backend } from "../backend";
import { prompt } from "../dialogs/Prompt";
import { confirm } from "../dialogs/Question";
import { type Tab, showPane, useStore } from "../store";
import type { Conversation, Dossier, Transcript } from "../wire";
import { messageOf } from "../words";

const EMPTY: Transcript = { turns: [], decided: {} };

let lastLoad = 0;

/** `update` is applied in the same step, so that a turn is never shown twice or not at all. */
export async function loadTranscript(update?: Partial<AgentState>): Promise<void> {
  const { conversation } = { ...useAgent.getState(), ...update };
  const load = ++lastLoad;
  const read = conversation
    ? await backend.transcript(conversation).catch((error: unknown) => ({ failure: messageOf(error) }))
    : EMPTY;
  if (update || load === lastLoad) useAgent.setState({ ...read, ...update });
}

export function showView(view: AgentState["view"]): void {
  showPane("agent");
  useAgent.setState({ view });
}

/** With no id, a new one. */
export function openConversation(conversation?: string): void {
  useAgent.setState({ ...EMPTY, conversation, view: "conversation", failure: undefined });
  void loadTranscript();
}

/** Resolves to whether it was deleted. */
export async function deleteConversation({ id, title }: Conversation): Promise<boolean> {
  const text = `“${title}” is deleted for good. The changes that it proposed stay in their documents.`;
  if (!(await confirm({ title: "Delete the conversation?", text, action: "Delete", danger: true })))
    return false;
  await backend.deleteConversation(id);
  if (useAgent.getState().conversation === id) await loadTranscript({ conversation: undefined });
  return true;
}

export function dossierOf(tab: Tab | undefined): Dossier | undefined {
  const { documents, dossiers } = useStore.getState().catalogue ?? {};
  const filed = documents?.find(({ id }) => id === tab?.info.id)?.dossier_id;
  return dossiers?.find(({ id }) => id === filed);
}

export async function editInstructions({ id, name }: Dossier): Promise<void> {
  await prompt({
    title: `Standing instructions for ${name}`,
    text: "The agent heeds them with every request about a document in this dossier, or in one inside it.",
    label: "Such as: Use British spelling, and call us “the Supplier”.",
    initial: await backend.instructions(id),
    optional: true,
    action: "Save",
    submit: (text) => backend.setInstructions(id, text),
  });
}
