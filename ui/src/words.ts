/** "1 change", "5,000 changes". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "2.5 GB", "340 MB". */
export function byteSize(bytes: number): string {
  return bytes < 999.5e6 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function fileName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** A name for a copy: "lease.docx" and "clean" give "lease (clean).docx". */
export function besideFile(path: string, label: string, extension?: string): string {
  return path.replace(/(\.[^./\\]*)?$/, (own) => ` (${label})${extension ? `.${extension}` : own}`);
}

/** The file and its folder, which a clipped line would lose first. */
export function shortPath(path: string): string {
  return path.replace(/^.+(?=([/\\][^/\\]+){2}$)/, "…");
}

const TIME = new Intl.DateTimeFormat("en", { timeStyle: "short" });
const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

/** The time if it was today, else the date. Empty where a file gives none. */
export function moment(timestamp: string, now = new Date()): string {
  const date = new Date(timestamp);
  if (Number.isNaN(date.getTime())) return "";
  return (date.toDateString() === now.toDateString() ? TIME : DATE).format(date);
}

export function fullMoment(timestamp: string): string {
  const date = new Date(timestamp);
  return `${DATE.format(date)}, ${TIME.format(date)}`;
}

/** Commands fail with an object that has a message, as errors do. */
export function messageOf(error: unknown): string {
  return String(typeof error === "object" && error && "message" in error ? error.message : error);
}

export function codeOf(error: unknown): unknown {
  return typeof error === "object" && error && "code" in error && error.code;
}
