import { Ban, Check, CircleAlert, Dot, type LucideIcon, ShieldCheck, Square, Undo2 } from "lucide-react";
import { type ReactNode, memo } from "react";
import { SavedCard } from "../window/SavedCard";
import type { TurnEntry } from "../wire";
import { counted } from "../words";
import { EditCards } from "./EditCards";

function aside(Icon: LucideIcon, text: string): ReactNode {
  return (
    <p className="aside">
      <Icon />
      {text}
    </p>
  );
}

export function Failure({ message }: { message: string }): ReactNode {
  return (
    <p className="aside failure" role="alert">
      <CircleAlert />
      {message}
    </p>
  );
}

/** A model's words are only ever text: a document may have told it to write a link or a picture. */
export const Entry = memo(function Entry({ entry }: { entry: TurnEntry }): ReactNode {
  switch (entry.kind) {
    case "words":
      return (
        <p className="words" dir="auto">
          {entry.text}
        </p>
      );
    case "edit":
      return <EditCards edit={entry} />;
    case "withdrawn":
      return aside(
        Undo2,
        `Took back ${counted(entry.change_ids.length, "change")} in ${entry.document_name}.`,
      );
    case "action":
      return aside(Check, entry.text);
    case "note":
      return aside(Dot, entry.text);
    case "saved":
      return <SavedCard path={entry.path} author="The agent" />;
    case "approval":
      return entry.granted
        ? aside(ShieldCheck, `You allowed: ${entry.title}`)
        : aside(Ban, `You did not allow: ${entry.title}`);
    case "failure":
      return <Failure message={entry.message} />;
    case "stopped":
      return aside(Square, "Stopped.");
  }
});
