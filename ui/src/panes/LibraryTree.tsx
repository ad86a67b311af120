import {
  FilePlus,
  FileText,
  Folder,
  FolderInput,
  FolderOpen,
  FolderPlus,
  Library,
  PenLine,
  ScrollText,
} from "lucide-react";
import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import { editInstructions } from "../actions/conversations";
import { browse, createDossier, moveDocument, renameDossier } from "../actions/library";
import { perform } from "../actions/notices";
import { chooseFiles, openDocuments } from "../actions/tabs";
import { IconButton } from "../controls/Button";
import { List } from "../controls/List";
import { type Menu, WithContextMenu } from "../controls/Menu";
import { KEYS } from "../menus/keys";
import { useStore } from "../store";
import { type Row, treeRows } from "../tree";
import type { Catalogue } from "../wire";

const idOf = (row: Row): string => row.id;

function rowMenu(row: Row, catalogue: Catalogue): Menu {
  if ("dossier" in row) {
    return [
      [
        { title: "Choose documents to open…", icon: Library, run: () => browse(catalogue, row.dossier) },
        { title: "Add files…", icon: FilePlus, run: () => chooseFiles(row.id) },
        { title: "New dossier inside…", icon: FolderPlus, run: () => createDossier(row.dossier) },
        { title: "Rename…", icon: PenLine, run: () => renameDossier(row.dossier) },
        { title: "Standing instructions…", icon: ScrollText, run: () => editInstructions(row.dossier) },
      ],
    ];
  }
  const commands = catalogue.dossiers.map((dossier) => ({
    title: dossier.name,
    checked: dossier.id === row.document.dossier_id,
    run: () => moveDocument(row.document, dossier),
  }));
  return [
    [
      { title: "Open", icon: FileText, run: () => openDocuments([row.document]) },
      { title: "Move to dossier", icon: FolderInput, commands },
    ],
  ];
}

export function LibraryTree({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const active = useStore((state) => state.active);
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => treeRows(catalogue.dossiers, catalogue.documents, folded), [catalogue, folded]);
  const fold = ({ id }: Row, on: boolean): void =>
    setFolded(new Set(on ? [...folded, id] : [...folded].filter((it) => it !== id)));
  return (
    <section className="library">
      <div className="pane-heading">
        <h2>Library</h2>
        <IconButton icon={FolderPlus} label="New dossier" onClick={() => perform(() => createDossier())} />
        <IconButton
          icon={FilePlus}
          label="Open a file"
          keys={KEYS.open}
          onClick={() => perform(() => chooseFiles())}
        />
      </div>
      {rows.length === 0 ? (
        <p className="pane-note">Documents that you open are listed here. Their files stay where they are.</p>
      ) : (
        <List
          label="Library"
          role="tree"
          items={rows}
          keyOf={idOf}
          rowHeight={28}
          onChoose={(row) =>
            "dossier" in row ? fold(row, !folded.has(row.id)) : perform(() => openDocuments([row.document]))
          }
          keys={{ arrowleft: (row) => fold(row, true), arrowright: (row) => fold(row, false) }}
          aria={(row) => ({
            "aria-level": row.depth + 1,
            "aria-selected": row.id === active,
            "aria-expanded": "dossier" in row ? !folded.has(row.id) : undefined,
          })}
        >
          {(row) => (
            <WithContextMenu menu={() => rowMenu(row, catalogue)}>
              <div
                className="entry"
                data-active={row.id === active}
                style={{ "--depth": row.depth } as CSSProperties}
                title={"document" in row ? row.document.path : undefined}
              >
                {"document" in row ? <FileText /> : folded.has(row.id) ? <Folder /> : <FolderOpen />}
                <span className="clip">{"document" in row ? row.document.name : row.dossier.name}</span>
              </div>
            </WithContextMenu>
          )}
        </List>
      )}
    </section>
  );
}
