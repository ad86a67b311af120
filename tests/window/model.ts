// A scripted model behind an OpenAI-compatible server on loopback, and the Agent pane connected to it.

import { once } from "node:events";
import { type RequestListener, type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Key } from "selenium-webdriver";
import { onTestFinished } from "vitest";
import type { Window } from "./window";

export const REQUEST_BOX = ".composer textarea";

/** Words, a tool call, a wait, or an HTTP status to fail with. */
type Part = string | [tool: string, args: object] | Promise<unknown> | number;

interface ChatRequest {
  tools?: { function: { name: string } }[];
  messages: { role: string; content: string }[];
  response_format?: { json_schema: { schema: { properties: Record<string, { enum?: string[] }> } } };
}

/** Returns its address. It ends with the test. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function gate(): [opened: Promise<void>, open: () => void] {
  let open = (): void => undefined;
  return [new Promise((resolve) => (open = resolve)), open];
}

export function editing(id: string, ...edits: object[]): Part {
  return ["DocumentEditor", { doc_or_chapter_id: id, edits }];
}

async function stream(parts: Part[], response: ServerResponse): Promise<void> {
  if (typeof parts[0] === "number") {
    response.writeHead(parts[0]).end(JSON.stringify({ error: { message: parts[1] } }));
    return;
  }
  const send = (delta: object, finish_reason: string | null = null): boolean =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  let index = 0;
  for (const part of parts) {
    if (typeof part === "string") send({ content: part });
    else if (Array.isArray(part)) {
      const call = { name: part[0], arguments: JSON.stringify(part[1]) };
      send({ tool_calls: [{ index, id: `call-${index++}`, type: "function", function: call }] });
    } else await part;
  }
  send({}, index > 0 ? "tool_calls" : "stop");
  response.end("data: [DONE]\n\n");
}

export class ScriptedModel {
  readonly requests: ChatRequest[] = [];
  /** The Authorization header of each request. */
  readonly keys: (string | undefined)[] = [];
  /** What it writes when it is asked for one line of text. */
  line = "";
  private readonly replies: Part[][] = [];

  readonly address = serve((request, response) => {
    response.setHeader("content-type", "application/json");
    this.keys.push(request.headers.authorization);
    if (request.method === "GET")
      response.end(JSON.stringify({ data: [{ id: "other" }, { id: "scripted" }] }));
    else void text(request).then((body) => stream(this.replyTo(JSON.parse(body) as ChatRequest), response));
  });

  will(...replies: Part[][]): void {
    this.replies.push(...replies);
  }

  /** All that the last request told it. */
  get heard(): string {
    return (this.requests.at(-1)?.messages ?? []).map(({ content }) => content).join("\n");
  }

  get tools(): string[] {
    return (this.requests.at(-1)?.tools ?? []).map((tool) => tool.function.name);
  }

  private replyTo(request: ChatRequest): Part[] {
    if (request.tools?.[0]?.function.name === "report_ready") return [["report_ready", {}]];
    this.requests.push(request);
    const [asked] = Object.entries(request.response_format?.json_schema.schema.properties ?? {});
    if (asked) return [JSON.stringify({ [asked[0]]: asked[1].enum?.[0] ?? this.line })];
    return this.replies.shift() ?? ["Done."];
  }
}

export async function openEndpointForm(window: Window, address: string): Promise<void> {
  await window.menu("Agent", "Choose the model");
  await window.click(".models button", "Use a server");
  await window.click(".dialog .segments button", "llama-server");
  await window.type(address, "[name=Address]");
}

export async function connectModel(window: Window): Promise<ScriptedModel> {
  const model = new ScriptedModel();
  await openEndpointForm(window, await model.address);
  await window.type("scripted", "[name=Model]");
  await window.answer("Use this model");
  return model;
}

export async function send(window: Window, request: string): Promise<void> {
  await window.type(request, REQUEST_BOX);
  await window.press(Key.RETURN);
}

/** Sends the request, and waits until its turn is over. */
export async function ask(window: Window, request: string): Promise<void> {
  const before = (await window.texts(".outcome")).length;
  await send(window, request);
  await window.find(`.turn:nth-of-type(${before + 1}) .outcome`);
}
