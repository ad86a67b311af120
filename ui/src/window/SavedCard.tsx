import { save } from "@tauri-apps/plugin-dialog";
import { FileCheck, X } from "lucide-react";
import type { ReactNode } from "react";
import { notify, perform } from "../actions/notices";
import { backend } from "../backend";
import { Button, IconButton } from "../controls/Button";
import { useStore } from "../store";
import type { Event } from "../wire";
import { besideFile, fileName, shortPath } from "../words";

async function saveCopy(path: string): Promise<void> {
  const to = await save({ title: "Save a copy", defaultPath: besideFile(path, "copy") });
  if (to === null) return;
  await backend.copySaved(path, to);
  notify(`Saved a copy as ${fileName(to)}.`);
}

/** Stays until it is dismissed, since a tool may save while the person is away. */
export function SavedCard({ saved }: { saved: Event }): ReactNode {
  const { path, author } = saved;
  const dismiss = (): void =>
    useStore.setState((state) => ({ saved: state.saved.filter((it) => it !== saved) }));
  return (
    <section className="saved-card" role="status">
      <header>
        <FileCheck />
        <div className="grow">
          <strong>
            {author} saved {fileName(path)}
          </strong>
          <div className="clip faint" title={path}>
            {shortPath(path)}
          </div>
        </div>
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </header>
      <footer>
        <Button onClick={() => perform(() => backend.openSaved(path))}>Open</Button>
        <Button onClick={() => perform(() => backend.showSaved(path))}>Show in folder</Button>
        <Button onClick={() => perform(() => saveCopy(path))}>Save a copy…</Button>
      </footer>
    </section>
  );
}
