import { type ReactNode, useState } from "react";
import { changeAgentSettings } from "../actions/models";
import { Button } from "../controls/Button";
import { type Choice, Choices, Tick } from "../controls/Choices";
import type { AgentSettings, TargetAgents } from "../wire";
import { Dialog, showDialog } from "./Dialog";
import { useSubmission } from "./submission";

const TARGETS: Choice<TargetAgents>[] = [
  { value: "main", title: "Only the agent that you talk to", text: "Its helpers make ordinary edits only." },
  {
    value: "subagent",
    title: "Only its helpers",
    text: "A helper is given one chapter or document, and sees nothing else.",
  },
  { value: "all", title: "Both", text: "The agent and its helpers." },
];

export function showAgentSettings(settings: AgentSettings): Promise<unknown> {
  return showDialog((close) => <Form settings={settings} close={close} />);
}

function Form({ settings, close }: { settings: AgentSettings; close: () => void }): ReactNode {
  const [enabled, setEnabled] = useState(settings.enabled);
  const [target_agents, setTarget] = useState(settings.target_agents);
  const { busy, failure, submit } = useSubmission();
  const save = (): Promise<void> => changeAgentSettings({ enabled, target_agents }).then(close);
  return (
    <Dialog
      title="Agent settings"
      text="Whatever you choose, every edit waits for your review."
      onCancel={close}
    >
      <div className="dialog-fields">
        <Tick
          title="Allow the extra abilities for Word files"
          text="Opening and saving, styles, tables, properties, and scripts that you approve."
          value={enabled}
          onChange={setEnabled}
        />
        <div className="dependent">
          <Choices
            label="Who has them"
            choices={TARGETS.map((choice) => ({ ...choice, disabled: !enabled }))}
            value={target_agents}
            onChange={setTarget}
          />
        </div>
        {failure}
      </div>
      <footer>
        <Button onClick={() => close()}>Cancel</Button>
        <Button look="primary" disabled={busy} onClick={() => submit(save)}>
          Save
        </Button>
      </footer>
    </Dialog>
  );
}
