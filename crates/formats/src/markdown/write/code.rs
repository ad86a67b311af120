//! Code blocks, in which nothing can be escaped: the fence must outgrow what is inside it.

use thalabus_document::{Inline, MarkKind, Node, Tag};

use super::blocks::Printer;
use crate::FormatError;
use crate::markdown::lines::{LINE_ENDS, hanging, line_end};
use crate::markdown::original::Ancestor;
use crate::markdown::refuse;

const SHORTEST_FENCE: usize = 3;

pub(super) fn is_unclosed(old: &Ancestor<'_>) -> bool {
    let is_code = old.node.tag() == Tag::Pre && old.node.is_paragraph();
    is_code && !old.origin.open.is_empty() && old.origin.close.is_empty()
}

/// The longest line of `sign` alone, which could close a fence.
fn longest_fence(text: &str, sign: char) -> usize {
    let fences = text
        .split('\n')
        .filter(|line| !line.starts_with("    "))
        .map(str::trim)
        .filter(|line| line.chars().all(|char| char == sign));
    fences.map(str::len).max().unwrap_or_default()
}

impl Printer<'_> {
    pub(super) fn code_block(&mut self, block: &Node, old: Option<Ancestor<'_>>) -> Result<(), FormatError> {
        let is_plain = |inline: &Inline| {
            inline.atom().is_none() && inline.style.marks.iter().all(|mark| mark.kind == MarkKind::Code)
        };
        if !block.inlines().iter().all(is_plain) {
            return refuse(
                "A Markdown code block holds plain text only, without formatting, links or images. \
                 Use a paragraph, or replace the element with plain text.",
            );
        }
        let text = block.text().replace('\r', "");
        let language = block.attribute("language");
        let old = old.filter(|old| old.node.tag() == Tag::Pre && old.node.attribute("language") == language);
        let opening = old.map_or("", |old| self.original.source(old.origin.open));
        let opening = &opening[..line_end(opening, 0)];
        let sign = opening.chars().next().unwrap_or_else(|| self.original.habits().fence);
        let info = opening.trim_start_matches(sign);
        let (own_length, inner_length) = (opening.len() - info.len(), longest_fence(&text, sign));
        let has_room = |old: &Ancestor<'_>| {
            !text.is_empty()
                && !old.node.inlines().is_empty()
                && (opening.is_empty() || inner_length < own_length)
        };
        if let Some(old) = old.filter(|old| has_room(old) && self.is_aligned_with(old)) {
            self.splice_code(block, &old);
            return Ok(());
        }
        let fence = sign.to_string().repeat(own_length.max(SHORTEST_FENCE).max(inner_length + 1));
        let prefix = hanging(self.line());
        self.out
            .extend([fence.as_str(), if opening.is_empty() { language.unwrap_or_default() } else { info }]);
        for line in text.split('\n').filter(|_| !text.is_empty()).chain([fence.as_str()]) {
            let prefix = if line.is_empty() { prefix.trim_end() } else { &prefix };
            self.out.extend([self.original.file.line_end(), prefix, line]);
        }
        Ok(())
    }

    fn splice_code(&mut self, block: &Node, old: &Ancestor<'_>) {
        let (original, prefix) = (self.original, hanging(self.line()));
        let inner = old.origin.inner();
        // Whether the line has its prefix. A blank one need not.
        let is_prefixed = |end: usize| !original.text[end..].starts_with(LINE_ENDS);
        let complete_prefix = |out: &mut String| {
            out.truncate(out.rfind(LINE_ENDS).map_or(0, |end| end + 1));
            out.push_str(&prefix);
        };
        self.out.push_str(original.source(old.origin.open));
        let mut has_prefix = is_prefixed(inner.range().start);
        for inline in block.inlines() {
            let own = inline.uncut_span().filter(|span| inner.start <= span.start && span.end <= inner.end);
            if let Some(span) = own.filter(|span| inline.text() == "\n" || span.is_empty()) {
                self.out.push_str(original.source(span));
                has_prefix = is_prefixed(span.range().end);
                continue;
            }
            for (index, line) in inline.text().replace('\r', "").split('\n').enumerate() {
                if index > 0 {
                    self.out.extend([original.file.line_end(), prefix.trim_end()]);
                    has_prefix = false;
                }
                if !line.is_empty() && !std::mem::replace(&mut has_prefix, true) {
                    complete_prefix(&mut self.out);
                }
                self.out.push_str(line);
            }
        }
        self.out.push_str(original.source(old.origin.close));
    }
}
