// The library as the rows of a tree.

import type { DocumentInfo, Dossier } from "./wire";

export type Row = { id: string; depth: number } & ({ dossier: Dossier } | { document: DocumentInfo });

const NAMES = new Intl.Collator(undefined, { numeric: true });

/** At each level dossiers come first, then documents, by name. */
export function treeRows(
  dossiers: readonly Dossier[],
  documents: readonly DocumentInfo[],
  folded: ReadonlySet<string>,
): Row[] {
  const inside = new Map<string | null, DocumentInfo[]>();
  for (const document of documents.toSorted((a, b) => NAMES.compare(a.name, b.name))) {
    const siblings = inside.get(document.dossier_id) ?? [];
    inside.set(document.dossier_id, siblings);
    siblings.push(document);
  }
  const level = (parent: string | null, depth: number): Row[] => [
    ...dossiers
      .filter((dossier) => dossier.parent_id === parent)
      .flatMap((dossier) => [
        { id: dossier.id, depth, dossier },
        ...(folded.has(dossier.id) ? [] : level(dossier.id, depth + 1)),
      ]),
    ...(inside.get(parent) ?? []).map((document) => ({ id: document.id, depth, document })),
  ];
  return level(null, 0);
}
