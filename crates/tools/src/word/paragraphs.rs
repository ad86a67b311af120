//! doc_insert_paragraph and doc_delete_paragraph.

use schemars::JsonSchema;
use serde::Deserialize;
use thalabus_document::{Document, ElementId, Node, Operation, Scope, Tag, Transaction};
use thalabus_formats::Source;
use thalabus_library::Library;

use super::{WORD, snapshot};
use crate::arguments::{Naming, plain, required};
use crate::emphasis;
use crate::error::Result;
use crate::outline::{Address, Entry, Outline};
use crate::proposal::propose;
use crate::registry::Handler;
use crate::{Caller, Proposed, ToolError};

/// A numbered heading with more text than this is a clause, not a title.
const LONGEST_TITLE: usize = 80;

/// Insert a paragraph in the open document, as a pending change. It takes the look of its neighbours.
/// After a numbered clause it becomes the next clause. With no place given, it goes at the end.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocInsertParagraph {
    /// Each line becomes a paragraph. **Bold** and *italic* become formatting.
    #[serde(alias = "content")]
    text: String,
    /// The paragraph to follow: its id, label (such as "12.3(b)") or heading.
    #[serde(alias = "after_paragraph", alias = "after_index", alias = "after_id", alias = "after_text")]
    after: Option<Address>,
    /// The paragraph to precede.
    #[serde(alias = "before_paragraph", alias = "before_index", alias = "before_id", alias = "before_text")]
    before: Option<Address>,
    #[serde(flatten)]
    anchor: Naming,
    /// Which side of `paragraph`, `index` or `label`: by default after, but before an `index`.
    /// Without those, the start or the end of the body.
    position: Option<Side>,
    /// "Normal", "Heading 1" to "Heading 6", "List Bullet", "List Number", "Quote" or "Code".
    style: Option<String>,
    /// Keep all asterisks in the text.
    #[serde(default)]
    literal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Side {
    #[serde(alias = "BEFORE", alias = "start", alias = "beginning")]
    Before,
    #[serde(alias = "AFTER", alias = "end")]
    After,
}

impl Handler for DocInsertParagraph {
    type Output = Proposed;
    const NAME: &'static str = "doc_insert_paragraph";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Proposed> {
        let snapshot = snapshot(library, caller)?;
        propose(library, caller, snapshot.info.id, "Insert paragraph", |transaction, document| {
            self.insert(transaction, &snapshot.source, document)
        })
    }
}

impl DocInsertParagraph {
    fn insert(&self, transaction: &mut Transaction, source: &Source, document: &Document) -> Result<()> {
        let outline = Outline::of(document);
        let (address, side) = self.place(&outline)?;
        let container = address.as_ref().and_then(|address| table_id(document, address));
        let at =
            address.filter(|_| container.is_none()).map(|address| outline.paragraph(&address)).transpose()?;
        let neighbour = at.map(|at| &outline.entries[at]);
        let tag =
            self.style.as_deref().map_or_else(|| Ok(neighbour.map_or(Tag::P, inherited_tag)), tag_of)?;
        let mut anchor = container.or(neighbour.map(|entry| entry.id.clone()));
        if let (Some(at), Side::After) = (at, side) {
            anchor = run_together(source, document, &outline, at)?.pop();
        }
        // A new 12.4 must not come between 12.3 and its sub-clauses.
        if let (Some(at), Some(entry), Side::After) = (at, neighbour, side)
            && entry.label.is_some()
            && entry.level().is_some()
            && entry.node.tag() == tag
        {
            let last = &outline.entries[outline.section(at).end - 1].path;
            let parent = &entry.path[..entry.path.len() - 1];
            anchor = last
                .get(..entry.path.len())
                .filter(|_| last.starts_with(parent))
                .map(|it| document.node(it).id.clone())
                .or(anchor);
        }
        let blocks = self.blocks(tag, neighbour);
        let operation = match side {
            Side::Before => Operation::AppendElementBefore { blocks },
            Side::After => Operation::AppendElementAfter { blocks },
        };
        Ok(transaction.apply(Scope::Document, anchor.as_slice(), operation)?)
    }

    fn place(&self, outline: &Outline<'_>) -> Result<(Option<Address>, Side)> {
        let count = outline.entries.iter().filter(|entry| entry.index.is_some()).count();
        Ok(match (&self.after, &self.before, self.anchor.address()?, self.position) {
            (Some(after), None, None, None | Some(Side::After)) => (Some(after.clone()), Side::After),
            (None, Some(before), None, None | Some(Side::Before)) => (Some(before.clone()), Side::Before),
            (None, None, Some(Address::Index(index)), None) if index == count => (None, Side::After),
            (None, None, Some(index @ Address::Index(_)), None) => (Some(index), Side::Before),
            (None, None, address, side) => (address, side.unwrap_or(Side::After)),
            _ => {
                return Err(ToolError::invalid(
                    "Name one place: after, before, or a paragraph and a position.",
                ));
            }
        })
    }

    fn blocks(&self, tag: Tag, neighbour: Option<&Entry<'_>>) -> Vec<Node> {
        let paragraph = |tag: Tag, line: &str| emphasis::paragraph(tag, line, self.literal);
        let text = plain(&self.text);
        let mut lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines.extend(lines.is_empty().then_some(""));
        if tag.holds_text() {
            return lines.into_iter().map(|line| paragraph(tag, line)).collect();
        }
        let paragraphs = lines.into_iter().map(|line| paragraph(Tag::P, line));
        if tag == Tag::Blockquote {
            return vec![Node::container(tag, paragraphs)];
        }
        let items = paragraphs.map(|paragraph| Node::container(Tag::Li, [paragraph]));
        let joins_list =
            neighbour.is_some_and(|entry| entry.node.tag() == Tag::Li && inherited_tag(entry) == tag);
        if joins_list { items.collect() } else { vec![Node::container(tag, items)] }
    }
}

/// The paragraph at `at`, and those that it runs on into because its mark is hidden. Contracts set a clause's
/// heading and text so, and a reader sees one paragraph.
fn run_together(
    source: &Source,
    document: &Document,
    outline: &Outline<'_>,
    at: usize,
) -> Result<Vec<ElementId>> {
    let (look, entries) = (source.look(document)?, &outline.entries[at..]);
    let runs_on = |pair: &&[Entry<'_>]| {
        let (entry, next) = (&pair[0], &pair[1]);
        let is_beside = entry.path[..entry.path.len() - 1] == next.path[..next.path.len() - 1];
        let story = document.node(&entry.path[..1]);
        is_beside
            && !next.opens_section()
            && look
                .as_ref()
                .is_some_and(|it| it.paragraph(&it.story(story), &entry.node.props).look.mark.hidden)
    };
    let count = 1 + entries.windows(2).take_while(runs_on).count();
    Ok(entries[..count].iter().map(|entry| entry.id.clone()).collect())
}

/// A paragraph can go beside a table as a whole.
fn table_id(document: &Document, address: &Address) -> Option<ElementId> {
    let Address::Name(name) = address else { return None };
    let is_named = |node: &&Node| node.tag() == Tag::Table && node.id.as_str() == name.trim();
    document.root.descendants().find(is_named).map(|table| table.id.clone())
}

/// What a paragraph beside `entry` is, unless a style is named.
fn inherited_tag(entry: &Entry<'_>) -> Tag {
    let text = entry.node.text();
    let is_clause = text.chars().count() > LONGEST_TITLE
        || text.trim_end().ends_with([';', ','])
        || entry.is_sub_clause();
    match (entry.node.tag(), &entry.node.props.list) {
        (Tag::Li, Some(item)) if item.ordered => Tag::Ol,
        (Tag::Li, _) => Tag::Ul,
        (heading, Some(_)) if is_clause => heading,
        _ => Tag::P,
    }
}

fn tag_of(style: &str) -> Result<Tag> {
    let name = style.to_lowercase().replace([' ', '_', '-'], "").replace("heading", "h");
    match name.as_str() {
        "" | "normal" | "paragraph" | "body" | "bodytext" => Some(Tag::P),
        "listbullet" | "bullet" => Some(Tag::Ul),
        "listnumber" | "number" | "numbered" => Some(Tag::Ol),
        "quote" => Some(Tag::Blockquote),
        "code" => Some(Tag::Pre),
        other => other
            .parse()
            .ok()
            .filter(|&tag: &Tag| tag.holds_text() || tag.is_list() || tag == Tag::Blockquote),
    }
    .ok_or_else(|| {
        ToolError::invalid(format!(
            "The style \"{style}\" cannot be set here. Use Normal, Heading 1 to Heading 6, List Bullet, \
             List Number, Quote or Code, or set it with doc_python."
        ))
    })
}

/// Delete a paragraph of the open document, as a pending change.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocDeleteParagraph {
    #[serde(flatten)]
    paragraph: Naming,
    /// In place of those: words that only this paragraph has.
    text: Option<String>,
    /// Also delete all that lies under the heading or clause.
    #[serde(default)]
    whole_section: bool,
}

impl Handler for DocDeleteParagraph {
    type Output = Proposed;
    const NAME: &'static str = "doc_delete_paragraph";
    const LABELS: &'static [&'static str] = &[WORD];
    const NEEDS_OPEN_DOCUMENT: bool = true;

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Proposed> {
        let address = match (self.paragraph.address()?, self.text) {
            (Some(_), Some(_)) => return Err(ToolError::invalid("Name the paragraph in one way only.")),
            (address, text) => address.or(text.map(Address::Name)),
        };
        let address = required(address, Self::NAME, "a paragraph: its index, id, label or heading")?;
        let snapshot = snapshot(library, caller)?;
        propose(library, caller, snapshot.info.id, "Delete paragraph", |transaction, document| {
            let outline = Outline::of(document);
            let at = outline.paragraph(&address)?;
            if !self.whole_section {
                let ids = run_together(&snapshot.source, document, &outline, at)?;
                return Ok(ids.iter().try_for_each(|id| transaction.delete_paragraph(id))?);
            }
            Ok(transaction.apply(
                Scope::Document,
                &blocks_of_section(document, &outline, at),
                Operation::DeleteElements,
            )?)
        })
    }
}

/// The outermost blocks that lie wholly in the section, so that a table goes with its rows.
fn blocks_of_section(document: &Document, outline: &Outline<'_>, at: usize) -> Vec<ElementId> {
    let section = outline.section(at);
    let (first, next) = (&outline.entries[at].path, outline.entries.get(section.end));
    let block = |entry: &Entry<'_>| {
        let reaches_out =
            |path: &[usize]| first.starts_with(path) || next.is_some_and(|it| it.path.starts_with(path));
        let mut paths = (2..entry.path.len()).map(|depth| &entry.path[..depth]);
        document.node(paths.find(|path| !reaches_out(path)).unwrap_or(&entry.path)).id.clone()
    };
    let mut ids: Vec<ElementId> = outline.entries[section].iter().map(block).collect();
    ids.dedup();
    ids
}
