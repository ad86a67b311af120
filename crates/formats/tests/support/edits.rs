//! Random operations on whatever a document shows.

use std::sync::Arc;

use fastrand::Rng;
use thalabus_document::{
    Author, Document, ElementId, MarkKind, Mode, Node, Occurrence, Operation, Position, Quote, Scope, Tag,
    fold_lists,
};
use thalabus_formats::{Source, parse_fragment};

const TEXTS: [&str; 6] =
    ["plain", "two words", "R&D <b> *not* bold", "naïve 契約", "1. `x` [y](z) | #", "a, b; c"];
const FRAGMENTS: [&str; 10] = [
    "<p>A new paragraph.</p>",
    "<p>First.</p><p>Second with <strong>bold</strong> and <em>italic</em>.</p>",
    "<h2>A new heading</h2>",
    "<ul><li>One</li><li>Two<ol><li>Deeper</li></ol></li></ul>",
    "<li>An item</li>",
    "<blockquote><p>Quoted words.</p></blockquote>",
    "<p>See <a href=\"https://example.org/a?b=1&amp;c=2\">the terms</a> and <code>code</code>.</p>",
    "<table><tr><th>Key</th><th>Value</th></tr><tr><td>a</td><td>b</td></tr></table>",
    "<tr><td>left</td><td>right</td></tr>",
    "<pre>let x = 1;</pre>",
];

#[derive(Clone, Debug)]
pub struct Edit {
    pub elements: Vec<ElementId>,
    pub operation: Operation,
}

pub fn author(name: &str) -> Author {
    Author { name: name.into(), time: "2027-01-01T00:00:00Z".into() }
}

pub fn suggesting(name: &str) -> Mode {
    Mode::Suggest(author(name))
}

/// The elements that a tool could name, in reading order.
fn shown(blocks: &[Arc<Node>], found: &mut Vec<Arc<Node>>) {
    for block in fold_lists(blocks).iter().filter(|it| !it.is_hidden() && it.deletion().is_none()) {
        found.extend((!block.props.bare && block.tag() != Tag::Body).then(|| block.clone()));
        shown(block.children(), found);
    }
}

impl Edit {
    pub fn random(document: &Document, rng: &mut Rng) -> Self {
        let mut all = Vec::new();
        shown(document.root.children(), &mut all);
        let blocks = parse_fragment(rng.choice(FRAGMENTS).unwrap()).unwrap();
        if all.is_empty() {
            return Self { elements: Vec::new(), operation: Operation::AppendElementAfter { blocks } };
        }
        let at = rng.usize(..all.len());
        let other = rng.choice(&all).unwrap().id.clone();
        let neighbour = all.get(at + 1).filter(|_| rng.u8(..4) > 0).map_or(other.clone(), |it| it.id.clone());
        let content =
            all[at].descendants().map(Node::text).find(|it| !it.trim().is_empty()).unwrap_or_default();
        let words: Vec<&str> = content.split(' ').collect();
        let first = rng.usize(..words.len());
        let quoted = words[first..words.len().min(first + rng.usize(1..4))].join(" ");
        let quote = Quote { text: quoted, occurrence: Occurrence::Nth(1) };
        let text = rng.choice(TEXTS).unwrap().to_owned();
        let marks = [
            MarkKind::Bold,
            MarkKind::Italic,
            MarkKind::Strike,
            MarkKind::Link("https://example.org/".into()),
        ];
        let positions = [Position::Before, Position::After, Position::InsideFirst, Position::InsideLast];
        let mut elements = vec![all[at].id.clone()];
        let operation = match rng.u8(..16) {
            0 => Operation::ReplaceTag(
                rng.choice([Tag::P, Tag::H1, Tag::H3, Tag::Blockquote, Tag::Ol]).unwrap(),
            ),
            1 => Operation::ReplaceText {
                quote: Some(quote),
                text: if rng.u8(..4) == 0 { String::new() } else { text },
            },
            2 => Operation::ReplaceText { quote: None, text },
            3 => Operation::ReplaceElement { blocks },
            4 => Operation::AppendTextAfter { quote, text: format!(" {text}") },
            5 => Operation::AppendTextBefore { quote, text: format!("{text} ") },
            6 => Operation::AppendElementAfter { blocks },
            7 => Operation::AppendElementBefore { blocks },
            8 => Operation::SurroundWithTag { quote, mark: rng.choice(marks).unwrap() },
            9 => Operation::MergeText { separator: " ".into() },
            10 => Operation::DeleteElements,
            11 => Operation::CreateList { ordered: rng.bool() },
            12 => Operation::DissolveList(Tag::P),
            13 | 14 => {
                let cells: Vec<_> = all.iter().filter(|it| it.tag().is_cell()).collect();
                elements.splice(.., rng.choice(cells).map(|cell| cell.id.clone()));
                let (after, texts) = (rng.bool(), vec![text]);
                match rng.u8(..4) {
                    0 => Operation::InsertRow { after, texts },
                    1 => Operation::InsertColumn { after, texts },
                    2 => Operation::DeleteRow,
                    _ => Operation::DeleteColumn,
                }
            }
            _ => Operation::MoveElements { target: other, position: rng.choice(positions).unwrap() },
        };
        match operation {
            Operation::MergeText { .. } => elements.push(neighbour),
            Operation::DeleteElements | Operation::CreateList { .. } | Operation::MoveElements { .. } => {
                elements.extend(rng.bool().then_some(neighbour));
            }
            Operation::DissolveList(_) => {
                elements.splice(.., all[at..].iter().find(|it| it.tag().is_list()).map(|it| it.id.clone()));
            }
            Operation::AppendElementAfter { .. } if rng.u8(..4) == 0 => elements.clear(),
            _ => {}
        }
        Self { elements, operation }
    }

    /// `None` if the document or its format refuses it.
    pub fn apply(&self, source: &Source, document: &Document, mode: Mode) -> Option<Document> {
        let mut transaction = document.edit(mode);
        transaction.apply(Scope::Document, &self.elements, self.operation.clone()).ok()?;
        let edited = transaction.finish().document;
        source.check(document, &edited).ok().map(|()| edited)
    }
}

/// Adds, answers, resolves or deletes a comment. `None` if that is refused.
fn comment(document: &Document, mode: Mode, rng: &mut Rng) -> Option<Document> {
    let (mut transaction, author) = (document.edit(mode), author("Reviewer"));
    let existing = rng.choice(document.comments()).map(|placed| placed.comment.id);
    match (existing, rng.u8(..5)) {
        (Some(id), 0) => transaction.reply_to_comment(&id, &author, "Agreed.").map(drop),
        (Some(id), 1) => transaction.resolve_comment(&id, true),
        (Some(id), 2) => transaction.delete_comment(&id),
        _ => {
            let edit = Edit::random(document, rng);
            let quote = if let Operation::ReplaceText { quote, .. } = edit.operation { quote } else { None };
            transaction.add_comment(&edit.elements, quote.as_ref(), &author, rng.choice(TEXTS)?).map(drop)
        }
    }
    .ok()?;
    Some(transaction.finish().document)
}

/// The document with up to `count` operations pending, from two authors, and the operations.
/// A Word file gets some comments too.
pub fn propose(
    source: &Source,
    mut document: Document,
    count: usize,
    rng: &mut Rng,
) -> (Document, Vec<Edit>) {
    let mut made = Vec::new();
    for _ in 0..count * 10 {
        let edit = Edit::random(&document, rng);
        let mode = suggesting(if rng.u8(..4) == 0 { "Reviewer" } else { "Agent" });
        if rng.u8(..8) == 0 {
            document = comment(&document, mode.clone(), rng).unwrap_or(document);
        }
        if let Some(edited) = edit.apply(source, &document, mode) {
            document = edited;
            made.push(edit);
        }
        if made.len() == count {
            break;
        }
    }
    (document, made)
}
