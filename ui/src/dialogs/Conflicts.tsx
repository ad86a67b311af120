import { alter } from "../actions/sync";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import type { Conflict, DocumentInfo } from "../wire";
import { Dialog, showDialog } from "./Dialog";

export async function showConflicts({ id, name }: DocumentInfo, conflicts: Conflict[]): Promise<void> {
  const text = `Another program changed the same passages of ${name}. The file’s text stands, and these edits were set aside.`;
  const dismisses = await showDialog<true>((close) => (
    <Dialog look="wide" title="Edits that were set aside" text={text} onCancel={close}>
      <div className="dialog-body">
        <div className="list" tabIndex={0}>
          {conflicts.map(({ author, note, version, before, after }, index) => (
            <div key={index} className="difference">
              <div className="faint">
                {[author, note, `Kept in version ${version}`].filter(Boolean).join(" · ")}
              </div>
              <p>
                <del>{before}</del> <ins>{after}</ins>
              </p>
            </div>
          ))}
        </div>
      </div>
      <footer>
        <Button onClick={() => close()}>Close</Button>
        <Button look="primary" onClick={() => close(true)}>
          Dismiss these
        </Button>
      </footer>
    </Dialog>
  ));
  if (dismisses) await alter(id, () => backend.manageChanges(id, { operation: "DISMISS_CONFLICTS" }));
}
