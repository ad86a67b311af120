//! Models write `**bold**` and `*italic*` in plain text. Those become formatting; other asterisks stay.

use std::ops::Range;

use thalabus_document::{
    Bias, Body, Dialect, Document, Inline, MarkKind, Needle, Node, Path, Style, Tag, Transaction, add_mark,
};

/// Text without its markers, and the characters that they enclosed.
struct Emphasised {
    text: String,
    spans: Vec<(Range<usize>, MarkKind)>,
}

/// Where new text goes, given the words that were quoted.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Instead,
    Before,
    After,
}

/// Whether the document's format has bold and italic at all.
pub(crate) fn is_available(document: &Document) -> bool {
    !matches!(document.dialect, Dialect::Plain | Dialect::Grid)
}

/// The runs of asterisks that open and close emphasis, as byte ranges. This is stricter than Markdown,
/// so that `2**3**2`, `[***]`, `*args, **kwargs` and `**/*.rs` hold none.
fn pairs(text: &str) -> Vec<[Range<usize>; 2]> {
    let (mut pairs, mut open, mut at) = (Vec::new(), Vec::<Range<usize>>::new(), 0);
    while let Some(start) = text[at..].find('*').map(|offset| at + offset) {
        at = text.len() - text[start..].trim_start_matches('*').len();
        let (before, after) = (text[..start].chars().next_back(), text[at..].chars().next());
        let is_edge = |char: Option<char>| {
            char.is_none_or(|char| !char.is_ascii_alphanumeric() && !"\\_".contains(char))
        };
        let closes =
            is_edge(after) && before.is_some_and(|it| !it.is_whitespace() && !"/\\([{=".contains(it));
        let opens =
            is_edge(before) && after.is_some_and(|it| !it.is_whitespace() && !"/\\)]}.,;:=".contains(it));
        let is_quoted = [before, after].iter().all(|char| char.is_some_and(|it| "\"'“”‘’`".contains(it)));
        let encloses_words = |inside: &str| inside.contains(char::is_alphanumeric) && !inside.contains('\n');
        match open.iter().rposition(|run| run.len() == at - start && encloses_words(&text[run.end..start])) {
            _ if is_quoted => {}
            Some(partner) if closes => pairs.extend(open.drain(partner..).next().map(|run| [run, start..at])),
            _ if opens && at - start <= 3 => open.push(start..at),
            _ => {}
        }
    }
    pairs
}

impl Emphasised {
    /// Markers that `existing` has too are the document's own asterisks.
    fn parse(text: &str, existing: &str) -> Self {
        let mut pairs = pairs(text);
        pairs.retain(|[open, close]| Needle::new(&text[open.start..close.end]).find(existing).is_empty());
        let mut markers = vec![false; text.len()];
        pairs.iter().flatten().for_each(|run| markers[run.clone()].fill(true));
        let kept: Vec<(usize, char)> = text.char_indices().filter(|(at, _)| !markers[*at]).collect();
        let position = |byte: usize| kept.partition_point(|(at, _)| *at < byte);
        let mut spans = Vec::new();
        for [open, close] in pairs {
            let kinds = [(MarkKind::Bold, open.len() >= 2), (MarkKind::Italic, open.len() != 2)];
            let range = position(open.end)..position(close.start);
            spans.extend(kinds.into_iter().filter(|kind| kind.1).map(|(kind, _)| (range.clone(), kind)));
        }
        Self { text: kept.into_iter().map(|(_, char)| char).collect(), spans }
    }

    fn literal(text: &str) -> Self {
        Self { text: text.into(), spans: Vec::new() }
    }

    /// The pieces of `model`, which holds the text with its markers.
    fn inlines(&self, model: &Inline) -> Vec<Inline> {
        let mut pieces: Vec<(String, Inline)> = Vec::new();
        for (position, char) in self.text.chars().enumerate() {
            let mut piece = Inline::new("", model.style.clone());
            let kinds = self.spans.iter().filter(|(range, _)| range.contains(&position));
            kinds.for_each(|(_, kind)| add_mark(&mut piece.style, kind));
            match pieces.last_mut().filter(|(_, last)| last.style == piece.style) {
                Some((text, _)) => text.push(char),
                None => pieces.push((char.into(), piece)),
            }
        }
        pieces.into_iter().map(|(text, piece)| Inline::new(text.as_str(), piece.style)).collect()
    }
}

/// Turns the markers in new blocks into formatting, except in code.
pub(crate) fn emphasise(block: &mut Node, existing: &str) {
    block.visit_mut(&mut |node| {
        let (false, Body::Text(inlines)) = (node.props.tag == Tag::Pre, &mut node.body) else { return };
        let split = |inline: Inline| match Emphasised::parse(inline.text(), existing) {
            parsed if parsed.spans.is_empty() || inline.style.has(&MarkKind::Code) => vec![inline],
            parsed => parsed.inlines(&inline),
        };
        *inlines = std::mem::take(inlines).into_iter().flat_map(split).collect();
    });
}

/// A new paragraph of one line.
pub(crate) fn paragraph(tag: Tag, line: &str, literal: bool) -> Node {
    let inlines = (!line.is_empty()).then(|| Inline::new(line, Style::default()));
    let mut paragraph = Node::paragraph(tag, Vec::from_iter(inlines));
    if !literal {
        emphasise(&mut paragraph, "");
    }
    paragraph
}

/// Like [`write`], as one change for each match.
pub(crate) fn write_each(
    transaction: &mut Transaction,
    mut matches: Vec<(Path, Range<usize>)>,
    spot: Spot,
    text: &str,
    literal: bool,
) {
    // Within a paragraph the last match goes first, so that the offsets of the others hold.
    matches.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.start.cmp(&a.1.start)));
    matches.dedup();
    for (path, range) in matches {
        transaction.next_change();
        write(transaction, &path, range, spot, text, literal);
    }
}

/// Turns the markers of a paragraph that was just added into formatting.
pub(crate) fn convert(transaction: &mut Transaction, path: &[usize]) {
    let text = transaction.document().node(path).text();
    put(transaction, path, 0..text.len(), Spot::Instead, &Emphasised::parse(&text, ""));
}

/// Puts `text` in the paragraph at `path`. Unless it is `literal`, its markers become formatting.
pub(crate) fn write(
    transaction: &mut Transaction,
    path: &[usize],
    range: Range<usize>,
    spot: Spot,
    text: &str,
    literal: bool,
) {
    let paragraph = transaction.document().node(path);
    let old = paragraph.text();
    let is_literal = literal || !is_available(transaction.document()) || is_code(paragraph, &range);
    let new = if is_literal { Emphasised::literal(text) } else { Emphasised::parse(text, &old) };
    put(transaction, path, range, spot, &new);
}

fn put(transaction: &mut Transaction, path: &[usize], range: Range<usize>, spot: Spot, new: &Emphasised) {
    let start = if matches!(spot, Spot::After) { range.end } else { range.start };
    match spot {
        Spot::Instead => transaction.reword(path, range, &new.text),
        Spot::Before => transaction.add_text(path, start, &new.text, Bias::Right),
        Spot::After => transaction.add_text(path, start, &new.text, Bias::Left),
    }
    if new.spans.is_empty() {
        return;
    }
    // Curled quotes have other bytes, and soft hyphens may have stayed, so count the other characters.
    let result = transaction.document().node(path).text();
    let offsets =
        result[start..].char_indices().filter(|(_, char)| *char != '\u{AD}').map(|(at, _)| start + at);
    let offsets: Vec<usize> = offsets.collect();
    let offset = |position: usize| {
        let counted = new.text.chars().take(position).filter(|&char| char != '\u{AD}').count();
        offsets.get(counted).copied().unwrap_or(result.len())
    };
    for (span, kind) in &new.spans {
        transaction.restyle(path, offset(span.start)..offset(span.end), |style| add_mark(style, kind));
    }
}

fn is_code(paragraph: &Node, range: &Range<usize>) -> bool {
    let mut end = 0;
    let holds_range = |inline: &Inline| {
        let start = end;
        end += inline.live_text().len();
        inline.style.has(&MarkKind::Code) && start <= range.start && range.end <= end
    };
    paragraph.tag() == Tag::Pre || paragraph.inlines().iter().any(holds_range)
}
