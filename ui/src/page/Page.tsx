import { TextSelection } from "prosemirror-state";
import { DecorationSet, type EditorView } from "prosemirror-view";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { notify } from "../actions/notices";
import { noteSelection } from "../agent/selection";
import { Margin } from "../comments/Margin";
import { anchorsOf, highlights, shownAnchors, threadAt } from "../comments/anchors";
import { WithContextMenu } from "../controls/Menu";
import { quickCommands } from "../menus/agent";
import { commentCommand, operationsMenu } from "../menus/operations";
import { type Content, type Tab, updateTab, usePreferences } from "../store";
import { MoveBar } from "./MoveBar";
import { createView, destroyView, replacement, selectionIn } from "./editor";
import { dressPage } from "./look";
import { pageNode } from "./nodes";
import { outlineOfChange, positionOf, scrollTo } from "./places";
import type { SelectedBlock } from "./selection";
import { type Steady, holdSteady } from "./steady";

export function Page({ tab, content: { blocks, threads } }: { tab: Tab; content: Content }): ReactNode {
  const { info, current, reveal, moving, thread } = tab;
  const { id } = info;
  const { ids, margin } = usePreferences();
  const scroller = useRef<HTMLDivElement>(null);
  const place = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const steady = useRef<Steady>(null);
  const [caret, setCaret] = useState<SelectedBlock>();
  const doc = useMemo(() => pageNode(blocks), [blocks]);
  const allAnchors = useMemo(() => anchorsOf(doc, threads), [doc, threads]);
  const anchors = useMemo(() => shownAnchors(allAnchors, thread), [allAnchors, thread]);

  useLayoutEffect(() => {
    view.current = createView(id, place.current as HTMLElement, {
      onTyping: () =>
        notify("To propose a change, select some text and use the Edit menu, or right-click it."),
      onChangeClicked: (change) => updateTab(id, { current: change }),
      onSelection() {
        const selected = selectionIn(id);
        setCaret(selected[0]);
        noteSelection(id, selected);
      },
    });
    return () => destroyView(id);
  }, [id]);

  useLayoutEffect(() => dressPage(place.current as HTMLElement, blocks), [blocks]);

  useLayoutEffect(() => {
    steady.current = holdSteady(scroller.current as HTMLElement, place.current as HTMLElement);
    return steady.current.stop;
  }, []);

  useLayoutEffect(() => {
    steady.current?.through(() => view.current?.dispatch(replacement(view.current.state, doc)));
  }, [doc]);

  useLayoutEffect(() => {
    const marks = DecorationSet.create(doc, [
      ...outlineOfChange(doc, current),
      ...highlights(anchors, thread),
    ]);
    view.current?.setProps({
      decorations: (state) => (state.doc.eq(doc) ? marks : null),
      handleClick: (_, position) => updateTab(id, { thread: threadAt(anchors, position) }),
    });
  }, [id, doc, current, anchors, thread]);

  useEffect(() => {
    if (!reveal || !view.current || !scroller.current) return undefined;
    const { doc, tr } = view.current.state;
    const position = positionOf(doc, reveal);
    if (position === undefined) return undefined;
    view.current.dispatch(tr.setSelection(TextSelection.near(doc.resolve(position))));
    return scrollTo(view.current, scroller.current, position, "block" in reveal ? "top" : "middle");
  }, [reveal]);

  return (
    <>
      <div ref={scroller} className="page-scroller">
        <WithContextMenu menu={() => [quickCommands(), [commentCommand(tab)], ...operationsMenu(tab)]}>
          <div ref={place} className="page" data-ids={ids} data-grid={info.type === "Csv"} />
        </WithContextMenu>
        {margin && allAnchors.length > 0 && (
          <Margin document={id} view={view} anchors={anchors} current={thread} />
        )}
      </div>
      {moving && <MoveBar id={id} elements={moving} target={caret} />}
    </>
  );
}
