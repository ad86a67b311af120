import { expect, test } from "vitest";
import { bodyOf, docx, heading, paragraph, partsOf } from "../window/docx";
import { Workspace, replacing } from "../window/workspace";
import { type Changes, type McpClient, connect } from "./client";

const NOTES = "# One\n\nDue in January 2023.\n\n# Two\n\nPaid.\n";
const REPORT = docx(heading("Q3 Report") + paragraph("Sales rose."));
const FIRST = { doc_or_chapter_id: "docid-1" };

async function start(...options: string[]): Promise<[Workspace, McpClient]> {
  const workspace = new Workspace();
  workspace.write("notes.md", NOTES);
  workspace.write("report.docx", REPORT);
  return [workspace, await connect(workspace, "Drafter", "--folder", workspace.folder, ...options)];
}

test("fetch, load, edit, commit and unload; then reset and delete the versions", async () => {
  const [workspace, client] = await start();
  expect(await client.call("DocumentImporter", { path: "." })).toMatchObject({
    files: ["notes.md", "report.docx"],
  });
  await client.call("DocumentImporter", { path: "notes.md" });
  expect(await client.call("DocumentFetcher")).toMatchObject({ documents: [{ id: "docid-1" }] });
  const chapter = { doc_or_chapter_id: "docid-1-c1" };
  const loaded = await client.call<{ enhanced_text: string }>("DocumentLoader", chapter);
  expect(loaded.enhanced_text).toContain('<p id="p-1">Due in January 2023.</p>');
  expect(await client.call("DocumentEditor", replacing("p-1", "January", "March"))).toMatchObject({
    changes: [{ author: "Drafter (MCP)", before: "January", after: "March" }],
  });
  expect(workspace.read("notes.md")).toBe(NOTES);

  await client.call("DocumentChangeManager", { ...FIRST, operation: "COMMIT" });
  expect(workspace.read("notes.md")).toBe(NOTES.replace("January", "March"));
  expect(await client.call("DocumentUnloader", chapter)).toMatchObject({ still_loaded: [] });
  await client.call("DocumentVersionManager", { ...FIRST, operation: "RESET" });
  expect(workspace.read("notes.md")).toBe(NOTES);
  const erased = await client.call("DocumentVersionManager", { ...FIRST, operation: "DELETE_VERSIONS" });
  expect(erased).toMatchObject({ deleted: 2 });
});

test("open, read, replace, save and close a Word file, signed as --author says", async () => {
  const [workspace, client] = await start("--author", "Counsel");
  await client.call("doc_open", { path: "report.docx" });
  expect(await client.call("doc_read_structure")).toMatchObject({
    paragraphs: [{ text: "Q3 Report" }, { text: "Sales rose." }],
  });
  await client.call("doc_replace_text", { old: "Q3 Report", new: "Q4 Summary" });
  await client.call("doc_set_property", { name: "title", value: "Summary" });
  await client.call("doc_save");
  expect(bodyOf(workspace.path("report.docx"))).toMatch(/<w:ins [^>]*w:author="Counsel \(MCP\)".*Q4 Summary/);
  expect(partsOf(workspace.path("report.docx"))["docProps/core.xml"]).toContain("Summary");
  expect(await client.call("doc_close")).toMatchObject({ unsaved: false });
  expect(await client.failure("doc_save")).toMatchObject({ code: "no_open_document" });
});

test("a script that the client confirmed runs, and its result is pending", async () => {
  const [, client] = await start();
  await client.call("doc_open", { path: "report.docx" });
  expect(await client.call("doc_python", { code: 'doc.paragraphs[1].text = "Sales fell."' })).toMatchObject({
    changes: [{ author: "Drafter (MCP)", after: "fell" }],
  });
});

test("a client cannot pass for a person", async () => {
  const [, client] = await start();
  await client.call("doc_open", { path: "report.docx" });
  const comment = { operation: "ADD", quote: "Sales", text: "Which?", direct: true };
  expect((await client.failure("DocumentComments", comment)).message).toContain("Leave out direct");
  const signed = { old: "docid-1", author: "Counsel" };
  expect((await client.failure("DocumentComparer", signed)).message).toContain("Leave out author");
});

test("a failure is a result with a hint, and an unknown tool is a protocol error", async () => {
  const [, client] = await start();
  await client.call("DocumentImporter", { path: "notes.md" });
  const missed = await client.failure("DocumentEditor", { ...FIRST, ...replacing("p-1", "Janury", "May") });
  expect([missed.code, missed.message]).toEqual(["quote_not_found", expect.stringContaining("January")]);
  expect((await client.failure("DocumentLoader", { id: 1 })).message).toContain("takes doc_or_chapter_id");
  await expect(client.call("DocumentEraser")).rejects.toThrow(/There is no tool DocumentEraser/);
});

test("a result that is too large to send says how to read it in parts", async () => {
  const [workspace, client] = await start();
  workspace.import(workspace.write("long.txt", `${"word ".repeat(2000)}\n\n`.repeat(1000)));
  expect(await client.failure("DocumentLoader", FIRST)).toMatchObject({ code: "result_too_large" });
  expect(await client.call("DocumentReader", { ...FIRST, operation: "READ" })).toMatchObject({
    next_offset: 100,
  });
});

test("two clients edit one document at once, each in its own conversation", async () => {
  const [workspace, drafter] = await start();
  const checker = await connect(workspace, "Checker");
  await drafter.call("doc_open", { path: "report.docx" });
  expect(await checker.failure("doc_read_structure")).toMatchObject({ code: "no_open_document" });

  const edits = [drafter, checker].flatMap((client, at) =>
    Array.from({ length: 5 }, (_, line) => {
      const text = `<p>Line ${line} of client ${at}.</p>`;
      return client.call("DocumentEditor", { ...FIRST, operation: "APPEND_ELEMENT_AFTER", text });
    }),
  );
  await Promise.all(edits);
  const { changes } = workspace.call<Changes>("DocumentChangeManager", { ...FIRST, operation: "LIST" });
  expect(
    changes
      .map((change) => change.after)
      .join()
      .match(/Line/g),
  ).toHaveLength(10);
  expect(new Set(changes.map((change) => change.author))).toEqual(
    new Set(["Drafter (MCP)", "Checker (MCP)"]),
  );
});

test("a client that takes the person's name does not get their changes", async () => {
  const workspace = new Workspace();
  workspace.write("notes.md", NOTES);
  const client = await connect(workspace, "Owner", "--folder", workspace.folder);
  await client.call("DocumentImporter", { path: "notes.md" });
  const adding = { ...FIRST, operation: "APPEND_ELEMENT_AFTER", element_ids: "p-1", text: "<p>Mine.</p>" };
  workspace.run("call", "DocumentEditor", JSON.stringify(adding), "--author", "Owner");
  await client.call("DocumentEditor", { ...FIRST, operation: "DELETE_ELEMENTS", element_ids: "p-1-p-1" });
  const { changes } = await client.call<Changes>("DocumentChangeManager", { ...FIRST, operation: "LIST" });
  expect(changes.map((change) => change.author)).toEqual(["Owner", "Owner (MCP)"]);
});
