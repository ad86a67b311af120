import { matchKeyBindingPress, parseKeybinding } from "tinykeys";
import { perform } from "../actions/notices";
import { commandsOf } from "../controls/Menu";
import { requestBox } from "../agent/state";
import { activeTab, updateTab, useStore } from "../store";
import { MENUS } from "./main";

/** With Ctrl or ⌘, these mean nothing to a text field. */
const PASS_REQUEST_BOX = /^[1-4kloqs.[\]]$/i;

/** Runs the command that a key press stands for. A dialog, a menu or a field keeps the keyboard to itself. */
export function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  const passes = target === requestBox() && PASS_REQUEST_BOX.test(event.key);
  if (useStore.getState().dialog || (target.closest("[role=menu], textarea") && !passes)) return;
  const tab = activeTab();
  if (event.key === "Escape" && tab?.moving) updateTab(tab.info.id, { moving: undefined });
  const deletes = ["Delete", "Backspace"].includes(event.key) && target.closest(".page");
  if (!deletes && !event.ctrlKey && !event.metaKey && !event.altKey) return;
  const pressed = (keys: string): boolean =>
    deletes ? keys === "Delete" : parseKeybinding(keys).every((press) => matchKeyBindingPress(event, press));
  const commands = Object.values(MENUS).flatMap((menu) => commandsOf(menu()));
  const command = commands.find(({ keys }) => keys && pressed(keys));
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (command.run) perform(command.run);
}
