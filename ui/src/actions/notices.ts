import { type Notice, useStore } from "../store";
import type { Event } from "../wire";
import { messageOf } from "../words";

const MOST_SAVED_CARDS = 3;

let lastKey = 0;

/** Takes the place of the notice before it. A warning or a failure stays until it is dismissed. */
export function notify(text: string, tone: Notice["tone"] = "plain"): void {
  useStore.setState({ notice: { key: ++lastKey, text, tone } });
}

export function warn(warnings: readonly string[]): void {
  if (warnings.length > 0) notify(warnings.join("\n"), "warning");
}

export function announceSaved(event: Event): void {
  useStore.setState(({ saved }) => ({
    saved: [...saved.filter(({ path }) => path !== event.path), event].slice(-MOST_SAVED_CARDS),
  }));
}

export function dismissSaved(path: string): void {
  useStore.setState(({ saved }) => ({ saved: saved.filter((event) => event.path !== path) }));
}

/** Runs what a person asked for, and tells them if it fails. */
export function perform(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => notify(messageOf(error), "failure"));
}
