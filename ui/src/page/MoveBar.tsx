import { Move } from "lucide-react";
import type { ReactNode } from "react";
import { move } from "../actions/edits";
import { perform } from "../actions/notices";
import { Button } from "../controls/Button";
import { updateTab } from "../store";
import { counted } from "../words";
import type { SelectedBlock } from "./selection";

interface MoveBarProps {
  id: string;
  elements: string[];
  /** The block that the caret is in. */
  target?: SelectedBlock;
}

export function MoveBar({ id, elements, target }: MoveBarProps): ReactNode {
  const anchor = target && !elements.includes(target.element.id) ? target.element : undefined;
  const places = [
    ["Above it", anchor, "BEFORE"],
    ["Below it", anchor, "AFTER"],
    ...(target?.list
      ? ([
          ["Start of list", target.list, "INSIDE_FIRST"],
          ["End of list", target.list, "INSIDE_LAST"],
        ] as const)
      : []),
  ] as const;
  return (
    <div className="bar move-bar" role="group" aria-label="Move">
      <Move />
      <span className="grow clip" role="status">
        <strong>Moving {counted(elements.length, "paragraph")}.</strong>{" "}
        {anchor ? `Next to “${target?.text ?? ""}”` : "Click the paragraph to move next to."}
      </span>
      {places.map(([title, frame, position]) => (
        <Button
          key={position}
          disabled={!frame}
          onClick={() => frame && perform(() => move(id, elements, frame.id, position))}
        >
          {title}
        </Button>
      ))}
      <Button look="quiet" onClick={() => updateTab(id, { moving: undefined })}>
        Cancel
      </Button>
    </div>
  );
}
