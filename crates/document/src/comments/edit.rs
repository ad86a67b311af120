//! Adding, answering, resolving and deleting comments. The story is what is pending, never its anchors.

use std::ops::Range;
use std::sync::Arc;

use super::Comment;
use crate::error::impossible;
use crate::resolve::stories_of;
use crate::transaction::text::cut;
use crate::{
    Atom, AtomKind, Author, Content, Dialect, EditError, ElementId, Inline, Path, Props, Quote, Scope, Style,
    Transaction,
};

impl Comment {
    pub(crate) fn new_key(id: &ElementId) -> String {
        format!("new-{id}")
    }

    pub(crate) fn resolved_as(props: &Props, resolved: bool) -> Props {
        let mut props = props.clone();
        props.attributes.remove("resolved");
        props.attributes.extend(resolved.then(|| ("resolved".into(), String::new())));
        props
    }

    /// The start of its range, the end, and the reference.
    pub(crate) fn anchors(&self) -> [Inline; 3] {
        [Vec::new(), Vec::new(), vec![self.id.clone()]].map(|stories| {
            let atom = Atom { kind: AtomKind::Anchor { key: self.key.clone() }, stories, buried: Vec::new() };
            Inline::new(Content::Atom(Arc::new(atom)), Style::default())
        })
    }
}

impl Transaction {
    /// Comments on the quoted words, or else on all from the first of the elements to the last.
    /// A comment on a note or a text box goes on its place in the body.
    pub fn add_comment(
        &mut self,
        elements: &[ElementId],
        quote: Option<&Quote>,
        author: &Author,
        text: &str,
    ) -> Result<ElementId, EditError> {
        let mut ranges: Vec<(Path, Range<usize>)> = match quote {
            Some(_) => self.document.quoted(Scope::Document, elements, quote)?,
            None => {
                let targets = self.document.targets(elements, None)?;
                let paths = targets.iter().flat_map(|target| self.document.paragraphs(target));
                paths.map(|path| (path.clone(), 0..self.document.node(&path).text().len())).collect()
            }
        };
        ranges.sort_by_key(|(path, range)| (path.clone(), range.start));
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else {
            return impossible("A comment needs some text to be about. Name a paragraph, such as p-3.");
        };
        let comment = self.new_comment(author, text, None)?;
        let [start, end, reference] = comment.anchors();
        let story = self.document.node(&first.0[..1]).id.clone();
        let is_callout =
            |inline: &Inline| inline.tracking.deleted.is_none() && stories_of(inline).contains(&story);
        if last.0[0] == 0 {
            self.anchor_at(&last.0, last.1.end, false, vec![end, reference]);
            self.anchor_at(&first.0, first.1.start, true, vec![start]);
        } else if let Some((path, index)) =
            self.find_inline(is_callout).filter(|(path, _)| path[0] == 0 && first.0[0] == last.0[0])
        {
            // Word allows no comment in a text box, and LibreOffice 7.4 cannot open a file with one in a note.
            let mut inlines = self.take_inlines(&path);
            insert(&mut inlines, index + 1, vec![end, reference]);
            insert(&mut inlines, index, vec![start]);
            self.put_inlines(&path, inlines);
        } else {
            return impossible(
                "A comment must be about the body, one note or one text box, and not a header or footer. Comment on text nearby.",
            );
        }
        Ok(self.add(comment))
    }

    /// Word's threads are flat, so an answer to a reply joins that reply's thread.
    pub fn reply_to_comment(
        &mut self,
        id: &ElementId,
        author: &Author,
        text: &str,
    ) -> Result<ElementId, EditError> {
        let thread = self.thread(id)?;
        let (first, last) = (&thread[0].1, &thread[thread.len() - 1].1);
        let reply =
            Comment { resolved: first.resolved, ..self.new_comment(author, text, Some(first.id.clone()))? };
        let [start, end, reference] = reply.anchors();
        let is_start = |inline: &Inline| inline.range_key() == Some(&first.key);
        let is_reference = |of: &Comment, inline: &Inline| {
            inline.anchor_key() == Some(&of.key) && inline.range_key().is_none()
        };
        let model = [last, first]
            .into_iter()
            .find(|it| self.find_inline(|inline| is_reference(it, inline)).is_some());
        if let Some(model) = model {
            let has_range = self.find_inline(is_start).zip(self.find_inline(|it| is_reference(model, it)));
            let has_range = has_range.is_some_and(|(start, reference)| start < reference);
            let closing = if has_range { vec![end, reference] } else { vec![reference] };
            self.anchor_after(|inline| is_reference(model, inline), closing);
            self.anchor_after(is_start, has_range.then_some(start).into_iter().collect());
        }
        Ok(self.add(reply))
    }

    /// Resolves or reopens the whole thread.
    pub fn resolve_comment(&mut self, id: &ElementId, resolved: bool) -> Result<(), EditError> {
        self.next_change();
        for (index, _) in self.thread(id)? {
            let props = Comment::resolved_as(&self.document.node(&[index]).props, resolved);
            self.set_props(&[index], props);
        }
        Ok(())
    }

    /// The first comment of a thread takes its replies with it.
    pub fn delete_comment(&mut self, id: &ElementId) -> Result<(), EditError> {
        self.next_change();
        let mut thread = self.thread(id)?;
        thread.retain(|(_, comment)| comment.id == *id || comment.parent.as_ref() == Some(id));
        thread.sort_by_key(|(index, _)| std::cmp::Reverse(*index));
        thread.iter().for_each(|(index, _)| self.remove(&[*index], None));
        Ok(())
    }

    fn new_comment(
        &mut self,
        author: &Author,
        text: &str,
        parent: Option<ElementId>,
    ) -> Result<Comment, EditError> {
        if self.document.dialect != Dialect::Word {
            return Err(EditError::UnsupportedByFormat(
                "Only a Word file can hold comments. Export it as DOCX first.".into(),
            ));
        }
        if text.trim().is_empty() {
            return impossible("The comment is empty. Give its text.");
        }
        let (id, text) =
            (self.document.ids.element("comment"), text.trim().lines().collect::<Vec<_>>().join("\n"));
        let (author, time) = (author.name.clone(), author.time.clone());
        Ok(Comment { key: Comment::new_key(&id), id, author, time, text, parent, resolved: false })
    }

    fn add(&mut self, comment: Comment) -> ElementId {
        let id = comment.id.clone();
        self.next_change();
        self.add_story(comment.into_story());
        id
    }

    /// The comments of the thread that holds this one, with their places among the stories; the first is first.
    fn thread(&self, id: &ElementId) -> Result<Vec<(usize, Comment)>, EditError> {
        let stories = self.document.root.children().iter().enumerate();
        let mut all: Vec<(usize, Comment)> =
            stories.filter_map(|(index, it)| Some((index, Comment::of(it)?))).collect();
        let Some((index, comment)) = all.iter().find(|(_, comment)| comment.id == *id) else {
            return Err(EditError::UnknownElement {
                id: id.clone(),
                hint: "List the comments to see their ids.".into(),
            });
        };
        if self.document.node(&[*index]).tracking.deleted.is_some() {
            return Err(EditError::AwaitingDeletion(id.clone()));
        }
        let first = comment.parent.clone().unwrap_or_else(|| id.clone());
        all.retain(|(_, comment)| comment.id == first || comment.parent.as_ref() == Some(&first));
        all.sort_by_key(|(_, comment)| comment.id != first);
        Ok(all)
    }

    fn anchor_at(&mut self, path: &[usize], offset: usize, opens: bool, anchors: Vec<Inline>) {
        let mut inlines = self.take_inlines(path);
        let gap = cut(&mut inlines, offset);
        let ends =
            inlines.iter().position(|inline| anchors.iter().any(|it| it.anchor_key() == inline.anchor_key()));
        let at = if opens { gap.end.min(ends.unwrap_or(usize::MAX)) } else { gap.start };
        insert(&mut inlines, at, anchors);
        self.put_inlines(path, inlines);
    }

    fn find_inline(&self, wanted: impl Fn(&Inline) -> bool) -> Option<(Path, usize)> {
        let path = self.document.find(|node| node.inlines().iter().any(&wanted))?;
        let index = self.document.node(&path).inlines().iter().position(wanted)?;
        Some((path, index))
    }

    fn anchor_after(&mut self, wanted: impl Fn(&Inline) -> bool, anchors: Vec<Inline>) {
        if let Some((path, index)) = self.find_inline(wanted) {
            let mut inlines = self.take_inlines(&path);
            insert(&mut inlines, index + 1, anchors);
            self.put_inlines(&path, inlines);
        }
    }
}

/// Anchors in the middle of a link or a content control lie inside it, so that it is not cut in two.
fn insert(inlines: &mut Vec<Inline>, at: usize, mut anchors: Vec<Inline>) {
    if let (Some(before), Some(after)) = (inlines[..at].last(), inlines.get(at)) {
        let around = before
            .style
            .marks
            .iter()
            .filter(|mark| mark.origin.is_some() && after.style.marks.contains(mark));
        anchors.iter_mut().for_each(|anchor| anchor.style.marks.extend(around.clone().cloned()));
    }
    inlines.splice(at..at, anchors);
}
