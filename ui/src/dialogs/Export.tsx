import { save } from "@tauri-apps/plugin-dialog";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { warn } from "../actions/notices";
import { inTurn } from "../actions/sync";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { type Choice, Choices, Tick } from "../controls/Choices";
import { Segments } from "../controls/Segments";
import type { Tab } from "../store";
import type { CopyKind, DocumentInfo } from "../wire";
import { besideFile, counted } from "../words";
import { Dialog, showDialog } from "./Dialog";
import { useSubmission } from "./submission";

const FORMATS = [
  ["docx", "Word"],
  ["pdf", "PDF"],
  ["md", "Markdown"],
  ["html", "HTML"],
  ["txt", "Text"],
] as const;

type Format = (typeof FORMATS)[number][0];

const SHOW_CHANGES: Format[] = ["docx", "pdf", "html"];
/** A copy in any other format than its own never has comments or metadata. */
const KEEPS_METADATA: Partial<Record<DocumentInfo["type"], Format>> = {
  Docx: "docx",
  MD: "md",
  Html: "html",
};

function copies(pending: number, showsChanges: boolean): Choice<CopyKind>[] {
  const changes = counted(pending, "pending change");
  const redline = showsChanges ? `Marks ${changes}.` : "This format cannot show changes.";
  return [
    { value: "redline", title: "Redline copy", text: redline, disabled: !showsChanges },
    { value: "clean", title: "Clean copy", text: `Reads as if you had accepted ${changes}.` },
    {
      value: "unchanged",
      title: "Copy without the changes",
      text: `Reads as if you had rejected ${changes}.`,
    },
  ];
}

export function showExport(tab: Tab): Promise<unknown> {
  return showDialog((close) => <Export tab={tab} close={close} />);
}

function Export({ tab: { info, content }, close }: { tab: Tab; close: () => void }): ReactNode {
  const pending = content?.changes.length ?? 0;
  const [format, setFormat] = useState<Format>("docx");
  const [wanted, setWanted] = useState<CopyKind>("redline");
  const [scrub, setScrub] = useState(false);
  const { busy, failure, submit } = useSubmission();
  const showsChanges = SHOW_CHANGES.includes(format);
  const copy = pending === 0 || (wanted === "redline" && !showsChanges) ? "clean" : wanted;
  const keepsMetadata = KEEPS_METADATA[info.type] === format;

  async function write(): Promise<void> {
    // A template or a file with macros must keep its own ending.
    const defaultPath = besideFile(info.path, copy, keepsMetadata ? undefined : format);
    const path = await save({ title: "Export", defaultPath });
    if (path === null) return;
    const args = { path, copy, scrub: keepsMetadata && scrub, overwrite: true };
    warn((await inTurn(() => backend.export(info.id, args))).warnings);
    close();
  }

  return (
    <Dialog title="Export a copy" text={`${info.name} itself does not change.`} onCancel={close}>
      <div className="dialog-fields">
        <Segments label="Format" options={FORMATS} value={format} onChange={setFormat} />
        {pending > 0 && (
          <Choices
            label="Changes"
            choices={copies(pending, showsChanges)}
            value={copy}
            onChange={setWanted}
          />
        )}
        <Tick
          title="Remove comments and metadata"
          text={
            keepsMetadata
              ? "Leaves out comments, the file’s properties and the names on tracked changes."
              : "A copy in this format never has them."
          }
          disabled={!keepsMetadata}
          value={scrub || !keepsMetadata}
          onChange={setScrub}
        />
        {failure}
      </div>
      <footer>
        <Button onClick={() => close()}>Cancel</Button>
        <Button
          look="primary"
          icon={busy ? LoaderCircle : undefined}
          disabled={busy}
          onClick={() => submit(write)}
        >
          Export…
        </Button>
      </footer>
    </Dialog>
  );
}
