import { expect, test } from "vitest";
import { docx, paragraph } from "./docx";
import { DELETED, INSERTED, type Window, openWindow } from "./window";
import { Workspace } from "./workspace";

const LINES = ["# <b>Shorter</b>", 'doc.paragraphs[0].text = "Pay within thirty days."'];

/** Returns the window, and a way to repeat the call for its answer. */
async function askToRun(): Promise<[Window, () => unknown]> {
  const workspace = new Workspace();
  const path = workspace.write("terms.docx", docx(paragraph("Pay within sixty days.")));
  const window = await openWindow(workspace, path);
  await window.find(".page p");
  const asAgent = (tool: string, args: object): unknown =>
    workspace.run("call", "--agent", "Drafter", tool, JSON.stringify(args));
  asAgent("doc_open", { path });
  const call = (wait_seconds: number): unknown =>
    asAgent("doc_python", { code: LINES.join("\n"), wait_seconds });
  expect(() => call(0)).toThrow(/approval/);
  await window.shows(".script li", LINES);
  return [window, () => call(60)];
}

test("a script runs once it is approved, and its result is a pending change", async () => {
  const [window, repeat] = await askToRun();
  await window.answer("Run 2 lines");
  repeat();
  await window.shows(`${DELETED}, ${INSERTED}`, ["sixty", "thirty"]);
});

test("a script that is declined does not run", async () => {
  const [window, repeat] = await askToRun();
  await window.answer("Decline");
  expect(repeat).toThrow(/declined/);
  await window.shows(".page p", ["Pay within sixty days."]);
});
