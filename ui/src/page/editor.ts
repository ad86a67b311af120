// The ProseMirror view of one document. It has a caret and a selection, and takes its content from Rust alone.

import type { Node, ResolvedPos } from "prosemirror-model";
import { EditorState, TextSelection, type Transaction } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { schema } from "./schema";
import { type SelectedBlock, selectedBlocks } from "./selection";

const FROM_RUST = "fromRust";

const views = new Map<string, EditorView>();

interface Handlers {
  /** Where typing would be turned into edits. */
  onTyping: () => void;
  onChangeClicked: (change: string) => void;
  onSelection: () => void;
}

export function createView(
  id: string,
  place: HTMLElement,
  { onTyping, onChangeClicked, onSelection }: Handlers,
): EditorView {
  const refuse = (_: EditorView, event: Event): boolean => {
    event.preventDefault();
    onTyping();
    return true;
  };
  const view: EditorView = new EditorView(place, {
    state: EditorState.create({ schema }),
    attributes: {
      role: "textbox",
      "aria-multiline": "true",
      "aria-readonly": "true",
      "aria-label": "Document",
      spellcheck: "false",
    },
    handleDOMEvents: {
      beforeinput: refuse,
      paste: refuse,
      cut: refuse,
      dragstart: refuse,
      click(_, { target }) {
        const changes = (target as Element).closest<HTMLElement>("[data-changes]")?.dataset.changes;
        if (changes) onChangeClicked(changes.split(" ").at(-1) as string);
      },
    },
    dispatchTransaction(transaction) {
      if (transaction.docChanged && !transaction.getMeta(FROM_RUST)) return;
      view.updateState(view.state.apply(transaction));
      onSelection();
    },
  });
  views.set(id, view);
  return view;
}

export function destroyView(id: string): void {
  views.get(id)?.destroy();
  views.delete(id);
}

/** Keeps the selection on its text, or drops it where that text has changed. */
export function replacement({ doc, selection, tr }: EditorState, next: Node): Transaction {
  tr.replaceWith(0, doc.content.size, next.content).setMeta(FROM_RUST, true);
  const start = doc.content.findDiffStart(next.content) ?? doc.content.size;
  const end = Math.max(start, doc.content.findDiffEnd(next.content)?.a ?? 0);
  const follows = selection.from > end;
  const shift = follows ? next.content.size - doc.content.size : 0;
  const at = (position: number): ResolvedPos =>
    tr.doc.resolve(Math.min(Math.max(position + shift, 0), next.content.size));
  const kept = follows || selection.to < start;
  return tr.setSelection(
    TextSelection.between(
      at(kept ? selection.anchor : selection.from),
      at(kept ? selection.head : selection.from),
    ),
  );
}

export function selectionIn(id: string): SelectedBlock[] {
  const view = views.get(id);
  return view ? selectedBlocks(view.state) : [];
}

export function clearSelection(id: string): void {
  const view = views.get(id);
  view?.dispatch(view.state.tr.setSelection(TextSelection.near(view.state.selection.$to)));
}

export function focusPage(id: string | undefined): void {
  views.get(id ?? "")?.focus();
}
