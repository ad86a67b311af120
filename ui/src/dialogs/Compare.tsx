import { open } from "@tauri-apps/plugin-dialog";
import { FolderOpen, LoaderCircle } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { type Counterpart, compare } from "../actions/history";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { Loaded } from "../controls/Loaded";
import { Segments } from "../controls/Segments";
import type { DocumentInfo } from "../wire";
import { fileName, fullMoment } from "../words";
import { Dialog, showDialog } from "./Dialog";
import { VERSION_TITLES } from "./VersionDialog";
import { useSubmission } from "./submission";

const SOURCES = [
  ["file", "Another file"],
  ["version", "An earlier version"],
] as const;

export function showCompare(info: DocumentInfo): Promise<unknown> {
  return showDialog((close) => <Compare info={info} close={close} />);
}

function Compare({ info, close }: { info: DocumentInfo; close: () => void }): ReactNode {
  const [source, setSource] = useState<"file" | "version">("file");
  const [path, setPath] = useState<string>();
  const [age, setAge] = useState<"newer" | "older">("newer");
  const [version, setVersion] = useState("1");
  const { busy, failure, submit } = useSubmission();
  const load = useCallback(() => backend.versions(info.id), [info.id]);
  const other = path ? fileName(path) : "the other file";
  const counterpart: Counterpart | undefined =
    source === "version" ? { version: Number(version) } : path ? { path, age } : undefined;

  async function chooseFile(): Promise<void> {
    setPath((await open({ title: "Compare with" })) ?? path);
  }

  return (
    <Dialog
      title={`Compare ${info.name}`}
      text="The differences open as a new Word redline. Pending changes count as accepted, and neither side changes."
      onCancel={close}
    >
      <div className="dialog-fields">
        <Segments label="Compare with" options={SOURCES} value={source} onChange={setSource} />
        {source === "file" ? (
          <>
            <div className="picked">
              <Button icon={FolderOpen} disabled={busy} onClick={() => submit(chooseFile)}>
                Choose a file…
              </Button>
              <span className="clip" title={path}>
                {path && other}
              </span>
            </div>
            <Choices
              label="Order"
              value={age}
              onChange={setAge}
              choices={[
                {
                  value: "newer",
                  title: "That file is the newer one",
                  text: `Shows the changes from ${info.name} to ${other}.`,
                },
                {
                  value: "older",
                  title: "That file is the older one",
                  text: `Shows the changes from ${other} to ${info.name}.`,
                },
              ]}
            />
          </>
        ) : (
          <div className="versions">
            <Loaded load={load} what="the history">
              {({ versions }) => (
                <Choices
                  label="Version"
                  value={version}
                  onChange={setVersion}
                  choices={versions.map(({ number, kind, time }) => ({
                    value: String(number),
                    title: `Version ${number}: ${VERSION_TITLES[kind]}`,
                    text: fullMoment(time),
                  }))}
                />
              )}
            </Loaded>
          </div>
        )}
        {failure}
      </div>
      <footer>
        <Button onClick={() => close()}>Cancel</Button>
        <Button
          look="primary"
          icon={busy ? LoaderCircle : undefined}
          disabled={busy || !counterpart}
          onClick={() => counterpart && submit(() => compare(info, counterpart).then(() => close()))}
        >
          Compare
        </Button>
      </footer>
    </Dialog>
  );
}
