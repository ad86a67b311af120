import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { docx, paragraph, run } from "./docx";
import { REQUEST_BOX, type ScriptedModel, ask, connectModel, editing, gate, send } from "./model";
import { INSERTED, type Window, openWindow } from "./window";
import { Workspace, replacing } from "./workspace";

const TERMS = "Pay within sixty days.\n\n1. The cap is five million.\n";
const SOONER = replacing("p-1", "sixty", "thirty");
const LOWER = replacing("li-1", "five", "one");

async function openTerms(workspace = new Workspace()): Promise<[Window, ScriptedModel, Workspace]> {
  const window = await openWindow(workspace, workspace.write("terms.md", TERMS));
  await window.find(".page p");
  return [window, await connectModel(window), workspace];
}

test("edits appear as they are made, with a card each, and a turn is decided as a whole", async () => {
  const [window, model, workspace] = await openTerms();
  const [later, goOn] = gate();
  model.will([editing("docid-1", SOONER, LOWER)], [later, "I changed seven things."]);
  await send(window, "Tighten the terms");
  await window.shows(INSERTED, ["thirty", "one"]);
  await window.shows(".turn .card :is(del, ins)", ["sixty", "thirty", "five", "one"]);
  goOn();
  await window.shows(".words", ["I changed seven things."]);
  await window.shows(".outcome p", ["Proposed 2 changes."]);

  await window.click(".outcome button", "Reject");
  await window.shows(".card .settled", ["Decided", "Decided"]);
  await window.gone(`${INSERTED}, .outcome button`);
  await window.menu("Edit", "Undo");
  await window.decide("thirty", "Reject", ".card[data-pending=true]");
  workspace.propose("docid-1", replacing("p-1", "Pay", "Settle"));
  await window.click(".outcome button", "Accept");
  await window.shows(INSERTED, ["Settle"]);
  expect(workspace.read("terms.md")).toBe(TERMS);
  await window.commit("Commit decided changes");
  expect(workspace.read("terms.md")).toBe(TERMS.replace("five", "one"));
});

test("a card goes to its change, far down in a document that is not open", async () => {
  const [window, model, workspace] = await openTerms();
  const clause = `<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>${run("Cats purr.")}</w:p>`;
  const level =
    '<w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/><w:lvlText w:val="12.%1"/></w:lvl>';
  const numbering = `<w:abstractNum w:abstractNumId="0">${level}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
  const long = docx(paragraph("Filler.").repeat(300) + clause, { numbering });
  model.will([
    editing(workspace.import(workspace.write("long.docx", long)), replacing("li-1", "purr", "hiss")),
  ]);
  await ask(window, "Make the cats angry");
  await window.find(".edit", "In long.docx");
  await window.click(".turn .card strong", "12.3");
  await window.shows(".tab[data-active=true]", ["long.docx"]);
  await expect.poll(() => window.inSight(".current-change")).toBe(true);
});

test("a reply streams in as text, the window works meanwhile, and Stop ends it", async () => {
  const [window, model] = await openTerms();
  const markup = '<img src="x.png"> <a href="x.html">see</a> [this](x.html)';
  model.will([markup, gate()[0]]);
  await send(window, "Explain");
  await window.shows(".words", [markup]);
  await window.gone(".transcript :is(a, img)");
  await window.find(".turn-status");

  await send(window, "A second request");
  await window.select("sixty");
  await window.menu("Edit", "Replace text");
  await window.submit("ten", "Propose change");
  await window.click(".pane-tabs button", "Changes");
  await window.decide("ten", "Accept");
  await window.find(".pane-tabs .activity");

  await window.press(Key.CONTROL, "l");
  await window.find(`${REQUEST_BOX}:focus`);
  await window.click(".composer button", "Stop");
  await window.shows(".turn > :not(.request)", [markup, "Stopped.", "No changes were made."]);
  await window.press(Key.CONTROL, "k");
  await window.type("ask the agent");
  await window.press(Key.RETURN);
  await window.find(`${REQUEST_BOX}:focus`);
  await window.press(Key.RETURN);
  await window.shows(".request", ["Explain", "A second request"]);
  await window.shows(".words", [markup, "Done."]);
});

test("a server's failure is said plainly, and the next request works", async () => {
  const [window, model] = await openTerms();
  model.will([400, "The model is out of ink."]);
  await ask(window, "Tighten the terms");
  await window.find(".failure", "out of ink");
  await ask(window, "Try again");
  await window.shows(".words", ["Done."]);
});

test("the selection goes with a request, unless its chip is removed", async () => {
  const [window, model] = await openTerms();
  await window.select("five million");
  await window.click(".chip button", "Leave out");
  await ask(window, "First");
  await window.select("sixty days");
  await window.shows(".chip", ["sixty days"]);
  await ask(window, "Second");
  await window.shows(".request > *", ["First", "sixty days", "Second"]);
  const mentions = model.requests.map((request) => JSON.stringify(request).split("sixty days").length);
  expect(mentions[1]).toBeGreaterThan(mentions[0] as number);
  await window.gone(".chip");
});

test("quick actions work on the selection, from the pane and from the page's menu", async () => {
  const [window, model] = await openTerms();
  model.line = "Pay in sixty days.";
  await window.select("Pay within sixty days.");
  await window.click(".composer button", "Shorten");
  await window.shows(INSERTED, ["in"]);
  await window.find(".outcome");

  model.line = "The limit is five million.";
  await window.click(".pane-tabs button", "Changes");
  await window.select("The cap is five million.");
  await window.rightClick(".page li");
  await window.pick("Rewrite");
  await window.shows(INSERTED, ["in", "limit"]);
  await window.shows(".request p", ["Shorten", "Rewrite"]);
});

test("the agent gets the documents that the person chooses", async () => {
  const [window, model, workspace] = await openTerms();
  const memo = workspace.import(workspace.write("memo.md", "A memo.\n"));
  model.will([["DocumentSelector", { selected_doc_ids: { "docid-1": 0.5, [memo]: 1 }, title: "Sources" }]]);
  await send(window, "Use my sources");
  await window.click(".choice", "memo.md");
  await window.answer("Choose 1 document");
  await window.find(".outcome");
  const result = model.requests.at(-1)?.messages.findLast(({ role }) => role === "tool");
  expect(result?.content).toContain(`"selected":["${memo}"]`);
});

test("a dossier's standing instructions reach the model", async () => {
  const [window, model, workspace] = await openTerms();
  await window.menu("File", "New dossier");
  await window.submit("Leases", "Create");
  workspace.call("DocumentMover", { document_id: "docid-1", target_dossier_id: "dossier-1" });
  await window.shows('.library [aria-level="2"]', ["terms.md"]);
  await window.click(".agent button", "Instructions and settings");
  await window.pick("Standing instructions");
  await window.submit("Use British spelling.", "Save");
  await ask(window, "First");
  expect(model.heard).toContain("Use British spelling.");

  await window.rightClick(".library .entry", "Leases");
  await window.pick("Standing instructions");
  await window.shows(".dialog textarea", ["Use British spelling."]);
  await window.submit("Be brief.", "Save");
  await ask(window, "Second");
  expect(model.heard).toContain("Be brief.");
  expect(model.heard).not.toContain("British");
});

test("the settings decide who gets the tools for Word files", async () => {
  const workspace = new Workspace();
  const window = await openWindow(workspace, workspace.write("terms.docx", docx(paragraph("Terms."))));
  const model = await connectModel(window);
  const offeredAfter = async (...clicks: string[]): Promise<boolean> => {
    await window.menu("Agent", "Agent settings");
    for (const words of clicks) await window.click(".dialog .option", words);
    await window.answer("Save");
    await ask(window, "Look");
    return model.tools.includes("doc_open");
  };
  expect(await offeredAfter("Only its helpers")).toBe(false);
  expect(await offeredAfter("Both")).toBe(true);
  expect(await offeredAfter("Allow the extra")).toBe(false);
});

test("closing the window stops the turn, and conversations can be reopened and deleted", async () => {
  const [first, model, workspace] = await openTerms();
  await ask(first, "An early question");
  await first.click(".agent button", "New conversation");
  model.will([editing("docid-1", SOONER)], ["Half a thought", gate()[0]]);
  await send(first, "Tighten the terms");
  await first.find(".words", "Half a thought");
  await first.close();

  const window = await openWindow(workspace);
  await window.menu("Agent", "Earlier conversations");
  await window.shows(".conversation .clip", ["Tighten the terms", "An early question"]);
  await window.click(".conversation .clip", "Tighten");
  await window.find(".turn", "Half a thoughtStopped.");
  await window.click(".outcome button", "Accept");
  await window.click(".card .settled", "Decided");
  await window.find(".page p", "Pay within thirty days.");

  await window.click(".agent button", "Earlier conversations");
  await window.click(".conversation button", "Delete conversation");
  await window.answer("Delete");
  await window.shows(".conversation .clip", ["An early question"]);
  await window.click(".agent button", "Back to the conversation");
  await window.find(".transcript .empty");
});
