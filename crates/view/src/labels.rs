//! The number in front of each numbered block, in every format.

use thalabus_document::{Document, Labels, Tag};

/// Word's own labels, and the count of each `ol`. The window draws long lists in separate
/// sections, so it cannot leave counting to the browser.
pub(crate) fn labels(document: &Document) -> Labels {
    let mut labels = document.labels();
    for list in document.root.descendants().filter(|node| node.tag() == Tag::Ol) {
        let mut number: i64 = list.attribute("start").and_then(|start| start.parse().ok()).unwrap_or(1);
        for item in list.children().iter().filter(|item| item.tag() == Tag::Li) {
            labels.insert(item.id.clone(), format!("{number}."));
            number = number.saturating_add(item.deletion().is_none().into());
        }
    }
    labels
}
