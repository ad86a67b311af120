import type { ReactNode } from "react";
import type { ChangeCard } from "../wire";

type Change = Pick<ChangeCard, "kind" | "note" | "before" | "after" | "links">;

const KIND_WORDS = {
  insert: "Added",
  delete: "Deleted",
  replace: "Replaced",
  move: "Moved",
  format: "Formatted",
};

/** What a change does, in a few words. */
export function deedOf({ kind, note }: Change): string {
  return (kind !== "move" && note) || KIND_WORDS[kind];
}

/** White space alone would be an empty line. */
function visible(text: string): string {
  if (text.trim() === "") return text.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\n", "¶");
  // A card shows only two lines, which empty ones would use up.
  return text.replace(/^\n+/, (breaks) => "¶".repeat(breaks.length));
}

function line(text: string, Tag: "span" | "ins" | "del"): ReactNode {
  return (
    text && (
      <p className="wording" dir="auto">
        <Tag>{visible(text)}</Tag>
      </p>
    )
  );
}

/** A change's text before and after, on a card. */
export function Wording({ change: { before, after, links } }: { change: Change }): ReactNode {
  return (
    <>
      {before !== after && line(before, "del")}
      {line(after, before === after ? "span" : "ins")}
      {links?.map((address) => (
        <p key={address} className="link-address faint">
          Links to {address}
        </p>
      ))}
    </>
  );
}
