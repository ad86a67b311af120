// A scratch folder with its own library, and the command line pointed at it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const TARGET = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");

/** `THALABUS_PROGRAMS` names another folder, such as target/release. */
export function program(name: string): string {
  return join(process.env.THALABUS_PROGRAMS ?? join(TARGET, "debug"), name);
}

export class Workspace {
  readonly folder = mkdtempSync(join(tmpdir(), "thalabus-"));
  readonly environment = {
    ...process.env,
    THALABUS_HOME: join(this.folder, "library"),
    PATH: `${this.folder}:${process.env.PATH}`,
    XDG_DATA_HOME: join(this.folder, "data"),
    XDG_CACHE_HOME: join(this.folder, "cache"),
    XDG_CONFIG_HOME: join(this.folder, "config"),
    XDG_RUNTIME_DIR: this.folder,
    // No test may reach the person's own keyring or model.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(this.folder, "bus")}`,
    THALABUS_MODEL: "",
  };

  constructor() {
    onTestFinished(() => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 }));
  }

  write(name: string, content: string | Uint8Array): string {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  run<T>(...args: string[]): T {
    return JSON.parse(
      execFileSync(program("thalabus"), args, {
        env: this.environment,
        encoding: "utf8",
        maxBuffer: 1 << 28,
      }),
    ) as T;
  }

  /** Returns the document's id. */
  import(path: string, ...options: string[]): string {
    return this.run<{ documents: [{ id: string }] }>("import", path, "--json", ...options).documents[0].id;
  }

  call<T>(tool: string, args: object): T {
    return this.run("call", tool, JSON.stringify(args));
  }

  propose(id: string, ...edits: object[]): void {
    this.call("DocumentEditor", { doc_or_chapter_id: id, edits });
  }
}

export function replacing(element: string, old: string, text: string): object {
  return { operation: "REPLACE_TEXT", elementIds: element, text_to_be_replaced: old, text };
}
