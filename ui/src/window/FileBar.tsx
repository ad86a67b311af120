import { CircleCheck, CircleDashed, FileOutput, HardDriveDownload, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { canCommit, commit, save } from "../actions/decisions";
import { perform } from "../actions/notices";
import { Button } from "../controls/Button";
import { showConflicts } from "../dialogs/Conflicts";
import { showExport } from "../dialogs/Export";
import type { Content, Tab } from "../store";
import { counted, shortPath } from "../words";

/** Always says whether the file on disk has been written. */
export function FileBar({ tab, content: { status, changes } }: { tab: Tab; content: Content }): ReactNode {
  const { unsaved, conflicts, file_problem: problem, protection } = status;
  const Icon = problem ? TriangleAlert : unsaved ? CircleDashed : CircleCheck;
  const settled =
    changes.length > 0 ? `${counted(changes.length, "change")} to review` : "The file is up to date";
  return (
    <footer className="bar file-bar" data-attention={unsaved || !!problem}>
      <Icon />
      <div className="grow" role="status">
        <strong>
          {problem ? "The file cannot be written" : unsaved ? "Your work is not in the file yet" : settled}
        </strong>
        {protection && <span title={protection}> · Protected against editing</span>}
        <div className={problem ? "faint" : "clip faint"} title={tab.info.path}>
          {problem ?? shortPath(tab.info.path)}
        </div>
      </div>
      {conflicts.length > 0 && (
        <Button icon={TriangleAlert} onClick={() => perform(() => showConflicts(tab.info, conflicts))}>
          {counted(conflicts.length, "conflict")}
        </Button>
      )}
      {problem && <Button onClick={() => perform(() => save(tab))}>Write it anew</Button>}
      <Button icon={FileOutput} onClick={() => perform(() => showExport(tab))}>
        Export…
      </Button>
      <Button
        look={unsaved ? "primary" : undefined}
        icon={HardDriveDownload}
        disabled={!canCommit(tab)}
        onClick={() => perform(() => commit(tab))}
      >
        Commit to file
      </Button>
    </footer>
  );
}
