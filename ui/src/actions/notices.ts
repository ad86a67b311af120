import { useStore } from "../store";
import { messageOf } from "../words";

let lastKey = 0;

/** Takes the place of the notice before it. A failure stays until it is dismissed. */
export function notify(text: string, failure = false): void {
  useStore.setState({ notice: { key: ++lastKey, text, failure } });
}

/** Runs what a person asked for, and tells them if it fails. */
export function perform(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => notify(messageOf(error), true));
}
