import { FileText } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { AgentPane } from "../agent/AgentPane";
import { useAgent } from "../agent/state";
import { Empty } from "../controls/Empty";
import { type State, activeTab, useStore } from "../store";
import type { Catalogue } from "../wire";
import { Changes } from "./Changes";
import { Comments } from "./Comments";
import { History } from "./History";

export function ReviewPane({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const tab = useStore(activeTab);
  const pane = useStore((state) => state.pane);
  const pending = tab?.content?.changes.length ?? 0;
  const open = tab?.content?.threads.filter((thread) => !thread.resolved).length ?? 0;
  const idle = (text: string): ReactNode =>
    !tab && <Empty icon={FileText} title="No document is open" text={text} />;
  return (
    <Tabs.Root
      asChild
      value={pane}
      onValueChange={(value) => useStore.setState({ pane: value as State["pane"] })}
    >
      <aside className="pane" aria-label="Changes, agent, comments and history">
        <Tabs.List className="pane-tabs">
          <Tabs.Trigger value="changes">
            Changes {pending > 0 && <span className="count">{pending.toLocaleString("en")}</span>}
          </Tabs.Trigger>
          <Tabs.Trigger value="agent">
            Agent <Activity />
          </Tabs.Trigger>
          <Tabs.Trigger value="comments">
            Comments {open > 0 && <span className="count">{open.toLocaleString("en")}</span>}
          </Tabs.Trigger>
          <Tabs.Trigger value="history">History</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content className="pane-body" value="changes" tabIndex={-1}>
          {tab?.content ? (
            <Changes key={tab.info.id} tab={tab} content={tab.content} />
          ) : (
            idle("Its pending changes will be listed here.")
          )}
        </Tabs.Content>
        <Tabs.Content className="pane-body agent" value="agent" tabIndex={-1}>
          <AgentPane setup={catalogue.agent} />
        </Tabs.Content>
        <Tabs.Content className="pane-body" value="comments" tabIndex={-1}>
          {tab?.content ? (
            <Comments key={tab.info.id} tab={tab} content={tab.content} />
          ) : (
            idle("Its comments will be listed here.")
          )}
        </Tabs.Content>
        <Tabs.Content className="pane-body history" value="history" tabIndex={-1}>
          {tab?.content ? (
            <History key={tab.info.id} info={tab.info} />
          ) : (
            idle("Its versions will be listed here.")
          )}
        </Tabs.Content>
      </aside>
    </Tabs.Root>
  );
}

function Activity(): ReactNode {
  const isRunning = useAgent((state) => !!state.running);
  const isAsking = useAgent((state) => !!state.running?.asking);
  const title = isAsking ? "Waiting for you" : "Working";
  return isRunning && <span className="activity" role="img" title={title} data-asking={isAsking} />;
}
