//! What one window tab is showing.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use thalabus_document::{Document, Labels, Node, Tag};
use thalabus_formats::look::Look;
use ts_rs::TS;

use crate::draw::{Context, Painter};
use crate::labels::labels;
use crate::look::Pictures;
use crate::overview::Overview;
use crate::selection::passage;
use crate::splice::Comparison;
use crate::{
    BlockSplice, ChangeCard, ChapterEntry, Dress, Heading, Passage, SelectionError, Splice, TextRange, Thread,
};

/// Starts out showing nothing, so the first update holds the whole document.
pub struct View {
    root: Arc<Node>,
    labels: Labels,
    look: Option<Look>,
    overview: Overview,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ViewUpdate {
    /// The top blocks are the body, then each header, footer, note and text box.
    pub blocks: BlockSplice,
    pub chapters: Splice<ChapterEntry>,
    pub headings: Splice<Heading>,
    pub changes: Splice<ChangeCard>,
    pub threads: Splice<Thread>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            root: Arc::new(Node::container(Tag::Main, [])),
            labels: Labels::new(),
            look: None,
            overview: Overview::default(),
        }
    }
}

impl View {
    /// Moves on to `document`, and returns what differs from the state shown before.
    pub fn show(&mut self, document: &Document, Dress { look, folder }: Dress) -> ViewUpdate {
        let labels = labels(document);
        let overview = Overview::of(document, &labels);
        let pictures = Pictures::new(folder.as_deref());
        let painter = Painter { document, labels: &labels, look: look.as_ref(), pictures: &pictures };
        let (comparison, outside) = (Comparison::new(&self.labels, painter), Context::default());
        let update = ViewUpdate {
            blocks: match look == self.look {
                true => comparison.children((&self.root, &outside), (&document.root, &outside)),
                false => comparison.afresh(&self.root, &document.root),
            },
            chapters: Splice::between(&self.overview.chapters, &overview.chapters),
            headings: Splice::between(&self.overview.headings, &overview.headings),
            changes: Splice::between(&self.overview.changes, &overview.changes),
            threads: Splice::between(&self.overview.threads, &overview.threads),
        };
        *self = Self { root: document.root.clone(), labels, look, overview };
        update
    }

    /// The quote for each range of the state that is shown.
    pub fn passages(&self, ranges: &[TextRange]) -> Result<Vec<Passage>, SelectionError> {
        let paragraphs = self.root.descendants().filter(|node| node.is_paragraph());
        let by_id: HashMap<&str, &Node> = paragraphs.map(|node| (node.id.as_str(), node)).collect();
        let quote =
            |range: &TextRange| passage(by_id.get(range.block.as_str()).ok_or(SelectionError::Gone)?, range);
        ranges.iter().map(quote).collect()
    }
}
