//! Addresses in a document. Text can leave the machine in one, so an agent may hide none.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Parser};
use thalabus_document::{AtomKind, Document, Node};

use crate::ToolError;
use crate::error::Result;

/// Whatever shows a picture fetches it, with no click.
pub(crate) fn check_no_new_remote_picture(before: Option<&Document>, after: &Document) -> Result<()> {
    let known = before.map(remote_pictures).unwrap_or_default();
    match remote_pictures(after).difference(&known).next() {
        Some(address) => Err(refusal(&format!("a picture from {address}"), "Link to it instead.")),
        None => Ok(()),
    }
}

/// A Markdown file keeps its HTML as it is written, and attributes, styles and scripts can all fetch.
pub(crate) fn check_markdown_fetches_nothing(markdown: &str) -> Result<()> {
    let may_fetch = |html: &str| ["=", "<script", "<style"].iter().any(|it| html.to_lowercase().contains(it));
    if Parser::new(markdown)
        .any(|it| matches!(it, Event::Html(html) | Event::InlineHtml(html) if may_fetch(&html)))
    {
        return Err(refusal("HTML with attributes, styles or scripts to Markdown", "Write plain Markdown."));
    }
    Ok(())
}

fn refusal(what: &str, hint: &str) -> ToolError {
    ToolError::new("remote_content", format!("Only a person may add {what}. {hint}"))
}

fn remote_pictures(document: &Document) -> BTreeSet<&str> {
    let inlines = document.root.descendants().flat_map(Node::inlines);
    let sources = inlines.filter_map(|inline| match &inline.atom()?.kind {
        AtomKind::Image { source, .. } => Some(source.as_str()),
        _ => None,
    });
    sources.filter(|source| !source.starts_with("data:") && is_remote(source)).collect()
}

/// As a browser reads it: blanks do not count, and a backslash is a slash.
fn is_remote(address: &str) -> bool {
    let address = address.replace(|char| char <= ' ', "").replace('\\', "/");
    address.starts_with("//") || address.split('/').next().is_some_and(|start| start.contains(':'))
}
