//! What one window tab is showing.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use thalabus_document::{Document, Labels, Node, Tag, Tracking};
use ts_rs::TS;

use crate::labels::labels;
use crate::overview::Overview;
use crate::selection::passage;
use crate::splice::Comparison;
use crate::{BlockSplice, ChangeCard, ChapterEntry, Heading, Passage, SelectionError, Splice, TextRange};

/// Starts out showing nothing, so the first update holds the whole document.
pub struct View {
    root: Arc<Node>,
    labels: Labels,
    overview: Overview,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct ViewUpdate {
    /// The top blocks are the body, then each header, footer, note and text box.
    pub blocks: BlockSplice,
    pub chapters: Splice<ChapterEntry>,
    pub headings: Splice<Heading>,
    pub changes: Splice<ChangeCard>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            root: Arc::new(Node::container(Tag::Main, [])),
            labels: Labels::new(),
            overview: Overview::default(),
        }
    }
}

impl View {
    /// Moves on to `document`, and returns what differs from the state shown before.
    pub fn show(&mut self, document: &Document) -> ViewUpdate {
        let labels = labels(document);
        let overview = Overview::of(document, &labels);
        let comparison = Comparison::new(&self.labels, &labels);
        let update = ViewUpdate {
            blocks: comparison.children(&self.root, &document.root, &Tracking::default()),
            chapters: Splice::between(&self.overview.chapters, &overview.chapters),
            headings: Splice::between(&self.overview.headings, &overview.headings),
            changes: Splice::between(&self.overview.changes, &overview.changes),
        };
        *self = Self { root: document.root.clone(), labels, overview };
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
