import type { ReactNode } from "react";

const MAC = navigator.userAgent.includes("Macintosh");
const NAMES: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ...(MAC
    ? { $mod: "⌘", Control: "⌃", Alt: "⌥", Shift: "⇧", Enter: "↩" }
    : { $mod: "Ctrl", Control: "Ctrl" }),
};

/** `keys` are written as tinykeys reads them. */
export function Shortcut({ keys }: { keys?: string }): ReactNode {
  const names = keys?.split("+").map((key) => NAMES[key] ?? key);
  return names && <kbd>{names.join(MAC ? "" : "+")}</kbd>;
}
