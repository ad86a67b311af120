// Keeps the text in sight where it is when the page reflows. WebKit has no `overflow-anchor`.

/** The first block that reaches below `top`. */
function blockAt(container: Element, top: number): Element {
  const child = [...container.children].find((it) => it.getBoundingClientRect().bottom > top);
  return child?.querySelector("[data-id]") ? blockAt(child, top) : (child ?? container);
}

export interface Steady {
  /** Runs something that redraws the page. */
  through: (redraw: () => void) => void;
  stop: () => void;
}

export function holdSteady(scroller: HTMLElement, page: HTMLElement): Steady {
  // By id, since a redraw makes new elements for the blocks of a section that has changed.
  let held: { id: string; top: number; scrolled: number } | undefined;
  const remember = (): void => {
    const scrolled = scroller.scrollTop;
    const block = scrolled > 0 && blockAt(page, scroller.getBoundingClientRect().top).closest("[data-id]");
    held = block
      ? { id: block.getAttribute("data-id") as string, top: block.getBoundingClientRect().top, scrolled }
      : undefined;
  };
  const restore = (): void => {
    const block = held && page.querySelector(`[data-id="${CSS.escape(held.id)}"]`);
    if (held && block) scroller.scrollTop += block.getBoundingClientRect().top - held.top;
    remember();
  };
  const resizes = new ResizeObserver(() => (held?.scrolled === scroller.scrollTop ? restore() : remember()));
  resizes.observe(page);
  scroller.addEventListener("scroll", remember, { passive: true });
  return {
    through(redraw) {
      remember();
      redraw();
      restore();
    },
    stop() {
      resizes.disconnect();
      scroller.removeEventListener("scroll", remember);
    },
  };
}
