import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { REQUEST_BOX, ScriptedModel, ask, openEndpointForm, send, serve } from "./model";
import { type Window, openWindow } from "./window";
import { Workspace } from "./workspace";

async function openPane(workspace: Workspace): Promise<Window> {
  const window = await openWindow(workspace);
  await window.click(".pane-tabs button", "Agent");
  return window;
}

/** An unlocked keyring on the workspace's own bus. */
async function startKeyring({ environment: env }: Workspace): Promise<void> {
  const address = `--address=${env.DBUS_SESSION_BUS_ADDRESS}`;
  const bus = spawn("dbus-daemon", ["--session", "--print-address", address], { env, detached: true });
  onTestFinished(() => void process.kill(-(bus.pid as number), "SIGKILL"));
  await once(bus.stdout, "data");
  const keyring = spawn("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], {
    env,
  });
  onTestFinished(() => void keyring.kill("SIGKILL"));
  keyring.stdin.end("password");
  const names = ["--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"];
  await expect.poll(() => String(execFileSync("dbus-send", names, { env }))).toContain("freedesktop.secrets");
}

test("first use offers the catalogue, and a download is stopped, resumed and removed", async () => {
  const ranges: (string | undefined)[] = [];
  const hub = await serve((request, response) => {
    ranges.push(request.headers.range);
    response.writeHead(206).write(Buffer.alloc(6e6));
  });
  const workspace = new Workspace();
  Object.assign(workspace.environment, { HF_ENDPOINT: hub });
  const window = await openPane(workspace);
  await window.find(".model-bar", "No model chosen");
  await window.find(".offer", "2.5 GB to download");
  expect(ranges).toEqual([]);

  await window.click(".offer button", "Download");
  await window.find(".offer label", " of 2.5 GB");
  await window.find(".offer progress:not([value='0'])");
  await window.click(".offer button", "Stop");
  await window.click(".offer button", "Resume from");
  await expect.poll(() => ranges).toEqual(["bytes=0-", expect.stringMatching(/^bytes=\d{7}-$/)]);
  await window.click(".offer button", "Stop");
  await window.click(".offer button", "Remove");
  await window.answer("Remove");
  await window.shows(".offer button", ["Download", "Download"]);
  await window.gone(".failure");
});

test("a download that fails says why", async () => {
  const workspace = new Workspace();
  Object.assign(workspace.environment, {
    HF_ENDPOINT: await serve((_, reply) => reply.writeHead(404).end()),
  });
  const window = await openPane(workspace);
  await window.click(".offer button", "Download");
  await window.find(".failure", "404");
  await window.shows(".offer button", ["Download", "Download"]);
});

test("a downloaded model is chosen, and removed again", async () => {
  const workspace = new Workspace();
  mkdirSync(workspace.path("library/models"), { recursive: true });
  const path = workspace.path("library/models/smollm2-1.7b.gguf");
  writeFileSync(path, "");
  const window = await openPane(workspace);
  await window.click(".offer button", "Use it");
  await window.find(REQUEST_BOX);
  await window.click(".model-bar[data-place=embedded]", "SmolLM2 1.7B");
  await window.click(".offer[data-current=true] button", "Remove");
  await window.answer("Remove");
  await window.find(".model-bar", "No model chosen");
  expect(existsSync(path)).toBe(false);
});

test("a file that is no model is reported, and the request stays in its box", async () => {
  const workspace = new Workspace();
  const window = await openPane(workspace);
  await window.click(".models button", "GGUF");
  await window.chooseFile("Choose a model", workspace.write("broken.gguf", "Not a model."));
  await window.find(".model-bar[data-place=embedded]", "broken");
  await window.find(".failure", "broken.gguf");
  await send(window, "Tighten the terms");
  await window.find(".composer .send", "Send");
  await window.find(".failure", "broken.gguf");
  await window.shows(REQUEST_BOX, ["Tighten the terms"]);
});

test("THALABUS_MODEL overrides the choice, and the pane says so", async () => {
  const workspace = new Workspace();
  Object.assign(workspace.environment, { THALABUS_MODEL: workspace.write("own.gguf", "") });
  const window = await openPane(workspace);
  await openEndpointForm(window, await new ScriptedModel().address);
  await window.type("scripted", "[name=Model]");
  await window.answer("Use this model");
  await window.shows(".model-bar .grow > *", ["In the app, on this computer", "own · set by THALABUS_MODEL"]);
});

test("a remote model is named as such before and after it is chosen", async () => {
  const window = await openPane(new Workspace());
  await openEndpointForm(window, "models.invalid");
  await window.find(".destination", "not an address");
  // Nothing is sent there: only listing the models or a request would do that.
  await window.type("https://models.invalid", "[name=Address]");
  await window.find(".destination", "Text will leave this computer");
  await window.type("large", "[name=Model]");
  await window.answer("Use this remote model");
  await window.find(".model-bar[data-place=remote]", "Remote: your text goes to models.invalid");
});

test("a server's models are listed, and its key goes to the keyring and never back to the page", async () => {
  const workspace = new Workspace();
  await startKeyring(workspace);
  const [window, model] = [await openPane(workspace), new ScriptedModel()];
  await openEndpointForm(window, await model.address);
  await window.type("sesame-42", "[name=Key]");
  await window.click(".dialog button", "List models");
  await window.click(".listed-models .option", "scripted");
  await window.answer("Use this model");
  await window.shows(".model-bar .grow > *", ["Server on this computer", "scripted (llama-server)"]);
  await ask(window, "Hello");
  expect(new Set(model.keys)).toEqual(new Set(["Bearer sesame-42"]));

  await openEndpointForm(window, await model.address);
  expect(await (await window.find("[name=Key][placeholder*=keyring]")).getAttribute("value")).toBe("");
  await window.click(".dialog button", "Forget it");
  await window.gone("[placeholder*=keyring]");
  await window.answer("Use this model");
  await ask(window, "Hello again");
  expect(model.keys.at(-1) ?? "").not.toContain("sesame");
});

test("without a keyring the key is refused, and the form stays", async () => {
  const window = await openPane(new Workspace());
  await openEndpointForm(window, await new ScriptedModel().address);
  await window.type("sesame-42", "[name=Key]");
  await window.type("scripted", "[name=Model]");
  await window.click(".dialog button", "Use this model");
  await window.find(".dialog-failure", "keyring");
  await window.find(".model-bar", "No model chosen");
});
