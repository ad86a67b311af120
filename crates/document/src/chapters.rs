//! Chapters: views of the body, cut at the highest heading level that occurs more than once.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{Body, ChangeId, Document, EditError, ElementId, Node, Path, Verdict};

/// Bytes of text after which a document without repeated headings is cut.
const HEADINGLESS_CHAPTER: usize = 40_000;
const TITLE_CHARS: usize = 60;

#[derive(Clone, Debug)]
pub struct Chapter {
    /// From 1.
    pub number: usize,
    pub title: String,
    /// Its blocks. They are siblings unless a heading lies inside a `div` or a content control.
    pub blocks: Vec<Arc<Node>>,
    /// The place of its first block, and the place after its last one.
    pub(crate) bounds: [Path; 2],
}

/// Pending changes do not count, so that chapters keep their numbers during a review.
fn settled_heading(node: &Node) -> Option<usize> {
    let props = node.restyled.as_ref().map_or(&node.props, |restyle| &restyle.previous);
    let ours = node.tracking.inserted.is_some();
    props.tag.heading_level().filter(|_| !ours && node.inlines().iter().any(|inline| inline.is_visible()))
}

/// The body's blocks, with groups that hold headings opened up.
fn flow<'a>(container: &'a Node, path: &mut Path, visit: &mut impl FnMut(&Path, &'a Arc<Node>)) {
    for (index, child) in container.children().iter().enumerate() {
        path.push(index);
        if child.tag().is_grouping() && child.descendants().any(|node| settled_heading(node).is_some()) {
            flow(child, path, visit);
        } else {
            visit(path, child);
        }
        path.pop();
    }
}

fn settled_size(block: &Node) -> usize {
    let inlines = block.descendants().filter(|node| node.tracking.inserted.is_none()).flat_map(Node::inlines);
    inlines.filter(|inline| inline.tracking.inserted.is_none()).map(|inline| inline.text().len()).sum()
}

fn title(blocks: &[Arc<Node>]) -> String {
    let texts = blocks.iter().flat_map(|block| block.descendants()).map(Node::text);
    let text = texts.into_iter().find(|text| !text.trim().is_empty()).unwrap_or_default();
    let mut title: String = text.trim().chars().take(TITLE_CHARS).collect();
    if title.len() < text.trim().len() {
        title.push('…');
    }
    title
}

impl Document {
    /// Always at least one.
    pub fn chapters(&self) -> Vec<Chapter> {
        let mut counts = [0_usize; 7];
        flow(self.body(), &mut vec![0], &mut |_, block| counts[settled_heading(block).unwrap_or(0)] += 1);
        let cut_level = (1..=6).find(|&level| counts[level] > 1);

        let open = |number: usize, start: &[usize]| Chapter {
            number,
            title: String::new(),
            blocks: Vec::new(),
            bounds: [start.to_vec(), start.to_vec()],
        };
        let mut chapters = Vec::new();
        let (mut chapter, mut size) = (open(1, &[0, 0]), 0);
        flow(self.body(), &mut vec![0], &mut |path, block| {
            let cuts = match cut_level {
                Some(cut) => size > 0 && settled_heading(block).is_some_and(|level| level <= cut),
                None => size > HEADINGLESS_CHAPTER && block.tracking.inserted.is_none(),
            };
            if cuts {
                chapters.push(std::mem::replace(&mut chapter, open(chapters.len() + 2, path)));
                size = 0;
            }
            if size == 0 || cut_level.is_none() {
                size += settled_size(block);
            }
            chapter.blocks.push(block.clone());
            chapter.bounds[1].clone_from(path);
            chapter.bounds[1][path.len() - 1] += 1;
        });
        chapters.push(chapter);
        chapters.iter_mut().for_each(|chapter| chapter.title = title(&chapter.blocks));
        chapters
    }

    pub fn chapter(&self, number: usize) -> Result<Chapter, EditError> {
        let mut chapters = self.chapters();
        let count = chapters.len();
        if !(1..=count).contains(&number) {
            return Err(EditError::UnknownChapter { number, count });
        }
        Ok(chapters.swap_remove(number - 1))
    }

    /// This document with one chapter as it is in `earlier`, which must come from the same source.
    /// Our pending changes in the chapter are rejected first, so that no move is left with one end.
    pub fn with_chapter_from(&self, number: usize, earlier: &Self) -> Result<Self, EditError> {
        let pending = self.chapter(number)?.change_ids();
        let ours = |revision: &crate::Revision| !revision.is_imported() && pending.contains(&revision.change);
        let mut document = self.resolve(|revision| ours(revision).then_some(Verdict::Reject)).document;
        let chapter = document.chapter(number)?;
        let present: HashSet<&ElementId> = chapter.blocks.iter().map(|block| &block.id).collect();
        let elsewhere: HashSet<ElementId> = (document.chapters().iter().flat_map(|other| &other.blocks))
            .filter(|block| !present.contains(&block.id))
            .map(|block| block.id.clone())
            .collect();
        let mut keep = HashSet::new();
        for old in earlier.chapters() {
            if old.blocks.iter().any(|block| present.contains(&block.id)) {
                keep.extend(
                    old.blocks.iter().map(|block| block.id.clone()).filter(|id| !elsewhere.contains(id)),
                );
            }
        }
        if keep.is_empty() && earlier.chapters().len() == 1 && elsewhere.is_empty() {
            document.root = earlier.root.clone();
            return Ok(document);
        }
        let body = restore(document.body(), earlier.body(), &present, &keep);
        let needed: HashSet<&ElementId> = (chapter.blocks.iter().chain(body.children()))
            .flat_map(|block| block.descendants())
            .flat_map(Node::inlines)
            .flat_map(crate::resolve::stories_of)
            .collect();
        let mut stories = vec![Arc::new(body.clone())];
        for aligned in crate::align(earlier.stories(), document.stories()) {
            match aligned {
                crate::Aligned::Removed(story) if !needed.contains(&story.id) => {}
                crate::Aligned::Same(story)
                | crate::Aligned::Changed { new: story, .. }
                | crate::Aligned::Added(story)
                | crate::Aligned::Removed(story) => stories.push(story.clone()),
            }
        }
        document.root = Arc::new(document.root.with_body(Body::Children(stories)));
        Ok(document)
    }
}

/// `now` without the chapter's blocks in `present`, and with those of `earlier` that are in `keep`.
fn restore(now: &Node, earlier: &Node, present: &HashSet<&ElementId>, keep: &HashSet<ElementId>) -> Node {
    use crate::Aligned::{Added, Changed, Removed, Same};
    let children =
        crate::align(earlier.children(), now.children()).into_iter().filter_map(|aligned| match aligned {
            Same(block) => Some(block.clone()),
            Added(block) => (!present.contains(&block.id)).then(|| block.clone()),
            Removed(block) => block.descendants().any(|node| keep.contains(&node.id)).then(|| block.clone()),
            Changed { old, .. } if present.contains(&old.id) => Some(old.clone()),
            Changed { old, new } if new.tag().is_grouping() => {
                Some(Arc::new(restore(new, old, present, keep)))
            }
            Changed { new, .. } => Some(new.clone()),
        });
    now.with_body(Body::Children(children.collect()))
}

impl Chapter {
    pub(crate) fn holds(&self, path: &[usize]) -> bool {
        self.bounds[0].as_slice() <= path && path < self.bounds[1].as_slice()
    }

    /// The pending changes that have a piece in it.
    pub fn change_ids(&self) -> HashSet<ChangeId> {
        let nodes = self.blocks.iter().flat_map(|block| block.descendants());
        nodes.flat_map(Node::revisions).map(|revision| revision.change).collect()
    }
}
