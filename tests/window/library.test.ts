import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { DELETED, INSERTED, openWindow } from "./window";
import { Workspace } from "./workspace";

const TABS = ".tabs [role=tab]";

test("the first start offers a sample, whose changes are still there after a restart", async () => {
  const workspace = new Workspace();
  const first = await openWindow(workspace);
  await first.click(".welcome button", "sample");
  await first.find(DELETED, "sixty");
  await first.decide("thirty", "Accept");
  await first.driver.quit();

  const second = await openWindow(workspace);
  await second.click(".library .entry", "Sample agreement");
  await second.find(".page p", "within thirty days");
  await second.find(INSERTED, "twelve");
  await second.find(".file-bar", "not in the file yet");
});

test("files given as arguments open in tabs, and a damaged one is reported", async () => {
  const workspace = new Workspace();
  const files = { "a.md": "# Alpha\n", "b.csv": "x,y\n1,2\n", "c.docx": "not a zip" };
  const window = await openWindow(
    workspace,
    ...Object.entries(files).map((file) => workspace.write(...file)),
  );
  await window.shows(TABS, ["a.md", "b.csv"]);
  await window.find(".notice[data-tone=failure]", "c.docx");
  await window.shows(".outline .entry", ["Alpha"]);

  await window.click(TABS, "b.csv");
  await window.shows(".page :is(th, td)", ["x", "y", "1", "2"]);
  await window.press(Key.CONTROL, "w");
  await window.shows(TABS, ["a.md"]);
  await window.shows(".page h1", ["Alpha"]);
});

test("a file opens from the system's dialog", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace);
  await window.click(".welcome button", "Open a file");
  await window.chooseFile("Open documents", workspace.write("chosen.md", "Chosen by hand.\n"));
  await window.shows(".page p", ["Chosen by hand."]);
});

test("a dropped file opens", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace);
  await window.drop(workspace.write("dropped.md", "Dropped here.\n"));
  await window.shows(".page p", ["Dropped here."]);
});

test("a document moves into a new dossier, which folds", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace, workspace.write("a.md", "Alpha\n"));
  await window.click(".library button", "New dossier");
  await window.submit("Leases", "Create");
  await window.rightClick(".library .entry", "a.md");
  await window.pick("Move to dossier", "Leases");
  await window.shows('.library [aria-level="2"]', ["a.md"]);
  await window.click(".library .entry", "Leases");
  await window.shows(".library .entry", ["Leases"]);
});

test("the selector ranks, filters and previews, and the caller gets the choice", async () => {
  const workspace = new Workspace();
  const [lease, memo, deed] = ["lease", "memo", "deed"].map((name) =>
    workspace.import(workspace.write(`${name}.md`, `Text of the ${name}.\n`)),
  ) as [string, string, string];
  const window = await openWindow(workspace);
  const request = {
    selected_doc_ids: { [lease]: 0.6, [memo]: 1, [deed]: 0.8 },
    title: "Sources",
    subtitle: "For the report",
  };
  const { selection_id } = workspace.call<{ selection_id: string }>("DocumentSelector", request);

  await window.shows(".dialog > header > *", ["Sources", "For the report"]);
  await window.shows(".choice .clip:first-child", ["memo.md", "deed.md", "lease.md"]);
  await window.click(".choice", "memo.md");
  await window.type("lease");
  await window.shows(".preview p", ["Text of the lease."]);
  await window.click(".choice", "lease.md");
  await window.answer("Choose 2 documents");
  const answer = workspace.call("DocumentSelector", { selection_id, wait_seconds: 60 });
  expect(answer).toMatchObject({ status: "answered", selected: [memo, lease] });
});

test("the selector offers a dossier's documents, and Escape cancels it", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace);
  await window.menu("File", "New dossier");
  await window.submit("Leases", "Create");
  workspace.import(workspace.write("inside.md", "In.\n"), "--dossier", "dossier-1");
  workspace.import(workspace.write("outside.md", "Out.\n"));
  const { selection_id } = workspace.call<{ selection_id: string }>("DocumentSelector", {
    dossier_id: "dossier-1",
  });

  await window.shows(".choice .clip:first-child", ["inside.md"]);
  await window.press(Key.ESCAPE);
  expect(workspace.call("DocumentSelector", { selection_id, wait_seconds: 60 })).toMatchObject({
    status: "cancelled",
  });
});

test("the palette runs a command", async () => {
  const window = await openWindow(new Workspace());
  await window.press(Key.CONTROL, "k");
  await window.type("theme dark");
  await window.shows(".palette .menu-item", ["Theme: Dark"]);
  await window.press(Key.RETURN);
  await window.find("html[data-theme=dark]");
});
