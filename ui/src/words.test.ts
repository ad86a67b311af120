import { expect, test } from "vitest";
import { besideFile, shortPath } from "./words";

test("a copy is named beside its file", () => {
  expect(besideFile("/deals/v1.2/lease.docx", "clean", "pdf")).toBe("/deals/v1.2/lease (clean).pdf");
  expect(besideFile("C:\\deals\\lease.v2.docx", "copy")).toBe("C:\\deals\\lease.v2 (copy).docx");
  expect(besideFile("/deals/v1.2/lease", "copy")).toBe("/deals/v1.2/lease (copy)");
});

test("a long path keeps its file and folder", () => {
  expect(shortPath("/work/deals/lease.docx")).toBe("…/deals/lease.docx");
  expect(shortPath("/deals/lease.docx")).toBe("/deals/lease.docx");
});
