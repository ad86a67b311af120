//! The labels of Word's numbered paragraphs, such as 12.3(b). They follow every edit.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{Document, ElementId, ListItem, Node};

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NumberFormat {
    #[default]
    Decimal,
    DecimalZero,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
    Ordinal,
    Bullet,
    None,
}

impl NumberFormat {
    pub fn spell(self, number: u32) -> String {
        match self {
            Self::Bullet | Self::None => String::new(),
            Self::DecimalZero => format!("{number:02}"),
            Self::LowerLetter if (1..=780).contains(&number) => char::from(b'a' + ((number - 1) % 26) as u8)
                .to_string()
                .repeat((number as usize - 1) / 26 + 1),
            Self::LowerRoman if (1..4000).contains(&number) => roman(number),
            Self::UpperLetter => Self::LowerLetter.spell(number).to_uppercase(),
            Self::UpperRoman => Self::LowerRoman.spell(number).to_uppercase(),
            Self::Ordinal => match (number % 100, number % 10) {
                (11..=13, _) | (_, 0 | 4..) => format!("{number}th"),
                (_, 1) => format!("{number}st"),
                (_, 2) => format!("{number}nd"),
                (_, 3) => format!("{number}rd"),
            },
            Self::Decimal | Self::LowerLetter | Self::LowerRoman => number.to_string(),
        }
    }
}

fn roman(number: u32) -> String {
    const DIGITS: [&[usize]; 10] =
        [&[], &[0], &[0, 0], &[0, 0, 0], &[0, 1], &[1], &[1, 0], &[1, 0, 0], &[1, 0, 0, 0], &[0, 2]];
    let letters = ['i', 'v', 'x', 'l', 'c', 'd', 'm'];
    let place = |power: usize| {
        let digit = (number / 10_u32.pow(power as u32) % 10) as usize;
        DIGITS[digit].iter().map(move |step| letters[2 * power + step])
    };
    (0..4).rev().flat_map(place).collect()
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
            let legal = level.legal && outer.format != NumberFormat::DecimalZero;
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

impl Document {
    /// The label of each numbered paragraph, counted as if every change were accepted.
    /// One awaiting deletion shows the label that it would have had.
    pub fn labels(&self) -> Labels {
        let fresh = [false, true].map(ListDefinition::fresh);
        let mut counters: HashMap<(bool, u32), Counter> = HashMap::new();
        let mut labels = Labels::new();
        let mut open: Vec<(&Node, bool)> = vec![(&self.root, false)];
        while let Some((node, in_deletion)) = open.pop() {
            let deleted = in_deletion || node.deletion().is_some();
            open.extend(node.children().iter().rev().map(|child| (child.as_ref(), deleted)));
            let Some(item) = node.props.list.as_deref() else { continue };
            let (definition, sequence) = match self.numbering.0.get(&item.list) {
                _ if item.fresh => (&fresh[usize::from(item.ordered)], item.list),
                Some(definition) => (definition, definition.sequence),
                None => continue,
            };
            let counter = counters.entry((item.fresh, sequence)).or_default();
            let label =
                if deleted { counter.clone().next(definition, item) } else { counter.next(definition, item) };
            labels.extend(label.filter(|label| !label.is_empty()).map(|label| (node.id.clone(), label)));
        }
        labels
    }
}
