//! A document as the judge sees it: one line a block, such as `h2: Risks` or `ul1: A <em>new</em> item`.

use thalabus_document::{Body, Document, Inline, ListItem, MarkKind, Node, Tag, Verdict};

/// Every block of every story, with all changes accepted.
pub fn blocks(document: &Document) -> Vec<String> {
    let mut flat = Flat::default();
    flat.block(&document.resolve_all(Verdict::Accept).root, "", 0);
    flat.lines
}

#[derive(Default)]
struct Flat {
    lines: Vec<String>,
    /// For each depth, the numbered list that the last lines belong to.
    counting: Vec<Option<String>>,
}

impl Flat {
    /// `within` is the kind of the list item or quotation that holds it.
    fn block(&mut self, node: &Node, within: &str, depth: usize) {
        match (&node.body, node.tag()) {
            _ if node.is_hidden() => {}
            (Body::Opaque(opaque), tag) => self.lines.push(format!("{tag}: {}", opaque.text)),
            (Body::Text(inlines), _) => {
                let kind = self.paragraph_kind(node, within, depth);
                self.lines.push(format!("{kind}: {}", marked(inlines)));
            }
            (_, Tag::Tr) => {
                self.counting.clear();
                let cells: Vec<_> = shown_children(node).map(cell_text).collect();
                self.lines.push(format!("tr: {}", cells.join(" | ")));
            }
            (_, Tag::Ul | Tag::Ol) => {
                for item in shown_children(node) {
                    let kind = self.item_kind(node.tag() == Tag::Ol, depth + 1, node.id.to_string());
                    for (index, child) in shown_children(item).enumerate() {
                        let continued = if index > 0 { " continued" } else { "" };
                        self.block(child, &format!("{kind}{continued}"), depth + 1);
                    }
                }
            }
            (_, Tag::Blockquote) => {
                let kind = format!("{within} blockquote");
                shown_children(node).for_each(|child| self.block(child, kind.trim_start(), depth));
            }
            _ => shown_children(node).for_each(|child| self.block(child, within, depth)),
        }
    }

    fn paragraph_kind(&mut self, node: &Node, within: &str, depth: usize) -> String {
        if let (Tag::Li, Some(item)) = (node.tag(), node.props.list.as_deref()) {
            let ListItem { list, fresh, level, ordered, .. } = item;
            return self.item_kind(*ordered, usize::from(*level) + 1, format!("{list} {fresh}"));
        }
        self.counting.truncate(depth);
        match (within, node.tag()) {
            ("", tag) if node.props.list.is_some() => format!("numbered {tag}"),
            ("", tag) => tag.to_string(),
            (within, Tag::P) => within.into(),
            (within, tag) => format!("{within} {tag}"),
        }
    }

    /// An item that starts a list of its own beside another reads 1, 2, 1, so it is told apart.
    fn item_kind(&mut self, ordered: bool, depth: usize, list: String) -> String {
        self.counting.resize(depth, None);
        let earlier = std::mem::replace(&mut self.counting[depth - 1], ordered.then(|| list.clone()));
        match earlier {
            _ if !ordered => format!("ul{depth}"),
            Some(earlier) if earlier != list => format!("restarted ol{depth}"),
            _ => format!("ol{depth}"),
        }
    }
}

fn shown_children(node: &Node) -> impl Iterator<Item = &Node> {
    node.children().iter().map(AsRef::as_ref).filter(|child: &&Node| !child.is_hidden())
}

fn cell_text(cell: &Node) -> String {
    let mut flat = Flat::default();
    flat.block(cell, "", 0);
    let paragraphs = flat.lines.iter().map(|line| line.strip_prefix("p: ").unwrap_or(line));
    paragraphs.collect::<Vec<_>>().join(" ¶ ")
}

/// The text with its marks as tags, and with plain quotes and spaces, as a request would type them.
fn marked(inlines: &[Inline]) -> String {
    let texts: Vec<_> = inlines.iter().filter(|inline| !inline.text().is_empty()).collect();
    let mut line = String::new();
    for run in texts.chunk_by(|one, next| marks(one) == marks(next)) {
        let marks = marks(run[0]);
        line.extend(marks.iter().map(|mark| match mark {
            MarkKind::Link(address) => format!("<a {address}>"),
            other => format!("<{}>", other.tag()),
        }));
        line.extend(run.iter().map(|inline| inline.text()));
        line.extend(marks.iter().rev().map(|mark| format!("</{}>", mark.tag())));
    }
    line.trim().replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('\u{a0}', " ")
}

fn marks(inline: &Inline) -> Vec<&MarkKind> {
    let mut marks: Vec<_> = inline.style.marks.iter().map(|mark| &mark.kind).collect();
    marks.sort();
    marks
}
