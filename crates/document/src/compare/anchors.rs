//! Bookmarks and comments. The old ones stay, and follow text that is rewritten; the new ones are added.

use std::collections::{HashMap, HashSet};

use super::{Comparer, Group, Side};
use crate::{AtomKind, Comment, Document, ElementId, Inline, Node, Style};

/// Word's note of where the cursor was.
const LAST_EDIT: &str = "_GoBack";

enum Anchor {
    /// The old document has it, under this key.
    Known(String),
    Comment(Comment),
    Bookmark,
}

#[derive(Default)]
pub(super) struct Anchors {
    /// By the key that the new document has.
    new: HashMap<String, Anchor>,
    /// The old document's, by key and in order.
    old: HashMap<String, Vec<Inline>>,
}

impl Anchors {
    pub fn is_new(&self, inline: &Inline) -> bool {
        matches!(
            inline.anchor_key().and_then(|key| self.new.get(key)),
            Some(Anchor::Comment(_) | Anchor::Bookmark)
        )
    }
}

impl Comparer<'_> {
    /// Returns the comments that only the old document has.
    pub(super) fn learn_anchors(&mut self, old: &Document, new: &Document) -> HashSet<ElementId> {
        let known = self.bookmarks(Side::Old, old);
        for (name, key) in self.bookmarks(Side::New, new).into_iter().filter(|(name, _)| name != LAST_EDIT) {
            self.anchors.new.insert(key, known.get(&name).cloned().map_or(Anchor::Bookmark, Anchor::Known));
        }
        for inline in old.root.descendants().flat_map(Node::inlines) {
            if let Some(key) = inline.anchor_key() {
                self.anchors.old.entry(key.into()).or_default().push(inline.clone());
            }
        }
        let comments = |document: &Document| -> Vec<Comment> {
            document.stories().iter().filter_map(|it| Comment::of(it)).collect()
        };
        let (mut known, mut added, mut ids) = (comments(old), Vec::new(), HashMap::new());
        for comment in comments(new) {
            let said = |it: &Comment| (it.author.clone(), it.text.clone());
            match known.iter().position(|old| said(old) == said(&comment)).map(|index| known.remove(index)) {
                Some(old) => {
                    ids.insert(comment.id, old.id);
                    self.anchors.new.insert(comment.key, Anchor::Known(old.key));
                }
                None => {
                    ids.insert(comment.id.clone(), self.ids.element("comment"));
                    added.push(comment);
                }
            }
        }
        for Comment { id, key, parent, author, time, text, resolved } in added {
            let (id, parent) = (ids[&id].clone(), parent.and_then(|parent| ids.get(&parent).cloned()));
            let comment = Comment { key: Comment::new_key(&id), id, parent, author, time, text, resolved };
            let mut story = comment.clone().into_story();
            story.tracking.inserted = Some(self.revision());
            self.added_stories.push(story);
            self.anchors.new.insert(key, Anchor::Comment(comment));
        }
        known.into_iter().map(|comment| comment.id).collect()
    }

    /// The key of each bookmark, by name.
    fn bookmarks(&mut self, side: Side, document: &Document) -> HashMap<String, String> {
        let mut found = HashMap::new();
        for story in document.root.children().iter().filter(|story| !story.is_hidden()) {
            let story = story.as_ref();
            self.markup.enter((side == Side::Old).then_some(story), (side == Side::New).then_some(story));
            for node in story.descendants() {
                let between = node.attribute(crate::ANCHOR).zip(node.origin.map(|origin| origin.whole()));
                let inside = node.inlines().iter().filter_map(|it| Some((it.range_key()?, it.origin?.span)));
                for (key, span) in inside.chain(between) {
                    found.extend(self.markup.bookmark_name(side, span).map(|name| (name, key.to_owned())));
                }
            }
        }
        found
    }

    /// For text that stays: only what the old document lacks.
    pub(super) fn add_new_anchor(&mut self, inline: &Inline, paragraph: &Node, out: &mut Vec<Inline>) {
        if self.anchors.is_new(inline) {
            let first = out.len();
            self.add_anchor(inline, paragraph, out);
            for bookmark in out[first..].iter_mut().filter(|anchor| anchor.origin.is_some()) {
                bookmark.tracking.inserted = Some(self.grouped(Group::Bookmarks));
            }
        }
    }

    /// A bookmark comes only with both its ends, so that no verdict can part them.
    pub(super) fn add_anchor(&mut self, inline: &Inline, paragraph: &Node, out: &mut Vec<Inline>) {
        let Some(key) = inline.anchor_key() else { return };
        let is_whole = paragraph.inlines().iter().filter(|it| it.range_key() == Some(key)).count() == 2;
        let has_begun = |key: &str| out.iter().any(|it| it.range_key() == Some(key));
        let is_reference = inline.range_key().is_none();
        let anchor = match self.anchors.new.get(key) {
            Some(Anchor::Comment(comment)) => {
                comment.anchors().into_iter().nth(if is_reference { 2 } else { 0 })
            }
            Some(Anchor::Known(old)) if is_whole || is_reference => {
                let mut alike = self
                    .anchors
                    .old
                    .get(old)
                    .into_iter()
                    .flatten()
                    .filter(|it| it.range_key().is_none() == is_reference);
                let anchor = alike.nth(usize::from(!is_reference && has_begun(old)));
                anchor.map(|it| Inline {
                    origin: it.origin,
                    ..Inline::new(it.content.clone(), Style::default())
                })
            }
            Some(Anchor::Bookmark) if is_whole => {
                let kind = AtomKind::Anchor { key: format!("{key}-{}", self.serial) };
                Some(Inline {
                    origin: inline.origin.map(|it| self.adopt_origin(it)),
                    ..Inline::new(kind, Style::default())
                })
            }
            _ => None,
        };
        out.extend(anchor);
    }
}
