//! Plain text: one paragraph for each line that is not blank.

mod layout;

pub(crate) use layout::{Layout, Slot};

use thalabus_document::{Dialect, Document, Enclosure, Ids, Inline, MarkKind, Node, Span, Style, Tag, align};

use crate::encoding::TextFile;
use crate::{Codec, FormatError, edited_blocks};

pub(crate) struct Text(TextFile);

impl Text {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        TextFile::decode(bytes).map(Self)
    }
}

impl Codec for Text {
    fn read(&self) -> Result<Document, FormatError> {
        let mut start = 0;
        let paragraphs = self.0.text().split(['\r', '\n']).filter_map(|line| {
            let span = Span::new(start, start + line.len());
            start += line.len() + 1;
            let inlines = || vec![Inline::read(line, Style::default(), span)];
            let is_blank = line.trim_start_matches([' ', '\t']).is_empty();
            (!is_blank).then(|| Node::paragraph(Tag::P, inlines()).read_from(unmarked(span)))
        });
        Ok(Document::new(Dialect::Plain, Node::container(Tag::Body, paragraphs), Vec::new(), Ids::default()))
    }

    fn write(&self, document: &Document) -> Result<Vec<u8>, FormatError> {
        let (source, line_end) = (self.0.text(), self.0.line_end());
        let aligned = align(document.original_body().children(), document.body().children());
        let layout = Layout::new(source, Span::new(0, source.len()), &aligned, line_end);
        let mut out = String::with_capacity(source.len());
        for Slot { gap, block, .. } in layout.slots {
            out.push_str(gap);
            block.inlines().iter().for_each(|inline| out.push_str(&with_line_ends(inline.text(), line_end)));
        }
        out.push_str(layout.last_gap);
        self.0.encode(&out)
    }

    fn check(&self, before: &Document, after: &Document) -> Result<(), FormatError> {
        self.0.check("")?;
        edited_blocks(before, after).iter().try_for_each(|(block, _)| check_plain(&self.0, block, "text"))
    }

    fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }
}

/// The origin of a block that has no markup around it.
pub(crate) fn unmarked(span: Span) -> Enclosure {
    Enclosure { open: Span { end: span.start, ..span }, close: Span { start: span.end, ..span } }
}

/// The text with each of its line ends, of whatever kind, spelled as `line_end`.
pub(crate) fn with_line_ends<'a>(text: &'a str, line_end: &str) -> std::borrow::Cow<'a, str> {
    if text.contains(['\r', '\n']) {
        text.replace("\r\n", "\n").replace(['\r', '\n'], line_end).into()
    } else {
        text.into()
    }
}

/// Refuses all but unformatted text in the file's encoding. `format` names the kind of file.
pub(crate) fn check_plain(file: &TextFile, block: &Node, format: &str) -> Result<(), FormatError> {
    for inline in block.inlines().iter().filter(|inline| inline.tracking.deleted.is_none()) {
        let what = match inline.style.marks.first().map(|mark| &mark.kind) {
            _ if inline.atom().is_some() => "an image or other object".into(),
            Some(MarkKind::Link(_)) => "a link".into(),
            Some(kind) => format!("formatting such as <{}>", kind.tag()),
            None => {
                file.check(inline.text())?;
                continue;
            }
        };
        return Err(FormatError::Unsupported(format!(
            "A {format} file cannot hold {what}. Write it as plain text."
        )));
    }
    Ok(())
}
