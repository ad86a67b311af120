// A script as a person must see it in order to judge it.

/** Characters that show nothing, or that reorder the text around them. */
const UNSEEN = /((?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

function codeOf(char: string): string {
  return `U+${(char.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Lines end where Python ends them. In each line, every second part is the code of an unseen character. */
export function scriptLines(script: string): string[][] {
  const lines = script.replace(/[\r\n]+$/, "").split(/\r\n|\r|\n/);
  return lines.map((line) => line.split(UNSEEN).map((part, index) => (index % 2 ? codeOf(part) : part)));
}
