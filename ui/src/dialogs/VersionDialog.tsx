import { Equal, RotateCcw } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { restore } from "../actions/history";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { List } from "../controls/List";
import { Loaded } from "../controls/Loaded";
import { Segments } from "../controls/Segments";
import type { DocumentInfo, ParagraphDifference, Version } from "../wire";
import { fullMoment } from "../words";
import { type Close, Dialog, showDialog } from "./Dialog";

export const VERSION_TITLES: Record<Version["kind"], string> = {
  import: "Original",
  create: "Created",
  commit: "Committed",
  save: "Saved",
  reset: "Reset to original",
  restore: "Restored",
  outside_change: "Changed by another program",
  backup: "Kept with its pending changes",
};

const SEGMENT_TAGS = { same: "span", inserted: "ins", deleted: "del" } as const;
const COMPARISONS = [
  ["previous", "What it changed"],
  ["present", "What has changed since"],
] as const;

const indexOf = (_: unknown, index: number): string => String(index);

interface Props {
  info: DocumentInfo;
  version: Version;
  previous?: Version;
}

export async function showVersion(props: Props): Promise<void> {
  const restores = await showDialog<true>((close) => <VersionDialog {...props} close={close} />);
  if (restores) await restore(props.info, props.version.number);
}

function VersionDialog({
  info: { id, name },
  version,
  previous,
  close,
}: Props & { close: Close<true> }): ReactNode {
  const { number, kind, author, time } = version;
  const [against, setAgainst] = useState<"previous" | "present">(previous ? "previous" : "present");
  const load = useCallback(
    () =>
      previous && against === "previous"
        ? backend.differences(id, previous.number, number)
        : backend.differences(id, number),
    [id, number, previous, against],
  );
  return (
    <Dialog
      look="wide"
      title={`Version ${number}: ${VERSION_TITLES[kind]}`}
      text={[fullMoment(time), author].filter(Boolean).join(" · ")}
      onCancel={close}
    >
      <div className="dialog-fields">
        <Segments
          label="Compare"
          options={COMPARISONS.slice(previous ? 0 : 1)}
          value={against}
          onChange={setAgainst}
        />
      </div>
      <div className="dialog-body">
        <Loaded key={against} load={load} what="the differences">
          {({ differences }) =>
            differences.length === 0 ? (
              <Empty
                icon={Equal}
                title="The text is the same"
                text="Pending changes count as accepted in this comparison."
              />
            ) : (
              <List label="Differences" role="listbox" items={differences} keyOf={indexOf} rowHeight={72}>
                {(difference) => <Difference {...difference} />}
              </List>
            )
          }
        </Loaded>
      </div>
      <footer>
        <span className="grow clip faint">Restoring writes {name}. Later versions are kept.</span>
        <Button onClick={() => close()}>Close</Button>
        <Button look="primary" icon={RotateCcw} onClick={() => close(true)}>
          Restore this version
        </Button>
      </footer>
    </Dialog>
  );
}

function Difference({ note, segments }: ParagraphDifference): ReactNode {
  return (
    <div className="difference">
      {note && <div className="faint">{note}</div>}
      <p dir="auto">
        {segments.map(({ kind, text }, index) => {
          const Tag = SEGMENT_TAGS[kind];
          return <Tag key={index}>{text}</Tag>;
        })}
      </p>
    </div>
  );
}
