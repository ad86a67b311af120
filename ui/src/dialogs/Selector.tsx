import { Check, FileX, SearchX } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { List } from "../controls/List";
import { Loaded } from "../controls/Loaded";
import { useStore } from "../store";
import type { DocumentInfo, SelectionRequest } from "../wire";
import { counted } from "../words";
import { type Close, Dialog, showDialog } from "./Dialog";

type Offer = DocumentInfo & { rank: number | null };

const idOf = (offer: Offer): string => offer.id;

/** The ids chosen, in the order in which they were offered. */
export function selectDocuments(action: string, request: SelectionRequest): Promise<string[] | undefined> {
  const documents = new Map(useStore.getState().catalogue?.documents.map((info) => [info.id, info]));
  const offers = request.candidates.flatMap(({ id, rank }) => {
    const info = documents.get(id);
    return info ? { ...info, rank } : [];
  });
  return showDialog((close) => (
    <Dialog look="wide" title={request.title} text={request.subtitle} onCancel={close}>
      <Selector offers={offers} action={action} close={close} />
    </Dialog>
  ));
}

function Selector({
  offers,
  action,
  close,
}: {
  offers: Offer[];
  action: string;
  close: Close<string[]>;
}): ReactNode {
  const [filter, setFilter] = useState("");
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const [pointed, setPointed] = useState<Offer>();
  const listed = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/);
    return offers.filter(({ name, summary }) =>
      words.every((word) => `${name} ${summary}`.toLowerCase().includes(word)),
    );
  }, [offers, filter]);
  const cursor = Math.max(pointed ? listed.indexOf(pointed) : 0, 0);
  const allChosen = listed.length > 0 && listed.every(({ id }) => chosen.has(id));

  function mark(some: Offer[], on: boolean): void {
    const next = new Set(chosen);
    for (const { id } of some) next[on ? "add" : "delete"](id);
    setChosen(next);
  }

  return (
    <>
      <div className="dialog-body">
        <div className="choices">
          <input
            className="field"
            aria-label="Filter"
            placeholder="Filter"
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
          />
          {listed.length === 0 ? (
            <Empty
              icon={filter ? SearchX : FileX}
              title={filter ? "No document matches" : "No documents here yet"}
            />
          ) : (
            <List
              label="Documents"
              role="listbox"
              multiple
              items={listed}
              keyOf={idOf}
              rowHeight={48}
              cursor={cursor}
              onCursor={setPointed}
              onChoose={(offer) => mark([offer], !chosen.has(offer.id))}
              aria={({ id }) => ({ "aria-selected": chosen.has(id) })}
            >
              {({ id, name, summary, rank }) => (
                <div className="choice">
                  <span className="checkbox" data-state={chosen.has(id) ? "checked" : undefined}>
                    {chosen.has(id) && <Check />}
                  </span>
                  <div className="grow">
                    <div className="clip">{name}</div>
                    <div className="clip faint">{summary}</div>
                  </div>
                  {rank !== null && (
                    <span className="count" title="Relevance">
                      {Math.round(rank * 100)}%
                    </span>
                  )}
                </div>
              )}
            </List>
          )}
        </div>
        {listed[cursor] && <Preview key={listed[cursor].id} info={listed[cursor]} />}
      </div>
      <footer>
        <Button look="quiet" disabled={listed.length === 0} onClick={() => mark(listed, !allChosen)}>
          {allChosen ? "Select none" : "Select all"}
        </Button>
        <span className="grow" />
        <Button onClick={() => close()}>Cancel</Button>
        <Button
          look="primary"
          disabled={chosen.size === 0}
          onClick={() => close(offers.map(idOf).filter((id) => chosen.has(id)))}
        >
          {action} {chosen.size > 0 && counted(chosen.size, "document")}
        </Button>
      </footer>
    </>
  );
}

function Preview({ info: { id, name } }: { info: DocumentInfo }): ReactNode {
  const load = useCallback(() => backend.preview(id), [id]);
  return (
    <section className="preview" aria-label="Preview" tabIndex={0}>
      <h3>{name}</h3>
      <Loaded load={load} what="the document">
        {(lines) =>
          lines.map((line, index) => (
            <p key={index} dir="auto">
              {line}
            </p>
          ))
        }
      </Loaded>
    </section>
  );
}
