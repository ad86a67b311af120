//! Tells the model after each step what has changed, so that nothing which it has read need be rewritten.

use std::collections::{BTreeSet, HashSet};

use thalabus_document::Document;
use thalabus_library::{DocumentId, Target};
use thalabus_tools::ToolError;

use super::Agent;
use super::answer::Answer;
use super::documents::html;
use super::pages::fitting;
use crate::shown::{ids, lacking};

impl Agent<'_, '_> {
    /// For every document that the model has text of, whoever changed it.
    pub(super) fn catch_up(&mut self) -> Result<(), ToolError> {
        let (library, conversation) = (&*self.work.library, &self.work.caller.conversation);
        let quoted = self.steps.iter().flat_map(|step| &step.answers).filter_map(|answer| answer.quotes);
        let targets = library.loaded(conversation)?.into_iter().chain(quoted);
        let watched = BTreeSet::from_iter(targets.map(|it| it.document).chain(library.opened(conversation)?));
        let mut known = std::mem::take(&mut self.known);
        for id in watched {
            // A call may have named a document that is not there.
            let Ok(now) = self.work.library.snapshot(id) else { continue };
            self.work.show(&now);
            if let Some(old) = known.remove(&id).filter(|old| old.root != now.document.root) {
                self.update(id, &old, &now.document);
            }
            self.known.insert(id, now.document);
        }
        Ok(())
    }

    fn update(&mut self, id: DocumentId, old: &Document, new: &Document) {
        let part: Target = self.work.confined.unwrap_or(id.into());
        let [was, is] = [old, new].map(|it| html(it, &it.chapters(), &it.labels(), part).unwrap_or_default());
        let left: HashSet<&str> = ids(&is).collect();
        let gone = Vec::from_iter(ids(&was).filter(|id| !left.contains(id))).join(",");
        let blocks: String = lacking(&is, &was).collect();
        if blocks.is_empty() && gone.is_empty() {
            return;
        }
        let gone = if gone.is_empty() { gone } else { format!(" gone=\"{gone}\"") };
        let text = format!("<changed id=\"{id}\"{gone}>\n{blocks}</changed>");
        if fitting(self.model, &text, self.page_size()).is_none() {
            self.forget(id.into(), "it has changed since");
        } else if let Some(step) = self.steps.last_mut() {
            step.updates.push(Answer { text, quotes: Some(id.into()) });
        } else {
            self.sent = None;
        }
    }
}
