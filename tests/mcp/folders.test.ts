import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { docx, paragraph } from "../window/docx";
import { Workspace } from "../window/workspace";
import { type McpClient, connect } from "./client";

const WORD = docx(paragraph("Terms."));

/** The client is given `shared`, and has a file of it open as docid-1. `private` lies beside that folder. */
async function start(): Promise<[Workspace, McpClient]> {
  const workspace = new Workspace();
  for (const folder of ["shared", "private"]) {
    mkdirSync(workspace.path(folder));
    workspace.write(`${folder}/terms.docx`, WORD);
  }
  symlinkSync(workspace.path("private"), workspace.path("shared/door"));
  symlinkSync(workspace.path("private/terms.docx"), workspace.path("shared/link.docx"));
  symlinkSync(workspace.path("private/new.docx"), workspace.path("shared/dangling.docx"));
  const client = await connect(workspace, "Drafter", "--folder", workspace.path("shared"));
  await client.call("doc_open", { path: "terms.docx" });
  return [workspace, client];
}

function callsWith(path: string): [string, object][] {
  return [
    ["doc_open", { path }],
    ["doc_save", { path, overwrite: true }],
    ["DocumentImporter", { path }],
    ["DocumentExporter", { document_id: "docid-1", path, overwrite: true }],
    ["DocumentComparer", { old: path, new: "docid-1" }],
    ["DocumentComparer", { old: "docid-1", new: path }],
    ["DocumentComparer", { old: "docid-1", path }],
  ];
}

test("no tool leaves the folders, and the refusal does not tell what exists", async () => {
  const [workspace, client] = await start();
  const outside = ["terms.docx", "new.docx", "none/new.docx"].flatMap((name) => [
    workspace.path(`private/${name}`),
    `${workspace.folder}/shared/../private/${name}`,
    workspace.path(`shared/door/${name}`),
    `../private/${name}`,
    `door/${name}`,
  ]);
  const links = ["link.docx", "dangling.docx"].map((name) => workspace.path(`shared/${name}`));
  const wordings = new Set<string>();
  for (const path of [...outside, ...links, workspace.path("shared-too/new.docx")]) {
    for (const [tool, args] of callsWith(path)) {
      const { code, message } = await client.failure(tool, args);
      expect([code, message], `${tool} ${path}`).toEqual([
        "out_of_reach",
        expect.stringContaining("--folder"),
      ]);
      wordings.add(message.replace(path, ""));
    }
  }
  expect(wordings.size, "one for reading and one for writing").toBe(2);
  expect(readdirSync(workspace.path("private"))).toEqual(["terms.docx"]);
  expect(await client.call("DocumentImporter", { path: "." })).toMatchObject({
    files: ["terms.docx"],
    folders: [],
  });
});

test("copies go into the folder, and a library document is in reach wherever it lies", async () => {
  const [workspace, client] = await start();
  await client.call("doc_save", { path: "copy.docx" });
  expect(existsSync(workspace.path("shared/copy.docx"))).toBe(true);
  workspace.import(workspace.path("private/terms.docx"));
  expect(await client.call("doc_open", { path: "link.docx" })).toMatchObject({ document_id: "docid-2" });
});

test("a file is replaced only by a call that says so", async () => {
  const [workspace, client] = await start();
  const copy = { document_id: "docid-1", path: workspace.write("shared/copy.txt", "Mine.") };
  expect((await client.failure("DocumentExporter", copy)).message).toContain("set overwrite");
  await client.call("DocumentExporter", { ...copy, overwrite: true });
  expect(workspace.read("shared/copy.txt")).toBe("Terms.\n");
});

test("without a folder, new files go among the library's documents", async () => {
  const workspace = new Workspace();
  const client = await connect(workspace, "Drafter");
  workspace.import(workspace.write("notes.md", "Notes.\n"));
  await client.call("DocumentExporter", { document_id: "docid-1", path: "notes.txt" });
  await client.call("DocumentCreator", { document_name: "../../escape.md" });
  expect(readdirSync(workspace.path("library/documents"))).toHaveLength(2);
});

test("the library's database and models are out of reach even inside a given folder", async () => {
  const workspace = new Workspace();
  const client = await connect(workspace, "Drafter", "--folder", workspace.folder);
  mkdirSync(workspace.path("library/models"));
  workspace.import(workspace.write("notes.md", "Notes.\n"));
  for (const path of ["library/library.sqlite", "library/models/notes.txt"]) {
    const refusal = await client.failure("DocumentExporter", { document_id: "docid-1", path });
    expect(refusal.code).toBe("out_of_reach");
  }
});

test("a copy cannot take in a picture from outside the folders", async () => {
  const [workspace, client] = await start();
  const id = workspace.import(workspace.write("private/notes.md", "Notes.\n"));
  const text = '<p><img src="scan.png" alt="Scan"></p>';
  await client.call("DocumentEditor", { doc_or_chapter_id: id, operation: "APPEND_ELEMENT_AFTER", text });
  const exported = await client.failure("DocumentExporter", { document_id: id, path: "notes.html" });
  const compared = await client.failure("DocumentComparer", { old: id });
  expect([exported.code, compared.code]).toEqual(["out_of_reach", "out_of_reach"]);
});

test("a folder that does not exist is an error at the start", () => {
  const workspace = new Workspace();
  expect(() => workspace.run("mcp", "--folder", workspace.path("none"))).toThrow(/is not a folder/);
});
