//! What the page may ask for. Editing, deciding and versions all go through [`call`].

use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;
use tauri::ipc::Invoke;
use tauri::{AppHandle, command};
use thalabus_formats::Format;
use thalabus_library::{
    ApprovalId, DocumentId, DocumentInfo, Dossier, DossierId, Edit, Import, PendingApproval, Selection,
    SelectionAnswer, SelectionId, Settings, Writing,
};
use thalabus_tools::ToolError;
use thalabus_view::{Passage, TextRange, opening_lines};
use ts_rs::TS;

use crate::desk::{Desk, Result, Shown, at_desk};
use crate::models::AgentSetup;
use crate::{agent, conversations, models, sample, saved};

pub fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![
        launch_files,
        catalogue,
        import,
        create_sample,
        create_dossier,
        rename_dossier,
        answer_selection,
        answer_approval,
        set_settings,
        show,
        close,
        passages,
        preview,
        call,
        commit,
        undo,
        redo,
        saved::open_saved,
        saved::show_saved,
        saved::copy_saved,
        agent::warm_up,
        agent::ask,
        agent::stop_turn,
        agent::answer_agent,
        conversations::conversations,
        conversations::create_conversation,
        conversations::delete_conversation,
        conversations::transcript,
        conversations::decide_turn,
        conversations::instructions,
        conversations::set_instructions,
        models::set_agent_settings,
        models::unload_model,
        models::install_model,
        models::stop_installing,
        models::remove_model,
        models::describe_endpoint,
        models::list_models,
        models::set_key,
    ]
}

#[derive(Serialize, TS)]
pub struct Catalogue {
    documents: Vec<DocumentInfo>,
    dossiers: Vec<Dossier>,
    /// The requests that wait for the person to choose documents.
    selections: Vec<Selection>,
    /// The scripts that wait for the person to read them.
    approvals: Vec<PendingApproval>,
    settings: Settings,
    agent: AgentSetup,
    /// Of the files that can be opened.
    extensions: Vec<&'static str>,
}

#[command]
fn launch_files() -> Vec<String> {
    std::env::args_os().skip(1).map(|path| path.to_string_lossy().into_owned()).collect()
}

#[command]
async fn catalogue(app: AppHandle) -> Result<Catalogue> {
    let read = |Desk { library, .. }: &mut Desk| {
        Ok(Catalogue {
            // First, so that every document that they name is in the list.
            selections: library.pending_selections()?,
            approvals: library.pending_approvals()?,
            documents: library.documents()?,
            dossiers: library.dossiers()?,
            settings: library.settings()?,
            agent: AgentSetup::read(library)?,
            extensions: Format::ALL.into_iter().flat_map(Format::extensions).copied().collect(),
        })
    };
    at_desk(app, read).await
}

#[command]
async fn import(app: AppHandle, paths: Vec<PathBuf>, dossier: Option<DossierId>) -> Result<Import> {
    at_desk(app, move |desk| Ok(desk.library.import(&paths, dossier, &desk.person()?.author)?)).await
}

#[command]
async fn create_sample(app: AppHandle) -> Result<DocumentInfo> {
    at_desk(app, sample::create).await
}

#[command]
async fn create_dossier(app: AppHandle, name: String, parent: Option<DossierId>) -> Result<Dossier> {
    at_desk(app, move |desk| Ok(desk.library.create_dossier(&name, parent)?)).await
}

#[command]
async fn rename_dossier(app: AppHandle, id: DossierId, name: String) -> Result<Dossier> {
    at_desk(app, move |desk| Ok(desk.library.rename_dossier(id, &name)?)).await
}

#[command]
async fn answer_selection(app: AppHandle, id: SelectionId, answer: SelectionAnswer) -> Result<()> {
    at_desk(app, move |desk| Ok(desk.library.answer_selection(id, &answer)?)).await
}

#[command]
async fn answer_approval(app: AppHandle, id: ApprovalId, approved: bool) -> Result<()> {
    at_desk(app, move |desk| Ok(desk.library.answer_approval(id, approved)?)).await
}

#[command]
async fn set_settings(app: AppHandle, settings: Settings) -> Result<()> {
    at_desk(app, move |desk| Ok(desk.library.set_settings(&settings)?)).await
}

#[command]
async fn show(app: AppHandle, id: DocumentId, afresh: bool) -> Result<Shown> {
    at_desk(app, move |desk| desk.show(id, afresh)).await
}

#[command]
async fn close(app: AppHandle, id: DocumentId) -> Result<()> {
    let close = move |desk: &mut Desk| {
        desk.close(id);
        Ok(())
    };
    at_desk(app, close).await
}

#[command]
async fn passages(
    app: AppHandle,
    id: DocumentId,
    revision: u32,
    ranges: Vec<TextRange>,
) -> Result<Vec<Passage>> {
    at_desk(app, move |desk| desk.passages(id, revision, &ranges)).await
}

#[command]
async fn preview(app: AppHandle, id: DocumentId) -> Result<Vec<String>> {
    at_desk(app, move |desk| Ok(opening_lines(&desk.library.snapshot(id)?.document))).await
}

/// Runs a tool as the person at the window.
#[command]
async fn call(app: AppHandle, tool: String, arguments: Value) -> Result<Value> {
    let run = move |desk: &mut Desk| {
        let person = desk.person()?;
        thalabus_tools::call(&mut desk.library, &person, &tool, arguments)
    };
    at_desk(app, run).await
}

/// Writes what has been decided. Unlike the tool's COMMIT, it accepts nothing more.
#[command]
async fn commit(app: AppHandle, id: DocumentId) -> Result<()> {
    let write = move |desk: &mut Desk| {
        let written = desk.library.edit(id, &desk.person()?.author, |document| {
            let edit = Edit { document: document.clone(), label: "Commit".into(), writing: Writing::Commit };
            Ok::<_, ToolError>((edit, ()))
        });
        written.map(drop)
    };
    at_desk(app, write).await
}

/// Returns whether the file was written.
#[command]
async fn undo(app: AppHandle, id: DocumentId) -> Result<bool> {
    at_desk(app, move |desk| Ok(desk.library.undo(id, &desk.person()?.author)?.file_written)).await
}

#[command]
async fn redo(app: AppHandle, id: DocumentId) -> Result<bool> {
    at_desk(app, move |desk| Ok(desk.library.redo(id, &desk.person()?.author)?.file_written)).await
}
