import { Check, CheckCheck, ChevronDown, ChevronUp, CircleCheck, ListFilter, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { decide, review, step } from "../actions/decisions";
import { perform } from "../actions/notices";
import { authorClass } from "../authors";
import { Button, IconButton } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { List } from "../controls/List";
import { type Menu, WithDropdown } from "../controls/Menu";
import { KEYS } from "../menus/keys";
import { listedChanges } from "../review";
import { type Content, type Tab, updateTab } from "../store";
import type { ChangeCard } from "../wire";
import { counted, moment } from "../words";
import { Wording, deedOf } from "./Wording";

const idOf = (change: ChangeCard): string => change.id;

export function Changes({ tab, content }: { tab: Tab; content: Content }): ReactNode {
  const { id } = tab.info;
  const changes = useMemo(() => listedChanges(content.changes, tab.author), [content.changes, tab.author]);
  if (changes.length === 0) {
    return content.status.unsaved ? (
      <Empty
        icon={CircleCheck}
        title="Every change is decided"
        text="Commit to write your decisions to the file."
      />
    ) : (
      <Empty
        icon={CircleCheck}
        title="Nothing to review"
        text="Changes that an agent proposes appear here. To propose one yourself, select some text and right-click it."
      />
    );
  }

  const cursor = changes.findIndex((change) => change.id === tab.current);
  const author = changes === content.changes ? undefined : tab.author;
  const verdict = (some: readonly ChangeCard[], accept: boolean): void =>
    perform(() => decide(tab, some, accept));
  const inChapter = ({ chapter }: ChangeCard): ChangeCard[] =>
    changes.filter((change) => change.chapter === chapter);
  const authorsMenu = (): Menu => [
    [undefined, ...new Set(content.changes.map((change) => change.author))].map((name) => ({
      title: name ?? "Everyone",
      checked: name === author,
      run: () => updateTab(id, { author: name, current: undefined }),
    })),
  ];
  return (
    <>
      <div className="pane-tools">
        <WithDropdown menu={authorsMenu}>
          <Button look="quiet" icon={ListFilter} aria-label="Filter by author">
            <span className="clip">{author ?? "Everyone"}</span>
          </Button>
        </WithDropdown>
        <span className="grow faint" role="status">
          {cursor < 0
            ? counted(changes.length, "change")
            : `${(cursor + 1).toLocaleString("en")} of ${changes.length.toLocaleString("en")}`}
        </span>
        <IconButton
          icon={ChevronUp}
          label="Previous change"
          keys={KEYS.previous}
          onClick={() => step(tab, -1)}
        />
        <IconButton icon={ChevronDown} label="Next change" keys={KEYS.next} onClick={() => step(tab, 1)} />
      </div>
      <List
        label="Changes"
        role="grid"
        items={changes}
        keyOf={idOf}
        rowHeight={96}
        cursor={cursor}
        onCursor={(change) => review(id, change.id)}
        keys={{ a: (change) => verdict([change], true), r: (change) => verdict([change], false) }}
        aria={(change) => ({ "aria-selected": change.id === tab.current })}
      >
        {(change, index) => (
          <div className="change-row" role="gridcell">
            {change.chapter !== changes[index - 1]?.chapter && (
              <div className="chapter">
                <span className="grow clip">
                  {change.chapter === null
                    ? "Outside the main text"
                    : content.chapters[change.chapter - 1]?.title}
                </span>
                <IconButton
                  className="reject"
                  icon={X}
                  label="Reject changes in this chapter"
                  tabIndex={-1}
                  onClick={() => verdict(inChapter(change), false)}
                />
                <IconButton
                  className="accept"
                  icon={CheckCheck}
                  label="Accept changes in this chapter"
                  tabIndex={-1}
                  onClick={() => verdict(inChapter(change), true)}
                />
              </div>
            )}
            <Card
              change={change}
              current={change.id === tab.current}
              onVerdict={(accept) => verdict([change], accept)}
            />
          </div>
        )}
      </List>
      <div className="bar halves">
        <Button icon={X} onClick={() => verdict(changes, false)}>
          Reject {author === undefined ? "all" : "these"}
        </Button>
        <Button icon={CheckCheck} onClick={() => verdict(changes, true)}>
          Accept {author === undefined ? "all" : "these"}
        </Button>
      </div>
    </>
  );
}

interface CardProps {
  change: ChangeCard;
  current: boolean;
  onVerdict: (accept: boolean) => void;
}

function Card({ change, current, onVerdict }: CardProps): ReactNode {
  const { author, time, imported } = change;
  return (
    <article className={`card ${authorClass(author)}`} data-current={current}>
      <header>
        <span className="grow clip">
          <span className="author">{author || "Unknown author"}</span>{" "}
          <span className="faint">{moment(time)}</span>
        </span>
        <IconButton
          className="reject"
          icon={X}
          label="Reject change"
          keys={KEYS.reject}
          tabIndex={-1}
          onClick={() => onVerdict(false)}
        />
        <IconButton
          className="accept"
          icon={Check}
          label="Accept change"
          keys={KEYS.accept}
          tabIndex={-1}
          onClick={() => onVerdict(true)}
        />
      </header>
      <div className="note">
        {deedOf(change)}
        {imported && " · came with the file"}
      </div>
      <Wording change={change} />
    </article>
  );
}
