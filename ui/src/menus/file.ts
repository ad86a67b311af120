import { getCurrentWindow } from "@tauri-apps/api/window";
import {
  FileDiff,
  FileOutput,
  FileText,
  FolderOpen,
  FolderPlus,
  HardDriveDownload,
  Library,
  RotateCcw,
  Trash2,
  UserRound,
  X,
} from "lucide-react";
import { canCommit, commit, save } from "../actions/decisions";
import { deleteHistory, reset } from "../actions/history";
import { browse, createDossier, renameAuthor } from "../actions/library";
import { chooseFiles, closeTab, openSample } from "../actions/tabs";
import type { Menu } from "../controls/Menu";
import { showExport } from "../dialogs/Export";
import { activeTab, useStore } from "../store";
import { KEYS } from "./keys";

export function fileMenu(): Menu {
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
      { title: "Export…", icon: FileOutput, keys: "$mod+Shift+S", run: loaded && (() => showExport(loaded)) },
    ],
    [
      { title: "Reset to original…", icon: RotateCcw, run: loaded && (() => reset(loaded.info)) },
      { title: "Delete history…", icon: Trash2, run: loaded && (() => deleteHistory(loaded.info)) },
    ],
    [
      { title: "Your name…", icon: UserRound, run: catalogue && (() => renameAuthor(catalogue.settings)) },
      { title: "Close tab", icon: X, keys: "$mod+W", run: tab && (() => closeTab(tab.info.id)) },
      { title: "Quit", keys: "$mod+Q", run: () => getCurrentWindow().close() },
    ],
  ];
}
