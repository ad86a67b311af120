import { readFileSync } from "node:fs";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { bodyOf, docx, paragraph, partsOf, redline, run, withoutTags } from "./docx";
import { DELETED, INSERTED, type Window, openWindow } from "./window";
import { Workspace, replacing } from "./workspace";

const LEASE =
  "Lease\r\n=====\r\n\r\nRent is due in  *January*.\r\n\r\n* Pets are allowed.\r\n\r\nNotice is short.";
const TERMS = "# Fees\n\nPay one coin.\n\nPay two notes.\n\n# Term\n\nLasts three days.\n";

async function openTerms(): Promise<[Workspace, Window]> {
  const workspace = new Workspace();
  const path = workspace.write("terms.md", TERMS);
  const edits = [
    replacing("p-1", "one", "ten"),
    replacing("p-2", "two", "six"),
    replacing("p-3", "three", "nine"),
  ];
  workspace.propose(workspace.import(path), ...edits);
  const window = await openWindow(workspace, path);
  await window.shows(INSERTED, ["ten", "six", "nine"]);
  return [workspace, window];
}

test("a Markdown file changes where a change was accepted, and nowhere else", async () => {
  const workspace = new Workspace();
  const path = workspace.write("lease.md", LEASE);
  const removal = { operation: "DELETE_ELEMENTS", elementIds: "p-2" };
  workspace.propose(workspace.import(path), replacing("p-1", "January", "March"), removal);

  const window = await openWindow(workspace, path);
  await window.shows(INSERTED, ["March"]);
  await window.shows(DELETED, ["January", "Notice is short."]);
  await window.shows(".page p.thalabus-edit.thalabus-delete", ["Notice is short."]);
  await window.decide("March", "Accept");
  await window.decide("Notice", "Reject");
  await window.gone(".page .thalabus-edit");
  expect(workspace.read("lease.md")).toBe(LEASE);

  await window.commit();
  expect(workspace.read("lease.md")).toBe(LEASE.replace("January", "March"));
});

test("a Word file changes where a change was accepted, and nowhere else", async () => {
  const workspace = new Workspace();
  const rest = paragraph("Pets are allowed.") + paragraph("Notice is short.");
  const path = workspace.write("lease.docx", docx(paragraph("Rent is due in January.") + rest));
  const [bytes, parts] = [readFileSync(path), partsOf(path)];
  const removal = { operation: "DELETE_ELEMENTS", elementIds: "p-2" };
  workspace.propose(workspace.import(path), replacing("p-1", "January", "March"), removal);

  const window = await openWindow(workspace, path);
  await window.shows(INSERTED, ["March"]);
  await window.shows(DELETED, ["January", "Pets are allowed."]);
  await window.decide("March", "Accept");
  await window.decide("Pets", "Reject");
  expect(readFileSync(path)).toEqual(bytes);

  await window.commit();
  const body = bodyOf(path);
  expect(body.endsWith(rest)).toBe(true);
  expect(withoutTags(body.slice(0, -rest.length))).toBe("Rent is due in March.");
  expect(body).not.toMatch(/<w:(ins|del) /);
  expect({ ...partsOf(path), "word/document.xml": "" }).toEqual({ ...parts, "word/document.xml": "" });
});

test("Word's tracked changes are listed under their authors, and undecided ones stay in the file", async () => {
  const workspace = new Workspace();
  const kept = `<w:p>${run("Notice is ")}${redline(3, "Tenant", "short", "long")}</w:p>`;
  const path = workspace.write(
    "lease.docx",
    docx(`<w:p>${run("Rent is ")}${redline(1, "Landlord", "low", "high")}</w:p>${kept}`),
  );
  const window = await openWindow(workspace, path);
  await window.shows(".card .author", ["Landlord", "Tenant"]);

  await window.decide("high", "Reject");
  await window.commit("Commit decided changes");
  expect(bodyOf(path).endsWith(kept)).toBe(true);
  expect(withoutTags(bodyOf(path).slice(0, -kept.length))).toBe("Rent is low");
});

test("the keyboard steps through the changes, decides them, undoes and commits", async () => {
  const [workspace, window] = await openTerms();
  const current = ".card[data-current=true] ins";
  await window.press(Key.ALT, Key.ARROW_UP);
  await window.shows(current, ["nine"]);
  await window.press(Key.ALT, Key.ARROW_DOWN);
  await window.shows(".page .current-change", ["one", "ten"]);

  await window.press(Key.CONTROL, Key.RETURN);
  await window.press(Key.CONTROL, Key.RETURN);
  await window.shows(".card ins", ["nine"]);
  await window.press(Key.CONTROL, "z");
  await window.shows(".card ins", ["six", "nine"]);
  await window.press(Key.CONTROL, Key.SHIFT, Key.RETURN);
  await window.shows(current, ["six"]);

  await window.press(Key.CONTROL, "2");
  await window.find(".pane-body .list:focus");
  await window.press("a");
  await window.gone(".card");
  await window.press(Key.CONTROL, "s");
  await expect.poll(() => workspace.read("terms.md")).toBe(TERMS.replace("one", "ten").replace("two", "six"));
});

test("a chapter's changes are decided together, and then all the rest", async () => {
  const [workspace, window] = await openTerms();
  await window.shows(".chapter", ["Fees", "Term"]);
  await window.click(".chapter button", "Reject changes in this chapter");
  await window.shows(".card ins", ["nine"]);
  await window.click("button", "Accept all");
  await window.commit();
  expect(workspace.read("terms.md")).toBe(TERMS.replace("three", "nine"));
});

test("a commit asks before it accepts what has not been reviewed", async () => {
  const [workspace, window] = await openTerms();
  await window.decide("ten", "Accept");
  await window.click(".file-bar button", "Commit");
  await window.find(".dialog", "2 changes still to review");
  await window.answer("Cancel");
  expect(workspace.read("terms.md")).toBe(TERMS);

  await window.commit("Commit decided changes");
  expect(workspace.read("terms.md")).toBe(TERMS.replace("one", "ten"));
  await window.shows(".card ins", ["six", "nine"]);
});

test("a card and a heading bring their place in a long document into sight, and edits above do not move it", async () => {
  const workspace = new Workspace();
  const clauses = Array.from({ length: 900 }, (_, index) => `Clause ${index + 1} applies.\n\n`);
  const path = workspace.write("long.md", `# First\n\n${clauses.join("")}# Last\n\nThe end.\n`);
  workspace.propose(workspace.import(path), replacing("p-600", "applies", "lapses"));
  const window = await openWindow(workspace, path);
  await window.find(INSERTED);
  expect(await window.inSight(INSERTED)).toBe(false);

  await window.click(".card .wording");
  await expect.poll(() => window.inSight(INSERTED)).toBe(true);
  workspace.propose("docid-1", {
    operation: "APPEND_ELEMENT_BEFORE",
    elementIds: "p-570",
    text: "<p>More.</p>".repeat(40),
  });
  await window.find(INSERTED, "More.");
  await expect.poll(() => window.inSight('.page [data-id="p-600"]')).toBe(true);
  await window.click(".outline .entry", "Last");
  await expect.poll(() => window.inSight('.page [data-id="h1-2"]')).toBe(true);
});
