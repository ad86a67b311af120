// Every command once. The menu bar, the palette and the keyboard all read this.

import {
  ArrowDown,
  ArrowUp,
  Check,
  CheckCheck,
  FileDiff,
  FileText,
  FolderOpen,
  FolderPlus,
  HardDriveDownload,
  Library,
  Redo2,
  RotateCcw,
  Search,
  SunMoon,
  Trash2,
  Undo2,
  UserRound,
  X,
} from "lucide-react";
import { canCommit, changesOf, commit, decide, save, step } from "../actions/decisions";
import { deleteHistory, reset, travel } from "../actions/history";
import { browse, createDossier, renameAuthor } from "../actions/library";
import { chooseFiles, closeTab, openSample, switchTab } from "../actions/tabs";
import type { Command, Menu } from "../controls/Menu";
import { showPalette } from "../dialogs/Palette";
import { focusPage } from "../page/editor";
import { type State, activeTab, usePreferences, useStore } from "../store";
import type { ChangeCard } from "../wire";
import { operationsMenu } from "./operations";

/** Those that buttons name too. */
export const KEYS = {
  open: "$mod+O",
  commit: "$mod+S",
  palette: "$mod+K",
  next: "Alt+ArrowDown",
  previous: "Alt+ArrowUp",
  accept: "$mod+Enter",
  reject: "$mod+Shift+Enter",
  left: "$mod+[",
  right: "$mod+]",
};

function fileMenu(): Menu {
  const { catalogue } = useStore.getState();
  const tab = activeTab();
  const loaded = tab?.content && tab;
  return [
    [
      { title: "Open…", icon: FolderOpen, keys: KEYS.open, run: () => chooseFiles() },
      {
        title: "Open from library…",
        icon: Library,
        keys: "$mod+Shift+O",
        run: catalogue && (() => browse(catalogue)),
      },
      { title: "Open a sample document", icon: FileText, run: openSample },
      { title: "New dossier…", icon: FolderPlus, run: () => createDossier() },
    ],
    [
      {
        title: "Commit to file",
        icon: HardDriveDownload,
        keys: KEYS.commit,
        run: tab && canCommit(tab) && (() => commit(tab)),
      },
      {
        title: "Save with tracked changes",
        icon: FileDiff,
        run: loaded?.info.type === "Docx" && (() => save(loaded)),
      },
    ],
    [
      { title: "Reset to original…", icon: RotateCcw, run: loaded && (() => reset(loaded.info)) },
      { title: "Delete history…", icon: Trash2, run: loaded && (() => deleteHistory(loaded.info)) },
    ],
    [
      { title: "Your name…", icon: UserRound, run: catalogue && (() => renameAuthor(catalogue.settings)) },
      { title: "Close tab", icon: X, keys: "$mod+W", run: tab && (() => closeTab(tab.info.id)) },
    ],
  ];
}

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

function reviewMenu(): Menu {
  const tab = activeTab();
  const all = tab ? changesOf(tab) : [];
  const current = all.filter((change) => change.id === tab?.current);
  const chapter = all.filter((change) => change.chapter === current[0]?.chapter);
  const verdict = (changes: readonly ChangeCard[], accept: boolean): Command["run"] =>
    tab && changes.length > 0 && (() => decide(tab, changes, accept));
  return [
    [
      {
        title: "Next change",
        icon: ArrowDown,
        keys: KEYS.next,
        run: tab && all.length > 0 && (() => step(tab, 1)),
      },
      {
        title: "Previous change",
        icon: ArrowUp,
        keys: KEYS.previous,
        run: tab && all.length > 0 && (() => step(tab, -1)),
      },
    ],
    [
      { title: "Accept change", icon: Check, keys: KEYS.accept, run: verdict(current, true) },
      { title: "Reject change", icon: X, keys: KEYS.reject, run: verdict(current, false) },
    ],
    [
      { title: "Accept changes in this chapter", run: verdict(chapter, true) },
      { title: "Reject changes in this chapter", run: verdict(chapter, false) },
    ],
    [
      { title: "Accept all changes", icon: CheckCheck, run: verdict(all, true) },
      { title: "Reject all changes", run: verdict(all, false) },
    ],
  ];
}

function showPane(pane: State["pane"]): void {
  usePreferences.setState({ right: true });
  useStore.setState({ pane });
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".pane-body .list")?.focus());
}

function viewMenu(): Menu {
  const preferences = usePreferences.getState();
  const { tabs, active } = useStore.getState();
  const toggle = (name: "left" | "right" | "ids"): Partial<Command> => ({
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
      { title: "Go to Changes", keys: "$mod+2", run: () => showPane("changes") },
      { title: "Go to History", keys: "$mod+3", run: () => showPane("history") },
      { title: "Next tab", keys: "Control+PageDown", run: tabs.length > 1 && (() => switchTab(1)) },
      { title: "Previous tab", keys: "Control+PageUp", run: tabs.length > 1 && (() => switchTab(-1)) },
    ],
    [
      { title: "Library and outline", keys: KEYS.left, ...toggle("left") },
      { title: "Changes and history", keys: KEYS.right, ...toggle("right") },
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
  View: viewMenu,
};
