import { CheckCheck, LoaderCircle, MessageSquareText, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { decideTurn } from "../actions/agent";
import { perform } from "../actions/notices";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { QUICK_ACTIONS } from "../menus/agent";
import type { Turn } from "../wire";
import { Approval } from "./Approval";
import { isPending } from "./EditCards";
import { Entry, Failure } from "./Entry";
import { type Running, useAgent } from "./state";

/** How near the end, in pixels, still counts as reading the end. */
const NEAR = 40;

export function Transcript(): ReactNode {
  const turns = useAgent((state) => state.turns);
  const position = useAgent((state) => state.running?.position);
  const failure = useAgent((state) => state.failure);
  const conversation = useAgent((state) => state.conversation);
  const scroller = useRef<HTMLDivElement>(null);

  // Follows the end as it grows, unless the person has scrolled back. A new request starts that anew.
  const count = position === undefined ? turns.length : position + 1;
  useLayoutEffect(() => {
    const around = scroller.current as HTMLElement;
    let end = -Infinity;
    const observer = new ResizeObserver(() => {
      if (around.scrollTop >= end - NEAR) around.scrollTop = around.scrollHeight;
      end = around.scrollHeight - around.clientHeight;
    });
    for (const element of [around, ...around.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [conversation, count]);

  return (
    <div ref={scroller} className="transcript" role="log" aria-label="Conversation">
      <div>
        {count === 0 && (
          <Empty
            icon={MessageSquareText}
            title="What should change?"
            text="Say it in your own words, or ask a question. Each edit arrives as a change for you to accept or reject."
          />
        )}
        {turns.slice(0, position).map((turn) => (
          <PastTurn key={turn.id} turn={turn} />
        ))}
        <RunningTurn />
        {failure && <Failure message={failure} />}
      </div>
    </div>
  );
}

function Request({ request: { text, action, selection } }: { request: Running["request"] }): ReactNode {
  const wording = text || (action && QUICK_ACTIONS[action].title);
  return (
    wording && (
      <div className="request">
        {selection.length > 0 && (
          <blockquote dir="auto">{selection.map(({ quote }) => quote).join(" ")}</blockquote>
        )}
        <p dir="auto">{wording}</p>
      </div>
    )
  );
}

function PastTurn({ turn: { id, request, entries, summary } }: { turn: Turn }): ReactNode {
  const decided = useAgent((state) => state.decided);
  const open = entries.some(
    (entry) => entry.kind === "edit" && entry.changes.some((it) => isPending(it, decided[entry.document_id])),
  );
  return (
    <section className="turn">
      <Request request={request} />
      {/* The summary repeats the actions. */}
      {entries.map((entry, index) => entry.kind !== "action" && <Entry key={index} entry={entry} />)}
      <footer className="outcome">
        <p>{summary}</p>
        {open && (
          <div className="halves">
            <Button icon={X} onClick={() => perform(() => decideTurn(id, false))}>
              Reject these
            </Button>
            <Button icon={CheckCheck} onClick={() => perform(() => decideTurn(id, true))}>
              Accept these
            </Button>
          </div>
        )}
      </footer>
    </section>
  );
}

function RunningTurn(): ReactNode {
  const running = useAgent((state) => state.running);
  if (!running) return null;
  const { request, entries, streamed, status, asking, stopping } = running;
  return (
    <section className="turn">
      <Request request={request} />
      {entries.map((entry, index) => (
        <Entry key={index} entry={entry} />
      ))}
      {streamed && <Entry entry={{ kind: "words", text: streamed }} />}
      {asking ? (
        <Approval key={entries.length} asking={asking} />
      ) : (
        <p className="aside turn-status" role="status">
          <LoaderCircle className="unhurried" />
          {stopping ? "Stopping…" : status}
        </p>
      )}
    </section>
  );
}
