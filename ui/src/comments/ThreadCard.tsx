import { Check, RotateCcw, Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { deleteComment, reply, setResolved } from "../actions/comments";
import { perform } from "../actions/notices";
import { authorClass } from "../authors";
import { Button, IconButton } from "../controls/Button";
import type { Thread } from "../wire";
import { moment } from "../words";

/** Cards come and go as the page scrolls, and must not take a half-written reply with them. */
const drafts = new Map<string, string>();

interface ThreadCardProps {
  document: string;
  thread: Thread;
  current: boolean;
  /** It shows every reply, and the field for another. */
  open: boolean;
  /** Away from its text, it repeats that text. */
  quoting?: boolean;
}

export function ThreadCard({ document, thread, current, open, quoting }: ThreadCardProps): ReactNode {
  const { id, comments, resolved, quote } = thread;
  const replies = comments.length - 1;
  const proposed = comments.some((comment) => comment.added_by ?? comment.changed_by ?? comment.deleted_by);
  const summary = [
    resolved && "Resolved",
    proposed && "Has a change to review",
    !open && replies > 0 && `${replies} ${replies === 1 ? "reply" : "replies"}`,
  ].filter(Boolean);
  return (
    <article className="thread" data-current={current} data-open={open} data-resolved={resolved}>
      {quoting && quote && (
        <blockquote className="clip" dir="auto">
          {quote}
        </blockquote>
      )}
      {(open ? comments : comments.slice(0, 1)).map((comment, index) => (
        <div key={comment.id} className={`comment ${authorClass(comment.author)}`}>
          <header>
            <span className="grow byline">
              <span className="author">{comment.author || "Unknown author"}</span>{" "}
              <span className="faint">{moment(comment.time)}</span>
            </span>
            {open && (
              <IconButton
                className="reject"
                icon={Trash2}
                label={index === 0 ? "Delete comment" : "Delete reply"}
                onClick={() => perform(() => deleteComment(document, comment.id))}
              />
            )}
            {index === 0 && (
              <IconButton
                className={resolved ? "" : "accept"}
                icon={resolved ? RotateCcw : Check}
                label={resolved ? "Reopen comment" : "Resolve comment"}
                tabIndex={open ? 0 : -1}
                onClick={() => perform(() => setResolved(document, id, !resolved))}
              />
            )}
          </header>
          <p dir="auto">
            {comment.deleted_by ? (
              <del>{comment.text}</del>
            ) : comment.added_by ? (
              <ins>{comment.text}</ins>
            ) : (
              comment.text
            )}
          </p>
        </div>
      ))}
      {summary.length > 0 && <div className="note">{summary.join(" · ")}</div>}
      {open && !resolved && <ReplyField document={document} thread={id} />}
    </article>
  );
}

function ReplyField({ document, thread }: { document: string; thread: string }): ReactNode {
  const key = `${document} ${thread}`;
  const [text, setText] = useState(drafts.get(key) ?? "");
  const [busy, setBusy] = useState(false);

  function write(draft: string): void {
    drafts.set(key, draft);
    setText(draft);
  }

  function send(): void {
    if (busy || text.trim() === "") return;
    setBusy(true);
    perform(() =>
      reply(document, thread, text)
        .then(() => write(""))
        .finally(() => setBusy(false)),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div className="reply">
      <textarea
        className="field"
        aria-label="Reply"
        placeholder="Reply…"
        dir="auto"
        rows={text ? 3 : 1}
        readOnly={busy}
        value={text}
        onChange={(event) => write(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {text && (
        <Button look="primary" disabled={busy} onClick={send}>
          Reply
        </Button>
      )}
    </div>
  );
}
