//! The primitives that every edit compiles to. A transaction works on a copy, so dropping it changes nothing.

mod blocks;
pub(crate) mod text;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;

pub use text::Bias;

use crate::resolve::stories_of;
use crate::words::curl_quotes;
use crate::{Author, Change, ChangeId, Dialect, Document, ElementId, Inline, Node, Revision};

/// Quotation marks that are counted to learn a document's habit.
const QUOTE_SAMPLE: usize = 200;

#[derive(Clone, Debug)]
pub enum Mode {
    /// Edits become pending changes under this name.
    Suggest(Author),
    Direct,
}

#[derive(Clone, Debug)]
pub struct Edited {
    pub document: Document,
    /// The changes that were made or amended, in reading order.
    pub changes: Vec<Change>,
}

pub struct Transaction {
    pub(crate) document: Document,
    before: Arc<Node>,
    mode: Mode,
    current: Option<Arc<Revision>>,
    /// The blocks that the current change has inserted.
    added: HashSet<ElementId>,
    touched: HashSet<ChangeId>,
    lost_stories: HashSet<ElementId>,
    curly_quotes: OnceCell<bool>,
}

impl Document {
    pub fn edit(&self, mode: Mode) -> Transaction {
        Transaction {
            document: self.clone(),
            before: self.root.clone(),
            mode,
            current: None,
            added: HashSet::new(),
            touched: HashSet::new(),
            lost_stories: HashSet::new(),
            curly_quotes: OnceCell::new(),
        }
    }
}

impl Transaction {
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What follows belongs to a new change.
    pub fn next_change(&mut self) {
        self.current = None;
        self.added.clear();
    }

    pub(crate) fn was_just_added(&self, block: &Node) -> bool {
        self.added.contains(&block.id)
    }

    pub fn finish(mut self) -> Edited {
        self.document.drop_stories(self.lost_stories);
        self.document.sweep_comments(&self.before);
        let mut changes = self.document.changes_since(&self.before);
        changes.retain(|change| self.touched.contains(&change.id));
        Edited { document: self.document, changes }
    }

    /// The revision for an edit at `path`. There is none in direct mode, nor inside a block that the
    /// author is proposing: the edit then amends that proposal.
    pub(crate) fn revision(&mut self, path: &[usize]) -> Option<Arc<Revision>> {
        let Mode::Suggest(author) = &self.mode else { return None };
        let insertion = self.document.lineage(path).filter_map(|node| node.tracking.inserted.as_ref()).last();
        if let Some(own) = insertion.filter(|revision| self.is_own(revision) && revision.moved.is_none()) {
            self.touched.insert(own.change);
            return None;
        }
        let revision = self.current.get_or_insert_with(|| {
            Arc::new(Revision {
                change: self.document.ids.change(),
                author: author.name.clone(),
                time: author.time.clone(),
                origin: None,
                moved: None,
            })
        });
        self.touched.insert(revision.change);
        Some(revision.clone())
    }

    pub(crate) fn is_own(&self, revision: &Revision) -> bool {
        matches!(&self.mode, Mode::Suggest(author) if author.name == revision.author && !revision.is_imported())
    }

    fn lose<'a>(&mut self, inlines: impl IntoIterator<Item = &'a Inline>) {
        self.lost_stories.extend(inlines.into_iter().flat_map(stories_of).cloned());
    }

    /// New text as Word would have it typed: with curly quotes, where the document uses those.
    pub(crate) fn typeset(&self, text: &str, before: Option<char>) -> String {
        let uses_curly = || {
            let chars =
                self.before.descendants().flat_map(Node::inlines).flat_map(|inline| inline.text().chars());
            let votes = chars.filter_map(|char| match char {
                '“' | '”' | '‘' | '’' => Some(1),
                '"' | '\'' => Some(-1),
                // Other languages open and close their quotations differently.
                '„' | '«' => Some(-3),
                _ => None,
            });
            votes.take(QUOTE_SAMPLE).sum::<i32>() > 0
        };
        let word = self.document.dialect == Dialect::Word;
        if word && text.contains(['"', '\'']) && *self.curly_quotes.get_or_init(uses_curly) {
            curl_quotes(text, before)
        } else {
            text.to_owned()
        }
    }
}
