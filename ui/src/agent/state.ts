// All that the Agent pane shows. It outlives the pane, so a turn goes on while the person looks elsewhere.

import { create } from "zustand";
import { usePreferences, useStore } from "../store";
import type { AgentRequest, Asking, Installing, ModelInUse, Transcript, TurnEntry } from "../wire";

export interface Running {
  request: Omit<AgentRequest, "conversation">;
  /** The one that it began with, whatever the settings say by now. */
  model: ModelInUse;
  /** How many turns came before it. */
  position: number;
  entries: TurnEntry[];
  /** The model's words that are not an entry yet. */
  streamed: string;
  status: string;
  asking?: Asking;
  stopping?: boolean;
}

export interface AgentState extends Transcript {
  view: "conversation" | "conversations" | "models";
  /** Missing until its first request. */
  conversation?: string;
  running?: Running;
  draft: string;
  /** The start of what is selected in each open document. */
  selected: Record<string, string>;
  /** The model is loading, or reading its fixed prompts. */
  warming?: boolean;
  /** Why the model could not be loaded, or the last request could not be begun. */
  failure?: string;
  download?: { name: string; progress?: Installing };
}

export const useAgent = create<AgentState>(() => ({
  view: "conversation",
  turns: [],
  decided: {},
  draft: "",
  selected: {},
}));

export function updateRunning(update: (running: Running) => Partial<Running>): void {
  useAgent.setState(({ running }) => ({ running: running && { ...running, ...update(running) } }));
}

export function isConversationInSight(): boolean {
  const isPaneOpen = usePreferences.getState().right && useStore.getState().pane === "agent";
  return isPaneOpen && useAgent.getState().view === "conversation";
}

export function requestBox(): HTMLElement | null {
  return document.querySelector(".composer textarea");
}
