// Every command once. The menu bar, the palette and the keyboard all read this.

import { Redo2, Search, SunMoon, Undo2 } from "lucide-react";
import { travel } from "../actions/history";
import { switchTab } from "../actions/tabs";
import type { Command, Menu } from "../controls/Menu";
import { showPalette } from "../dialogs/Palette";
import { focusPage } from "../page/editor";
import { type State, activeTab, showPane, usePreferences, useStore } from "../store";
import { agentMenu } from "./agent";
import { fileMenu } from "./file";
import { KEYS } from "./keys";
import { operationsMenu } from "./operations";
import { reviewMenu } from "./review";

function editMenu(): Menu {
  const tab = activeTab();
  const { undo, redo } = tab?.content?.status ?? {};
  const titled = (verb: string, label?: string | null): string => (label ? `${verb} “${label}”` : verb);
  return [
    [
      {
        title: titled("Undo", undo),
        icon: Undo2,
        keys: "$mod+Z",
        run: tab && !!undo && (() => travel(tab.info, "undo")),
      },
      {
        title: titled("Redo", redo),
        icon: Redo2,
        keys: "$mod+Shift+Z",
        run: tab && !!redo && (() => travel(tab.info, "redo")),
      },
    ],
    ...operationsMenu(tab),
  ];
}

function goToPane(pane: State["pane"]): void {
  showPane(pane);
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".pane-body .list")?.focus());
}

function viewMenu(): Menu {
  const preferences = usePreferences.getState();
  const { tabs, active } = useStore.getState();
  const toggle = (name: "left" | "right" | "ids" | "margin"): Partial<Command> => ({
    checked: preferences[name],
    run: () => usePreferences.setState({ [name]: !preferences[name] }),
  });
  const themes = [
    ["System", "system"],
    ["Light", "light"],
    ["Dark", "dark"],
  ] as const;
  return [
    [{ title: "Search commands…", icon: Search, keys: KEYS.palette, run: () => showPalette(MENUS) }],
    [
      { title: "Go to the document", keys: "$mod+1", run: !!active && (() => focusPage(active)) },
      { title: "Go to Changes", keys: "$mod+2", run: () => goToPane("changes") },
      { title: "Go to Comments", keys: "$mod+3", run: () => goToPane("comments") },
      { title: "Go to History", keys: "$mod+4", run: () => goToPane("history") },
      { title: "Next tab", keys: "Control+PageDown", run: tabs.length > 1 && (() => switchTab(1)) },
      { title: "Previous tab", keys: "Control+PageUp", run: tabs.length > 1 && (() => switchTab(-1)) },
    ],
    [
      { title: "Library and outline", keys: KEYS.left, ...toggle("left") },
      { title: "Changes, agent, comments and history", keys: KEYS.right, ...toggle("right") },
      { title: "Comments in the margin", ...toggle("margin") },
      { title: "Element ids", ...toggle("ids") },
      {
        title: "Theme",
        icon: SunMoon,
        commands: themes.map(([title, theme]) => ({
          title,
          checked: preferences.theme === theme,
          run: () => usePreferences.setState({ theme }),
        })),
      },
    ],
  ];
}

export const MENUS: Record<string, () => Menu> = {
  File: fileMenu,
  Edit: editMenu,
  Review: reviewMenu,
  Agent: agentMenu,
  View: viewMenu,
};
