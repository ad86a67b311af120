//! The window's connection to the library, and what each of its tabs is showing.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tauri::{AppHandle, Manager};
use thalabus_library::{DocumentId, DocumentInfo, Event, Library, Status};
use thalabus_tools::{Caller, ToolError};
use thalabus_view::{Dress, Passage, SelectionError, TextRange, View, ViewUpdate};
use ts_rs::TS;

pub type Result<T> = std::result::Result<T, ToolError>;

const CONVERSATION: &str = "window";

/// Opened on first use, so that a library that cannot be opened is reported in the window.
#[derive(Default)]
pub struct SharedDesk(Mutex<Option<Desk>>);

impl SharedDesk {
    pub fn with<T>(&self, work: impl FnOnce(&mut Desk) -> Result<T>) -> Result<T> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let desk = match &mut *slot {
            Some(desk) => desk,
            None => {
                let library = Library::open(&Library::default_home()?)?;
                slot.insert(Desk { library, saved: HashSet::new(), tabs: HashMap::new() })
            }
        };
        // The library moves only by whole transactions, so it is sound after a panic.
        catch_unwind(AssertUnwindSafe(|| work(desk))).unwrap_or_else(|_| Err(internal_error()))
    }
}

/// Does the work off the main thread, so that the window never waits for it.
pub async fn at_desk<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&mut Desk) -> Result<T> + Send + 'static,
) -> Result<T> {
    let done = tauri::async_runtime::spawn_blocking(move || app.state::<SharedDesk>().with(work));
    done.await.map_err(|_| internal_error())?
}

pub fn internal_error() -> ToolError {
    ToolError::new("internal", "Thalabus ran into a fault of its own. Try again, or restart it.")
}

pub struct Desk {
    pub library: Library,
    /// The files whose saving the window has been told of.
    pub saved: HashSet<PathBuf>,
    tabs: HashMap<DocumentId, Tab>,
}

#[derive(Default)]
struct Tab {
    view: View,
    revision: u32,
}

#[derive(Serialize, TS)]
pub struct Shown {
    info: DocumentInfo,
    status: Status,
    update: ViewUpdate,
}

impl Desk {
    pub fn person(&self) -> Result<Caller> {
        Ok(Caller::person(self.library.settings()?.author, CONVERSATION))
    }

    /// What differs from the last answer for this document, or with `afresh` all of it.
    pub fn show(&mut self, id: DocumentId, afresh: bool) -> Result<Shown> {
        let snapshot = self.library.snapshot(id)?;
        let status = self.library.status(id)?;
        let folder = snapshot.info.path.parent().map(Into::into);
        let dress = Dress { look: snapshot.source.look(&snapshot.document)?, folder };
        if afresh {
            self.close(id);
        }
        let tab = self.tabs.entry(id).or_default();
        let unchanged =
            std::mem::replace(&mut tab.revision, snapshot.info.revision) == snapshot.info.revision;
        let update = if unchanged { ViewUpdate::default() } else { tab.view.show(&snapshot.document, dress) };
        Ok(Shown { info: snapshot.info, status, update })
    }

    pub fn close(&mut self, id: DocumentId) {
        self.tabs.remove(&id);
    }

    /// Ranges count in the document as it was shown at `revision`.
    pub fn passages(&self, id: DocumentId, revision: u32, ranges: &[TextRange]) -> Result<Vec<Passage>> {
        let tab = self.tabs.get(&id).filter(|tab| tab.revision == revision).ok_or(SelectionError::Gone);
        tab.and_then(|tab| tab.view.passages(ranges)).map_err(|error| ToolError::invalid(error.to_string()))
    }

    pub fn take_events(&mut self) -> Result<Vec<Event>> {
        let events = self.library.take_events()?;
        self.saved.extend(events.iter().map(|Event::FileSaved { path, .. }| path.clone()));
        Ok(events)
    }

    pub fn has_news(&mut self) -> Result<bool> {
        let mut news = self.library.changed_elsewhere()?;
        for (&id, tab) in &self.tabs {
            news = news || self.library.snapshot(id)?.info.revision != tab.revision;
        }
        Ok(news)
    }
}
