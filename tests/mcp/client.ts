// The official MCP client, connected to a `thalabus mcp` of its own.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished } from "vitest";
import { type Workspace, program } from "../window/workspace";

export interface Failure {
  code: string;
  message: string;
}

export interface Changes {
  changes: { id: string; author: string; before: string; after: string }[];
}

export class McpClient {
  constructor(readonly sdk: Client) {}

  async call<T>(name: string, args: object = {}, signal?: AbortSignal): Promise<T> {
    const [isError, text] = await this.send(name, args, signal);
    expect(isError, text).toBe(false);
    return JSON.parse(text) as T;
  }

  async failure(name: string, args: object = {}): Promise<Failure> {
    const [isError, text] = await this.send(name, args);
    expect(isError, text.slice(0, 200)).toBe(true);
    return (JSON.parse(text) as { error: Failure }).error;
  }

  private async send(name: string, args: object, signal?: AbortSignal): Promise<[unknown, string]> {
    const result = await this.sdk.callTool({ name, arguments: { ...args } }, undefined, { signal });
    return [result.isError, (result.content as [{ text: string }])[0].text];
  }
}

/** `options` follow `thalabus mcp`. The server ends with the test. */
export async function connect(workspace: Workspace, name: string, ...options: string[]): Promise<McpClient> {
  const sdk = new Client({ name, version: "1" });
  const { THALABUS_HOME } = workspace.environment;
  const server = { command: program("thalabus"), args: ["mcp", ...options], env: { THALABUS_HOME } };
  await sdk.connect(new StdioClientTransport(server));
  onTestFinished(() => sdk.close());
  return new McpClient(sdk);
}
