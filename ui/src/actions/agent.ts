// A request to the agent, from the moment it is sent until its changes are decided.

import { type Running, isConversationInSight, requestBox, updateRunning, useAgent } from "../agent/state";
import { backend } from "../backend";
import { clearSelection, selectionIn } from "../page/editor";
import { activeTab, showPane, tabOf, updateTab, useStore } from "../store";
import type { Event, ModelChoice, ProposedChange, QuickAction, TurnEntry, TurnReport } from "../wire";
import { messageOf } from "../words";
import { loadTranscript } from "./conversations";
import { announceTakenAlong, decide, review } from "./decisions";
import { selectedPassages } from "./edits";
import { announceSaved, dismissSaved, notify } from "./notices";
import { catchUp, inTurn, refresh } from "./sync";
import { openDocuments } from "./tabs";

export function goToAgent(): void {
  showPane("agent");
  useAgent.setState({ view: "conversation" });
  requestAnimationFrame(() => requestBox()?.focus());
}

/** Sends what is in the request box, or a quick action, with the selection. */
export async function ask(action: QuickAction | null = null): Promise<void> {
  const { draft, running, turns, warming } = useAgent.getState();
  const model = useStore.getState().catalogue?.agent.model;
  const text = action ? "" : draft.trim();
  goToAgent();
  if (running || !model?.ready || !(text || action)) return;
  const document = activeTab()?.info.id ?? null;
  const request: Running["request"] = { text, action, document, selection: [] };
  const status = `Getting the model ready…${warming ? " The first time, that can take some minutes." : ""}`;
  useAgent.setState({
    running: { request, model, position: turns.length, entries: [], streamed: "", status },
    draft: action ? draft : "",
    failure: undefined,
  });
  try {
    await run(request, model.choice);
  } catch (error) {
    useAgent.setState(({ draft }) => ({ failure: messageOf(error), draft: draft || text }));
  }
  await loadTranscript({ running: undefined });
}

async function run(request: Running["request"], shown: ModelChoice): Promise<void> {
  const { document } = request;
  const selection = document ? await selectedPassages(document, selectionIn(document)) : [];
  const conversation = useAgent.getState().conversation ?? (await backend.createConversation());
  useAgent.setState({ conversation });
  // Rust has not heard of the turn yet, so it had nothing to stop.
  if (useAgent.getState().running?.stopping) throw new Error("Stopped before it began.");
  updateRunning(() => ({ request: { ...request, selection } }));
  if (document) clearSelection(document);
  let over = false;
  await backend
    .ask({ ...request, selection, conversation }, shown, (report) => over || take(report))
    .finally(() => (over = true));
}

function take(report: TurnReport): void {
  if ("asking" in report) {
    updateRunning(() => ({ asking: report.asking }));
    if (!isConversationInSight()) notify("The agent is waiting for your answer in the Agent pane.");
  } else if (report.kind === "status") {
    updateRunning(() => ({ status: report.text }));
  } else if (report.kind === "text") {
    updateRunning(({ streamed }) => ({ streamed: streamed + report.piece }));
  } else {
    updateRunning(({ entries }) => ({ entries: [...entries, report.entry], streamed: "" }));
    follow(report.entry);
  }
}

function follow(entry: TurnEntry): void {
  if (entry.kind === "saved" && isConversationInSight()) dismissSaved(entry.path);
  if (entry.kind !== "edit") return;
  const { document_id: id, changes } = entry;
  // Going to a change takes the page's place and selection, which only a person who is waiting can spare.
  if (document.activeElement === requestBox() && !useAgent.getState().selected[id])
    void inTurn(() => catchUp(id)).then(() => review(id, changes[0]?.id));
}

/** A file that the conversation in sight shows needs no second card. */
export function announceUnlessShown(event: Event): void {
  const { running, turns } = useAgent.getState();
  const entries = (running ?? turns.at(-1))?.entries ?? [];
  const shown =
    isConversationInSight() &&
    event.author === useStore.getState().catalogue?.agent.author &&
    entries.some((entry) => entry.kind === "saved" && entry.path === event.path);
  if (!shown) announceSaved(event);
}

export async function stop(): Promise<void> {
  updateRunning(() => ({ stopping: true, asking: undefined }));
  await backend.stopTurn();
}

export async function answer(granted: boolean): Promise<void> {
  updateRunning(() => ({ asking: undefined }));
  requestBox()?.focus();
  await backend.answerAgent(granted);
}

/** Goes to the change, or to its paragraph once it is decided. */
export async function showChange(id: string, { id: change, element_ids }: ProposedChange): Promise<void> {
  await openDocuments(useStore.getState().catalogue?.documents.filter((info) => info.id === id) ?? []);
  updateTab(id, { author: undefined });
  if (tabOf(id)?.content?.changes.some((it) => it.id === change)) review(id, change);
  else updateTab(id, { current: undefined, reveal: { block: element_ids[0] ?? "" } });
}

/** Its document need not be open. */
export async function decideChange(id: string, change: ProposedChange, accept: boolean): Promise<void> {
  const info = useStore.getState().catalogue?.documents.find((it) => it.id === id);
  if (info) await decide({ info }, [change], accept);
}

export async function decideTurn(id: string, accept: boolean): Promise<void> {
  announceTakenAlong(await inTurn(() => backend.decideTurn(id, accept)).finally(refresh));
}
