import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type AriaAttributes,
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";

const ITEM_ROLES = { listbox: "option", tree: "treeitem", grid: "row" };

interface ListProps<T> {
  label: string;
  role: keyof typeof ITEM_ROLES;
  items: readonly T[];
  /** Must not be made anew at each render, or every row is measured again. */
  keyOf: (item: T, index: number) => string;
  /** A guess; rows are measured once they are drawn. */
  rowHeight: number;
  /** The row that the keyboard is on, where the caller keeps that. */
  cursor?: number;
  onCursor?: (item: T) => void;
  /** A click, Enter or Space. */
  onChoose?: (item: T) => void;
  /** More keys, by their lower-case names. */
  keys?: Record<string, (item: T) => void>;
  aria?: (item: T) => AriaAttributes;
  multiple?: boolean;
  children: (item: T, index: number) => ReactNode;
}

/** Draws only the rows in sight, and is one stop for the Tab key. */
export function List<T>(props: ListProps<T>): ReactNode {
  const { items, keyOf, rowHeight, onCursor, onChoose } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [ownCursor, setOwnCursor] = useState(0);
  const cursor = Math.min(props.cursor ?? ownCursor, items.length - 1);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing that it returns is memoised
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keyOf(items[index] as T, index), [items, keyOf]),
    estimateSize: () => rowHeight,
    overscan: 4,
  });
  useEffect(() => {
    if (cursor >= 0) rows.scrollToIndex(cursor);
  }, [cursor, rows]);

  function moveTo(index: number): void {
    const item = items[index];
    if (item === undefined) return;
    setOwnCursor(index);
    onCursor?.(item);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    const target = { arrowdown: cursor + 1, arrowup: cursor - 1, home: 0, end: items.length - 1 }[key];
    const action = { enter: onChoose, " ": onChoose, ...props.keys }[key];
    const item = items[cursor];
    if (target !== undefined) moveTo(target);
    else if (action && item !== undefined) action(item);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={scroller}
      className="list"
      role={props.role}
      aria-label={props.label}
      aria-multiselectable={props.multiple}
      aria-activedescendant={cursor >= 0 ? `${id}-${cursor}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div className="list-rows" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start }) => {
          const item = items[index] as T;
          return (
            <div
              key={key}
              ref={rows.measureElement}
              id={`${id}-${index}`}
              role={ITEM_ROLES[props.role]}
              data-index={index}
              data-cursor={index === cursor}
              style={{ top: start }}
              onClick={(event) => {
                const target = event.target as Element;
                // React passes on clicks from a row's menu, which is drawn elsewhere.
                if (!event.currentTarget.contains(target) || target.closest("button, textarea")) return;
                moveTo(index);
                onChoose?.(item);
              }}
              {...props.aria?.(item)}
            >
              {props.children(item, index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
