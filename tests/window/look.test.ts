import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { docx, drawing, paragraph, run } from "./docx";
import { type Window, openWindow } from "./window";
import { Workspace } from "./workspace";

const PNG = readFileSync(new URL("../../icons/32x32.png", import.meta.url));

function openBody(body: string): Promise<Window> {
  const workspace = new Workspace();
  return openWindow(workspace, workspace.write("look.docx", docx(body, {}, PNG)));
}

async function styleOf(window: Window, selector: string, ...properties: string[]): Promise<string[]> {
  const read = (element: Element, properties: string[]): string[] =>
    properties.map((property) => getComputedStyle(element).getPropertyValue(property));
  return window.driver.executeScript(read, await window.find(selector), properties);
}

test("text, paragraphs and cells have the file's own formatting", async () => {
  const text = '<w:rFonts w:ascii="Courier New"/><w:b/><w:color w:val="FF0000"/><w:sz w:val="36"/>';
  const cell =
    '<w:tcBorders><w:top w:val="dashed" w:sz="24"/></w:tcBorders><w:shd w:val="clear" w:fill="FFFF00"/>';
  const window = await openBody(
    `<w:p><w:pPr><w:ind w:left="720"/><w:jc w:val="center"/></w:pPr><w:r><w:rPr>${text}</w:rPr><w:t>Title</w:t></w:r></w:p>` +
      `<w:tbl><w:tr><w:tc><w:tcPr>${cell}</w:tcPr>${paragraph("Cell")}</w:tc></w:tr></w:tbl>` +
      `<w:p><w:pPr><w:bidi/><w:ind w:left="720"/></w:pPr>${run("שלום")}</w:p>`,
  );
  const style = async (selector: string, properties: string): Promise<string> =>
    (await styleOf(window, `.page ${selector}`, ...properties.split(" "))).join(" ");
  expect(await style("p", "text-align margin-left")).toBe("center 48px");
  expect(await style("p strong", "font-size font-weight color")).toBe("24px 700 rgb(255, 0, 0)");
  expect(await style("p strong", "font-family")).toContain("Courier New");
  expect(await style("td", "border-top-style background-color")).toBe("dashed rgb(255, 255, 0)");
  expect(await style("[dir=rtl]", "margin-left margin-right")).toBe("0px 48px");
});

test("a tab reaches its stop, also far down a long document", async () => {
  const stops = '<w:tabs><w:tab w:val="left" w:leader="dot" w:pos="4320"/></w:tabs>';
  const window = await openBody(
    paragraph("Terms.").repeat(900) + `<w:p><w:pPr>${stops}</w:pPr><w:r><w:t>Name</w:t><w:tab/></w:r></w:p>`,
  );
  await window.driver.executeScript((tab: Element) => tab.scrollIntoView(), await window.find(".word-tab"));
  const reach = async (): Promise<number> => {
    const tab = await (await window.find(".word-tab")).getRect();
    return Math.abs(tab.x + tab.width - (await (await window.find(".page p")).getRect()).x - 288);
  };
  await expect.poll(reach).toBeLessThan(2);
  expect(await styleOf(window, ".word-tab", "border-bottom-style")).toEqual(["dotted"]);
});

test("an underlined tab is a signature line", async () => {
  const window = await openBody('<w:p><w:r><w:rPr><w:u w:val="single"/></w:rPr><w:tab/></w:r></w:p>');
  await window.find(".word-tab[style*=px]");
  expect(await styleOf(window, ".word-tab", "border-bottom-style")).toEqual(["solid"]);
});

test("a placeholder has a watermark's words, and stays as tall as its shape", async () => {
  const shape = '<v:shape style="width:1pt;height:30pt"><v:textpath string="DRAFT"/></v:shape>';
  const window = await openBody(
    `<w:p><w:r><w:pict xmlns:v="urn:schemas-microsoft-com:vml">${shape}</w:pict></w:r></w:p>`,
  );
  expect((await (await window.find(".page .placeholder", "Drawing: DRAFT")).getRect()).height).toBeLessThan(
    60,
  );
});

test("a picture has its size, and what cannot be drawn is a labelled placeholder", async () => {
  const graphics = ['<a:blip r:embed="image"/>', "<a:chart/>", "<a:graphic/>"].map(drawing);
  const window = await openBody(`<w:p>${graphics.join("")}<w:r><w:br w:type="page"/></w:r></w:p>`);
  await window.shows(".page .placeholder", ["Chart", "Drawing", "Page break"]);
  const picture = await window.find(".page .drawing img");
  expect(await picture.getRect()).toMatchObject({ width: 192, height: 96 });
  await expect.poll(() => picture.getAttribute("naturalWidth")).toBe("32");
});
