import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bodyOf, comment, commented, docx, paragraph, partsOf, redline, run, withoutTags } from "./docx";
import { DELETED, INSERTED, type Window, openWindow } from "./window";
import { Workspace, replacing } from "./workspace";

async function openLease(): Promise<[Workspace, Window, string]> {
  const workspace = new Workspace();
  const body = `<w:p>${commented(5, "Rent")}${run(" is ")}${redline(1, "Landlord", "low", "high")}</w:p>`;
  const path = workspace.write("lease.docx", docx(body, { comments: comment(5, "Tenant", "Private note") }));
  const window = await openWindow(workspace, path);
  await window.find(INSERTED);
  return [workspace, window, path];
}

async function exportAs(window: Window, path: string, ...options: string[]): Promise<string> {
  await window.menu("File", "Export");
  for (const option of options) await window.click(".dialog :is(.segments button, .option strong)", option);
  await window.click(".dialog button", "Export");
  await window.chooseFile("Export", path);
  await window.gone(".dialog");
  return path;
}

test("a clean copy has the changes accepted, and a scrubbed one has no comments", async () => {
  const [workspace, window] = await openLease();
  const clean = await exportAs(window, workspace.path("clean.docx"), "Clean copy");
  expect(withoutTags(bodyOf(clean))).toBe("Rent is high");
  expect(partsOf(clean)["word/comments.xml"]).toContain("Private note");

  const scrubbed = await exportAs(window, workspace.path("scrubbed.docx"), "Remove comments");
  expect(bodyOf(scrubbed)).toContain("<w:del ");
  expect(JSON.stringify(partsOf(scrubbed))).not.toMatch(/Private note|Tenant|Landlord/);
});

test("a document is exported in the other formats", async () => {
  const [workspace, window] = await openLease();
  const read = (path: string): string => readFileSync(path, "utf8");
  expect(read(await exportAs(window, workspace.path("copy.md"), "Markdown"))).toBe("Rent is high\n");
  expect(read(await exportAs(window, workspace.path("copy.txt"), "Text", "without the changes"))).toBe(
    "Rent is low\n",
  );
  expect(read(await exportAs(window, workspace.path("copy.html"), "HTML"))).toMatch(/<del.*low.*<ins.*high/);
  const pdf = await exportAs(window, workspace.path("copy.pdf"), "PDF", "Clean copy");
  expect(execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" })).toContain("Rent is high");
});

test("the card of a saved file opens it, shows its folder and saves a copy", async () => {
  const [workspace, window, path] = await openLease();
  chmodSync(workspace.write("xdg-open", `#!/bin/sh\necho "$1" > "${workspace.path("opened")}"\n`), 0o755);
  const saved = workspace.path("saved.docx");
  workspace.call("doc_open", { path });
  workspace.call("doc_save", { path: saved });

  await window.click(".saved-card button", "Open");
  await expect.poll(() => workspace.read("opened")).toBe(`${saved}\n`);
  await window.click(".saved-card button", "Show in folder");
  await expect.poll(() => workspace.read("opened")).toBe(`${workspace.folder}\n`);
  await window.click(".saved-card button", "Save a copy");
  await window.chooseFile("Save a copy", workspace.path("again.docx"));
  await window.find(".notice", "again.docx");
  expect(readFileSync(workspace.path("again.docx"))).toEqual(readFileSync(saved));
});

test.for([
  ["newer", "high", "fair"],
  ["older", "fair", "high"],
] as const)("a comparison with a file that is %s opens as a redline", async ([age, before, after]) => {
  const [workspace, window] = await openLease();
  await window.menu("Review", "Compare");
  await window.click(".dialog button", "Choose a file");
  await window.chooseFile("Compare with", workspace.write("other.docx", docx(paragraph("Rent is fair"))));
  await window.click(".option strong", age);
  await window.click(".dialog footer button", "Compare");
  await window.find(".tab[data-active=true]", "comparison");
  await window.shows(`${DELETED}, ${INSERTED}`, [before, after]);
});

test("a comparison with an earlier version opens as a redline", async () => {
  const workspace = new Workspace();
  const path = workspace.write("fees.md", "The fee is one coin.\n");
  workspace.propose(workspace.import(path), replacing("p-1", "one", "two"));
  const window = await openWindow(workspace, path);
  await window.commit("Accept all and commit");
  await window.menu("Review", "Compare");
  await window.click(".dialog button", "An earlier version");
  await window.click(".option strong", "Original");
  await window.click(".dialog footer button", "Compare");
  await window.shows(`${DELETED}, ${INSERTED}`, ["one", "two"]);
});
