import { ArrowUp, Square, TextQuote, X } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { ask, stop } from "../actions/agent";
import { perform } from "../actions/notices";
import { Button, IconButton } from "../controls/Button";
import { quickCommands } from "../menus/agent";
import { KEYS } from "../menus/keys";
import { clearSelection } from "../page/editor";
import { activeTab, useStore } from "../store";
import { useAgent } from "./state";

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  perform(ask);
}

/** The request box, with the selection that will go along. */
export function Composer({ ready }: { ready: boolean }): ReactNode {
  const id = useStore((state) => state.active) ?? "";
  const name = useStore((state) => activeTab(state)?.info.name);
  const draft = useAgent((state) => state.draft);
  const selected = useAgent((state) => state.selected[id]);
  const isRunning = useAgent((state) => !!state.running);
  const subject = selected ? "the selection" : (name ?? "your library");
  return (
    <div className="composer">
      {selected && (
        <div className="chip">
          <TextQuote />
          <span className="grow clip" dir="auto">
            {selected}
          </span>
          <IconButton icon={X} label="Leave out the selection" onClick={() => clearSelection(id)} />
        </div>
      )}
      {/* The hidden copy gives the box the height of its text. */}
      <div className="request-box" data-text={draft}>
        <textarea
          rows={2}
          dir="auto"
          aria-label="Request"
          placeholder={ready ? `Ask about ${subject}…` : "Choose a model below first"}
          value={draft}
          onChange={(event) => useAgent.setState({ draft: event.target.value })}
          onKeyDown={onKeyDown}
        />
      </div>
      <footer>
        {selected &&
          quickCommands().map(({ title, run }) => (
            <Button key={title} look="quiet" disabled={!run} onClick={() => run && perform(run)}>
              {title}
            </Button>
          ))}
        {isRunning ? (
          <IconButton
            key="stop"
            className="send"
            icon={Square}
            label="Stop"
            keys={KEYS.stop}
            onClick={() => perform(stop)}
          />
        ) : (
          <IconButton
            className="send"
            icon={ArrowUp}
            label="Send"
            keys="Enter"
            disabled={!ready || !draft.trim()}
            onClick={() => perform(ask)}
          />
        )}
      </footer>
    </div>
  );
}
