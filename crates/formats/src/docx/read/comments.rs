//! Comments, and the part that says which of them are replies and which are resolved.

use rustc_hash::FxHashMap;
use thalabus_document::{Comment, ElementId, Enclosure, Node};

use super::objects::text_of;
use super::{PART, Reader};
use crate::FormatError;
use crate::docx::package::Package;
use crate::docx::relationships::Relationships;
use crate::docx::xml::{Element, Xml};

/// The kind of relationship that leads to the part with the threads.
pub(in crate::docx) const THREADS: &str = "commentsExtended";

/// Other parts know a comment by the `paraId` of this.
pub(in crate::docx) fn last_paragraph(comment: Element<'_>) -> Option<Element<'_>> {
    comment.descendants().filter(|it| it.name() == "p").last()
}

fn key(comment: Element<'_>) -> String {
    format!("comment-{}", comment.attribute("id").unwrap_or_default())
}

impl Reader<'_> {
    pub(super) fn comment_story(&mut self, key: &str) -> ElementId {
        self.comments.entry(key.into()).or_insert_with(|| self.ids.element("comment")).clone()
    }

    pub(super) fn read_comments(&mut self, package: &Package, root: Element<'_>) -> Result<(), FormatError> {
        let related = Relationships::of(package, &self.parts.main().name)?;
        let threads = related.target_of_kind(THREADS).map(|name| package.text(name)).transpose()?.flatten();
        let threads = threads.as_deref().map(Xml::foreign).transpose()?;
        let entries = threads.iter().flat_map(|xml| xml.root().children());
        let entries: FxHashMap<_, _> = entries.filter_map(|it| Some((it.attribute("paraId")?, it))).collect();
        let comments = || root.children().filter(|child| child.name() == "comment");
        let paragraph_id = |comment| last_paragraph(comment)?.attribute("paraId");
        let keys: FxHashMap<_, _> = comments().filter_map(|it| Some((paragraph_id(it)?, key(it)))).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        for element in comments().filter(|&it| seen.insert(key(it))) {
            let entry = paragraph_id(element).and_then(|id| entries.get(&id));
            let parent = entry.and_then(|it| keys.get(&it.attribute("paraIdParent")?));
            let lines = element.descendants().filter(|it| it.name() == "p").map(text_of);
            let [author, time] =
                ["author", "date"].map(|it| element.attribute(it).unwrap_or_default().into());
            let comment = Comment {
                id: self.comment_story(&key(element)),
                key: key(element),
                author,
                time,
                text: lines.collect::<Result<Vec<_>, _>>()?.join("\n"),
                parent: parent.map(|key| self.comment_story(key)),
                resolved: entry
                    .and_then(|it| it.attribute("done"))
                    .is_some_and(|it| it == "1" || it == "true"),
            };
            self.grouping.interrupt();
            let mut story = comment.into_story().read_from(Enclosure::solid(element.span()));
            story.props.attributes.insert(PART.into(), self.part.name.clone());
            let buried = self.buried(element, &[]);
            self.stories.push(Node { buried, ..story });
        }
        Ok(())
    }
}
