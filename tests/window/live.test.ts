import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { connect } from "../mcp/client";
import { INSERTED, type Window, openWindow } from "./window";
import { Workspace, replacing } from "./workspace";

const NOTES = "Dogs bark.\n\nBirds sing.\n";

async function openWithProposal(): Promise<[Workspace, Window, string]> {
  const workspace = new Workspace();
  const path = workspace.write("notes.md", NOTES);
  const window = await openWindow(workspace, path);
  await window.shows(".page p", ["Dogs bark.", "Birds sing."]);
  workspace.propose("docid-1", replacing("p-1", "bark", "growl"));
  await window.shows(INSERTED, ["growl"]);
  return [workspace, window, path];
}

test("edits and decisions from the command line appear at once", async () => {
  const [workspace, window] = await openWithProposal();
  await window.shows(".card :is(del, ins)", ["bark", "growl"]);
  workspace.call("DocumentChangeManager", { doc_or_chapter_id: "docid-1", operation: "COMMIT" });
  await window.shows(".page p", ["Dogs growl.", "Birds sing."]);
  await window.gone(".card");
});

test("an MCP client's edit appears at once, under its name", async () => {
  const [workspace, window] = await openWithProposal();
  const client = await connect(workspace, "Drafter");
  await client.call("DocumentEditor", { doc_or_chapter_id: "docid-1", ...replacing("p-2", "sing", "fly") });
  await window.shows(INSERTED, ["growl", "fly"]);
  await window.find(".card:has(ins) .author", "Drafter");
  await window.decide("fly", "Accept");
  await window.shows(INSERTED, ["growl"]);
});

test("another program's edit appears, and pending changes stay", async () => {
  const [workspace, window] = await openWithProposal();
  workspace.write("notes.md", NOTES.replace("sing", "fly"));
  await window.find(".page p", "Birds fly.");
  await window.commit("Accept all and commit");
  expect(workspace.read("notes.md")).toBe("Dogs growl.\n\nBirds fly.\n");
});

test("an edit that another program overtook is shown as a conflict", async () => {
  const [workspace, window] = await openWithProposal();
  workspace.write("notes.md", NOTES.replace("bark", "howl"));
  await window.click(".file-bar button", "1 conflict");
  await window.shows(".difference ins", ["growl"]);
  await window.answer("Dismiss");
  await window.shows(".page p", ["Dogs howl.", "Birds sing."]);
});

test("a file that has gone can be written anew", async () => {
  const [workspace, window, path] = await openWithProposal();
  await window.decide("growl", "Accept");
  rmSync(path);
  await window.click(".file-bar button", "Commit");
  await window.click(".file-bar button", "Write it anew");
  await window.find(".file-bar", "up to date");
  expect(workspace.read("notes.md")).toBe(NOTES.replace("bark", "growl"));
});
