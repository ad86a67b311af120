import { ArrowLeft, Ellipsis, History, SquarePen } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { goToAgent } from "../actions/agent";
import { loadTranscript, showView } from "../actions/conversations";
import { warmUp } from "../actions/models";
import { IconButton } from "../controls/Button";
import { WithDropdown } from "../controls/Menu";
import { newConversation, setupCommands } from "../menus/agent";
import { useStore } from "../store";
import type { AgentSetup } from "../wire";
import { Composer } from "./Composer";
import { Conversations } from "./Conversations";
import { ModelBar } from "./ModelBar";
import { Models } from "./Models";
import { Transcript } from "./Transcript";
import { useAgent } from "./state";

const TITLES = {
  conversation: "Conversation",
  conversations: "Earlier conversations",
  models: "Choose a model",
};

export function AgentPane({ setup }: { setup: AgentSetup }): ReactNode {
  const wanted = useAgent((state) => state.view);
  const isBlank = useAgent((state) => !state.running && state.turns.length === 0);
  const isRunning = useAgent((state) => !!state.running);
  const settled = useStore((state) => state.working === 0);
  const { model } = setup;
  const view = wanted === "conversation" && isBlank && !model?.ready ? "models" : wanted;
  const embedded = model?.ready && model.place.kind === "embedded" && JSON.stringify(model.choice);

  // Any work on a document may have decided a change of this conversation.
  useEffect(() => void (settled && loadTranscript()), [settled]);
  useEffect(() => void (embedded && wanted === "conversation" && warmUp()), [embedded, wanted]);

  return (
    <>
      <div className="pane-heading">
        {wanted !== "conversation" && (
          <IconButton
            className="back"
            icon={ArrowLeft}
            label="Back to the conversation"
            onClick={goToAgent}
          />
        )}
        <h2>{TITLES[view]}</h2>
        <IconButton
          icon={SquarePen}
          label="New conversation"
          disabled={isRunning}
          onClick={newConversation}
        />
        <IconButton
          icon={History}
          label="Earlier conversations"
          disabled={isRunning}
          onClick={() => showView("conversations")}
        />
        <WithDropdown menu={() => [setupCommands()]}>
          <IconButton icon={Ellipsis} label="Instructions and settings" />
        </WithDropdown>
      </div>
      {view === "models" && <Models setup={setup} />}
      {view === "conversations" && <Conversations />}
      {view === "conversation" && <Transcript />}
      {view === "conversation" && <Composer ready={!!model?.ready} />}
      <ModelBar setup={setup} />
    </>
  );
}
