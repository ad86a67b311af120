//! Commands that work on the library.

use std::io::{Read, Write, stdout};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Subcommand, ValueEnum};
use serde_json::{Value, json};
use thalabus_agent::AgentSettings;
use thalabus_library::{DocumentId, Dossier, DossierId, Library, LibraryError};
use thalabus_tools::{Caller, TOOLS, ToolError, available};

use crate::counted;

/// All calls from the command line share it.
pub const CONVERSATION: &str = "command-line";

#[derive(Subcommand)]
pub enum DossierCommand {
    /// Show the dossiers as a tree
    List,
    /// Create a dossier and print its id
    Create {
        name: String,
        #[arg(long, value_name = "ID")]
        parent: Option<DossierId>,
    },
    /// Give a dossier another name
    Rename { id: DossierId, name: String },
    /// Show or set what the agent is to heed in a dossier and those inside it; "" clears it
    Instructions { id: DossierId, text: Option<String> },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Setting {
    /// The name on your changes
    Author,
    /// Write the file after every edit (true or false)
    WriteThrough,
    /// Whether the agent has the doc_* tools for Word (true or false)
    Enabled,
    /// Which agents have them (main, subagent or all)
    TargetAgents,
}

pub fn open() -> Result<Library, LibraryError> {
    Library::open(&Library::default_home()?)
}

pub fn author(library: &Library, chosen: Option<String>) -> Result<String, LibraryError> {
    chosen.map_or_else(|| Ok(library.settings()?.author), Ok)
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(stdout(), "{}", serde_json::to_string_pretty(value)?)?)
}

pub fn import(paths: &[PathBuf], dossier: Option<DossierId>, name: Option<String>, json: bool) -> Result<()> {
    let mut library = open()?;
    let import = library.import(paths, dossier, &author(&library, name)?)?;
    library.close();
    if json {
        print_json(&import)?;
    } else {
        import.documents.iter().try_for_each(|it| writeln!(stdout(), "{}\t{}", it.id, it.name))?;
    }
    import.failed.iter().for_each(|failure| eprintln!("thalabus: {}: {}", failure.path, failure.error));
    // A folder nearly always holds some file of another kind; a file that was named is meant.
    let named =
        import.failed.iter().filter(|it| paths.iter().any(|path| path.as_os_str() == it.path.as_str()));
    let missed = named.count();
    ensure!(missed == 0, "{} could not be imported.", counted(missed, "file"));
    ensure!(!import.documents.is_empty(), "There is no document to import there.");
    Ok(())
}

pub fn list(dossier: Option<DossierId>) -> Result<()> {
    let library = open()?;
    for document in dossier.map_or_else(|| library.documents(), |id| library.documents_in(id))? {
        writeln!(stdout(), "{}\t{}\t{}", document.id, document.name, document.path.display())?;
    }
    Ok(())
}

pub fn call(tool: &str, arguments: &str, name: Option<String>, agent: Option<String>) -> Result<()> {
    let mut text = arguments.to_owned();
    if arguments == "-" {
        text.clear();
        std::io::stdin().read_to_string(&mut text)?;
    }
    let called = || -> Result<Value, ToolError> {
        let arguments = serde_json::from_str(&text).map_err(|error| {
            ToolError::invalid(format!("The arguments are not JSON ({error}). Put them in single quotes."))
        })?;
        let mut library = open()?;
        let caller = match agent {
            Some(agent) => {
                Caller { reach: thalabus_tools::Reach::Anywhere, ..Caller::agent(agent, CONVERSATION) }
            }
            None => Caller::person(author(&library, name)?, CONVERSATION),
        };
        let result = thalabus_tools::call(&mut library, &caller, tool, arguments);
        library.close();
        result
    };
    match &*ManuallyDrop::new(called()) {
        Ok(result) => print_json(result),
        Err(error) => print_json(&json!({ "error": error })).and(Err(error.clone().into())),
    }
}

pub fn tools(name: Option<&str>, all: bool) -> Result<()> {
    match name {
        Some(name) => print_json(&thalabus_tools::find(name)?.schema()),
        None => {
            let tools = if all {
                TOOLS.iter().collect()
            } else {
                available(&open()?, &Caller::person("", CONVERSATION))?
            };
            Ok(tools.iter().try_for_each(|it| writeln!(stdout(), "{}\n    {}", it.name, it.description()))?)
        }
    }
}

pub fn undo(id: DocumentId, redo: bool, name: Option<String>) -> Result<()> {
    let mut library = open()?;
    let author = author(&library, name)?;
    let outcome = if redo { library.redo(id, &author) } else { library.undo(id, &author) }?;
    let status = library.status(id)?;
    let (done, label) = if redo { ("Redid", status.undo) } else { ("Undid", status.redo) };
    let written = if outcome.file_written { ", and wrote the file" } else { "" };
    eprintln!("{done} \"{}\"{written}", label.unwrap_or_default());
    Ok(())
}

pub fn dossier(command: DossierCommand) -> Result<()> {
    let library = open()?;
    match command {
        DossierCommand::List => print_tree(&library.dossiers()?, None, 0),
        DossierCommand::Create { name, parent } => {
            Ok(writeln!(stdout(), "{}", library.create_dossier(&name, parent)?.id)?)
        }
        DossierCommand::Rename { id, name } => Ok(library.rename_dossier(id, &name).map(drop)?),
        DossierCommand::Instructions { id, text: Some(text) } => Ok(library.set_instructions(id, &text)?),
        DossierCommand::Instructions { id, text: None } => {
            Ok(writeln!(stdout(), "{}", library.instructions(id)?)?)
        }
    }
}

fn print_tree(dossiers: &[Dossier], parent: Option<DossierId>, depth: usize) -> Result<()> {
    dossiers.iter().filter(|dossier| dossier.parent_id == parent).try_for_each(|dossier| {
        writeln!(stdout(), "{}\t{}{}", dossier.id, "  ".repeat(depth), dossier.name)?;
        print_tree(dossiers, Some(dossier.id), depth + 1)
    })
}

pub fn config(setting: Option<Setting>, value: Option<String>) -> Result<()> {
    let library = open()?;
    let (mut settings, mut agent) = (library.settings()?, AgentSettings::read(&library)?);
    let shown = |setting: Setting| match setting {
        Setting::Author => settings.author.clone(),
        Setting::WriteThrough => settings.write_through.to_string(),
        Setting::Enabled => agent.enabled.to_string(),
        Setting::TargetAgents => format!("{:?}", agent.target_agents).to_lowercase(),
    };
    let Some(setting) = setting else {
        for setting in Setting::value_variants() {
            let name = setting.to_possible_value().context("every setting has a name")?;
            writeln!(stdout(), "{}\t{}", name.get_name(), shown(*setting))?;
        }
        return Ok(writeln!(stdout(), "library\t{}", library.home().display())?);
    };
    let Some(value) = value else { return Ok(writeln!(stdout(), "{}", shown(setting))?) };
    match setting {
        Setting::Author => settings.author = value,
        Setting::WriteThrough => settings.write_through = value.parse()?,
        Setting::Enabled => agent.enabled = value.parse()?,
        Setting::TargetAgents => agent.target_agents = serde_json::from_value(value.into())?,
    }
    match setting {
        Setting::Author | Setting::WriteThrough => Ok(library.set_settings(&settings)?),
        Setting::Enabled | Setting::TargetAgents => Ok(agent.write(&library)?),
    }
}
