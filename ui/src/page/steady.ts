// Keeps the text in sight where it is when the page reflows. WebKit has no `overflow-anchor`.

/** The first block that reaches below `top`. */
function blockAt(container: Element, top: number): Element {
  const child = [...container.children].find((it) => it.getBoundingClientRect().bottom > top);
  return child?.querySelector("[data-id]") ? blockAt(child, top) : (child ?? container);
}

/** Returns a function that stops it. */
export function holdSteady(scroller: HTMLElement, page: HTMLElement): () => void {
  let held: { block: Element; top: number; scrolled: number } | undefined;
  const remember = (): void => {
    const block = blockAt(page, scroller.getBoundingClientRect().top);
    held = { block, top: block.getBoundingClientRect().top, scrolled: scroller.scrollTop };
  };
  const resizes = new ResizeObserver(() => {
    if (held?.block.isConnected && held.scrolled === scroller.scrollTop && held.scrolled > 0) {
      scroller.scrollTop += held.block.getBoundingClientRect().top - held.top;
    }
    remember();
  });
  resizes.observe(page);
  scroller.addEventListener("scroll", remember, { passive: true });
  return () => {
    resizes.disconnect();
    scroller.removeEventListener("scroll", remember);
  };
}
