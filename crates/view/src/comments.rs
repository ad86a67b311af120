//! Comments as the margin and the Comments pane show them.

use std::collections::HashMap;

use serde::Serialize;
use thalabus_document::{Document, ElementId, Node, PlacedComment};
use ts_rs::TS;

use crate::overview::shorten;
use crate::selection::drawn_offsets;

/// A comment with its replies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Thread {
    /// That of its first comment.
    pub id: String,
    pub resolved: bool,
    pub quote: String,
    /// Both are `None` where the text that it was about has gone.
    pub start: Option<Place>,
    pub end: Option<Place>,
    pub comments: Vec<Remark>,
}

/// See [`crate::RunContent`] for offsets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Place {
    pub block: String,
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Remark {
    pub id: String,
    pub author: String,
    pub time: String,
    pub text: String,
    /// The pending changes that add it, resolve or reopen it, and delete it.
    pub added_by: Option<String>,
    pub changed_by: Option<String>,
    pub deleted_by: Option<String>,
}

/// In the order of their text.
pub(crate) fn threads(document: &Document) -> Vec<Thread> {
    let comments = document.comments();
    if comments.is_empty() {
        return Vec::new();
    }
    let nodes: HashMap<&ElementId, &Node> = document.root.descendants().map(|it| (&it.id, it)).collect();
    let place = |id: &ElementId, byte: usize, side: usize| {
        Some(Place { block: id.to_string(), offset: drawn_offsets(nodes.get(id)?, byte)[side] })
    };
    let mut threads: Vec<Thread> = Vec::new();
    for placed in &comments {
        let parent = placed.comment.parent.as_ref().map(ElementId::as_str);
        match threads.last_mut().filter(|thread| parent == Some(&thread.id)) {
            Some(thread) => thread.comments.push(remark(placed)),
            None => threads.push(Thread {
                id: placed.comment.id.to_string(),
                resolved: placed.comment.resolved,
                quote: shorten(placed.quote.clone()),
                start: placed.ranges.first().and_then(|(id, range)| place(id, range.start, 0)),
                end: placed.ranges.last().and_then(|(id, range)| place(id, range.end, 1)),
                comments: vec![remark(placed)],
            }),
        }
    }
    threads
}

fn remark(placed: &PlacedComment) -> Remark {
    let PlacedComment { comment, added_by, changed_by, deleted_by, .. } = placed;
    let [added_by, changed_by, deleted_by] =
        [added_by, changed_by, deleted_by].map(|change| change.map(|id| id.to_string()));
    Remark {
        id: comment.id.to_string(),
        author: comment.author.clone(),
        time: comment.time.clone(),
        text: comment.text.clone(),
        added_by,
        changed_by,
        deleted_by,
    }
}
