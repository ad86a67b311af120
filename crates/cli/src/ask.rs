//! `thalabus ask`: one turn of the agent, in a conversation that lasts.

mod terminal;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};
use thalabus_agent::{ConversationId, Entry, Request, run_turn};
use thalabus_library::{DocumentId, Library};
use thalabus_models::Stop;

use self::terminal::{Terminal, harmless};
use crate::library::{self, print_json};
use crate::models;

const SETTING: &str = "terminal_conversation";
/// What a shell reports for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

#[derive(Args)]
pub struct Ask {
    /// What the agent is to do
    text: String,
    /// The document to work on: its id, or a file, which is then imported
    #[arg(long, value_name = "ID|FILE")]
    doc: Option<PathBuf>,
    /// Approve whatever the agent asks for: commits, resets, deleting history, scripts, any file
    #[arg(long)]
    yes: bool,
    /// Start a new conversation
    #[arg(long)]
    new: bool,
    /// Print the whole turn as JSON when it is over
    #[arg(long)]
    json: bool,
}

/// How the last `ask` left things.
#[derive(Serialize, Deserialize)]
struct Memory {
    conversation: ConversationId,
    document: Option<DocumentId>,
    /// What `call` had loaded or open.
    loaded: BTreeSet<DocumentId>,
}

pub fn run(ask: Ask, author: Option<String>) -> Result<()> {
    ensure!(!ask.text.trim().is_empty(), "Say what the agent is to do.");
    let mut library = library::open()?;
    let named = ask.doc.map(|name| document_named(&mut library, &name, author)).transpose()?;
    let stop = Stop::new();
    let (choice, mut model) = models::ready(&library, &stop)?;
    let Memory { conversation, document, .. } = recall(&library, named, ask.new)?;
    eprintln!("Model: {}.", harmless(&models::describe(&choice)));
    if let Some(id) = document {
        eprintln!("Document: {} ({id})", harmless(&library.document(id)?.name));
    }

    stop_on_interrupt(stop.clone())?;
    let mut terminal = Terminal::new(ask.yes, ask.json, stop.clone());
    let request = Request::new(conversation, ask.text, document);
    let turn = run_turn(&mut library, model.as_mut(), request, &mut terminal, &stop)?;
    terminal.finish(&turn);
    if ask.json {
        print_json(&turn)?;
    }
    ensure!(!turn.entries.contains(&Entry::Stopped), "Stopped.");
    match turn.failure() {
        Some(failure) => bail!("{}", harmless(failure)),
        None => Ok(()),
    }
}

fn document_named(library: &mut Library, name: &Path, author: Option<String>) -> Result<DocumentId> {
    Ok(match name.to_str().and_then(|name| name.parse().ok()) {
        Some(id) => library.document(id)?.id,
        None => library.import_one(name, None, &library::author(library, author)?)?.id,
    })
}

/// Without a name, the document is the one that `call` has loaded since the last `ask`, or else that one's.
fn recall(library: &Library, named: Option<DocumentId>, is_new: bool) -> Result<Memory> {
    let earlier = match library.setting::<Memory>(SETTING)? {
        Some(memory) if !is_new && library.has_conversation(memory.conversation)? => memory,
        _ => Memory { conversation: library.create_conversation()?, document: None, loaded: BTreeSet::new() },
    };
    let loaded = library.loaded(library::CONVERSATION)?.into_iter().map(|target| target.document);
    let loaded: BTreeSet<DocumentId> = loaded.chain(library.opened(library::CONVERSATION)?).collect();
    let document = match Vec::from_iter(loaded.difference(&earlier.loaded)).as_slice() {
        _ if named.is_some() => named,
        [] => earlier.document.or(loaded.first().copied().filter(|_| loaded.len() == 1)),
        [only] => Some(**only),
        _ => None,
    };
    let memory = Memory { conversation: earlier.conversation, document, loaded };
    library.set_setting(SETTING, &memory)?;
    Ok(memory)
}

/// The first Ctrl+C lets the turn end and be stored. The second does not wait.
fn stop_on_interrupt(stop: Stop) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    std::thread::spawn(move || {
        while runtime.block_on(tokio::signal::ctrl_c()).is_ok() {
            if stop.is_cancelled() {
                std::process::exit(INTERRUPTED);
            }
            stop.cancel();
        }
    });
    Ok(())
}
