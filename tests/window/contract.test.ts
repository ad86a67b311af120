import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { bodyOf, comment, commented, docx, paragraph, partsOf, redline, run } from "./docx";
import { INSERTED, openWindow } from "./window";
import { Workspace } from "./workspace";

const LEVELS = [
  ["decimal", "%1."],
  ["decimal", "%1.%2"],
  ["lowerLetter", "(%3)"],
].map(
  ([format, text], level) =>
    `<w:lvl w:ilvl="${level}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`,
);
const NUMBERING = `<w:abstractNum w:abstractNumId="0">${LEVELS.join("")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;

/** Thirty clauses of five sub-clauses with three items each: about sixty pages. */
function agreement(special: Record<string, string>): string {
  const item = (level: number, content: string): string =>
    `<w:p><w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr>${content}</w:p>`;
  const usual = run("The parties shall act in good faith and keep proper records. ".repeat(6));
  let body = "";
  for (let clause = 1; clause <= 30; clause++) {
    body += item(0, run("Obligations"));
    for (let sub = 1; sub <= 5; sub++) {
      body +=
        item(1, usual) +
        [..."abc"].map((letter) => item(2, special[`${clause}.${sub}(${letter})`] ?? usual)).join("");
    }
  }
  return body;
}

test("a lawyer edits clause 12.3(b), answers a comment and sends back a redline under their own name", async () => {
  const workspace = new Workspace();
  const body = agreement({
    "2.1(a)": run("Interest is ") + redline(1, "Seller", "four", "eight"),
    "12.3(b)": run("Claims lapse after ninety days ") + commented(7, "without notice") + run("."),
    "28.2(c)": run("The courts of ") + redline(3, "Lender", "Paris", "London"),
  });
  const path = workspace.write(
    "agreement.docx",
    docx(body, { numbering: NUMBERING, comments: comment(7, "Lender", "Is notice needed?") }),
  );
  const [bytes, parts] = [readFileSync(path), partsOf(path)];
  const window = await openWindow(workspace, path);
  await window.shows(".card :is(.author, ins)", ["Seller", "eight", "Lender", "London"]);
  await window.click(".signature");
  await window.submit("Buyer’s counsel", "Save");

  await window.click(".pane-tabs button", "Comments");
  await window.click(".pane-body .thread p", "Is notice needed?");
  await expect.poll(() => window.inSight(".current-comment")).toBe(true);
  await window.type("Not for us.", ".pane-body .reply textarea");
  await window.press(Key.RETURN);
  await window.shows(".pane-body .author", ["Lender", "Buyer’s counsel"]);
  await window.select("ninety");
  await window.press(Key.CONTROL, "e");
  await window.submit("thirty", "Propose change");
  await window.shows(INSERTED, ["eight", "thirty", "London"]);

  const sent = workspace.path("sent.docx");
  await window.click(".file-bar button", "Export");
  await window.click(".dialog button", "Export");
  await window.chooseFile("Export", sent);
  await window.find(".saved-card", "sent.docx");
  expect(readFileSync(path)).toEqual(bytes);

  const edited = /<w:p>(?:(?!<w:p>).)*Claims lapse.*?<\/w:p>/s;
  expect(bodyOf(sent).replace(edited, "")).toBe(body.replace(edited, ""));
  expect(edited.exec(bodyOf(sent))?.[0]).toMatch(
    /<w:del [^>]*Buyer’s counsel.*>ninety<.*<w:ins [^>]*Buyer’s counsel.*>thirty</,
  );
  expect(partsOf(sent)["word/comments.xml"]).toMatch(/Is notice needed.*Buyer’s counsel.*Not for us/s);
  for (const name of ["word/styles.xml", "word/numbering.xml"]) expect(partsOf(sent)[name]).toBe(parts[name]);

  workspace.call("doc_open", { path: sent });
  expect(JSON.stringify(workspace.call("doc_search", { query: "thirty days" }))).toContain("12.3(b)");
  const profile = `-env:UserInstallation=file://${workspace.path("office")}`;
  execFileSync("soffice", [profile, "--convert-to", "txt:Text", "--outdir", workspace.folder, sent], {
    stdio: "ignore",
  });
  expect(workspace.read("sent.txt")).toMatch(/Claims lapse after .*thirty days/);
});

test("deleting the target of a cross-reference warns", async () => {
  const workspace = new Workspace();
  const target = `<w:p><w:bookmarkStart w:id="1" w:name="Fees"/>${run("Fees are fixed.")}<w:bookmarkEnd w:id="1"/></w:p>`;
  const reference = `<w:p>${run("See ")}<w:fldSimple w:instr=" REF Fees \\h ">${run("above")}</w:fldSimple></w:p>`;
  const window = await openWindow(workspace, workspace.write("fees.docx", docx(target + reference)));
  await window.select("Fees are");
  await window.menu("Edit", "Delete paragraph");
  await window.find(".notice[data-tone=warning]", "reference");
});

test("encrypted and old Word files are refused with their cause", async () => {
  const workspace = new Workspace();
  const container = Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex");
  const encrypted = Buffer.concat([container, Buffer.from("EncryptedPackage", "utf16le")]);
  const window = await openWindow(
    workspace,
    workspace.write("secret.docx", encrypted),
    workspace.write("old.doc", container),
  );
  await expect
    .poll(() => window.text(".notice"))
    .toMatch(/secret\.docx: .*encrypted.*\nold\.doc: .*old Word file/);
});

test("a protected file can be read, and says why it cannot be edited", async () => {
  const workspace = new Workspace();
  const settings = '<w:documentProtection w:edit="readOnly" w:enforcement="1"/>';
  const window = await openWindow(
    workspace,
    workspace.write("locked.docx", docx(paragraph("Fees are fixed."), { settings })),
  );
  await window.find(".file-bar", "Protected against editing");
  await window.select("fixed");
  await window.menu("Edit", "Delete text");
  await window.find(".notice[data-tone=failure]", "protected against editing");
  expect(await window.texts(".card")).toEqual([]);
});
