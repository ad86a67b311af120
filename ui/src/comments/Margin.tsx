import { MessageSquareText } from "lucide-react";
import type { EditorView } from "prosemirror-view";
import { type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import { authorClass } from "../authors";
import { IconButton } from "../controls/Button";
import { showPane, updateTab, usePreferences, useStore } from "../store";
import { ThreadCard } from "./ThreadCard";
import type { Anchor } from "./anchors";
import { stacked } from "./stack";

interface MarginProps {
  document: string;
  view: RefObject<EditorView | null>;
  anchors: readonly Anchor[];
  current?: string;
}

/** Measuring inside a section that is far away would make the browser lay it out, so its own top stands in. */
function topOf(view: EditorView, position: number): number {
  const { node } = view.domAtPos(position);
  const section = (node instanceof Element ? node : node.parentElement)
    ?.closest(".section")
    ?.getBoundingClientRect();
  return section && (section.bottom < -innerHeight || section.top > 2 * innerHeight)
    ? section.top
    : view.coordsAtPos(position).top;
}

/** The index of the first anchor that is further down the window than `top`. */
function firstBelow(view: EditorView, anchors: readonly Anchor[], top: number): number {
  let [low, high] = [0, anchors.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (topOf(view, (anchors[middle] as Anchor).from) > top) high = middle;
    else low = middle + 1;
  }
  return low;
}

function arrange(view: EditorView, margin: HTMLElement, anchors: readonly Anchor[], current?: string): void {
  const page = view.dom.parentElement as HTMLElement;
  margin.style.left = `${page.offsetLeft + page.offsetWidth}px`;
  const origin = margin.getBoundingClientRect().top;
  const cards = [...margin.children] as HTMLElement[];
  const wishes = anchors.map(({ from }, index) => ({
    top: topOf(view, from) - origin - 6,
    height: cards[index]?.offsetHeight ?? 0,
  }));
  const tops = stacked(
    wishes,
    anchors.findIndex(({ thread }) => thread.id === current),
  );
  cards.forEach((card, index) =>
    Object.assign(card.style, { top: `${tops[index]}px`, visibility: "inherit" }),
  );
}

/** Draws the comments that are in sight or nearly so, beside their text. */
export function Margin({ document, view, anchors, current }: MarginProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  const [[first, end], setRange] = useState([0, 0]);
  const inPane = [useStore((state) => state.pane === "comments"), usePreferences((it) => it.right)].every(
    Boolean,
  );

  useEffect(() => {
    const [page, margin] = [view.current, element.current];
    if (!page || !margin) return undefined;
    const update = (): void => {
      const range = [firstBelow(page, anchors, -innerHeight), firstBelow(page, anchors, 2 * innerHeight)];
      if (range[0] !== first || range[1] !== end) setRange(range as [number, number]);
      arrange(page, margin, anchors.slice(first, end), current);
    };
    const scroller = margin.parentElement as HTMLElement;
    const resizes = new ResizeObserver(update);
    for (const it of [scroller, page.dom, ...margin.children]) resizes.observe(it);
    scroller.addEventListener("scroll", update, { passive: true });
    return () => {
      resizes.disconnect();
      scroller.removeEventListener("scroll", update);
    };
  }, [view, anchors, current, first, end]);

  return (
    <aside ref={element} className="margin" aria-label="Comments in the margin">
      {anchors.slice(first, end).map(({ thread }) => {
        const chosen = thread.id === current;
        const choose = (): void => updateTab(document, { thread: thread.id });
        const read = (): void => {
          choose();
          showPane("comments");
        };
        return (
          <div key={thread.id} className={authorClass(thread.comments[0]?.author ?? "")} onClick={choose}>
            <IconButton
              className="marker"
              icon={MessageSquareText}
              label="Show comment"
              aria-pressed={chosen}
              onClick={read}
            />
            <ThreadCard document={document} thread={thread} current={chosen} open={chosen && !inPane} />
          </div>
        );
      })}
    </aside>
  );
}
