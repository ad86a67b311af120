//! Commands that make a new file from files or from documents in the library.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use thalabus_library::{DocumentId, Library, account_name};
use thalabus_tools::{Caller, CopyKind, Destination, Reading, write_copy};

use crate::counted;

#[derive(Args)]
pub struct Output {
    #[arg(short, long)]
    output: PathBuf,
    /// Let it replace the file of another document in the library
    #[arg(long)]
    overwrite: bool,
}

#[derive(Args)]
#[group(multiple = false)]
pub struct Kind {
    /// Show the pending changes (the default from Word to Word)
    #[arg(long)]
    redline: bool,
    /// Accept the pending changes (the default otherwise)
    #[arg(long)]
    clean: bool,
    /// Reject the pending changes
    #[arg(long)]
    unchanged: bool,
}

impl Output {
    /// The library, if an input is in it or the output could be.
    fn library(&self, inputs: &[&Path]) -> Result<Option<Library>> {
        let names_id = inputs.iter().any(|name| name.to_string_lossy().parse::<DocumentId>().is_ok());
        let could_own =
            || self.output.exists() && Library::default_home().is_ok_and(|home| Library::exists(&home));
        Ok((names_id || could_own()).then(crate::library::open).transpose()?)
    }

    fn destination(&self, library: Option<&Library>, inputs: &[&Path]) -> Result<Destination> {
        Ok(Destination::check(library, &Caller::person("", ""), &self.output, inputs, self.overwrite)?)
    }
}

pub fn export(input: &Path, output: &Output, kind: &Kind, scrub: bool) -> Result<()> {
    let mut library = output.library(&[input])?;
    let reading = ManuallyDrop::new(Reading::of(library.as_mut(), input, None)?);
    let kinds = [
        (kind.redline, CopyKind::Redline),
        (kind.clean, CopyKind::Clean),
        (kind.unchanged, CopyKind::Unchanged),
    ];
    let kind = kinds.into_iter().find_map(|(is_set, kind)| is_set.then_some(kind));
    let exported =
        write_copy(&reading, output.destination(library.as_ref(), &[&reading.path])?, kind, scrub)?;
    exported.warnings.iter().for_each(|warning| eprintln!("thalabus: {warning}"));
    let changes = counted(exported.pending_changes, "pending change");
    let fate = match exported.copy {
        _ if exported.pending_changes == 0 => String::new(),
        CopyKind::Redline => format!(", with {changes} shown"),
        CopyKind::Clean => format!(", with {changes} accepted"),
        CopyKind::Unchanged => format!(", with {changes} rejected"),
    };
    eprintln!("Wrote {}{fate}", output.output.display());
    Ok(())
}

pub fn compare(old: &Path, new: &Path, output: &Output, author: Option<String>) -> Result<()> {
    let mut library = output.library(&[old, new])?;
    let old = ManuallyDrop::new(Reading::of(library.as_mut(), old, None)?);
    let new = ManuallyDrop::new(Reading::of(library.as_mut(), new, None)?);
    let destination = output.destination(library.as_ref(), &[&old.path, &new.path])?;
    let compared =
        thalabus_tools::write_comparison(&old, &new, &author.unwrap_or_else(account_name), destination)?;
    eprintln!("Marked {} in {}", counted(compared.differences, "difference"), output.output.display());
    Ok(())
}
