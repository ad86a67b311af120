//! The labels of Word's numbered paragraphs, such as 12.3(b). They follow every edit.

mod format;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{Document, ElementId, ListItem, Node};
pub use format::NumberFormat;

pub type Labels = HashMap<ElementId, String>;

const LEVELS: usize = 9;

/// The lists that a file defines, by Word's `numId`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbering(pub BTreeMap<u32, ListDefinition>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListDefinition {
    /// Lists with the same sequence count on from each other.
    pub sequence: u32,
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    pub format: NumberFormat,
    /// `%1` to `%9` stand for the number of that level.
    pub pattern: String,
    pub start: u32,
    /// Whether this list's first item at this level begins again at `start`.
    pub overrides_start: bool,
    /// It restarts after an item of one of this many outer levels; `None` for all of them.
    pub restart_after: Option<u8>,
    /// Shows every level's number in Arabic digits.
    pub legal: bool,
}

impl ListDefinition {
    /// The definition of a list made in Thalabus.
    pub fn fresh(ordered: bool) -> Self {
        let formats = [NumberFormat::Decimal, NumberFormat::LowerLetter, NumberFormat::LowerRoman];
        let level = |index: usize| Level {
            format: if ordered { formats[index % 3] } else { NumberFormat::Bullet },
            pattern: if ordered {
                format!("%{}.", index + 1)
            } else {
                ["•", "◦", "▪"][index % 3].into()
            },
            start: 1,
            ..Level::default()
        };
        Self { sequence: 0, levels: (0..LEVELS).map(level).collect() }
    }

    fn label(&self, level: &Level, counts: &[Option<u32>; LEVELS]) -> String {
        let mut label = level.pattern.clone();
        for (index, outer) in self.levels.iter().enumerate().take(LEVELS) {
            let legal = level.legal && !matches!(outer.format, NumberFormat::Padded(_) | NumberFormat::None);
            let format = if legal { NumberFormat::Decimal } else { outer.format };
            let placeholder = ["%1", "%2", "%3", "%4", "%5", "%6", "%7", "%8", "%9"][index];
            if label.contains(placeholder) {
                label = label.replace(placeholder, &format.spell(counts[index].unwrap_or(outer.start)));
            }
        }
        label
    }
}

#[derive(Clone, Default)]
struct Counter {
    counts: [Option<u32>; LEVELS],
    started: HashSet<(u32, u8)>,
}

impl Counter {
    fn next(&mut self, definition: &ListDefinition, item: &ListItem) -> Option<String> {
        let depth = usize::from(item.level).min(LEVELS - 1);
        let level = definition.levels.get(depth)?;
        let restarts = level.overrides_start && self.started.insert((item.list, item.level));
        let previous = self.counts[depth].filter(|_| !restarts);
        self.counts[depth] = Some(previous.map_or(level.start, |count| count.saturating_add(1)));
        for (index, (other, count)) in definition.levels.iter().zip(&mut self.counts).enumerate() {
            if index < depth {
                count.get_or_insert(other.start);
            } else if index > depth && other.restart_after.is_none_or(|outer| depth < usize::from(outer)) {
                *count = None;
            }
        }
        (level.format != NumberFormat::Bullet).then(|| definition.label(level, &self.counts))
    }
}

/// Counts the lists of one flow of text.
struct Flow<'a> {
    numbering: &'a Numbering,
    fresh: &'a [ListDefinition; 2],
    counters: HashMap<(bool, u32), Counter>,
}

impl Flow<'_> {
    fn count(&mut self, container: &Node, in_deletion: bool, labels: &mut Labels) {
        let mut blocks = container.children().iter();
        while let Some(block) = blocks.next() {
            if !block.children().is_empty() {
                self.count(block, in_deletion || block.deletion().is_some(), labels);
            }
            let Some(item) = block.props.list.as_deref() else { continue };
            // The paragraph that it joins has the number of both.
            let joins = block.mark.deleted.is_some()
                && blocks.clone().find(|next| !next.is_hidden()).is_some_and(|next| next.is_paragraph());
            let goes = in_deletion || joins || block.deletion().is_some();
            labels.extend(self.label(item, goes).map(|label| (block.id.clone(), label)));
        }
    }

    fn label(&mut self, item: &ListItem, goes: bool) -> Option<String> {
        let (definition, sequence) = match item.fresh {
            true => (&self.fresh[usize::from(item.ordered)], item.list),
            false => self.numbering.0.get(&item.list).map(|definition| (definition, definition.sequence))?,
        };
        let counter = self.counters.entry((item.fresh, sequence)).or_default();
        let label =
            if goes { counter.clone().next(definition, item) } else { counter.next(definition, item) };
        label.filter(|label| !label.is_empty())
    }
}

impl Document {
    /// The label of each numbered paragraph, counted as if every change were accepted.
    /// One awaiting deletion shows the label that it would have had.
    ///
    /// The body counts for itself, and so do each header and footer, all footnotes together, all
    /// endnotes, and all text boxes.
    pub fn labels(&self) -> Labels {
        let fresh = [false, true].map(ListDefinition::fresh);
        let (mut flows, mut labels) = (HashMap::new(), Labels::new());
        for story in self.root.children() {
            let flow = flows.entry([story.attribute("part"), story.attribute("role")]).or_insert_with(|| {
                Flow { numbering: &self.numbering, fresh: &fresh, counters: HashMap::new() }
            });
            flow.count(story, story.deletion().is_some(), &mut labels);
        }
        labels
    }
}
