import { MessageSquare, MessageSquarePlus } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { addComment, showThread } from "../actions/comments";
import { perform } from "../actions/notices";
import { ThreadCard } from "../comments/ThreadCard";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { List } from "../controls/List";
import { Segments } from "../controls/Segments";
import type { Content, Tab } from "../store";
import type { Thread } from "../wire";

const FILTERS = [
  ["all", "All"],
  ["open", "Open"],
  ["resolved", "Resolved"],
] as const;

const idOf = (thread: Thread): string => thread.id;

export function Comments({ tab, content: { threads } }: { tab: Tab; content: Content }): ReactNode {
  const { id, type } = tab.info;
  const [filter, setFilter] = useState<(typeof FILTERS)[number][0]>("all");
  const listed = useMemo(
    () => threads.filter(({ resolved }) => filter === "all" || resolved === (filter === "resolved")),
    [threads, filter],
  );
  if (type !== "Docx") {
    return (
      <Empty
        icon={MessageSquare}
        title="Only Word files hold comments"
        text="Export this document as a Word file to comment on it."
      />
    );
  }
  return (
    <>
      {threads.length > 0 && (
        <div className="pane-tools comment-tools">
          <Segments label="Show" options={FILTERS} value={filter} onChange={setFilter} />
        </div>
      )}
      {listed.length === 0 ? (
        <Empty
          icon={MessageSquare}
          title={threads.length > 0 ? `No ${filter} comments` : "No comments"}
          text="Select some text to comment on it."
        />
      ) : (
        <List
          label="Comments"
          role="grid"
          items={listed}
          keyOf={idOf}
          rowHeight={110}
          cursor={listed.findIndex((thread) => thread.id === tab.thread)}
          onCursor={(thread) => showThread(id, thread)}
          aria={(thread) => ({ "aria-selected": thread.id === tab.thread })}
        >
          {(thread) => (
            <div className="change-row" role="gridcell">
              <ThreadCard
                quoting
                document={id}
                thread={thread}
                current={thread.id === tab.thread}
                open={thread.id === tab.thread}
              />
            </div>
          )}
        </List>
      )}
      <div className="bar halves">
        <Button icon={MessageSquarePlus} onClick={() => perform(() => addComment(id))}>
          Add comment…
        </Button>
      </div>
    </>
  );
}
