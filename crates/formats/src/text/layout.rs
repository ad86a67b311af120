//! What goes between the blocks of a container: line ends, blank lines, indentation or separators.

use thalabus_document::{Aligned, Node, Span};

/// A block to write, and the source to put before it.
pub(crate) struct Slot<'a> {
    pub gap: &'a str,
    pub block: &'a Node,
    /// The block as it was read, if it still stands in its place.
    pub old: Option<&'a Node>,
    pub is_same: bool,
}

pub(crate) struct Layout<'a> {
    pub slots: Vec<Slot<'a>>,
    pub last_gap: &'a str,
}

impl<'a> Layout<'a> {
    /// The old blocks were read from `inner`. A new block is set apart as its neighbours are,
    /// or by `fallback` if those share a line.
    pub fn new(source: &'a str, inner: Span, aligned: &[Aligned<'a>], fallback: &'a str) -> Self {
        let gaps = gaps(source, inner, aligned);
        let count = gaps.len() - 1;
        let usual = |index: usize| {
            let next = index.max(1).min(count.saturating_sub(1));
            let near = [gaps[next], gaps[next.saturating_sub(1)], gaps[0]];
            near.into_iter()
                .find(|gap| line_ends(gap) > 0)
                .map_or(fallback, |gap| gap.trim_start_matches([' ', '\t']))
        };
        let mut slots: Vec<Slot<'a>> = Vec::with_capacity(aligned.len());
        // `gaps[used..=passed]` lie between the last block written and the next old one.
        let (mut used, mut passed) = (0, 0);
        for step in aligned {
            let (old, block, is_same) = match *step {
                Aligned::Same(block) => (Some(block.as_ref()), block, true),
                Aligned::Changed { old, new } => (Some(old.as_ref()), new, false),
                Aligned::Added(block) => (None, block, false),
                Aligned::Removed(_) => {
                    passed += 1;
                    continue;
                }
            };
            passed += usize::from(old.is_some());
            // Of the gaps around removed blocks the widest stays, since it sets a group apart.
            let widest =
                gaps[used.clamp(passed.min(1), passed)..passed].iter().max_by_key(|it| line_ends(it));
            let gap = match (slots.is_empty(), widest) {
                (true, _) if count == 0 && inner.start == 0 => "",
                (true, _) => gaps[0],
                (false, Some(widest)) => widest,
                (false, None) => usual(passed),
            };
            used = passed;
            slots.push(Slot { gap, block, old, is_same });
        }
        let is_emptied_file = slots.is_empty() && count > 0 && inner.len() == source.len();
        Self { slots, last_gap: if is_emptied_file { "" } else { gaps[count] } }
    }
}

/// The source before each old block, and after the last.
fn gaps<'a>(source: &'a str, inner: Span, aligned: &[Aligned<'_>]) -> Vec<&'a str> {
    let origins = aligned.iter().filter_map(|step| match step {
        Aligned::Same(old) | Aligned::Changed { old, .. } | Aligned::Removed(old) => old.origin,
        Aligned::Added(_) => None,
    });
    let mut start = inner.start;
    let spans = origins.map(|origin| origin.whole()).chain([Span { start: inner.end, end: inner.end }]);
    let gap_before = |span: Span| {
        let gap = Span { start: std::mem::replace(&mut start, span.end), end: span.start };
        &source[gap.range()]
    };
    spans.map(gap_before).collect()
}

fn line_ends(gap: &str) -> usize {
    gap.matches('\n').count().max(gap.matches('\r').count())
}
