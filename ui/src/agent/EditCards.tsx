import { Check, FileText, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { decideChange, showChange } from "../actions/agent";
import { perform } from "../actions/notices";
import { Button, IconButton } from "../controls/Button";
import { Wording, deedOf } from "../panes/Wording";
import { activeTab, useStore } from "../store";
import type { ProposedChange, TurnEntry } from "../wire";
import { counted } from "../words";
import { useAgent } from "./state";

const FIRST_CARDS = 6;

export function isPending({ id, superseded }: ProposedChange, decided: readonly string[] = []): boolean {
  return !superseded && !decided.includes(id);
}

export function EditCards({ edit }: { edit: Extract<TurnEntry, { kind: "edit" }> }): ReactNode {
  const { document_id, document_name, changes, warnings } = edit;
  const elsewhere = useStore((state) => state.active !== document_id);
  const [most, setMost] = useState(FIRST_CARDS);
  return (
    <div className="edit">
      {elsewhere && (
        <p className="aside">
          <FileText />
          In {document_name}
        </p>
      )}
      {changes.slice(0, most).map((change) => (
        <EditCard key={change.id} document={document_id} change={change} />
      ))}
      {changes.length > most && (
        <Button look="quiet" onClick={() => setMost(Infinity)}>
          Show {counted(changes.length - most, "more change")}
        </Button>
      )}
      {warnings.map((warning, index) => (
        <p key={index} className="aside caution">
          <TriangleAlert />
          {warning}
        </p>
      ))}
    </div>
  );
}

function EditCard({ document, change }: { document: string; change: ProposedChange }): ReactNode {
  const pending = useAgent((state) => isPending(change, state.decided[document]));
  const current = useStore((state) => state.active === document && activeTab(state)?.current === change.id);
  const verdict = (accept: boolean) => () => perform(() => decideChange(document, change, accept));
  return (
    <article
      className="card"
      data-current={current && pending}
      data-pending={pending}
      onClick={() => perform(() => showChange(document, change))}
    >
      <header>
        {/* Its click is the card's. It is there for the keyboard. */}
        <button type="button" className="grow clip" title="Go to this change">
          {change.label && <strong>{change.label} </strong>}
          <span className="faint">{deedOf(change)}</span>
        </button>
        {pending ? (
          <>
            <IconButton className="reject" icon={X} label="Reject change" onClick={verdict(false)} />
            <IconButton className="accept" icon={Check} label="Accept change" onClick={verdict(true)} />
          </>
        ) : (
          <span className="settled faint">{change.superseded ? "Amended later" : "Decided"}</span>
        )}
      </header>
      <Wording change={change} />
    </article>
  );
}
