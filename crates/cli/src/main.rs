//! `thalabus`: the command line.

mod ask;
mod copies;
mod files;
mod library;
mod mcp;
mod models;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::NonEmptyStringValueParser;
use clap::{CommandFactory, Parser, Subcommand};
use thalabus_document::Verdict;
use thalabus_library::{DocumentId, DossierId, account_name};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Edit documents through pending changes that a person accepts or rejects.
#[derive(Parser)]
#[command(name = "thalabus", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The name to sign changes with
    #[arg(long, global = true, env = "THALABUS_AUTHOR", value_parser = NonEmptyStringValueParser::new())]
    author: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Print all of a file's text, as if every change were accepted
    Read {
        file: PathBuf,
        /// Print HTML with element ids and change markers
        #[arg(long)]
        html: bool,
    },
    /// Replace every match: as tracked changes in a Word file, directly in others
    Replace {
        file: PathBuf,
        #[arg(allow_hyphen_values = true)]
        old: String,
        #[arg(allow_hyphen_values = true)]
        new: String,
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Accept every tracked change in a Word file
    Accept {
        file: PathBuf,
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Reject every tracked change in a Word file
    Reject {
        file: PathBuf,
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Write a copy as DOCX, PDF, Markdown, HTML or text: the output's ending chooses
    Export {
        /// A file, or the id of a document in the library
        file: PathBuf,
        #[command(flatten)]
        output: copies::Output,
        #[command(flatten)]
        kind: copies::Kind,
        /// Leave out comments and metadata
        #[arg(long)]
        scrub: bool,
    },
    /// Write a Word redline of what differs between two files or documents
    Compare {
        old: PathBuf,
        new: PathBuf,
        #[command(flatten)]
        output: copies::Output,
    },
    /// Add files or folders to the library; the files stay where they are
    Import {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        #[arg(long, value_name = "ID")]
        dossier: Option<DossierId>,
        #[arg(long)]
        json: bool,
    },
    /// List the library's documents
    List {
        #[arg(long, value_name = "ID")]
        dossier: Option<DossierId>,
    },
    /// Have the agent do something, as pending changes
    Ask(ask::Ask),
    /// Run a tool and print its result as JSON
    Call {
        tool: String,
        /// A JSON object, or - to read one from standard input
        #[arg(default_value = "{}")]
        json: String,
        /// Call as an agent of this name, which has to ask a person before it decides anything
        #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
        agent: Option<String>,
    },
    /// Serve the tools to an MCP client, on standard input and output
    Mcp {
        /// Let the client read and write the documents in this folder too; may be repeated
        #[arg(long, value_name = "DIR")]
        folder: Vec<PathBuf>,
    },
    /// List the tools that can be called now, or print the JSON Schema of one
    Tools {
        tool: Option<String>,
        /// Also those that need an open Word document
        #[arg(long)]
        all: bool,
    },
    /// Take back the last edit, decision or reset in a document
    Undo { id: DocumentId },
    /// Do again what was undone
    Redo { id: DocumentId },
    /// List, create and rename dossiers, and give them standing instructions
    #[command(subcommand)]
    Dossier(library::DossierCommand),
    /// List, download, choose and connect the models that the agent works with
    Models {
        #[command(subcommand)]
        command: Option<models::ModelsCommand>,
    },
    /// Show or change settings
    Config { setting: Option<library::Setting>, value: Option<String> },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn run(Arguments { command, author }: Arguments) -> anyhow::Result<()> {
    match command {
        Command::Read { file, html } => files::read(&file, html),
        Command::Replace { file, old, new, output } => {
            files::replace(&file, &old, &new, &author.unwrap_or_else(account_name), &output)
        }
        Command::Accept { file, output } => files::resolve(&file, Verdict::Accept, &output),
        Command::Reject { file, output } => files::resolve(&file, Verdict::Reject, &output),
        Command::Export { file, output, kind, scrub } => copies::export(&file, &output, &kind, scrub),
        Command::Compare { old, new, output } => copies::compare(&old, &new, &output, author),
        Command::Import { paths, dossier, json } => library::import(&paths, dossier, author, json),
        Command::List { dossier } => library::list(dossier),
        Command::Ask(ask) => ask::run(ask, author),
        Command::Call { tool, json, agent } => library::call(&tool, &json, author, agent),
        Command::Mcp { folder } => mcp::serve(folder, author),
        Command::Tools { tool, all } => library::tools(tool.as_deref(), all),
        Command::Undo { id } => library::undo(id, false, author),
        Command::Redo { id } => library::undo(id, true, author),
        Command::Dossier(command) => library::dossier(command),
        Command::Models { command } => models::run(command),
        Command::Config { setting, value } => library::config(setting, value),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "thalabus", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen enough.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("thalabus: {error:#}");
    ExitCode::FAILURE
}
