// All that the window shows. Documents are copies of what Rust holds, and are never edited here.

import type { ReactNode } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type {
  Block,
  Catalogue,
  ChangeCard,
  ChapterEntry,
  DocumentInfo,
  Event,
  Heading,
  Status,
  Thread,
} from "./wire";

export interface Content {
  blocks: readonly Block[];
  chapters: readonly ChapterEntry[];
  headings: readonly Heading[];
  changes: readonly ChangeCard[];
  threads: readonly Thread[];
  status: Status;
}

export interface Tab {
  info: DocumentInfo;
  /** Missing while it loads, and after a failure. */
  content?: Content;
  failure?: string;
  /** The change under review. */
  current?: string;
  /** The comment that is open. */
  thread?: string;
  /** Whose changes the Changes pane lists. Everyone's if missing. */
  author?: string;
  /** The elements that are waiting for a place to be moved to. */
  moving?: string[];
  /** A new object asks the page to scroll. */
  reveal?: { change: string } | { block: string } | { thread: Thread };
}

export interface Notice {
  key: number;
  text: string;
  tone: "plain" | "warning" | "failure";
}

export interface State {
  catalogue?: Catalogue;
  /** Why the library could not be opened. */
  failure?: string;
  tabs: Tab[];
  active?: string;
  /** How many requests Rust has yet to answer. */
  working: number;
  /** Files are being read. */
  opening?: boolean;
  /** Files are being dragged over the window. */
  dragging?: boolean;
  pane: "changes" | "agent" | "comments" | "history";
  dialog?: ReactNode;
  notice?: Notice;
  /** The files that tools have saved, until their cards are dismissed. */
  saved: Event[];
}

export const useStore = create<State>(() => ({ tabs: [], working: 0, saved: [], pane: "changes" }));

export function activeTab({ tabs, active }: State = useStore.getState()): Tab | undefined {
  return tabs.find((tab) => tab.info.id === active);
}

export function tabOf(id: string): Tab | undefined {
  return useStore.getState().tabs.find((tab) => tab.info.id === id);
}

export function updateTab(id: string, update: Partial<Tab>): void {
  useStore.setState(({ tabs }) => ({
    tabs: tabs.map((tab) => (tab.info.id === id ? { ...tab, ...update } : tab)),
  }));
}

export interface Preferences {
  theme: "system" | "light" | "dark";
  ids: boolean;
  /** Comments show beside their text. */
  margin: boolean;
  left: boolean;
  right: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", ids: false, margin: true, left: true, right: true }), {
    name: "preferences",
  }),
);

export function showPane(pane: State["pane"]): void {
  usePreferences.setState({ right: true });
  useStore.setState({ pane });
}
