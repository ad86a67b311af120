// From lines that a person typed to the HTML that the editing operations take. Text stays text.

export type BlockKind = "p" | "h1" | "h2" | "h3" | "ul" | "ol" | "li" | "tr";

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** One block, item or row a line. A row's cells are parted by `|`, and made up to `cells`. */
export function markup(kind: BlockKind, text: string, cells = 0): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const each = (tag: string, texts: string[]): string =>
    texts.map((it) => `<${tag}>${escaped(it.trim())}</${tag}>`).join("");
  if (kind === "ul" || kind === "ol") return `<${kind}>${each("li", lines)}</${kind}>`;
  if (kind !== "tr") return each(kind, lines);
  const row = (texts: string[]): string[] =>
    Array.from({ length: Math.max(cells, texts.length) }, (_, index) => texts[index] ?? "");
  return lines.map((line) => `<tr>${each("td", row(line.split("|")))}</tr>`).join("");
}
