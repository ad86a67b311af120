//! Which lists of the new file are which of the old. Word numbers them afresh as it likes.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::{Comparer, Markup};
use crate::{Document, ElementId, ListItem, Node, Numbering, Props};

/// A list's number, and whether it was made in Thalabus.
type Key = (u32, bool);

pub(super) struct Lists {
    pub numbering: Arc<Numbering>,
    keys: HashMap<u32, Key>,
    /// The `ul` or `ol` that shows each one of the new document.
    elements: HashMap<ElementId, ElementId>,
}

fn items(document: &Document) -> impl Iterator<Item = (&Node, &ListItem)> {
    document.root.descendants().filter_map(|node| Some((node, node.props.list.as_deref()?)))
}

impl Lists {
    /// Two lists are the same if they are defined alike and share the most paragraphs.
    pub fn of(old: &Document, new: &Document, markup: &mut dyn Markup) -> Self {
        let mut by_text: HashMap<String, Vec<&ListItem>> = HashMap::new();
        let live = items(old).filter(|(node, _)| node.deletion().is_none()).collect::<Vec<_>>();
        live.into_iter().rev().for_each(|(node, item)| by_text.entry(node.text()).or_default().push(item));
        let is_alike = |(list, fresh): Key, new_list: u32| {
            let [old, new] = [(old, list), (new, new_list)]
                .map(|(it, list)| it.numbering.0.get(&list).map(|it| &it.levels));
            fresh || old == new
        };
        let mut votes: BTreeMap<(u32, Key), usize> = BTreeMap::new();
        for (node, item) in items(new) {
            votes.entry((item.list, (item.list, false))).or_default();
            if let Some(twin) =
                by_text.get_mut(&node.text()).and_then(Vec::pop).filter(|it| it.ordered == item.ordered)
            {
                *votes.entry((item.list, (twin.list, twin.fresh))).or_default() += 1;
            }
        }
        let mut ranked: Vec<_> = votes.into_iter().collect();
        ranked.sort_by_key(|&((list, key), count)| (std::cmp::Reverse(count), key != (list, false)));
        let (mut keys, mut taken) = (HashMap::new(), HashSet::new());
        // Lists that count on from each other must do so in the old file too, and no others with them.
        let mut sequences: Vec<(u32, u32)> = Vec::new();
        for &((list, key), _) in &ranked {
            let [own, other] = [(old, key.0), (new, list)].map(|(it, list)| it.numbering.0.get(&list));
            let sequence =
                own.zip(other).filter(|_| !key.1).map(|(own, other)| (own.sequence, other.sequence));
            let clashes =
                sequence.is_some_and(|(a, b)| sequences.iter().any(|it| (it.0 == a) != (it.1 == b)));
            // A list made here is two in its file if it has both bullets and numbers.
            if !clashes && !keys.contains_key(&list) && is_alike(key, list) && (key.1 || taken.insert(key)) {
                markup.equate_lists(Some(key.0).filter(|_| !key.1), list);
                sequences.extend(sequence);
                keys.insert(list, key);
            }
        }
        let mut numbering = old.numbering.clone();
        for ((list, _), _) in ranked {
            keys.entry(list).or_insert_with(|| {
                let (added, definition) = markup.adopt_list(list);
                Arc::make_mut(&mut numbering).0.extend(definition.map(|definition| (added, definition)));
                (added, false)
            });
        }
        Self { numbering, keys, elements: HashMap::new() }
    }

    pub fn agree(&self, old: &Props, new: &Props) -> bool {
        let old = old.list.as_ref().map(|item| (Some((item.list, item.fresh)), item.level));
        old == new.list.as_ref().map(|item| (self.keys.get(&item.list).copied(), item.level))
    }

    pub fn pair(&mut self, old: &Node, new: &Node) {
        if let (Some(own), Some(other), true) =
            (&old.props.list, &new.props.list, self.agree(&old.props, &new.props))
        {
            self.elements.entry(other.element.clone()).or_insert_with(|| own.element.clone());
        }
    }
}

impl Comparer<'_> {
    pub(super) fn adopt_item(&mut self, item: &ListItem) -> Box<ListItem> {
        let (list, fresh) = self.lists.keys.get(&item.list).copied().unwrap_or((item.list, false));
        let element = self.lists.elements.entry(item.element.clone());
        let element =
            element.or_insert_with(|| self.ids.element(if item.ordered { "ol" } else { "ul" })).clone();
        Box::new(ListItem { element, list, fresh, ..item.clone() })
    }
}
