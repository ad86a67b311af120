// Choosing, fetching and removing the agent's model.

import { open } from "@tauri-apps/plugin-dialog";
import { useAgent } from "../agent/state";
import { backend } from "../backend";
import { confirm } from "../dialogs/Question";
import { useStore } from "../store";
import type { AgentSettings, ModelChoice, Offer } from "../wire";
import { byteSize, codeOf, messageOf } from "../words";
import { notify } from "./notices";
import { loadCatalogue } from "./sync";

let lastWarming = 0;

export async function changeAgentSettings(update: Partial<AgentSettings>): Promise<void> {
  const settings = useStore.getState().catalogue?.agent.settings;
  if (settings) await backend.setAgentSettings({ ...settings, ...update });
  await loadCatalogue();
}

export async function chooseModel(model: ModelChoice): Promise<void> {
  await backend.unloadModel();
  await changeAgentSettings({ model });
  useAgent.setState({ view: "conversation", failure: undefined });
}

export async function chooseModelFile(): Promise<void> {
  const path = await open({ title: "Choose a model", filters: [{ name: "Models", extensions: ["gguf"] }] });
  if (path !== null) await chooseModel({ kind: "file", path });
}

export async function warmUp(): Promise<void> {
  if (useAgent.getState().running) return;
  const warming = ++lastWarming;
  useAgent.setState({ warming: true });
  const failure = await backend.warmUp().then(
    () => ({}),
    (error: unknown) => (codeOf(error) === "stopped" ? {} : { failure: messageOf(error) }),
  );
  if (warming === lastWarming) useAgent.setState({ warming: false, ...failure });
}

/** Takes up where an earlier download stopped. The model is used at once if there is no other. */
export async function download({ name, title }: Offer): Promise<void> {
  useAgent.setState({ download: { name }, failure: undefined });
  try {
    await backend.installModel(name, (progress) =>
      useAgent.setState(({ download }) => ({ download: download && { name, progress } })),
    );
    if (useStore.getState().catalogue?.agent.model?.ready) notify(`${title} is ready to use.`);
    else await chooseModel({ kind: "catalogue", name });
  } catch (error) {
    if (codeOf(error) !== "stopped") useAgent.setState({ failure: messageOf(error) });
  }
  await loadCatalogue();
  useAgent.setState({ download: undefined });
}

export async function removeModel({ name, title, download_bytes }: Offer): Promise<void> {
  const text = `To use it again, you would have to download ${byteSize(download_bytes)}.`;
  if (!(await confirm({ title: `Remove ${title}?`, text, action: "Remove", danger: true }))) return;
  await backend.unloadModel();
  await backend.removeModel(name);
  const chosen = useStore.getState().catalogue?.agent.settings.model;
  await changeAgentSettings(chosen?.kind === "catalogue" && chosen.name === name ? { model: null } : {});
}
