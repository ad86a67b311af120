//! Makes blocks and text of the new file into those of the old document.

use std::sync::Arc;

use super::tokens::is_wrapper;
use super::{Comparer, Gist, Side};
use crate::{
    Atom, AtomKind, Body, Content, ElementId, Enclosure, Inline, Mark, Node, Origin, Props, Revision, Span,
    Style,
};

impl Comparer<'_> {
    pub(super) fn adopt_template(&mut self, template: Option<Span>) -> Option<Span> {
        template.map(|span| self.markup.adopt(Enclosure::solid(span)).whole())
    }

    pub(super) fn adopt_props(&mut self, props: &Props) -> Props {
        let list = props.list.as_deref().map(|item| self.adopt_item(item));
        Props { list, template: self.adopt_template(props.template), ..props.clone() }
    }

    /// It has no ids yet. `revision` inserts it, and so the notes that come with it.
    pub(super) fn adopt_block(&mut self, block: &Node, revision: &Arc<Revision>) -> Node {
        let body = match &block.body {
            Body::Text(inlines) => {
                let mut adopted = Vec::with_capacity(inlines.len());
                for inline in inlines {
                    if inline.atom().is_none() || self.atom_gist(Side::New, inline) != Gist::Nothing {
                        adopted.push(self.adopt_inline(inline, &[], revision));
                    } else {
                        self.add_anchor(inline, block, &mut adopted);
                    }
                }
                crate::inline::coalesce(&mut adopted);
                Body::Text(adopted)
            }
            Body::Children(children) => {
                let shown = children.iter().filter(|child| !child.is_hidden());
                Body::Children(shown.map(|child| Arc::new(self.adopt_block(child, revision))).collect())
            }
            opaque => opaque.clone(),
        };
        let origin = block.origin.filter(|_| !block.is_paragraph()).map(|tags| self.markup.adopt(tags));
        Node { origin, ..Node::new(self.adopt_props(&block.props), body) }
    }

    /// `wrappers` are old ones that it lies in if they are like its own.
    pub(super) fn adopt_inline(
        &mut self,
        inline: &Inline,
        wrappers: &[&Mark],
        revision: &Arc<Revision>,
    ) -> Inline {
        let adopt_mark = |mark: &Mark| {
            let alike =
                wrappers.iter().find(|old| is_wrapper(mark) && self.is_same_markup(old.origin, mark.origin));
            let origin =
                alike.map_or_else(|| mark.origin.map(|tags| self.markup.adopt(tags)), |old| old.origin);
            Mark { kind: mark.kind.clone(), origin }
        };
        let marks = inline.style.marks.iter().map(adopt_mark).collect();
        let style = Style { marks, template: self.adopt_template(inline.style.template) };
        let Some(atom) = inline.atom() else { return Inline::new(inline.text(), style) };
        let origin = inline.origin.map(|origin| self.adopt_origin(origin));
        let kind = match &atom.kind {
            AtomKind::Image { source, alt } => {
                AtomKind::Image { source: self.markup.adopt_picture(source), alt: alt.clone() }
            }
            other => other.clone(),
        };
        let stories: Vec<_> =
            atom.stories.iter().filter_map(|id| self.new_stories.get(id).copied()).collect();
        let stories = stories.into_iter().map(|story| self.story_id(story, revision)).collect();
        Inline {
            origin,
            ..Inline::new(Content::Atom(Arc::new(Atom { kind, stories, buried: Vec::new() })), style)
        }
    }

    pub(super) fn adopt_origin(&mut self, origin: Origin) -> Origin {
        let [span, run] =
            [origin.span, origin.run].map(|span| self.markup.adopt(Enclosure::solid(span)).whole());
        Origin { span, run, ..origin }
    }

    fn story_id(&mut self, story: &Arc<Node>, revision: &Revision) -> ElementId {
        let index = self.add_story(story, &Arc::new(Revision { moved: None, ..revision.clone() }));
        self.added_stories[index].id.clone()
    }

    /// Returns its place among the added stories.
    pub(super) fn add_story(&mut self, story: &Arc<Node>, revision: &Arc<Revision>) -> usize {
        let mut added = self.markup.adopt_story(story);
        let blocks = self.within(Some(&Arc::new(added.clone())), Some(story), |this| {
            let shown = story.children().iter().filter(|block| !block.is_hidden());
            shown.map(|block| this.inserted(block, revision)).collect()
        });
        (added.id, added.body) = (self.ids.element(story.tag().name()), Body::Children(blocks));
        self.added_stories.push(added);
        self.added_stories.len() - 1
    }
}
