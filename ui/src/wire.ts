// Generated from the Rust types by src-tauri/src/wire.rs. Do not edit.

export type AgentRequest = { conversation: ConversationId, 
/**
 * May be empty with a quick action.
 */
text: string, 
/**
 * The one that the person has before them.
 */
document: DocumentId | null, 
/**
 * One for each paragraph that the selection reaches into.
 */
selection: Array<SelectedText>, action: QuickAction | null, };

export type AgentSettings = { 
/**
 * Whether any agent gets the doc_* tools, doc_open among them.
 */
enabled: boolean, 
/**
 * Which agents get them.
 */
target_agents: TargetAgents, model: ModelChoice | null, };

export type AgentSetup = { settings: AgentSettings, model: ModelInUse | null, 
/**
 * `THALABUS_MODEL` names the model, whatever the settings say.
 */
overridden: boolean, 
/**
 * Why it names none that exists.
 */
problem: string | null, offers: Array<Offer>, providers: Array<ProviderOffer>, 
/**
 * The name on the agent's changes.
 */
author: string, };

export type ApprovalId = string;

export type Asking = { 
/**
 * Such as "Commit 3 changes in lease.docx".
 */
title: string, 
/**
 * Sentences that say what follows from it.
 */
details: Array<string>, 
/**
 * The whole of a script that is to run.
 */
script: string | null, 
/**
 * Whether it cannot be undone.
 */
irreversible: boolean, };

export type Block = { id: string, tag: string, 
/**
 * Text directly inside its container, whose id a person sees instead.
 */
bare?: boolean, 
/**
 * `number` is the label of a list item or a numbered heading, such as 12.3(b).
 */
attributes?: { [key in string]?: string }, 
/**
 * The changes to the block as a whole.
 */
pieces?: Array<Piece>, 
/**
 * Only in a Word file.
 */
look?: BlockLook | null, content: BlockContent, };

export type BlockContent = { "runs": Array<Run> } | { "children": Array<Block> } | { "opaque": { label: string, text: string, } };

export type BlockLook = { 
/**
 * The body's is for the page around it.
 */
css: string, rtl?: boolean, label?: Label | null, 
/**
 * Only for a paragraph that has a tab in it.
 */
tabs?: Tabs | null, ties?: Array<Tie>, 
/**
 * A table's columns, each as a share of its width.
 */
columns?: Array<number>, 
/**
 * The columns before a row's first cell.
 */
skipped?: number, 
/**
 * The header that is drawn above the body.
 */
leading?: boolean, };

export type BlockSplice = { splices: Array<Splice<Block>>, inside: Array<[number, BlockSplice]>, };

export type Candidate = { id: DocumentId, 
/**
 * Up to 1, for highly relevant. `None` where a whole dossier is offered.
 */
rank: number | null, };

export type Catalogue = { documents: Array<DocumentInfo>, dossiers: Array<Dossier>, 
/**
 * The requests that wait for the person to choose documents.
 */
selections: Array<Selection>, 
/**
 * The scripts that wait for the person to read them.
 */
approvals: Array<PendingApproval>, settings: Settings, agent: AgentSetup, 
/**
 * Of the files that can be opened.
 */
extensions: Array<string>, };

export type ChangeCard = { id: string, author: string, time: string, 
/**
 * It came with the file.
 */
imported: boolean, kind: ChangeCardKind, 
/**
 * The first element that it touches.
 */
block: string, 
/**
 * `None` in a header, footer, note or text box.
 */
chapter: number | null, before: string, after: string, note: string, 
/**
 * Where the links lead that it adds.
 */
links?: Array<string>, };

export type ChangeCardKind = "insert" | "delete" | "replace" | "move" | "format";

export type ChapterEntry = { number: number, title: string, 
/**
 * Its first block that is drawn. Empty if there is none.
 */
block: string, };

export type Commented = { 
/**
 * The comment that was added, or the one that was named.
 */
comment_id: string, document_id: DocumentId, revision: number, 
/**
 * Those made or amended. Empty where an edit changed nothing, or took back the author's own proposal.
 */
changes: Array<PendingChange>, 
/**
 * What accepting them would break, such as a cross-reference.
 */
warnings: Array<string>, file_written: boolean, };

export type Compared = { 
/**
 * The new document, unless a path was given.
 */
document_id: DocumentId | null, path: string, 
/**
 * How many tracked changes the redline has.
 */
differences: number, };

export type Conflict = { 
/**
 * The version that still holds the edit.
 */
version: number, 
/**
 * Empty for an edit that was already accepted, but not yet written.
 */
author: string, before: string, after: string, note: string, };

export type Conversation = { id: ConversationId, 
/**
 * The start of its first request. Empty while it has none.
 */
title: string, 
/**
 * Of its last turn.
 */
time: string, };

export type ConversationId = string;

export type CopyKind = "redline" | "clean" | "unchanged";

export type DocumentId = string;

export type DocumentInfo = { id: DocumentId, name: string, type: "Docx" | "MD" | "Html" | "Text" | "Csv", path: string, dossier_id: DossierId | null, 
/**
 * Its opening words.
 */
summary: string, modified: string, 
/**
 * Grows with every edit, undo, save and outside change.
 */
revision: number, };

export type Dossier = { id: DossierId, name: string, parent_id: DossierId | null, };

export type DossierId = string;

export type Effect = "inserted" | "deleted" | "restyled";

export type Endpoint = { provider: Provider, url: string, model: string, 
/**
 * In tokens. `None` for the provider's usual size.
 */
context_size: number | null, };

export type EndpointFacts = { place: ModelPlace, has_key: boolean, };

export type Event = { "name": "plugin.doc_editor.file_saved", document_id: DocumentId, path: string, author: string, };

export type Exported = { path: string, copy: CopyKind, 
/**
 * How many the document has. `copy` says what became of them.
 */
pending_changes: number, 
/**
 * What the copy lacks.
 */
warnings: Array<string>, };

export type Formatting = { "tag": string } | { "link": string };

export type Heading = { block: string, level: number, text: string, chapter: number, };

export type Import = { documents: Array<DocumentInfo>, failed: Array<ImportFailure>, };

export type ImportFailure = { path: string, error: string, };

export type Installing = { stage: Stage, 
/**
 * In bytes.
 */
done: number, total: number, };

export type Label = { text: string, css: string, };

export type ModelChoice = { "kind": "catalogue", name: string, } | { "kind": "file", path: string, } | { "kind": "endpoint" } & Endpoint;

export type ModelInUse = { choice: ModelChoice, label: string, place: ModelPlace, ready: boolean, };

export type ModelPlace = { "kind": "embedded" } | { "kind": "loopback" } | { "kind": "remote", host: string, };

export type Offer = { name: string, title: string, description: string, licence: string, download_bytes: number, disk_bytes: number, recommended: boolean, installed: boolean, 
/**
 * What an unfinished download has fetched.
 */
resumable_bytes: number, };

export type ParagraphDifference = { element_id: string, segments: Array<TextSegment>, 
/**
 * What differs apart from the text. May be empty.
 */
note: string, };

export type Passage = { element: string, 
/**
 * Empty where the range holds no text, or only deleted text.
 */
quote: string, 
/**
 * From 1.
 */
occurrence: number, };

export type PendingApproval = { id: ApprovalId, request: ScriptRequest, };

export type PendingChange = { id: string, kind: "insert" | "delete" | "replace" | "move" | "format", author: string, time: string, 
/**
 * It came with the file.
 */
imported: boolean, 
/**
 * A comment or a property. Word cannot track it, so a saved file has it as if accepted.
 */
untrackable: boolean, element_ids: Array<string>, 
/**
 * The number of the clause that it lies in, such as "12.3(b)".
 */
label: string | null, before: string, after: string, 
/**
 * What happens apart from the text. May be empty.
 */
note: string, 
/**
 * Where the links lead that it adds.
 */
links?: Array<string>, };

export type Picture = { 
/**
 * Always a `data:` URI.
 */
source: string, css: string, };

export type Piece = { change: string, author: string, effect: Effect, };

export type Place = { block: string, offset: number, };

export type Proposed = { document_id: DocumentId, revision: number, 
/**
 * Those made or amended. Empty where an edit changed nothing, or took back the author's own proposal.
 */
changes: Array<PendingChange>, 
/**
 * What accepting them would break, such as a cross-reference.
 */
warnings: Array<string>, file_written: boolean, };

export type ProposedChange = { id: string, kind: "insert" | "delete" | "replace" | "move" | "format", element_ids: Array<string>, 
/**
 * The number of the clause that it lies in, such as "12.3(b)".
 */
label: string | null, before: string, after: string, 
/**
 * What happens apart from the text. May be empty.
 */
note: string, 
/**
 * Where the links lead that it adds.
 */
links?: Array<string>, 
/**
 * A later edit amended the change, and that edit's card stands for it now.
 */
superseded: boolean, };

export type Provider = "ollama" | "lm-studio" | "llama-server" | "vllm" | "openai" | "anthropic";

export type ProviderOffer = { provider: Provider, title: string, url: string, wants_key: boolean, };

export type QuickAction = "rewrite" | "shorten" | "fix_grammar";

export type Remark = { id: string, author: string, time: string, text: string, 
/**
 * The pending changes that add it, resolve or reopen it, and delete it.
 */
added_by: string | null, changed_by: string | null, deleted_by: string | null, };

export type Resolved = { document_id: DocumentId, revision: number, accepted: Array<string>, rejected: Array<string>, 
/**
 * Changes that went because the text that held them did.
 */
taken_along: Array<string>, 
/**
 * How many changes are still pending in the whole document.
 */
remaining: number, file_written: boolean, 
/**
 * Whether there are decisions that the file does not have yet. COMMIT or SAVE writes them.
 */
unsaved: boolean, 
/**
 * Pending comments and properties, which Word cannot track. SAVE wrote them as if accepted.
 */
written_untracked: Array<string>, 
/**
 * The version that was made.
 */
version: number | null, };

export type Run = { content: RunContent, formatting?: Array<Formatting>, pieces?: Array<Piece>, 
/**
 * Only in a Word file.
 */
css?: string, 
/**
 * What the form fields just before it show, such as a check box. It takes up no offsets.
 */
before?: string, 
/**
 * The note or the text boxes that it stands for.
 */
stories?: Array<string>, };

export type RunContent = { "text": string } | { "image": { source: string, alt: string, } } | { "drawing": { css: string, label: string, picture: Picture | null, } } | { "symbol": string } | { "note": string } | { "placeholder": { label: string, text: string, } } | "break";

export type ScriptRequest = { document_id: DocumentId, conversation: string, 
/**
 * Who wants to run it.
 */
author: string, script: string, };

export type SelectedText = { element: string, quote: string, 
/**
 * Which match of the quote in the element it is, from 1.
 */
occurrence: number, };

export type Selection = { id: SelectionId, request: SelectionRequest, 
/**
 * A request that nobody answers within an hour counts as cancelled.
 */
answer: SelectionAnswer | null, };

export type SelectionAnswer = { "chosen": Array<DocumentId> } | "cancelled";

export type SelectionId = string;

export type SelectionRequest = { title: string, subtitle: string, 
/**
 * The best first.
 */
candidates: Array<Candidate>, };

export type Settings = { 
/**
 * The name on the person's own changes.
 */
author: string, 
/**
 * Whether the file is written after every edit, with pending changes showing.
 */
write_through: boolean, };

export type Shown = { info: DocumentInfo, status: Status, update: ViewUpdate, };

export type Splice<T> = { start: number, removed: number, added: Array<T>, };

export type Stage = "downloading" | "checking" | "converting";

export type Status = { 
/**
 * Whether a commit would change the file even with nothing more accepted.
 */
unsaved: boolean, 
/**
 * The label of the step that would be undone.
 */
undo: string | null, redo: string | null, conflicts: Array<Conflict>, 
/**
 * Why the file cannot be written, and what to try.
 */
file_problem: string | null, 
/**
 * Why every edit would be refused: the file is protected against editing.
 */
protection: string | null, };

export type TabStop = { at: number, 
/**
 * The share of the following text that lies before the stop.
 */
lead: number, 
/**
 * The CSS style of the line that leads up to it.
 */
leader: string | null, };

export type Tabs = { stops: Array<TabStop>, interval: number, };

export type TargetAgents = "main" | "subagent" | "all";

export type TextRange = { block: string, from: number, to: number, };

export type TextSegment = { "kind": "same", "text": string } | { "kind": "inserted", "text": string } | { "kind": "deleted", "text": string };

export type Thread = { 
/**
 * That of its first comment.
 */
id: string, resolved: boolean, quote: string, 
/**
 * Both are `None` where the text that it was about has gone.
 */
start: Place | null, end: Place | null, comments: Array<Remark>, };

export type Tie = { key: string, above?: string, below?: string, };

export type Transcript = { turns: Array<Turn>, 
/**
 * The changes of those turns that are no longer pending.
 */
decided: { [key in DocumentId]?: Array<string> }, };

export type Turn = { id: TurnId, request: AgentRequest, time: string, entries: Array<TurnEntry>, 
/**
 * What the engine did, in a sentence or two. The model has no say in it.
 */
summary: string, };

export type TurnEntry = { "kind": "words", text: string, } | { "kind": "edit", document_id: DocumentId, document_name: string, changes: Array<ProposedChange>, warnings: Array<string>, } | { "kind": "withdrawn", document_id: DocumentId, document_name: string, change_ids: Array<string>, } | { "kind": "action", text: string, } | { "kind": "note", text: string, } | { "kind": "saved", document_id: DocumentId | null, path: string, } | { "kind": "approval", title: string, granted: boolean, } | { "kind": "failure", message: string, } | { "kind": "stopped" };

export type TurnId = string;

export type TurnProgress = { "kind": "status", text: string, } | { "kind": "text", piece: string, } | { "kind": "entry", entry: TurnEntry, };

export type TurnReport = TurnProgress | { asking: Asking, };

export type Version = { 
/**
 * The original is 1.
 */
number: number, kind: VersionKind, 
/**
 * Empty for an outside change.
 */
author: string, time: string, };

export type VersionDiff = { document_id: DocumentId, differences: Array<ParagraphDifference>, };

export type VersionKind = "import" | "create" | "commit" | "save" | "reset" | "restore" | "outside_change" | "backup";

export type VersionList = { document_id: DocumentId, 
/**
 * The oldest first.
 */
versions: Array<Version>, };

export type ViewUpdate = { 
/**
 * The top blocks are the body, then each header, footer, note and text box.
 */
blocks: BlockSplice, chapters: Splice<ChapterEntry>, headings: Splice<Heading>, changes: Splice<ChangeCard>, threads: Splice<Thread>, };
