//! `thalabus`: the command line.

mod files;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use thalabus_document::Verdict;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Edit documents through pending changes that a person accepts or rejects.
#[derive(Parser)]
#[command(name = "thalabus", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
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
        /// The name on the tracked changes [default: your account's]
        #[arg(long, env = "THALABUS_AUTHOR")]
        author: Option<String>,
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
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Read { file, html } => files::read(&file, html),
        Command::Replace { file, old, new, output, author } => {
            files::replace(&file, &old, &new, &author.unwrap_or_else(thalabus_library::account_name), &output)
        }
        Command::Accept { file, output } => files::resolve(&file, Verdict::Accept, &output),
        Command::Reject { file, output } => files::resolve(&file, Verdict::Reject, &output),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse().command) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen enough.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("thalabus: {error:#}");
    ExitCode::FAILURE
}
