//! From a paragraph's inlines to pieces.

use std::sync::Arc;

use thalabus_document::{Atom, AtomKind, Inline, MarkKind, Node, Tracking};
use thalabus_formats::is_safe_address;
use thalabus_formats::look::{Look, ObjectLook, Paragraph, Script, TextLook};

use super::read::Reader;
use super::{Block, Change, Content, Piece};

impl Piece {
    pub(super) fn is_blank(&self) -> bool {
        matches!(&self.content, Content::Text(text) if text.trim().is_empty())
    }
}

/// No output can hold control characters.
fn printable(text: &str) -> String {
    let is_kept = |char: &char| {
        matches!(char, '\n' | '\t') || !char.is_control() && !matches!(char, '\u{FFFE}' | '\u{FFFF}')
    };
    text.replace(['\u{B}', '\u{C}'], "\n").chars().filter(is_kept).collect()
}

/// The characters that Word would draw.
fn drawn(text: &str, look: Option<&TextLook>) -> String {
    let symbols = look.and_then(|look| look.symbols);
    let text: String = printable(text)
        .chars()
        .map(|char| symbols.and_then(|it| it.likeness(char)).unwrap_or(char))
        .collect();
    if look.is_some_and(|look| look.capitals) { text.to_uppercase() } else { text }
}

/// What a Word style adds to a run's own formatting.
fn marks_of(look: &TextLook) -> impl Iterator<Item = MarkKind> {
    let marks = [
        (look.bold, MarkKind::Bold),
        (look.italic, MarkKind::Italic),
        (look.strike.is_some(), MarkKind::Strike),
        (look.script == Some(Script::Sub), MarkKind::Subscript),
        (look.script == Some(Script::Super), MarkKind::Superscript),
    ];
    marks.into_iter().filter_map(|(is_set, kind)| is_set.then_some(kind))
}

fn marks(inline: &Inline, look: Option<&TextLook>) -> Vec<MarkKind> {
    let is_kept = |kind: &MarkKind| match kind {
        MarkKind::Wrapper => false,
        // An anchor within the document has no counterpart in the copy.
        MarkKind::Link(address) => {
            is_safe_address(address)
                && !address.is_empty()
                && !address.starts_with('#')
                && !address.contains(char::is_control)
        }
        _ => true,
    };
    let mut marks: Vec<MarkKind> =
        inline.style.marks.iter().map(|mark| mark.kind.clone()).filter(is_kept).collect();
    marks.extend(look.into_iter().flat_map(marks_of));
    marks.sort();
    marks.dedup_by_key(|kind| std::mem::discriminant(kind));
    marks
}

impl Reader<'_, '_> {
    /// Also returns the blocks of each text box that the paragraph holds.
    pub(super) fn pieces(
        &mut self,
        paragraph: &Node,
        look: Option<&(Look, Arc<Paragraph>)>,
        is_heading: bool,
        outer: &Tracking,
    ) -> (Vec<Piece>, Vec<Vec<Block>>) {
        let (mut pieces, mut boxes) = (Vec::<Piece>::new(), Vec::new());
        for inline in paragraph.inlines() {
            let text_look = look.map(|(look, paragraph)| look.text(paragraph, &inline.style));
            // A copy in another format has no way to keep hidden text hidden.
            if text_look.as_ref().is_some_and(|look| look.hidden) {
                continue;
            }
            let object = look.and_then(|(look, paragraph)| look.object(paragraph, inline));
            let tracking = inline.tracking.within(outer);
            let change = match (&tracking.inserted, &tracking.deleted) {
                (_, Some(_)) => Some(Change::Deleted),
                (inserted, None) => inserted.as_ref().map(|_| Change::Inserted),
            };
            let mut marks = marks(inline, text_look.as_deref().filter(|_| !is_heading));
            let content = match inline.atom().map(|atom| (atom, &atom.kind)) {
                None => Content::Text(drawn(inline.text(), text_look.as_deref())),
                Some(_) if let Some(ObjectLook::Text(text)) = &object => Content::Text(printable(text)),
                Some((_, AtomKind::Image { source, alt })) => {
                    let size = match &object {
                        Some(ObjectLook::Drawing(drawing)) => {
                            Some([drawing.width, drawing.height].map(|it| f64::from(it.points())))
                        }
                        _ => None,
                    };
                    self.pictures.content(source, printable(alt), size)
                }
                Some((atom, AtomKind::NoteReference { label })) => {
                    let content = self.note(atom, label, &tracking);
                    marks =
                        Vec::from_iter(matches!(content, Content::Text(_)).then_some(MarkKind::Superscript));
                    content
                }
                Some((atom, AtomKind::Object { .. })) if !atom.stories.is_empty() => {
                    let stories: Vec<&Node> =
                        atom.stories.iter().filter_map(|id| self.stories.get(id).copied()).collect();
                    boxes.extend(stories.into_iter().map(|story| self.story(story, &tracking)));
                    continue;
                }
                Some((_, AtomKind::Object { label, text })) => match label.as_str() {
                    "Page break" => Content::PageBreak,
                    _ if !text.is_empty() => Content::Text(printable(text)),
                    "Section break" | "Column break" | "Field" => continue,
                    _ => Content::Text(format!("[{label}]")),
                },
                Some(_) => continue,
            };
            match (pieces.last_mut().filter(|last| last.marks == marks && last.change == change), content) {
                (_, Content::Text(text)) if text.is_empty() => {}
                (Some(Piece { content: Content::Text(text), .. }), Content::Text(more)) => {
                    text.push_str(&more)
                }
                (_, content) => pieces.push(Piece { content, marks, change }),
            }
        }
        (pieces, boxes)
    }

    /// The body's first reference carries the note. Any other shows only its number.
    fn note(&mut self, reference: &Atom, label: &str, tracking: &Tracking) -> Content {
        let story = reference.stories.first().and_then(|id| self.stories.get(id));
        let Some(&note) = story.or_else(|| self.definitions.get(&label.to_lowercase())) else {
            return Content::Text(printable(label));
        };
        match self.numbered.get(&note.id) {
            Some(index) => Content::Text((index + 1).to_string()),
            None if self.in_note => Content::Text(printable(label)),
            None => {
                self.numbered.insert(&note.id, self.notes.len());
                self.in_note = true;
                let blocks = self.story(note, tracking);
                self.in_note = false;
                self.notes.push(blocks);
                Content::Note(self.notes.len() - 1)
            }
        }
    }
}
