import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { docx, paragraph } from "../window/docx";
import { Workspace } from "../window/workspace";
import { connect } from "./client";

interface Schema {
  type: "object" | "array" | "string" | "integer" | "boolean";
  enum?: string[];
  minimum?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
}

const KEYWORDS = "type enum description minimum maximum required properties items additionalProperties";

async function tools(): Promise<Tool[]> {
  return (await (await connect(new Workspace(), "Lister")).sdk.listTools()).tools;
}

function expectFlat(schema: Schema): void {
  expect(KEYWORDS.split(" ")).toEqual(expect.arrayContaining(Object.keys(schema)));
  expect(["object", "array", "string", "integer", "boolean"]).toContain(schema.type);
  schema.enum?.forEach((word) => expect(word).toBeTypeOf("string"));
  Object.values({ ...schema.properties, ...(schema.items && { items: schema.items }) }).forEach(expectFlat);
}

/** A value that fits, with every optional argument. */
function example(schema: Schema, name = ""): unknown {
  const properties = Object.entries(schema.properties ?? {});
  const ids = { dossier: "dossier-1", selection: "selection-1", doc: "docid-1" };
  const text = Object.entries(ids).find(([word]) => name.includes(word))?.[1] ?? "1";
  return {
    object: () => Object.fromEntries(properties.map(([key, inner]) => [key, example(inner, key)])),
    array: () => schema.items && [example(schema.items)],
    string: () => schema.enum?.[0] ?? text,
    integer: () => schema.minimum ?? 0,
    boolean: () => false,
  }[schema.type]();
}

test("the list is the same whether or not a Word document is open", async () => {
  const workspace = new Workspace();
  const client = await connect(workspace, "Lister", "--folder", workspace.folder);
  const before = (await client.sdk.listTools()).tools;
  await client.call("doc_open", { path: workspace.write("a.docx", docx(paragraph("Text."))) });
  expect((await client.sdk.listTools()).tools).toEqual(before);

  const injected = before.filter((tool) => tool.name.startsWith("doc_") && tool.name !== "doc_open");
  expect(injected).toHaveLength(13);
  expect(before.filter((tool) => tool.description?.endsWith("Call doc_open first."))).toEqual(injected);
  expect(client.sdk.getServerCapabilities()).toEqual({ tools: {} });
  expect(client.sdk.getInstructions()).toContain(workspace.folder);
});

test("every schema is flat", async () => {
  for (const tool of await tools()) {
    expect(tool.inputSchema, tool.name).toMatchObject({ properties: {}, additionalProperties: false });
    expectFlat(tool.inputSchema as Schema);
  }
});

test("every tool understands arguments that fit its schema", async () => {
  const workspace = new Workspace();
  const client = await connect(workspace, "Lister");
  workspace.import(workspace.write("a.docx", docx(paragraph("Text."))));
  for (const { name, inputSchema } of (await client.sdk.listTools()).tools) {
    await client.call("doc_open", { path: "docid-1" });
    const args = example(inputSchema as Schema) as Record<string, unknown>;
    const result = await client.sdk.callTool({ name, arguments: args });
    // That is how a tool answers arguments that it cannot read.
    expect(JSON.stringify(result.content)).not.toContain(`. ${name} takes `);
  }
  expect((await client.failure("doc_open", { path: 1 })).message).toContain(". doc_open takes ");
});

test("annotations single out the tools that only read, and those that a person should confirm", async () => {
  const all = await tools();
  const having = (hint: "readOnlyHint" | "destructiveHint"): string =>
    all.flatMap((tool) => (tool.annotations?.[hint] ? [tool.name] : [])).join(" ");
  expect(having("destructiveHint")).toBe(
    "DocumentChangeManager DocumentVersionManager DocumentComparer DocumentExporter doc_python doc_save",
  );
  expect(having("readOnlyHint")).toBe(
    "DocumentFetcher DocumentLoader DocumentReader DocumentUnloader doc_read_structure doc_read_section " +
      "doc_search doc_list_tables doc_read_headers_footers doc_close",
  );
  for (const { annotations, title } of all) {
    expect(Object.keys(annotations ?? {})).toHaveLength(5);
    expect(annotations).toMatchObject({ title, openWorldHint: false });
  }
});
