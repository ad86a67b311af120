import { DatabaseZap, FileDown } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { refresh } from "../actions/sync";
import { Button } from "../controls/Button";
import { Empty, Loading } from "../controls/Empty";
import { LibraryTree } from "../panes/LibraryTree";
import { Outline } from "../panes/Outline";
import { ReviewPane } from "../panes/ReviewPane";
import { usePreferences, useStore } from "../store";
import { Desk } from "./Desk";
import { TopBar } from "./TopBar";

const SIDE = { maxSize: "34%", groupResizeBehavior: "preserve-pixel-size" } as const;

export function Window(): ReactNode {
  const catalogue = useStore((state) => state.catalogue);
  const failure = useStore((state) => state.failure);
  const dialog = useStore((state) => state.dialog);
  const dragging = useStore((state) => state.dragging);
  const { left, right } = usePreferences();
  if (failure) {
    return (
      <Empty icon={DatabaseZap} title="Could not open the library" text={failure}>
        <Button onClick={refresh}>Try again</Button>
      </Empty>
    );
  }
  if (!catalogue) return <Loading text="Opening the library…" />;
  return (
    <Tooltip.Provider delayDuration={600} disableHoverableContent>
      <TopBar settings={catalogue.settings} />
      <Group className="panes">
        {left && (
          <Panel id="left" defaultSize={232} minSize={170} {...SIDE}>
            <aside className="pane" aria-label="Library and outline">
              <LibraryTree catalogue={catalogue} />
              <Outline />
            </aside>
          </Panel>
        )}
        {left && <Separator className="divider" aria-label="Resize the library" />}
        <Panel id="desk" minSize={380}>
          <Desk />
        </Panel>
        {right && <Separator className="divider" aria-label="Resize the changes" />}
        {right && (
          <Panel id="right" defaultSize={340} minSize={320} {...SIDE} maxSize="40%">
            <ReviewPane catalogue={catalogue} />
          </Panel>
        )}
      </Group>
      {dialog}
      {dragging && (
        <div className="drop-target">
          <Empty icon={FileDown} title="Drop to open" text="Your files stay where they are." />
        </div>
      )}
    </Tooltip.Provider>
  );
}
