import { save } from "@tauri-apps/plugin-dialog";
import { FileCheck, X } from "lucide-react";
import type { ReactNode } from "react";
import { notify, perform } from "../actions/notices";
import { backend } from "../backend";
import { Button, IconButton } from "../controls/Button";
import { besideFile, fileName, shortPath } from "../words";

async function saveCopy(path: string): Promise<void> {
  const to = await save({ title: "Save a copy", defaultPath: besideFile(path, "copy") });
  if (to === null) return;
  await backend.copySaved(path, to);
  notify(`Saved a copy as ${fileName(to)}.`);
}

interface SavedCardProps {
  path: string;
  author: string;
  onDismiss?: () => void;
}

export function SavedCard({ path, author, onDismiss }: SavedCardProps): ReactNode {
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
        {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
      </header>
      <footer>
        <Button onClick={() => perform(() => backend.openSaved(path))}>Open</Button>
        <Button onClick={() => perform(() => backend.showSaved(path))}>Show in folder</Button>
        <Button onClick={() => perform(() => saveCopy(path))}>Save a copy…</Button>
      </footer>
    </section>
  );
}
