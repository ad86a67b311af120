import { RotateCcw, Trash2 } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { deleteHistory, reset } from "../actions/history";
import { perform } from "../actions/notices";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { List } from "../controls/List";
import { Loaded } from "../controls/Loaded";
import { VERSION_TITLES, showVersion } from "../dialogs/VersionDialog";
import type { DocumentInfo, Version } from "../wire";
import { moment } from "../words";

const numberOf = (version: Version): string => String(version.number);

/** `info` is a new object whenever the document may have changed. */
export function History({ info }: { info: DocumentInfo }): ReactNode {
  const load = useCallback(async () => (await backend.versions(info.id)).versions.toReversed(), [info]);
  return (
    <Loaded load={load} what="the history">
      {(versions) => (
        <>
          <List
            label="Versions"
            role="listbox"
            items={versions}
            keyOf={numberOf}
            rowHeight={52}
            onChoose={(version) =>
              perform(() => showVersion({ info, version, previous: versions[versions.indexOf(version) + 1] }))
            }
          >
            {({ number, kind, author, time }, index) => (
              <div className="version" data-newest={index === 0} data-oldest={index === versions.length - 1}>
                <strong>{VERSION_TITLES[kind]}</strong>
                <div className="clip faint">
                  {[`Version ${number}`, moment(time), author].filter(Boolean).join(" · ")}
                </div>
              </div>
            )}
          </List>
          <div className="bar halves">
            <Button icon={RotateCcw} onClick={() => perform(() => reset(info))}>
              Reset…
            </Button>
            <Button icon={Trash2} onClick={() => perform(() => deleteHistory(info))}>
              Delete history…
            </Button>
          </div>
        </>
      )}
    </Loaded>
  );
}
