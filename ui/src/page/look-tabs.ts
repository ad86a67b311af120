// Word's tab stops. CSS has only evenly spaced ones, so each tab is a box that is given its width here.
// A paragraph in a section that is out of sight is measured once it comes into sight.

import type { TabStop, Tabs } from "../wire";

const PIXELS_PER_POINT = 96 / 72;
const LEAST_WIDTH = 2;
/** Each costs a layout of the page. Later tabs in a paragraph keep the width that they have. */
const MOST_TABS = 40;

const stopsOf = new WeakMap<Element, Tabs>();
const waiting = new Set<Element>();
const watched = new Set<Element>();
let watchers: { size: ResizeObserver; sight: IntersectionObserver; text: MutationObserver } | undefined;

export function tabElement(tabs: Tabs): HTMLElement {
  const tab = document.createElement("span");
  tab.className = "word-tab";
  tab.textContent = "\t";
  stopsOf.set(tab, tabs);
  // By then ProseMirror has put it in its paragraph.
  queueMicrotask(() => watch(tab.closest("[data-id]")));
  return tab;
}

function watch(paragraph: Element | null): void {
  if (!paragraph || watched.has(paragraph)) return;
  watchers ??= {
    size: new ResizeObserver((entries) => entries.forEach(({ target }) => schedule(target))),
    sight: new IntersectionObserver((entries) => entries.forEach(({ target }) => schedule(target))),
    text: new MutationObserver((records) =>
      records.forEach(({ target }) =>
        schedule((target instanceof Element ? target : target.parentElement)?.closest("[data-id]")),
      ),
    ),
  };
  watched.add(paragraph);
  watchers.size.observe(paragraph);
  watchers.sight.observe(paragraph);
  watchers.text.observe(paragraph, { subtree: true, childList: true, characterData: true });
}

function schedule(paragraph: Element | null | undefined): void {
  if (!paragraph) return;
  if (waiting.size === 0) requestAnimationFrame(layOut);
  waiting.add(paragraph);
}

/** The first tabs of all paragraphs, then the second ones: the page is laid out once for each round. */
function layOut(): void {
  for (const gone of [...watched].filter((paragraph) => !paragraph.isConnected)) {
    watched.delete(gone);
    watchers?.size.unobserve(gone);
    watchers?.sight.unobserve(gone);
  }
  const inSight = [...waiting].filter((it) => it.checkVisibility({ contentVisibilityAuto: true }));
  waiting.clear();
  const paragraphs = inSight.map((paragraph) => ({
    paragraph,
    tabs: [...paragraph.querySelectorAll<HTMLElement>(".word-tab")],
  }));
  for (const { tabs } of paragraphs)
    tabs.slice(0, MOST_TABS).forEach((tab) => (tab.style.cssText = "width: 0"));
  for (let round = 0; round < MOST_TABS; round++) {
    const measured = paragraphs.flatMap(({ paragraph, tabs }) => {
      const tab = tabs[round];
      return tab ? [{ tab, ...measure(paragraph, tab, tabs[round + 1]) }] : [];
    });
    for (const { tab, width, leader } of measured) {
      tab.style.width = `${width}px`;
      tab.style.borderBottomStyle = leader ?? "";
    }
  }
}

/** `from` is in points. `scale` is less than 1 where the page is narrower than the paper. */
export function nextStop({ stops, interval }: Tabs, from: number, scale: number): TabStop {
  const scaled = stops.map((stop) => (stop.lead > 0 ? { ...stop, at: stop.at * scale } : stop));
  const usual = (Math.floor((from + 0.5) / interval) + 1) * interval;
  return scaled.find((stop) => stop.at > from + 0.5) ?? { at: usual, lead: 0, leader: null };
}

function measure(paragraph: Element, tab: Element, next?: Element): { width: number; leader: string | null } {
  const style = getComputedStyle(paragraph);
  const rtl = style.direction === "rtl";
  const [box, own] = [paragraph.getBoundingClientRect(), tab.getBoundingClientRect()];
  const indent = parseFloat(style.marginInlineStart);
  const from = indent + (rtl ? box.right - own.right : own.left - box.left);
  const limit =
    indent + box.width - parseFloat(style.paddingInlineEnd) - parseFloat(style.borderInlineEndWidth);
  const paper = parseFloat(style.getPropertyValue("--text-width")) * PIXELS_PER_POINT;
  const scale = Math.min(1, (paragraph.closest(".ProseMirror")?.clientWidth ?? paper) / paper);

  const stop = nextStop(stopsOf.get(tab) as Tabs, from / PIXELS_PER_POINT, scale);
  const end = Math.min(stop.at * PIXELS_PER_POINT, limit - 1);
  const following = stop.lead > 0 ? widthUpTo(paragraph, tab, next) : 0;
  return { width: Math.max(LEAST_WIDTH, end - from - stop.lead * following), leader: stop.leader };
}

/** Of the text between a tab and the next, or the end of its paragraph. */
function widthUpTo(paragraph: Element, tab: Element, next?: Element): number {
  const range = document.createRange();
  range.selectNodeContents(paragraph);
  range.setStartAfter(tab);
  if (next) range.setEndBefore(next);
  return range.getBoundingClientRect().width;
}
