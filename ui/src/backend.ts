// The commands and events of src-tauri. No other file talks to Rust.

import { Channel, invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type {
  AgentRequest,
  AgentSettings,
  Catalogue,
  Commented,
  Compared,
  Conversation,
  DocumentInfo,
  Dossier,
  Endpoint,
  EndpointFacts,
  Event,
  Exported,
  Import,
  Installing,
  ModelChoice,
  Passage,
  Proposed,
  Resolved,
  SelectionAnswer,
  Settings,
  Shown,
  TextRange,
  Transcript,
  TurnReport,
  VersionDiff,
  VersionList,
} from "./wire";

function tool<T>(name: string): (id: string, args: object) => Promise<T> {
  return (id, args) => invoke("call", { tool: name, arguments: { doc_or_chapter_id: id, ...args } });
}

export const backend = {
  launchFiles: (): Promise<string[]> => invoke("launch_files"),
  catalogue: (): Promise<Catalogue> => invoke("catalogue"),
  importFiles: (paths: string[], dossier?: string): Promise<Import> => invoke("import", { paths, dossier }),
  createSample: (): Promise<DocumentInfo> => invoke("create_sample"),
  createDossier: (name: string, parent?: string): Promise<Dossier> =>
    invoke("create_dossier", { name, parent }),
  renameDossier: (id: string, name: string): Promise<Dossier> => invoke("rename_dossier", { id, name }),
  answerSelection: (id: string, answer: SelectionAnswer): Promise<void> =>
    invoke("answer_selection", { id, answer }),
  answerApproval: (id: string, approved: boolean): Promise<void> =>
    invoke("answer_approval", { id, approved }),
  setSettings: (settings: Settings): Promise<void> => invoke("set_settings", { settings }),

  /** What differs from the last answer for this document, or with `afresh` all of it. */
  show: (id: string, afresh: boolean): Promise<Shown> => invoke("show", { id, afresh }),
  close: (id: string): Promise<void> => invoke("close", { id }),
  passages: ({ id, revision }: DocumentInfo, ranges: TextRange[]): Promise<Passage[]> =>
    invoke("passages", { id, revision, ranges }),
  preview: (id: string): Promise<string[]> => invoke("preview", { id }),

  /** Writes what has been decided, and accepts nothing more. */
  commit: (id: string): Promise<void> => invoke("commit", { id }),
  /** Resolves to whether the file was written. */
  travel: (id: string, direction: "undo" | "redo"): Promise<boolean> => invoke(direction, { id }),

  edit: tool<Proposed>("DocumentEditor"),
  manageComments: tool<Commented>("DocumentComments"),
  export: tool<Exported>("DocumentExporter"),
  compare: (args: object): Promise<Compared> => invoke("call", { tool: "DocumentComparer", arguments: args }),
  manageChanges: tool<Resolved>("DocumentChangeManager"),
  manageVersions: tool<unknown>("DocumentVersionManager"),
  versions: (id: string): Promise<VersionList> =>
    tool<VersionList>("DocumentVersionManager")(id, { operation: "LIST" }),
  /** Without `to`, up to the document as it stands. */
  differences: (id: string, from: number, to?: number): Promise<VersionDiff> =>
    tool<VersionDiff>("DocumentVersionManager")(id, { operation: "DIFF", version: from, to_version: to }),
  moveDocument: (id: string, dossier: string): Promise<unknown> =>
    invoke("call", { tool: "DocumentMover", arguments: { document_id: id, target_dossier_id: dossier } }),

  openSaved: (path: string): Promise<void> => invoke("open_saved", { path }),
  showSaved: (path: string): Promise<void> => invoke("show_saved", { path }),
  copySaved: (path: string, to: string): Promise<void> => invoke("copy_saved", { path, to }),

  warmUp: (): Promise<void> => invoke("warm_up"),
  /** Resolves when the turn is over and stored. */
  ask: (request: AgentRequest, shown: ModelChoice, take: (report: TurnReport) => void): Promise<void> =>
    invoke("ask", { request, shown, reports: new Channel(take) }),
  stopTurn: (): Promise<void> => invoke("stop_turn"),
  answerAgent: (granted: boolean): Promise<void> => invoke("answer_agent", { granted }),
  /** Returns how many other changes went along with the turn's. */
  decideTurn: (id: string, accept: boolean): Promise<number> => invoke("decide_turn", { id, accept }),
  conversations: (): Promise<Conversation[]> => invoke("conversations"),
  createConversation: (): Promise<string> => invoke("create_conversation"),
  deleteConversation: (id: string): Promise<void> => invoke("delete_conversation", { id }),
  transcript: (id: string): Promise<Transcript> => invoke("transcript", { id }),
  instructions: (id: string): Promise<string> => invoke("instructions", { id }),
  setInstructions: (id: string, text: string): Promise<void> => invoke("set_instructions", { id, text }),

  setAgentSettings: (settings: AgentSettings): Promise<void> => invoke("set_agent_settings", { settings }),
  /** Stops whatever the model is doing. */
  unloadModel: (): Promise<void> => invoke("unload_model"),
  installModel: (name: string, take: (progress: Installing) => void): Promise<void> =>
    invoke("install_model", { name, progress: new Channel(take) }),
  stopInstalling: (): Promise<void> => invoke("stop_installing"),
  removeModel: (name: string): Promise<void> => invoke("remove_model", { name }),
  describeEndpoint: (endpoint: Endpoint): Promise<EndpointFacts> => invoke("describe_endpoint", { endpoint }),
  listModels: (endpoint: Endpoint, key: string | null): Promise<string[]> =>
    invoke("list_models", { endpoint, key }),
  /** With no key, forgets the one that is saved. */
  setKey: (endpoint: Endpoint, key: string | null): Promise<void> => invoke("set_key", { endpoint, key }),

  onEvent: (handle: (event: Event) => void): Promise<unknown> =>
    listen<Event>("library-event", ({ payload }) => handle(payload)),
  /** Another process, or another program's write to an open file, has changed something. */
  onChange: (handle: () => void): Promise<unknown> => listen("library-changed", handle),
};
