// From lines that a person typed to the HTML that the editing operations take. Text stays text.

export type BlockKind = "p" | "h1" | "h2" | "h3" | "ul" | "ol" | "li";

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** One block or item a line. */
export function markup(kind: BlockKind, text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const each = (tag: string): string => lines.map((it) => `<${tag}>${escaped(it.trim())}</${tag}>`).join("");
  return kind === "ul" || kind === "ol" ? `<${kind}>${each("li")}</${kind}>` : each(kind);
}
