//! Pending changes as a person reads them, gathered from their pieces in the tree.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use crate::{
    Aligned, AtomKind, Body, Buried, ChangeId, Comment, Document, ElementId, Inline, MarkKind, Node, Props,
    Revision, Setting, Style, Tag, Tracking, align,
};

/// Unchanged text between two pieces is shown up to this many bytes.
const LONGEST_GAP: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ChangeKind {
    Insert,
    Delete,
    Replace,
    Move,
    Format,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub id: ChangeId,
    pub author: String,
    pub time: String,
    /// Found in the file, not made in Thalabus.
    pub imported: bool,
    /// A comment or a setting: a Word file cannot mark it, so saving writes it as if accepted.
    pub untrackable: bool,
    pub kind: ChangeKind,
    /// The elements that it touches, in reading order.
    pub elements: Vec<ElementId>,
    pub before: String,
    pub after: String,
    /// What happens apart from the text, such as "Paragraph to heading 2". May be empty.
    pub note: String,
}

impl Document {
    /// Every pending change, in reading order.
    pub fn changes(&self) -> Vec<Change> {
        let mut gatherer = Gatherer::default();
        gatherer.block(&self.root, &self.root.id);
        self.with_commented(gatherer.finish())
    }

    /// The changes in blocks that differ from `earlier`, at a cost in proportion to those blocks.
    pub(crate) fn changes_since(&self, earlier: &Node) -> Vec<Change> {
        let mut gatherer = Gatherer::default();
        gatherer.differing(earlier, &self.root, &self.root.id);
        self.with_commented(gatherer.finish())
    }

    /// Names the paragraphs that a comment is about before the comment itself.
    fn with_commented(&self, mut changes: Vec<Change>) -> Vec<Change> {
        let comments = std::cell::LazyCell::new(|| self.comments());
        for change in changes.iter_mut().filter(|change| change.untrackable) {
            let about = comments.iter().find(|it| change.elements.contains(&it.comment.id));
            change
                .elements
                .splice(0..0, about.into_iter().flat_map(|it| &it.ranges).map(|(id, _)| id.clone()));
        }
        changes
    }
}

struct Draft {
    change: Change,
    inserts: bool,
    deletes: bool,
    /// The paragraph and inline that its last piece was in.
    last: Option<(ElementId, usize)>,
}

#[derive(Default)]
struct Gatherer {
    drafts: Vec<Draft>,
    index: HashMap<ChangeId, usize>,
    /// Inside a block that is moving away, whose copy has the same pieces.
    shadowed: bool,
    /// The change that inserts a block around this one, and so has all its text already.
    inserting: Option<ChangeId>,
    /// The same for a deletion.
    deleting: Option<ChangeId>,
}

impl Gatherer {
    fn finish(self) -> Vec<Change> {
        let finish = |Draft { mut change, inserts, deletes, .. }: Draft| {
            change.kind = match (inserts, deletes) {
                (true, true) if change.kind == ChangeKind::Move => ChangeKind::Move,
                (true, true) => ChangeKind::Replace,
                (true, false) => ChangeKind::Insert,
                (false, true) => ChangeKind::Delete,
                (false, false) => ChangeKind::Format,
            };
            for text in [&mut change.before, &mut change.after] {
                text.truncate(text.trim_end_matches('\n').len());
            }
            change
        };
        self.drafts.into_iter().map(finish).collect()
    }

    fn draft(&mut self, revision: &Revision, element: &ElementId) -> &mut Draft {
        let index = *self.index.entry(revision.change).or_insert(self.drafts.len());
        if index == self.drafts.len() {
            let change = Change {
                id: revision.change,
                author: revision.author.clone(),
                time: revision.time.clone(),
                imported: revision.is_imported(),
                untrackable: false,
                kind: ChangeKind::Format,
                elements: Vec::new(),
                before: String::new(),
                after: String::new(),
                note: String::new(),
            };
            self.drafts.push(Draft { change, inserts: false, deletes: false, last: None });
        }
        let draft = &mut self.drafts[index];
        if revision.moved.is_some() {
            draft.change.kind = ChangeKind::Move;
        }
        if draft.change.elements.last() != Some(element) {
            draft.change.elements.push(element.clone());
        }
        draft
    }

    fn differing(&mut self, old: &Node, new: &Node, parent: &ElementId) {
        if new.children().is_empty() || new.tracking.is_pending() {
            return self.block(new, parent);
        }
        self.own_pieces(new, parent);
        for aligned in align(old.children(), new.children()) {
            match aligned {
                Aligned::Changed { old, new: child } => self.differing(old, child, &new.id),
                Aligned::Added(child) => self.block(child, &new.id),
                Aligned::Same(_) | Aligned::Removed(_) => {}
            }
        }
    }

    fn block(&mut self, node: &Node, parent: &ElementId) {
        let outer = (self.shadowed, self.inserting, self.deleting);
        self.own_pieces(node, parent);
        node.children().iter().for_each(|child| self.block(child, &node.id));
        (self.shadowed, self.inserting, self.deleting) = outer;
    }

    fn own_pieces(&mut self, node: &Node, parent: &ElementId) {
        if node.revisions().next().is_none() {
            return;
        }
        if Comment::is(node) || Setting::is(node) {
            return self.beside_the_text(node, parent);
        }
        let element = if node.props.bare || node.is_hidden() { parent } else { &node.id };
        if node.tracking.is_pending() {
            self.add(&node.tracking, element, &block_text(node));
            if node.tag().is_cell() {
                node.tracking.revisions().for_each(|it| self.note(it, element, "Table column".into()));
            } else if let Some(revision) = node.tracking.inserted.as_ref().filter(|_| node.tag() != Tag::P) {
                self.note(revision, element, format!("New {}", describe(&node.props)));
            }
            self.shadowed |= node.tracking.deleted.as_ref().is_some_and(|revision| revision.moved.is_some());
            self.inserting = node.tracking.inserted.as_ref().map(|it| it.change).or(self.inserting);
            self.deleting = node.tracking.deleted.as_ref().map(|it| it.change).or(self.deleting);
        }
        for (index, inline) in node.inlines().iter().enumerate() {
            self.inline(node, index, inline, element);
        }
        self.add(&node.mark, element, "\n");
        if let (Some(revision), None) = (&node.mark.inserted, node.insertion()) {
            self.note(revision, element, "New paragraph break".into());
        }
        if let (Some(revision), None) = (&node.mark.deleted, node.deletion()) {
            self.note(revision, element, "Joined with the next paragraph".into());
        }
        for (revision, old, new) in node.restyled.iter().flat_map(|restyle| restyle.steps(&node.props)) {
            let [old, new] = [old, new].map(describe);
            let note = match &node.body {
                _ if old != new => format!("{old} to {new}"),
                Body::Text(_) => "paragraph formatting".into(),
                Body::Children(_) => format!("{new} formatting"),
                Body::Opaque(_) => "page set-up".into(),
            };
            self.note(revision, element, note);
            let draft = self.draft(revision, element);
            if draft.last.is_none() && !draft.inserts && !draft.deletes && node.is_paragraph() {
                draft.change.before += &block_text(node);
                draft.change.after += &block_text(node);
            }
        }
        self.buried(&node.buried, element);
    }

    fn beside_the_text(&mut self, story: &Node, root: &ElementId) {
        let field = |name: &str| story.attribute(name).unwrap_or_default();
        let element = if Comment::is(story) { &story.id } else { root };
        let kind = if story.attribute("parent").is_some() { "reply" } else { "comment" };
        let state = if story.attribute("resolved").is_some() { "resolved" } else { "reopened" };
        let added = story.attribute("description").map_or_else(|| format!("new {kind}"), String::from);
        let pieces = [
            (story.tracking.inserted.as_ref(), added),
            (story.tracking.deleted.as_ref(), format!("{kind} deleted")),
        ];
        let restyled = story
            .restyled
            .iter()
            .flat_map(|it| it.revisions())
            .map(|it| (Some(it), format!("comment {state}")));
        for (revision, note) in pieces.into_iter().chain(restyled).filter_map(|(it, note)| Some((it?, note)))
        {
            self.note(revision, element, note);
            let draft = self.draft(revision, element);
            draft.change.untrackable = true;
            draft.deletes |= !field("before").is_empty();
            draft.change.before += field("before");
        }
        self.add(&story.tracking, element, &format!("{}{}\n", field("text"), field("after")));
        self.buried(&story.buried, element);
    }

    fn inline(&mut self, paragraph: &Node, index: usize, inline: &Inline, element: &ElementId) {
        if inline.revisions().next().is_none() {
            return;
        }
        let text = if self.shadowed { String::new() } else { shown_text(inline) };
        for revision in
            inline.tracking.revisions().chain(inline.restyled.iter().flat_map(|it| it.revisions()))
        {
            let draft = self.draft(revision, element);
            if let Some((id, last)) = draft.last.replace((paragraph.id.clone(), index))
                && id == paragraph.id
                && last < index
                && !text.is_empty()
            {
                let gap: String =
                    paragraph.inlines()[last + 1..index].iter().map(Inline::live_text).collect();
                let gap = if gap.len() > LONGEST_GAP { " … " } else { &gap };
                draft.change.before += gap;
                draft.change.after += gap;
            }
        }
        self.add(&inline.tracking, element, &text);
        if let Some(revision) =
            inline.tracking.inserted.as_ref().filter(|it| inline.range_key().is_some() && !it.is_imported())
        {
            self.note(revision, element, "new bookmarks".into());
        }
        for (revision, old, new) in inline.restyled.iter().flat_map(|restyle| restyle.steps(&inline.style)) {
            let note =
                if inline.is_section_break() { "page set-up".into() } else { describe_restyle(old, new) };
            self.note(revision, element, note);
            let change = &mut self.draft(revision, element).change;
            change.before += &text;
            change.after += &text;
        }
        self.buried(inline.atom().map_or(&[], |atom| &atom.buried), element);
    }

    fn add(&mut self, tracking: &Tracking, element: &ElementId, text: &str) {
        if let Some(revision) = &tracking.inserted {
            let is_known = self.inserting == Some(revision.change);
            let draft = self.draft(revision, element);
            draft.inserts = true;
            draft.change.after += if is_known { "" } else { text };
        }
        if let Some(revision) = &tracking.deleted {
            let is_known = self.deleting == Some(revision.change);
            let draft = self.draft(revision, element);
            draft.deletes = true;
            draft.change.before += if is_known { "" } else { text };
        }
    }

    fn buried(&mut self, buried: &[Buried], element: &ElementId) {
        for buried in buried.iter().filter(|buried| buried.verdict.is_none()) {
            self.note(&buried.revision, element, buried.description.clone());
        }
    }

    fn note(&mut self, revision: &Arc<Revision>, element: &ElementId, mut note: String) {
        let change = &mut self.draft(revision, element).change;
        if let (true, Some(initial)) = (change.note.is_empty(), note.get_mut(..1)) {
            initial.make_ascii_uppercase();
            change.note = note;
        }
    }
}

fn shown_text(inline: &Inline) -> String {
    match inline.atom().map(|atom| &atom.kind) {
        Some(AtomKind::Image { .. }) => "[Image]".into(),
        Some(AtomKind::NoteReference { label } | AtomKind::Object { label, .. }) => format!("[{label}]"),
        _ => inline.text().into(),
    }
}

fn block_text(block: &Node) -> String {
    let deletion = |tracking: &Tracking| tracking.deleted.as_ref().map(|revision| revision.change);
    let line = |node: &Node| match &node.body {
        Body::Text(inlines) => {
            let live = inlines
                .iter()
                .filter(|it| deletion(&it.tracking).is_none_or(|it| Some(it) == deletion(&block.tracking)));
            live.map(shown_text).collect::<String>() + "\n"
        }
        Body::Opaque(opaque) if !node.is_hidden() => format!("[{}]\n", opaque.label),
        _ => String::new(),
    };
    block.descendants().map(line).collect()
}

/// A kind of block in plain words.
pub(crate) fn describe(props: &Props) -> String {
    let ordered = props.list.as_ref().map(|item| item.ordered);
    match (props.tag, props.tag.heading_level()) {
        (_, Some(level)) => return format!("heading {level}"),
        (Tag::P, _) => "paragraph",
        (Tag::Pre, _) => "code block",
        (Tag::Blockquote, _) => "quotation",
        (Tag::Ul, _) => "bulleted list",
        (Tag::Ol, _) => "numbered list",
        (Tag::Li, _) if ordered == Some(true) => "numbered item",
        (Tag::Li, _) => "list item",
        (Tag::Table, _) => "table",
        (Tag::Tr, _) => "table row",
        (Tag::Td | Tag::Th, _) => "table cell",
        (Tag::Hr, _) => "rule",
        _ => "block",
    }
    .into()
}

pub(crate) fn describe_restyle(old: &Style, new: &Style) -> String {
    let name = |kind: &MarkKind| match kind {
        MarkKind::Link(_) => "link".to_owned(),
        MarkKind::Strike => "strikethrough".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    };
    let added = new.marks.iter().filter(|mark| !old.has(&mark.kind)).map(|mark| name(&mark.kind));
    let removed = old.marks.iter().filter(|mark| !new.has(&mark.kind));
    let words: Vec<String> = added.chain(removed.map(|mark| format!("no {}", name(&mark.kind)))).collect();
    if words.is_empty() { "text formatting".into() } else { words.join(", ") }
}
