import { TextSelection } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { notify } from "../actions/notices";
import { WithContextMenu } from "../controls/Menu";
import { operationsMenu } from "../menus/operations";
import { type Tab, updateTab, usePreferences } from "../store";
import type { Block } from "../wire";
import { MoveBar } from "./MoveBar";
import { createView, destroyView, replacement, selectionIn } from "./editor";
import { pageNode } from "./nodes";
import { outlineOfChange, positionOfBlock, positionOfChange, scrollTo } from "./places";
import type { SelectedBlock } from "./selection";

export function Page({ tab, blocks }: { tab: Tab; blocks: readonly Block[] }): ReactNode {
  const { info, current, reveal, moving } = tab;
  const { id } = info;
  const ids = usePreferences((preferences) => preferences.ids);
  const scroller = useRef<HTMLDivElement>(null);
  const place = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [caret, setCaret] = useState<SelectedBlock>();
  const doc = useMemo(() => pageNode(blocks), [blocks]);

  useLayoutEffect(() => {
    view.current = createView(id, place.current as HTMLElement, {
      onTyping: () =>
        notify("To propose a change, select some text and use the Edit menu, or right-click it."),
      onChangeClicked: (change) => updateTab(id, { current: change }),
      onSelection: () => setCaret(selectionIn(id)[0]),
    });
    return () => destroyView(id);
  }, [id]);

  useLayoutEffect(() => view.current?.dispatch(replacement(view.current.state, doc)), [doc]);

  useLayoutEffect(() => {
    const outline = outlineOfChange(doc, current);
    view.current?.setProps({ decorations: (state) => (state.doc.eq(doc) ? outline : null) });
  }, [doc, current]);

  useEffect(() => {
    if (!reveal || !view.current || !scroller.current) return undefined;
    const { doc, tr } = view.current.state;
    const position =
      "change" in reveal ? positionOfChange(doc, reveal.change) : positionOfBlock(doc, reveal.block);
    if (position === undefined) return undefined;
    view.current.dispatch(tr.setSelection(TextSelection.near(doc.resolve(position))));
    return scrollTo(view.current, scroller.current, position, "change" in reveal ? "middle" : "top");
  }, [reveal]);

  return (
    <>
      <div ref={scroller} className="page-scroller">
        <WithContextMenu menu={() => operationsMenu(tab)}>
          <div ref={place} className="page" data-ids={ids} data-grid={info.type === "Csv"} />
        </WithContextMenu>
      </div>
      {moving && <MoveBar id={id} elements={moving} target={caret} />}
    </>
  );
}
