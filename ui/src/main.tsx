import { getCurrentWebview } from "@tauri-apps/api/webview";
import { getCurrentWindow } from "@tauri-apps/api/window";
import { createRoot } from "react-dom/client";
import { announceUnlessShown } from "./actions/agent";
import { answerApproval, answerSelection } from "./actions/library";
import { perform } from "./actions/notices";
import { loadCatalogue, refresh } from "./actions/sync";
import { openFiles } from "./actions/tabs";
import { backend } from "./backend";
import { onKeyDown } from "./menus/keyboard";
import { activeTab, usePreferences, useStore } from "./store";
import "./styles/index.css";
import { Window } from "./window/Window";

function followTheme(): void {
  const darkSystem = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    document.documentElement.dataset.theme =
      theme === "system" ? (darkSystem.matches ? "dark" : "light") : theme;
  };
  darkSystem.addEventListener("change", apply);
  usePreferences.subscribe(apply);
  apply();
}

function followTitle(): void {
  useStore.subscribe((state, before) => {
    if (state.active === before.active) return;
    const name = activeTab(state)?.info.name;
    void getCurrentWindow().setTitle(name ? `${name} – Thalabus` : "Thalabus");
  });
}

/** Puts each request from another process to the person, once. */
function answerRequests(): void {
  const asked = new Set<string>();
  const ask = <T extends { id: string }>(requests: T[] = [], put: (request: T) => Promise<void>): void => {
    for (const request of requests.filter(({ id }) => !asked.has(id))) {
      asked.add(request.id);
      perform(() => put(request));
    }
  };
  useStore.subscribe(({ catalogue }, before) => {
    if (catalogue === before.catalogue) return;
    ask(catalogue?.selections, answerSelection);
    ask(catalogue?.approvals, answerApproval);
  });
}

async function start(): Promise<void> {
  await backend.onChange(refresh);
  await backend.onEvent(announceUnlessShown);
  await getCurrentWebview().onDragDropEvent(({ payload }) => {
    if (payload.type !== "over")
      useStore.setState({ dragging: payload.type === "enter" && payload.paths.length > 0 });
    if (payload.type === "drop") perform(() => openFiles(payload.paths));
  });
  const files = await backend.launchFiles();
  await Promise.all([loadCatalogue(), openFiles(files)]);
}

followTheme();
followTitle();
answerRequests();
addEventListener("keydown", onKeyDown, { capture: true });
// A file that was moved or made read-only while the person was elsewhere raises no event.
addEventListener("focus", refresh);
// The web view's own menu would offer Back and Reload.
addEventListener("contextmenu", (event) => {
  if (!(event.target as Element).closest("input, textarea")) event.preventDefault();
});
createRoot(document.getElementById("window") as HTMLElement).render(<Window />);
perform(start);
