//! Comments. Each is a story that shows nothing in the text, and anchors with its key mark what it is about.

mod edit;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::inline::coalesce;
use crate::{ANCHOR, Body, ChangeId, Document, ElementId, Node, Tag};

const ROLE: &str = "comment";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// `comment-N`.
    pub id: ElementId,
    /// The key of its anchors.
    pub key: String,
    pub author: String,
    pub time: String,
    /// A line for each paragraph.
    pub text: String,
    /// The comment that it answers.
    pub parent: Option<ElementId>,
    pub resolved: bool,
}

/// A comment as a person sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedComment {
    pub comment: Comment,
    /// The paragraphs that it is about, each with a range of [`Node::text`]. A reply has its parent's.
    pub ranges: Vec<(ElementId, std::ops::Range<usize>)>,
    /// The text in those ranges.
    pub quote: String,
    /// The pending changes that add it, resolve or reopen it, and delete it.
    pub added_by: Option<ChangeId>,
    pub changed_by: Option<ChangeId>,
    pub deleted_by: Option<ChangeId>,
}

impl Comment {
    pub fn is(story: &Node) -> bool {
        story.attribute("role") == Some(ROLE)
    }

    pub fn of(story: &Node) -> Option<Self> {
        let field = |name: &str| story.attribute(name).unwrap_or_default().to_owned();
        Self::is(story).then(|| Self {
            id: story.id.clone(),
            key: field("key"),
            author: field("author"),
            time: field("time"),
            text: field("text"),
            parent: story.attribute("parent").map(ElementId::from),
            resolved: story.attribute("resolved").is_some(),
        })
    }

    pub fn into_story(self) -> Node {
        let mut story = Node { id: self.id, ..Node::opaque(Tag::Aside, "", "") };
        let fields = [
            ("role", ROLE.into()),
            ("key", self.key),
            ("author", self.author),
            ("time", self.time),
            ("text", self.text),
        ];
        let parent = self.parent.map(|parent| ("parent", parent.to_string()));
        let all = fields.into_iter().chain(parent).chain(self.resolved.then(|| ("resolved", String::new())));
        story.props.attributes.extend(all.map(|(name, value)| (name.into(), value)));
        story
    }
}

#[derive(Clone, Default)]
struct Extent {
    order: usize,
    ends_seen: usize,
    ranges: Vec<(ElementId, std::ops::Range<usize>)>,
    quote: String,
}

impl Document {
    /// In the order of their text, each followed by its replies.
    pub fn comments(&self) -> Vec<PlacedComment> {
        let stories = || self.stories().iter().filter_map(|story| Some((story, Comment::of(story)?)));
        let keys: HashMap<ElementId, String> = stories().map(|(_, it)| (it.id, it.key)).collect();
        if keys.is_empty() {
            return Vec::new();
        }
        let extents = self.extents(&keys.values().map(String::as_str).collect());
        let mut placed: Vec<((usize, ElementId, bool), PlacedComment)> = Vec::new();
        for (story, comment) in stories() {
            let first = comment.parent.as_ref().filter(|id| keys.contains_key(id)).unwrap_or(&comment.id);
            let extent = extents.get(keys[first].as_str());
            let order = (extent.map_or(usize::MAX, |it| it.order), first.clone(), comment.parent.is_some());
            let Extent { ranges, quote, .. } = extent.cloned().unwrap_or_default();
            let [added_by, deleted_by] =
                [&story.tracking.inserted, &story.tracking.deleted].map(|it| Some(it.as_ref()?.change));
            let changed_by = story.restyled.as_ref().map(|restyle| restyle.revision.change);
            placed.push((order, PlacedComment { comment, ranges, quote, added_by, changed_by, deleted_by }));
        }
        placed.sort_by(|a, b| a.0.cmp(&b.0));
        placed.into_iter().map(|(_, comment)| comment).collect()
    }

    /// A range runs from the first anchor with its key to the second. A lone reference is an empty one.
    fn extents<'a>(&'a self, keys: &HashSet<&str>) -> HashMap<&'a str, Extent> {
        let mut extents: HashMap<&str, Extent> = HashMap::new();
        for story in self.root.children() {
            let mut open: Vec<(&str, usize)> = Vec::new();
            for node in story.descendants() {
                let (text, mut at) = (std::cell::LazyCell::new(|| node.text()), 0);
                let cover = |extent: &mut Extent, range: std::ops::Range<usize>| {
                    if node.is_paragraph() {
                        extent
                            .quote
                            .extend([if extent.ranges.is_empty() { "" } else { "\n" }, &text[range.clone()]]);
                        extent.ranges.push((node.id.clone(), range));
                    }
                };
                let inside = node.inlines().iter().filter_map(|inline| {
                    at += inline.live_text().len();
                    Some((inline.anchor_key()?, inline.range_key().is_some(), at))
                });
                for (key, is_end, at) in inside.chain(node.attribute(ANCHOR).map(|key| (key, true, 0))) {
                    if !keys.contains(key) {
                        continue;
                    }
                    let order = extents.len();
                    let extent = extents.entry(key).or_insert_with(|| Extent { order, ..Extent::default() });
                    match open.iter().position(|(open, _)| *open == key) {
                        Some(index) => cover(extent, open.remove(index).1..at),
                        None if is_end && extent.ends_seen == 0 => open.push((key, at)),
                        None if !is_end && extent.ranges.is_empty() => cover(extent, at..at),
                        None => {}
                    }
                    extent.ends_seen += 1;
                }
                for (key, start) in &mut open {
                    extents.entry(key).and_modify(|extent| cover(extent, std::mem::take(start)..text.len()));
                }
            }
        }
        extents
    }

    /// Removes what is left of comments that `earlier` had: their replies and their anchors.
    /// Returns the stories of those replies.
    pub(crate) fn sweep_comments(&mut self, earlier: &Node) -> Vec<Arc<Node>> {
        let mut gone: Vec<&Node> =
            earlier.children().iter().map(AsRef::as_ref).filter(|it| Comment::is(it)).collect();
        if !gone.is_empty() {
            let present: HashSet<&ElementId> = self.stories().iter().map(|story| &story.id).collect();
            gone.retain(|story| !present.contains(&story.id));
        }
        let Some(Body::Children(stories)) =
            (!gone.is_empty()).then(|| &mut Arc::make_mut(&mut self.root).body)
        else {
            return Vec::new();
        };
        let is_orphan =
            |story: &mut Arc<Node>| gone.iter().any(|it| story.attribute("parent") == Some(it.id.as_str()));
        let replies: Vec<Arc<Node>> = stories.extract_if(.., is_orphan).collect();
        let all = gone.iter().copied().chain(replies.iter().map(AsRef::as_ref));
        let keys: HashSet<&str> = all.filter_map(|story| story.attribute("key")).collect();
        remove_anchors(&mut self.root, &keys);
        replies
    }
}

fn remove_anchors(node: &mut Arc<Node>, keys: &HashSet<&str>) {
    let is_gone = |key: Option<&str>| key.is_some_and(|key| keys.contains(key));
    let holds_one = |node: &Node| {
        is_gone(node.attribute(ANCHOR)) || node.inlines().iter().any(|it| is_gone(it.anchor_key()))
    };
    if !node.descendants().any(holds_one) {
        return;
    }
    match &mut Arc::make_mut(node).body {
        Body::Text(inlines) => {
            inlines.retain(|inline| !is_gone(inline.anchor_key()));
            coalesce(inlines);
        }
        Body::Children(children) => {
            children.retain(|child| !is_gone(child.attribute(ANCHOR)));
            children.iter_mut().for_each(|child| remove_anchors(child, keys));
        }
        Body::Opaque(_) => {}
    }
}
