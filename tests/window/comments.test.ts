import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { comment, commented, docx, paragraph, partsOf, run } from "./docx";
import { type Window, openWindow } from "./window";
import { Workspace } from "./workspace";

async function openCommented(filler = 3): Promise<[Window, string]> {
  const workspace = new Workspace();
  const first = `<w:p>${run("Rent is due ")}${commented(1, "monthly")}${run(" in advance.")}</w:p>`;
  const last = `<w:p>${commented(2, "Notice")}${run(" is short.")}</w:p>`;
  const comments = comment(1, "Landlord", "Why not weekly?") + comment(2, "Tenant", "&lt;b&gt;How short?");
  const path = workspace.write(
    "lease.docx",
    docx(first + paragraph("More terms.").repeat(filler) + last, { comments }),
  );
  const window = await openWindow(workspace, path);
  await window.shows(".page .commented", ["monthly", "Notice"]);
  return [window, path];
}

test("comments stand in the margin beside their text, also far down a long document", async () => {
  const [window] = await openCommented(900);
  const offset = async (words: string, about: string): Promise<number> =>
    Math.abs((await window.top(".margin .thread", words)) - (await window.top(".commented", about)));
  await expect.poll(() => offset("Why not weekly?", "monthly")).toBeLessThan(12);

  await window.click(".pane-tabs button", "Comments");
  await window.click(".pane-body .thread p", "<b>How short?");
  await expect.poll(() => window.inSight(".current-comment")).toBe(true);
  await expect.poll(() => offset("How short?", "Notice")).toBeLessThan(12);
});

test("a comment is added to the selected words at once, and a commit writes it", async () => {
  const [window, path] = await openCommented();
  await window.select("in advance");
  await window.menu("Review", "Add comment");
  await window.submit("Arrears instead?", "Add comment");
  await window.shows(".page .commented", ["monthly", "in advance", "Notice"]);
  await window.find(".margin .thread[data-current=true]", "Arrears instead?");
  expect(await window.texts(".card")).toEqual([]);

  await window.commit();
  expect(partsOf(path)["word/comments.xml"]).toContain("Arrears instead?");
});

test("a comment is answered, resolved and reopened", async () => {
  const [window, path] = await openCommented();
  await window.click(".commented", "monthly");
  await window.type("Weekly is too often.", ".margin .reply textarea");
  await window.press(Key.RETURN);
  await window.shows(".margin .thread[data-current=true] p", ["Why not weekly?", "Weekly is too often."]);

  await window.click(".margin .thread[data-current=true] button", "Resolve comment");
  await window.shows(".page .commented", ["Notice"]);
  await window.commit();
  expect(partsOf(path)["word/commentsExtended.xml"]).toMatch(/done="1"/);

  await window.click(".pane-tabs button", "Comments");
  await window.click(".pane-body button", "Reopen comment");
  await window.shows(".page .commented", ["monthly", "Notice"]);
});

test("a deleted comment comes back with Undo", async () => {
  const [window] = await openCommented();
  await window.press(Key.ALT, Key.SHIFT, Key.ARROW_DOWN);
  await window.click(".margin button", "Delete comment");
  await window.shows(".margin .author", ["Tenant"]);
  await window.press(Key.CONTROL, "z");
  await window.shows(".margin .author", ["Landlord", "Tenant"]);
});
