import {
  Cpu,
  History,
  MessageSquareText,
  RefreshCw,
  ScrollText,
  Settings2,
  Shrink,
  SpellCheck,
  Square,
  SquarePen,
} from "lucide-react";
import { ask, goToAgent, stop } from "../actions/agent";
import { dossierOf, editInstructions, openConversation, showView } from "../actions/conversations";
import { notify } from "../actions/notices";
import { useAgent } from "../agent/state";
import type { Command, Menu } from "../controls/Menu";
import { showAgentSettings } from "../dialogs/AgentSettings";
import { activeTab, useStore } from "../store";
import type { QuickAction } from "../wire";
import { KEYS } from "./keys";

export const QUICK_ACTIONS: Record<QuickAction, Command> = {
  rewrite: { title: "Rewrite", icon: RefreshCw },
  shorten: { title: "Shorten", icon: Shrink },
  fix_grammar: { title: "Fix grammar", icon: SpellCheck },
};

export function quickCommands(): Command[] {
  const { selected, running } = useAgent.getState();
  const usable = !running && !!selected[useStore.getState().active ?? ""];
  return Object.entries(QUICK_ACTIONS).map(([action, look]) => ({
    ...look,
    run: usable && (() => ask(action as QuickAction)),
  }));
}

export function newConversation(): void {
  openConversation();
  goToAgent();
}

export function setupCommands(): Command[] {
  const settings = useStore.getState().catalogue?.agent.settings;
  const dossier = dossierOf(activeTab());
  const unfiled =
    "Standing instructions belong to a dossier. Right-click a document in the library to move it to one.";
  return [
    {
      title: "Standing instructions…",
      icon: ScrollText,
      run: () => (dossier ? editInstructions(dossier) : notify(unfiled)),
    },
    { title: "Choose the model", icon: Cpu, run: () => showView("models") },
    { title: "Agent settings…", icon: Settings2, run: settings && (() => showAgentSettings(settings)) },
  ];
}

export function agentMenu(): Menu {
  const idle = !useAgent.getState().running;
  return [
    [
      { title: "Ask the agent", icon: MessageSquareText, keys: KEYS.ask, run: goToAgent },
      { title: "Stop the agent", icon: Square, keys: KEYS.stop, run: !idle && stop },
    ],
    quickCommands(),
    [
      { title: "New conversation", icon: SquarePen, run: idle && newConversation },
      { title: "Earlier conversations", icon: History, run: idle && (() => showView("conversations")) },
    ],
    setupCommands(),
  ];
}
