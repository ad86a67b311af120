/** The shortcuts that buttons name too. */
export const KEYS = {
  open: "$mod+O",
  commit: "$mod+S",
  palette: "$mod+K",
  ask: "$mod+L",
  stop: "$mod+.",
  next: "Alt+ArrowDown",
  previous: "Alt+ArrowUp",
  accept: "$mod+Enter",
  reject: "$mod+Shift+Enter",
  left: "$mod+[",
  right: "$mod+]",
};
