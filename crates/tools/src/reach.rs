//! Which files a caller's tools may read and write.

use std::path::{Component, Path, PathBuf};

use thalabus_library::{Library, Occupant, real_path};

use crate::error::Result;
use crate::{Caller, ToolError};

/// The library's documents and its folder for new ones are always in reach. Its database and models never are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    Anywhere,
    /// These folders too, and any other file with a person's approval.
    Asking(Vec<PathBuf>),
    /// These folders too, and nothing else. A relative path starts in whichever has that file, or in the first.
    Only(Vec<PathBuf>),
}

/// Where a path leads when the caller gives it to a tool.
pub fn located(library: &Library, caller: &Caller, path: &str) -> PathBuf {
    Files::new(library, caller).read(path.as_ref())
}

/// The files of one call. They are judged together, so that one approval names them all.
/// Use no path that it returns before [`Self::check`] has passed.
pub(crate) struct Files<'a> {
    library: &'a Library,
    caller: &'a Caller,
    /// What the call would do out of reach.
    beyond: Vec<String>,
}

impl<'a> Files<'a> {
    pub fn new(library: &'a Library, caller: &'a Caller) -> Self {
        Self { library, caller, beyond: Vec::new() }
    }

    pub fn read(&mut self, path: &Path) -> PathBuf {
        self.locate("reading", path)
    }

    pub fn write(&mut self, path: &Path) -> PathBuf {
        self.locate("writing or replacing", path)
    }

    /// [`Self::read`] and [`Self::check`] for a call with one file.
    pub fn read_one(mut self, path: &Path) -> Result<PathBuf> {
        let path = self.read(path);
        self.check().map(|()| path)
    }

    /// The answer is the same whether or not a file out of reach exists.
    pub fn check(self) -> Result<()> {
        let actions = self.beyond.join(" and ");
        match self.caller.reach {
            _ if actions.is_empty() => Ok(()),
            Reach::Only(_) => {
                let folders: Vec<String> = self.folders().map(|it| it.display().to_string()).collect();
                let message = format!(
                    "This server does not allow {actions}. It reaches the library's documents and these folders: \
                     {}. The person can add a folder with the --folder option of `thalabus mcp`.",
                    folders.join(", ")
                );
                Err(ToolError::new("out_of_reach", message))
            }
            _ => self.caller.may_decide(format!("Outside the library, {actions}")),
        }
    }

    fn locate(&mut self, action: &str, path: &Path) -> PathBuf {
        let candidates: Vec<Option<PathBuf>> = match self.caller.reach {
            Reach::Anywhere => return path.into(),
            Reach::Asking(_) => {
                let start = self.caller.working_folder.clone().unwrap_or_else(|| self.documents());
                vec![resolved(&start.join(path))]
            }
            Reach::Only(_) => self.folders().map(|folder| resolved(&folder.join(path))).collect(),
        };
        let first = candidates.first().and_then(Option::as_ref);
        let existing = candidates.iter().flatten().filter(|path| path.exists());
        if let Some(found) = existing.chain(first).find(|path| self.holds(path)) {
            // It is made with the first new document, and a copy may come before that.
            if found.parent() == Some(&self.documents()) {
                _ = std::fs::create_dir_all(self.documents());
            }
            return found.clone();
        }
        // A person who is asked must see where a link leads. A client that is refused must not.
        let is_asked = matches!(self.caller.reach, Reach::Asking(_));
        let shown = first.filter(|_| is_asked).map_or(path, PathBuf::as_path).to_owned();
        self.beyond.push(format!("{action} {}", shown.display()));
        shown
    }

    fn holds(&self, path: &Path) -> bool {
        let is_model = resolved(&self.library.home().join("models")).is_some_and(|it| path.starts_with(it));
        match self.library.occupant(path) {
            Ok(Occupant::Document(_)) => true,
            Ok(Occupant::Library) | Err(_) => false,
            Ok(_) => !is_model && self.folders().any(|folder| path.starts_with(folder)),
        }
    }

    fn folders(&self) -> impl Iterator<Item = PathBuf> {
        let given = match &self.caller.reach {
            Reach::Anywhere => &[][..],
            Reach::Asking(folders) | Reach::Only(folders) => folders,
        };
        given.iter().cloned().chain([self.documents()]).filter_map(|folder| resolved(&folder))
    }

    fn documents(&self) -> PathBuf {
        self.library.home().join("documents")
    }
}

/// The path without links or `..`. Its parts need not exist, so that failing tells nothing of them.
/// `None` for a link that leads nowhere.
fn resolved(path: &Path) -> Option<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).ok()?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => {
                real.push(name);
                if real.exists() {
                    real = real_path(&real).ok()?;
                } else if real.is_symlink() {
                    return None;
                }
            }
            start => real.push(start),
        }
    }
    Some(real)
}
