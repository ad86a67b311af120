// The page's selection is the context of a request. The pane keeps only its opening words.

import type { SelectedBlock } from "../page/selection";
import { useAgent } from "./state";

const SHOWN_BLOCKS = 5;

export function noteSelection(id: string, blocks: readonly SelectedBlock[]): void {
  const texts = blocks.slice(0, SHOWN_BLOCKS).map((block) => block.selectedText);
  const words = texts.join(" ").trim();
  const { selected } = useAgent.getState();
  if (words !== (selected[id] ?? "")) useAgent.setState({ selected: { ...selected, [id]: words } });
}
