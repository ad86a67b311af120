import { CircleAlert, X } from "lucide-react";
import { Tabs } from "radix-ui";
import { type ReactNode, memo } from "react";
import { perform } from "../actions/notices";
import { refresh } from "../actions/sync";
import { closeTab } from "../actions/tabs";
import { Button, IconButton } from "../controls/Button";
import { Empty, Loading } from "../controls/Empty";
import { Page } from "../page/Page";
import { type Tab, useStore } from "../store";
import { FileBar } from "./FileBar";
import { Notices } from "./Notices";
import { Welcome } from "./Welcome";

/** The middle of the window: the tabs and their pages. */
export function Desk(): ReactNode {
  const { tabs, active, working, opening, catalogue } = useStore();
  return (
    <Tabs.Root asChild value={active ?? ""} onValueChange={(id) => useStore.setState({ active: id })}>
      <main className="pane desk">
        {tabs.length > 0 ? (
          <>
            <Tabs.List className="tabs" aria-label="Open documents">
              {tabs.map((tab) => (
                <TabHandle key={tab.info.id} tab={tab} active={tab.info.id === active} />
              ))}
              {working > 0 && <Loading text="Working…" />}
            </Tabs.List>
            <div className="sheets">
              {tabs.map((tab) => (
                <Tabs.Content
                  key={tab.info.id}
                  className="sheet"
                  value={tab.info.id}
                  forceMount
                  inert={tab.info.id !== active}
                  tabIndex={-1}
                >
                  <Sheet tab={tab} />
                </Tabs.Content>
              ))}
            </div>
          </>
        ) : opening ? (
          <Loading text="Opening…" />
        ) : (
          <Welcome firstStart={catalogue?.documents.length === 0} />
        )}
        <Notices />
      </main>
    </Tabs.Root>
  );
}

function TabHandle({ tab: { info, content }, active }: { tab: Tab; active: boolean }): ReactNode {
  return (
    <div
      className="tab"
      data-active={active}
      ref={(element) => void (active && element?.scrollIntoView({ block: "nearest", inline: "nearest" }))}
    >
      <Tabs.Trigger value={info.id} title={info.path}>
        {content?.status.unsaved && (
          <span className="unwritten-dot" role="img" aria-label="Not written yet" />
        )}
        <span className="clip">{info.name}</span>
      </Tabs.Trigger>
      <IconButton icon={X} label="Close tab" tabIndex={-1} onClick={() => perform(() => closeTab(info.id))} />
    </div>
  );
}

const Sheet = memo(function Sheet({ tab }: { tab: Tab }): ReactNode {
  const { info, content, failure } = tab;
  if (failure) {
    return (
      <Empty icon={CircleAlert} title={`Could not show ${info.name}`} text={failure}>
        <Button onClick={refresh}>Try again</Button>
      </Empty>
    );
  }
  if (!content) return <Loading text={`Opening ${info.name}…`} />;
  return (
    <>
      <Page tab={tab} content={content} />
      <FileBar tab={tab} content={content} />
    </>
  );
});
