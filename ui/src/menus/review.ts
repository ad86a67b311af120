import { ArrowDown, ArrowUp, Check, CheckCheck, GitCompareArrows, X } from "lucide-react";
import { stepThread } from "../actions/comments";
import { changesOf, decide, step } from "../actions/decisions";
import type { Command, Menu } from "../controls/Menu";
import { showCompare } from "../dialogs/Compare";
import { activeTab } from "../store";
import type { ChangeCard } from "../wire";
import { KEYS } from "./keys";
import { commentCommand } from "./operations";

export function reviewMenu(): Menu {
  const tab = activeTab();
  const all = tab ? changesOf(tab) : [];
  const current = all.filter((change) => change.id === tab?.current);
  const chapter = all.filter((change) => change.chapter === current[0]?.chapter);
  const verdict = (changes: readonly ChangeCard[], accept: boolean): Command["run"] =>
    tab && changes.length > 0 && (() => decide(tab, changes, accept));
  const commented = tab?.content?.threads.some((thread) => !thread.resolved) && tab;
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
    [
      commentCommand(tab),
      {
        title: "Next comment",
        keys: "Alt+Shift+ArrowDown",
        run: commented && (() => stepThread(commented, 1)),
      },
      {
        title: "Previous comment",
        keys: "Alt+Shift+ArrowUp",
        run: commented && (() => stepThread(commented, -1)),
      },
    ],
    [{ title: "Compare…", icon: GitCompareArrows, run: tab?.content && (() => showCompare(tab.info)) }],
  ];
}
