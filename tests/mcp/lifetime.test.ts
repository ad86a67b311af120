import { execFileSync } from "node:child_process";
import type { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { docx, paragraph } from "../window/docx";
import { Workspace } from "../window/workspace";
import { type McpClient, connect } from "./client";

const FIRST = { doc_or_chapter_id: "docid-1" };

async function start(): Promise<[Workspace, McpClient]> {
  const workspace = new Workspace();
  workspace.import(workspace.write("terms.docx", docx(paragraph("Terms."))));
  const client = await connect(workspace, "Drafter");
  await client.call("doc_open", { path: "docid-1" });
  return [workspace, client];
}

/** How many documents any conversation has loaded or open. */
function held(workspace: Workspace): number {
  const sql = "SELECT (SELECT count(*) FROM loaded) + (SELECT count(*) FROM opened)";
  const script = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())";
  return Number(execFileSync("python3", ["-c", script, workspace.path("library/library.sqlite"), sql]));
}

test("while a choice is awaited other calls go on, and cancelling withdraws the question", async () => {
  const [, client] = await start();
  const cancel = new AbortController();
  const question = { selected_doc_ids: { "docid-1": 1 }, wait_seconds: 600 };
  const waiting = client.call("DocumentSelector", question, cancel.signal);
  const asked = (): Promise<unknown> => client.call("DocumentSelector", { selection_id: "selection-1" });
  await expect.poll(asked).toMatchObject({ status: "pending" });
  await client.sdk.ping();
  await client.call("DocumentLoader", FIRST);
  cancel.abort();
  await expect(waiting).rejects.toThrow();
  await expect.poll(asked).toMatchObject({ status: "cancelled" });
});

test("a running script does not hold up a ping, and changes nothing once cancelled", async () => {
  const [, client] = await start();
  const cancel = new AbortController();
  const code = 'import time\ndoc.add_paragraph("Late.")\ntime.sleep(50)';
  const running = client.call("doc_python", { code }, cancel.signal);
  await client.sdk.ping();
  cancel.abort();
  await expect(running).rejects.toThrow();
  const listed = await client.call(
    "DocumentChangeManager",
    { ...FIRST, operation: "LIST" },
    AbortSignal.timeout(40_000),
  );
  expect(listed).toMatchObject({ changes: [] });
});

test.each(["the client hangs up", "SIGTERM"])("the conversation is forgotten when %s", async (how) => {
  const [workspace, client] = await start();
  await client.call("DocumentLoader", FIRST);
  expect(held(workspace)).toBe(2);
  const { pid } = client.sdk.transport as StdioClientTransport;
  if (how === "SIGTERM" && pid) process.kill(pid, how);
  else await client.sdk.close();
  await expect.poll(() => held(workspace)).toBe(0);
});

test("calls that are sent together run in order", async () => {
  const [, client] = await start();
  const steps = Array.from({ length: 100 }, (_, step) => {
    const old = step ? `Step${step - 1}` : "Terms";
    return client.call<{ revision: number }>("doc_replace_text", { old, new: `Step${step}` });
  });
  expect((await Promise.all(steps)).at(-1)?.revision).toBe(101);
});
