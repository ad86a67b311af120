//! The pending changes that turn a Word document into another one, which was read from another file.

mod adopt;
mod anchors;
mod blocks;
mod fields;
mod lists;
mod margins;
mod pairing;
mod paragraphs;
mod tokens;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::{
    Author, Body, Comment, Document, Edited, ElementId, Enclosure, Ids, ListDefinition, Node, Revision,
    Setting, Span, Style,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Old,
    New,
}

/// What some markup that the tree does not model amounts to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gist {
    /// Bookkeeping, such as a spelling flag.
    Nothing,
    /// A piece of a field's instruction, which may be cut anywhere.
    Instruction(String),
    Print(u64),
}

/// The two files' markup. A *print* is equal for markup that means the same.
pub trait Markup {
    /// Spans that follow lie in these stories. The first old one that a new one is entered with stands for it.
    fn enter(&mut self, old: Option<&Node>, new: Option<&Node>);
    /// Without a paragraph's numbering.
    fn props_print(&mut self, side: Side, block: &Node) -> u64;
    fn style_print(&mut self, side: Side, style: &Style) -> u64;
    fn gist(&mut self, side: Side, tags: Enclosure) -> Gist;
    fn bookmark_name(&mut self, side: Side, anchor: Span) -> Option<String>;
    /// Each kind of header and footer that a section names, with its place among `stories`.
    fn margins(&mut self, side: Side, section: Span, stories: &[Arc<Node>]) -> Vec<(String, usize)>;

    /// Copies markup of the new file to where the old one's spans can point.
    fn adopt(&mut self, tags: Enclosure) -> Enclosure;
    /// A story of the new file without its blocks, as one of the old file.
    fn adopt_story(&mut self, story: &Node) -> Node;
    fn adopt_picture(&mut self, source: &str) -> String;
    /// Says that two lists are the same one. The old one has no number if it has yet to be written.
    fn equate_lists(&mut self, old: Option<u32>, new: u32);
    /// Adds a list of the new file, and returns its number in the old.
    fn adopt_list(&mut self, list: u32) -> (u32, Option<ListDefinition>);
}

/// Pieces that must be accepted or rejected together, wherever they lie.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Group {
    /// The ends of fields that run over several paragraphs.
    Fields,
    Bookmarks,
    /// Page set-up, and all else that is not text.
    SetUp,
    Table(ElementId),
}

/// A note or a text box whose atom has been compared.
enum Waiting {
    Paired(ElementId, ElementId),
    Deleted(ElementId, Arc<Revision>),
}

struct Comparer<'a> {
    markup: &'a mut dyn Markup,
    author: &'a Author,
    ids: Ids,
    /// Tells this comparison's anchors from an earlier one's.
    serial: u32,
    /// The table that is being compared.
    table: ElementId,
    new_stories: HashMap<&'a ElementId, &'a Arc<Node>>,
    groups: HashMap<Group, Arc<Revision>>,
    waiting: Vec<Waiting>,
    /// The stories that are being compared, innermost last.
    entered: Vec<[Option<Arc<Node>>; 2]>,
    added_stories: Vec<Node>,
    lists: lists::Lists,
    anchors: anchors::Anchors,
}

impl Document {
    /// `new` has no pending changes. This document's own stay, and count as accepted.
    /// `settings` join the change of page set-up.
    pub fn compare(
        &self,
        new: &Self,
        markup: &mut dyn Markup,
        author: &Author,
        settings: Vec<Setting>,
    ) -> Edited {
        let mut comparer = Comparer {
            author,
            ids: self.ids.clone(),
            serial: self.next_annex(),
            table: ElementId::default(),
            new_stories: new.stories().iter().map(|story| (&story.id, story)).collect(),
            groups: HashMap::new(),
            waiting: Vec::new(),
            entered: Vec::new(),
            added_stories: Vec::new(),
            lists: lists::Lists::of(self, new, markup),
            anchors: anchors::Anchors::default(),
            markup,
        };
        let withdrawn = comparer.learn_anchors(self, new);
        let mut stories = comparer.stories(self, new);
        for comment in stories.iter_mut().filter(|story| withdrawn.contains(&story.id)) {
            Arc::make_mut(comment).tracking.deleted.get_or_insert_with(|| comparer.revision());
        }
        for setting in settings {
            let mut story = setting.into_story();
            story.tracking.inserted = Some(comparer.grouped(Group::SetUp));
            comparer.added_stories.push(story);
        }
        let Comparer { mut ids, added_stories, lists, .. } = comparer;
        stories.extend(added_stories.into_iter().map(|mut story| {
            story.assign_ids(&mut ids);
            Arc::new(story)
        }));
        let root = Arc::new(self.root.with_body(Body::Children(stories)));
        let document = Self { root, ids, numbering: lists.numbering, ..self.clone() };
        let known: HashSet<_> =
            self.root.descendants().flat_map(Node::revisions).map(|it| it.change).collect();
        let mut changes = document.changes_since(&self.root);
        changes.retain(|change| !known.contains(&change.id));
        Edited { document, changes }
    }
}

impl Comparer<'_> {
    fn revision(&mut self) -> Arc<Revision> {
        let Author { name: author, time } = self.author.clone();
        Arc::new(Revision { change: self.ids.change(), author, time, origin: None, moved: None })
    }

    fn grouped(&mut self, group: Group) -> Arc<Revision> {
        let revision = self.groups.get(&group).cloned().unwrap_or_else(|| self.revision());
        self.groups.entry(group).or_insert(revision).clone()
    }

    fn within<T>(
        &mut self,
        old: Option<&Arc<Node>>,
        new: Option<&Arc<Node>>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.markup.enter(old.map(AsRef::as_ref), new.map(AsRef::as_ref));
        self.entered.push([old.cloned(), new.cloned()]);
        let result = work(self);
        self.entered.pop();
        if let Some([old, new]) = self.entered.last() {
            self.markup.enter(old.as_deref(), new.as_deref());
        }
        result
    }

    fn stories(&mut self, old: &Document, new: &Document) -> Vec<Arc<Node>> {
        let mut stories = old.root.children().to_vec();
        for (index, counterpart) in [vec![(0, 0)], self.pair_margins(old, new)].concat() {
            stories[index] = self.story(&stories[index], &new.root.children()[counterpart]);
        }
        let places: HashMap<&ElementId, usize> =
            old.root.children().iter().map(|it| &it.id).zip(0..).collect();
        let mut done = HashSet::new();
        while let Some(waiting) = self.waiting.pop() {
            let (Waiting::Paired(id, _) | Waiting::Deleted(id, _)) = &waiting;
            let Some(&index) = places.get(id).filter(|&&it| !Comment::is(&stories[it]) && done.insert(it))
            else {
                continue;
            };
            stories[index] = match waiting {
                Waiting::Paired(_, new) => match self.new_stories.get(&new).copied() {
                    Some(new) => self.story(&stories[index], new),
                    None => continue,
                },
                Waiting::Deleted(_, revision) => Arc::new(self.emptied(&stories[index], &revision)),
            };
        }
        stories
    }

    fn story(&mut self, old: &Arc<Node>, new: &Arc<Node>) -> Arc<Node> {
        self.within(Some(old), Some(new), |this| this.container(old, new))
    }
}
