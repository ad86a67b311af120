// The editing operations that suit the selection.

import {
  ArrowDownToLine,
  ArrowLeftToLine,
  ArrowRightToLine,
  ArrowUpToLine,
  Baseline,
  Eraser,
  List,
  ListOrdered,
  ListX,
  Merge,
  MessageSquarePlus,
  Move,
  PenLine,
  Pilcrow,
  Replace,
  Trash2,
} from "lucide-react";
import { addComment } from "../actions/comments";
import {
  deleteText,
  elementsOf,
  format,
  insertBlock,
  insertText,
  propose,
  replaceBlock,
  replaceText,
} from "../actions/edits";
import type { Command, Menu } from "../controls/Menu";
import { selectionIn } from "../page/editor";
import { type Tab, updateTab } from "../store";
import { tableMenu } from "./table";

const FORMATS: [title: string, tag: string, keys?: string][] = [
  ["Bold", "strong", "$mod+B"],
  ["Italic", "em", "$mod+I"],
  ["Underline", "u", "$mod+U"],
  ["Strikethrough", "s"],
  ["Highlight", "mark"],
  ["Code", "code"],
];

const TAGS = Object.entries({
  Paragraph: "p",
  "Heading 1": "h1",
  "Heading 2": "h2",
  "Heading 3": "h3",
  Quotation: "blockquote",
  "Code block": "pre",
});

export function commentCommand(tab: Tab | undefined): Command {
  return {
    title: "Add comment…",
    icon: MessageSquarePlus,
    keys: "$mod+Alt+M",
    run: tab?.info.type === "Docx" && (() => addComment(tab.info.id)),
  };
}

export function operationsMenu(tab: Tab | undefined): Menu {
  const id = tab?.info.id ?? "";
  const blocks = selectionIn(id);
  const [first, last] = [blocks[0], blocks.at(-1)];
  const only = blocks.length === 1 && first;
  const hasWords = blocks.some((block) => block.selectedText);
  const words = hasWords && only;
  const elements = elementsOf(blocks);
  const apply = (operation: string, elementIds: string[], args?: object): Command["run"] =>
    elementIds.length > 0 && (() => propose(id, { operation, elementIds, ...args }));
  return [
    [
      { title: "Replace text…", icon: PenLine, keys: "$mod+E", run: only && (() => replaceText(id, only)) },
      {
        title: "Insert text before…",
        icon: ArrowLeftToLine,
        run: words && (() => insertText(id, words, "before")),
      },
      {
        title: "Insert text after…",
        icon: ArrowRightToLine,
        run: words && (() => insertText(id, words, "after")),
      },
      { title: "Delete text", icon: Eraser, keys: "Delete", run: hasWords && (() => deleteText(id, blocks)) },
      {
        title: "Format",
        icon: Baseline,
        commands: FORMATS.map(([title, tag, keys]) => ({
          title,
          keys,
          run: hasWords && (() => format(id, blocks, tag)),
        })),
      },
    ],
    [
      {
        title: "Turn into",
        icon: Pilcrow,
        commands: TAGS.map(([title, tag]) => ({
          title,
          run: apply("REPLACE_TAG", elements, { new_tag: tag }),
        })),
      },
      { title: "Replace paragraph…", icon: Replace, run: only && (() => replaceBlock(id, only)) },
      {
        title: "Insert above…",
        icon: ArrowUpToLine,
        run: tab?.content && (() => insertBlock(id, first, "above")),
      },
      {
        title: "Insert below…",
        icon: ArrowDownToLine,
        run: tab?.content && (() => insertBlock(id, last, "below")),
      },
      {
        title: "Merge paragraphs",
        icon: Merge,
        run: elements.length > 1 && apply("MERGE_TEXT", elements, { merged_text_separator: " " }),
      },
      { title: "Move…", icon: Move, run: first && (() => updateTab(id, { moving: elements })) },
      {
        title: elements.length > 1 ? "Delete paragraphs" : "Delete paragraph",
        icon: Trash2,
        run: apply("DELETE_ELEMENTS", elements),
      },
      tableMenu(id, blocks),
    ],
    [
      { title: "Make a bulleted list", icon: List, run: apply("CREATE_LIST", elements, { new_tag: "ul" }) },
      {
        title: "Make a numbered list",
        icon: ListOrdered,
        run: apply("CREATE_LIST", elements, { new_tag: "ol" }),
      },
      {
        title: "Turn list into paragraphs",
        icon: ListX,
        run: first?.list && apply("DISSOLVE_LIST", [first.list.id]),
      },
    ],
  ];
}
