import { type CSSProperties, type ReactNode, useMemo } from "react";
import { List } from "../controls/List";
import { type Content, activeTab, updateTab, useStore } from "../store";
import type { Heading } from "../wire";

const blockOf = (heading: Heading): string => heading.block;

export function Outline(): ReactNode {
  const tab = useStore(activeTab);
  return (
    <nav className="outline" aria-label="Outline">
      <div className="pane-heading">
        <h2>Outline</h2>
      </div>
      {tab?.content ? (
        <Headings key={tab.info.id} id={tab.info.id} content={tab.content} />
      ) : (
        <p className="pane-note">The headings of the open document.</p>
      )}
    </nav>
  );
}

function Headings({
  id,
  content: { headings, chapters, changes },
}: {
  id: string;
  content: Content;
}): ReactNode {
  // A long text without headings is still cut into chapters.
  const entries = useMemo(
    () =>
      headings.length > 0 || chapters.length < 2
        ? headings
        : chapters.map(({ block, title, number }) => ({ block, text: title, level: 1, chapter: number })),
    [headings, chapters],
  );
  const top = useMemo(
    () => entries.reduce((least, { level }) => Math.min(least, level), Infinity),
    [entries],
  );
  const pending = useMemo(() => {
    const counts = new Map<number | null, number>();
    for (const { chapter } of changes) counts.set(chapter, (counts.get(chapter) ?? 0) + 1);
    return counts;
  }, [changes]);
  if (entries.length === 0) return <p className="pane-note">This document has no headings.</p>;
  return (
    <List
      label="Headings"
      role="tree"
      items={entries}
      keyOf={blockOf}
      rowHeight={28}
      onChoose={({ block }) => updateTab(id, { reveal: { block } })}
      aria={({ level }) => ({ "aria-level": level - top + 1 })}
    >
      {({ text, level, chapter }, index) => {
        const count = entries[index - 1]?.chapter === chapter ? undefined : pending.get(chapter);
        return (
          <div className="entry" style={{ "--depth": level - top } as CSSProperties} title={text}>
            <span className="grow clip">{text}</span>
            {count && (
              <span className="count" title="Pending changes in this chapter">
                {count}
              </span>
            )}
          </div>
        );
      }}
    </List>
  );
}
