// Small Word files from inline XML, and their parts read back.

import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

const OOXML = "http://schemas.openxmlformats.org";
const WORD = `xmlns:w="${OOXML}/wordprocessingml/2006/main" xmlns:r="${OOXML}/officeDocument/2006/relationships"`;
const STYLES =
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>' +
  '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style>';

export function run(text: string): string {
  return `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

export function paragraph(text: string): string {
  return `<w:p>${run(text)}</w:p>`;
}

export function heading(text: string): string {
  return `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>${run(text)}</w:p>`;
}

/** A tracked replacement that came with the file. It uses `id` and the number after it. */
export function redline(id: number, author: string, before: string, after: string): string {
  const by = `w:author="${author}" w:date="2026-05-01T09:00:00Z"`;
  const deleted = `<w:del w:id="${id}" ${by}><w:r><w:delText>${before}</w:delText></w:r></w:del>`;
  return `${deleted}<w:ins w:id="${id + 1}" ${by}>${run(after)}</w:ins>`;
}

/** Text that the comment with this id is about. */
export function commented(id: number, text: string): string {
  const reference = `<w:r><w:commentReference w:id="${id}"/></w:r>`;
  return `<w:commentRangeStart w:id="${id}"/>${run(text)}<w:commentRangeEnd w:id="${id}"/>${reference}`;
}

/** An entry of the comments part. */
export function comment(id: number, author: string, text: string): string {
  return `<w:comment w:id="${id}" w:author="${author}" w:date="2026-05-01T09:00:00Z">${paragraph(text)}</w:comment>`;
}

export function table(rows: string[][]): string {
  const grid = '<w:gridCol w:w="2000"/>'.repeat(rows[0]?.length ?? 0);
  const row = (cells: string[]): string =>
    `<w:tr>${cells.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`;
  return `<w:tbl><w:tblPr/><w:tblGrid>${grid}</w:tblGrid>${rows.map(row).join("")}</w:tbl>`;
}

/** A drawing in the line, two inches by one. `graphic` may use the prefix `a`. */
export function drawing(graphic: string): string {
  const names = `xmlns:wp="${OOXML}/drawingml/2006/wordprocessingDrawing" xmlns:a="${OOXML}/drawingml/2006/main"`;
  return `<w:r><w:drawing><wp:inline ${names}><wp:extent cx="1828800" cy="914400"/>${graphic}</wp:inline></w:drawing></w:r>`;
}

/**
 * `related` are the other parts: each one's kind, such as `numbering`, and the content of its root.
 * `png` is the picture with the id `image`.
 */
export function docx(body: string, related: Record<string, string> = {}, png?: Uint8Array): Uint8Array {
  const parts = Object.entries({ styles: STYLES, ...related });
  const type = (part: string, kind: string): string =>
    `<Override PartName="/word/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml"/>`;
  const link = (kind: string, target: string): string =>
    `<Relationship Id="${kind}" Type="${OOXML}/officeDocument/2006/relationships/${kind}" Target="${target}"/>`;
  const links = (content: string): string =>
    `<Relationships xmlns="${OOXML}/package/2006/relationships">${content}</Relationships>`;
  const files: Record<string, string> = {
    "[Content_Types].xml":
      `<Types xmlns="${OOXML}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="png" ContentType="image/png"/>' +
      `${type("document", "document.main")}${parts.map(([kind]) => type(kind, kind)).join("")}</Types>`,
    "_rels/.rels": links(link("officeDocument", "word/document.xml")),
    "word/_rels/document.xml.rels": links(
      parts.map(([kind]) => link(kind, `${kind}.xml`)).join("") + (png ? link("image", "image.png") : ""),
    ),
    "word/document.xml": `<w:document ${WORD}><w:body>${body}</w:body></w:document>`,
  };
  for (const [kind, content] of parts)
    files[`word/${kind}.xml`] = `<w:${kind} ${WORD}>${content}</w:${kind}>`;
  const entries = Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]));
  return zipSync({ ...entries, ...(png && { "word/image.png": png }) });
}

export function partsOf(path: string): Record<string, string> {
  const entries = Object.entries(unzipSync(readFileSync(path)));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

export function bodyOf(path: string): string {
  return /<w:body>(.*)<\/w:body>/s.exec(partsOf(path)["word/document.xml"] ?? "")?.[1] ?? "";
}

export function withoutTags(xml: string): string {
  return xml.replaceAll(/<[^>]*>/g, "");
}
