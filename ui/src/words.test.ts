import { expect, test } from "vitest";
import { besideFile, byteSize, shortPath } from "./words";

test("a copy is named beside its file", () => {
  expect(besideFile("/deals/v1.2/lease.docx", "clean", "pdf")).toBe("/deals/v1.2/lease (clean).pdf");
  expect(besideFile("C:\\deals\\lease.v2.docx", "copy")).toBe("C:\\deals\\lease.v2 (copy).docx");
  expect(besideFile("/deals/v1.2/lease", "copy")).toBe("/deals/v1.2/lease (copy)");
});

test("a long path keeps its file and folder", () => {
  expect(shortPath("/work/deals/lease.docx")).toBe("…/deals/lease.docx");
  expect(shortPath("/deals/lease.docx")).toBe("/deals/lease.docx");
});

test("a size is in the unit that keeps it short", () => {
  expect([6e6, 999.4e6, 999.6e6, 2.497e9].map(byteSize)).toEqual(["6 MB", "999 MB", "1.0 GB", "2.5 GB"]);
});
