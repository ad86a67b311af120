//! From a range in the window to the quote that tools take. Offsets are converted here and nowhere else.

use serde::{Deserialize, Serialize};
use thalabus_document::{Needle, Node};
use ts_rs::TS;

/// Part of one paragraph as it is drawn, deleted text included. See [`crate::RunContent`] for offsets.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, TS)]
pub struct TextRange {
    pub block: String,
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Passage {
    pub element: String,
    /// Empty where the range holds no text, or only deleted text.
    pub quote: String,
    /// From 1.
    pub occurrence: usize,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SelectionError {
    #[error("The selected text is no longer in the document. Select it again.")]
    Gone,
    #[error("The selection cuts through repeated characters. Select a little more around it.")]
    Overlapping,
}

pub(crate) fn passage(paragraph: &Node, range: &TextRange) -> Result<Passage, SelectionError> {
    let text = paragraph.text();
    let (start, end) = (live_offset(paragraph, range.from), live_offset(paragraph, range.to));
    let quote = text.get(start..end).ok_or(SelectionError::Gone)?;
    let matches = Needle::new(quote).find(&text);
    let selected = matches.iter().position(|found| start <= found.start && found.end <= end);
    let index = if quote.is_empty() { 0 } else { selected.ok_or(SelectionError::Overlapping)? };
    Ok(Passage { element: range.block.clone(), quote: quote.into(), occurrence: index + 1 })
}

/// The byte of [`Node::text`] that lies at an offset of the drawn paragraph.
fn live_offset(paragraph: &Node, drawn: usize) -> usize {
    let (mut units, mut bytes) = (0, 0);
    for inline in paragraph.inlines().iter().filter(|inline| inline.is_visible()) {
        units += usize::from(inline.atom().is_some());
        for char in inline.text().chars() {
            if units >= drawn {
                return bytes;
            }
            units += char.len_utf16();
            bytes += if inline.tracking.deleted.is_some() { 0 } else { char.len_utf8() };
        }
    }
    bytes
}

/// The first and the last offset of the drawn paragraph that lie at a byte of [`Node::text`].
/// They differ where deleted text or an atom stands there.
pub(crate) fn drawn_offsets(paragraph: &Node, byte: usize) -> [usize; 2] {
    let (mut units, mut bytes, mut first) = (0, 0, 0);
    for inline in paragraph.inlines().iter().filter(|inline| inline.is_visible()) {
        units += usize::from(inline.atom().is_some());
        for char in inline.text().chars() {
            let is_live = inline.tracking.deleted.is_none();
            if is_live && bytes >= byte {
                return [first, units];
            }
            units += char.len_utf16();
            if is_live {
                (bytes, first) = (bytes + char.len_utf8(), units);
            }
        }
    }
    [first, units]
}
