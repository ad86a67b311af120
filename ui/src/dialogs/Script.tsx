import { Play, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../controls/Button";
import { scriptLines } from "../script";
import type { ScriptRequest } from "../wire";
import { counted } from "../words";
import { Dialog, showDialog } from "./Dialog";

export function ScriptListing({ script }: { script: string }): ReactNode {
  return (
    <ol className="script" aria-label="Script" tabIndex={0}>
      {scriptLines(script).map((line, index) => (
        <li key={index}>{line.map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part))}</li>
      ))}
    </ol>
  );
}

/** It can open under a hand that is typing, so the keyboard starts on the script and not on a button. */
export async function approveScript({ author, script }: ScriptRequest, document: string): Promise<boolean> {
  const lines = scriptLines(script);
  const text = `It wants to edit ${document} with the Python below. Read it before you let it run.`;
  const approved = await showDialog<true>((close) => (
    <Dialog alert look="wide" title={`${author} asks to run a script`} text={text} onCancel={close}>
      <div className="dialog-body">
        <ScriptListing script={script} />
      </div>
      <footer>
        <ShieldCheck className="faint" />
        <span className="grow faint">
          It runs on a copy, with no network and no other files. You review what it changes.
        </span>
        <Button onClick={() => close()}>Decline</Button>
        <Button look="primary" icon={Play} onClick={() => close(true)}>
          Run {counted(lines.length, "line")}
        </Button>
      </footer>
    </Dialog>
  ));
  return approved ?? false;
}
