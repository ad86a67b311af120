//! Paragraphs, headings and cells: each is spelled in the first manner that reads back as it should.

use thalabus_document::{Enclosure, Node, Tag};

use super::blocks::Printer;
use super::escape::{Escapes, Position};
use super::spell::{Emphasis, Manner, Speller};
use super::tokens::{Setting, Token, tokens};
use super::unwritable;
use crate::FormatError;
use crate::markdown::is_html;
use crate::markdown::lines::lead;
use crate::markdown::meaning::meaning;
use crate::markdown::original::Ancestor;

const SHORTEST_UNDERLINE: usize = 3;

const MANNERS: [Manner; 9] = {
    use Emphasis::{Fitted, Kept, Tags};
    use Escapes::{Inline, None, Notes, Starts};
    const fn manner(new_text: Escapes, old_text: Escapes, emphasis: Emphasis) -> Manner {
        Manner { new_text, old_text, emphasis }
    }
    [
        manner(Notes, None, Kept),
        manner(Notes, Starts, Kept),
        manner(Inline, Starts, Kept),
        manner(Notes, Starts, Fitted),
        manner(Inline, Starts, Fitted),
        manner(Inline, Inline, Kept),
        manner(Inline, Inline, Fitted),
        manner(Inline, Starts, Tags),
        manner(Inline, Inline, Tags),
    ]
};

/// What stands around the text.
#[derive(Clone, Copy)]
enum Frame {
    None,
    Source(Enclosure),
    Hashes(usize),
    Underline(&'static str),
}

impl Printer<'_> {
    pub(super) fn paragraph(&mut self, block: &Node, old: Option<Ancestor<'_>>) -> Result<(), FormatError> {
        let level = block.tag().heading_level();
        let alike = old.filter(|old| old.node.tag() == block.tag() && is_html(old.node) == is_html(block));
        let own = alike.map(|old| match old.origin.open.is_empty() {
            _ if is_html(block) => (Frame::Source(old.origin), Setting::Html),
            true => (Frame::Source(old.origin), Setting::Lines),
            false => (Frame::Source(old.origin), Setting::OneLine),
        });
        let usual = match level {
            None => Some((Frame::None, if is_html(block) { Setting::Html } else { Setting::Lines })),
            Some(level @ 1..=2) if own.is_none() && self.original.habits().underlines[level - 1] => {
                Some((Frame::Underline(["=", "-"][level - 1]), Setting::Lines))
            }
            Some(_) => None,
        };
        let plainest = (level.map_or(Frame::None, Frame::Hashes), Setting::OneLine);
        // Hashes before a block of HTML would put its elements inside a heading.
        let forms = own.or(usual).into_iter().chain((!is_html(block) || level.is_none()).then_some(plainest));
        self.text(block, forms)
    }

    pub(super) fn cell_text(&mut self, paragraph: &Node) -> Result<(), FormatError> {
        self.text(paragraph, [(Frame::None, Setting::Cell)])
    }

    fn text(
        &mut self,
        block: &Node,
        forms: impl IntoIterator<Item = (Frame, Setting)>,
    ) -> Result<(), FormatError> {
        let wanted = meaning([block]);
        for (frame, setting) in forms {
            let tokens = tokens(self.original, block.inlines(), setting);
            for manner in MANNERS.into_iter().skip(usize::from(self.afresh)) {
                let alone = self.spelled(&tokens, frame, setting, manner, "");
                if self.meaning_of(&alone, setting)?.is_some_and(|found| found == wanted) {
                    let is_placed = self.prefix.is_empty();
                    let text = if is_placed {
                        alone
                    } else {
                        self.spelled(&tokens, frame, setting, manner, &self.prefix)
                    };
                    self.out.push_str(&text);
                    return Ok(());
                }
            }
        }
        unwritable(block)
    }

    fn meaning_of(&self, text: &str, setting: Setting) -> Result<Option<String>, FormatError> {
        if setting != Setting::Cell {
            return Ok(Some(meaning(&self.original.read_excerpt(&format!("\n{text}\n"))?)));
        }
        let blocks = self.original.read_excerpt(&format!("|.|.|\n|-|-|\n| {text} |.|\n"))?;
        let cell = blocks.iter().flat_map(Node::descendants).find(|block| block.tag() == Tag::Td);
        Ok(cell.map(|cell| meaning(cell.children().iter().map(AsRef::as_ref))))
    }

    fn spelled(
        &self,
        tokens: &[Token<'_>],
        frame: Frame,
        setting: Setting,
        manner: Manner,
        prefix: &str,
    ) -> String {
        let original = self.original;
        let mut out = match frame {
            Frame::Source(origin) => original.source(origin.open).into(),
            Frame::Hashes(level) => "#".repeat(level) + if tokens.is_empty() { "" } else { " " },
            Frame::None | Frame::Underline(_) => String::new(),
        };
        let position = Position { setting, line_start: out.len(), is_first_line: true };
        Speller { original, tokens, manner, prefix, is_regular: self.afresh, position, out: &mut out }
            .spell(0, tokens.len());
        match frame {
            Frame::Source(origin) => original.copy(origin.close, prefix, self.afresh, &mut out),
            Frame::Underline(sign) => {
                let width = lead(&out, out.len()).chars().count().max(SHORTEST_UNDERLINE);
                out.extend([original.file.line_end(), prefix, &sign.repeat(width)]);
            }
            Frame::None | Frame::Hashes(_) => {}
        }
        out
    }
}
