//! What is loaded, as it stands now: whole if there is room, and else as an outline or a page at a time.

use html_escape::{encode_double_quoted_attribute, encode_text};
use thalabus_document::{Chapter, Document, Labels, enhanced_text};
use thalabus_library::{DocumentId, Snapshot, Target};
use thalabus_tools::ToolError;

use super::Agent;
use super::offers::TURN_PAGE;
use super::pages::{fitting, pages};

/// For the sentence that names what found no room.
const FOOTER_TOKENS: usize = 100;
const MOST_NAMED: usize = 5;
/// About a minute's reading for an embedded model.
const MOST_READ_SLOWLY: usize = 2000;

#[derive(Default)]
pub(super) struct Shelf {
    pub text: String,
    room: usize,
    left_out: Vec<String>,
}

struct View<'a> {
    snapshot: &'a Snapshot,
    chapters: Vec<Chapter>,
    labels: Labels,
}

/// `None` for a chapter that is no longer there. The document's own `<` is escaped, so it can close no fence.
pub(super) fn html(
    document: &Document,
    chapters: &[Chapter],
    labels: &Labels,
    target: Target,
) -> Option<String> {
    let blocks = match target.chapter {
        Some(number) => chapters.get(number - 1)?.blocks.as_slice(),
        None => document.root.children(),
    };
    Some(enhanced_text(blocks, labels))
}

impl View<'_> {
    fn fenced(&self, target: Target, shown: &str, content: &str) -> String {
        let name = encode_double_quoted_attribute(&self.snapshot.info.name);
        format!("<document id=\"{target}\" name=\"{name}\" shown=\"{shown}\">\n{content}</document>\n")
    }
}

impl Agent<'_, '_> {
    pub(super) fn page_size(&self) -> usize {
        (self.window / 6).min(self.most_at_once())
    }

    fn most_at_once(&self) -> usize {
        if self.model.reads_slowly() { MOST_READ_SLOWLY } else { self.window }
    }

    pub(super) fn count_pages(&mut self, target: Target) -> Result<usize, ToolError> {
        let document = self.work.library.snapshot(target.document)?.document;
        let text = html(&document, &document.chapters(), &document.labels(), target).unwrap_or_default();
        Ok(pages(self.model, &text, self.page_size()).len())
    }

    pub(super) fn shelf(&mut self, room: usize) -> Result<Shelf, ToolError> {
        let mut loaded = self.work.library.loaded(&self.work.caller.conversation)?;
        let (focus, present) = (self.focus, self.work.request.document);
        let rank = |id: DocumentId| (Some(id) != focus.map(|it| it.document), Some(id) != present, id);
        loaded.sort_by_key(|&target| (rank(target.document), Some(target) != focus));
        let mut shelf = Shelf { room: room.saturating_sub(FOOTER_TOKENS), ..Shelf::default() };
        for targets in loaded.chunk_by(|one, other| one.document == other.document) {
            let snapshot = &self.work.library.snapshot(targets[0].document)?;
            let (chapters, labels) = (snapshot.document.chapters(), snapshot.document.labels());
            self.shelve(&mut shelf, &View { snapshot, chapters, labels }, targets);
        }
        let count = shelf.left_out.len();
        if count > 0 {
            shelf.left_out.truncate(MOST_NAMED);
            shelf.text += &format!(
                "{count} more are loaded but have no room, such as {}. Unload what you are done with.\n",
                shelf.left_out.join(", ")
            );
            self.work.note("More is loaded than the model can read at once, and it was told what it lacks.");
        }
        shelf.text = format!("<documents>\n{}</documents>", shelf.text);
        Ok(shelf)
    }

    /// `targets` are of one document, the most wanted first.
    fn shelve(&mut self, shelf: &mut Shelf, view: &View<'_>, targets: &[Target]) {
        let Snapshot { info, document, .. } = view.snapshot;
        for &target in targets {
            let Some(text) = html(document, &view.chapters, &view.labels, target) else { continue };
            let is_short = fitting(self.model, &text, self.most_at_once()).is_some();
            if is_short && self.put(shelf, &view.fenced(target, "all", &text)) {
                if target.chapter.is_none() {
                    return;
                }
                continue;
            }
            let name = &info.name;
            self.work.note(format!(
                "The model cannot read all of {name} at once, so it works on a part at a time."
            ));
            let bookmark = self.bookmarks.get(&target);
            if target.chapter.is_none() && view.chapters.len() > 1 && bookmark.is_none() {
                continue;
            }
            let pages = pages(self.model, &text, self.page_size());
            let page = bookmark.map_or(1, |&page| page.min(pages.len()));
            let shown = format!("only page {page} of {}: {TURN_PAGE} shows the others", pages.len());
            if !self.put(shelf, &view.fenced(target, &shown, &pages[page - 1])) {
                shelf.left_out.push(target.to_string());
            }
        }
        let is_given_chapter = self.work.confined.is_some_and(|given| given.chapter.is_some());
        if view.chapters.len() > 1 && !is_given_chapter && !self.put(shelf, &self.outline(view, shelf.room)) {
            shelf.left_out.push(format!("the outline of {}", info.id));
        }
    }

    fn outline(&self, view: &View<'_>, room: usize) -> String {
        let (id, count) = (view.snapshot.info.id, view.chapters.len());
        let line = |chapter: &Chapter| {
            format!("{id}-c{} {}\n", chapter.number, encode_text(&chapter.title).replace('\n', " "))
        };
        let lines: String = view.chapters.iter().map(line).collect();
        let first = pages(self.model, &lines, self.page_size().min(room / 2)).remove(0);
        let shown = format!(
            "only the titles of {} of its {count} chapters: outline or search it with DocumentReader, and \
             load a chapter to read it",
            first.lines().count()
        );
        view.fenced(id.into(), &shown, &first)
    }

    /// Returns whether there was room.
    fn put(&self, shelf: &mut Shelf, text: &str) -> bool {
        let Some(tokens) = fitting(self.model, text, shelf.room) else { return false };
        shelf.room -= tokens;
        shelf.text += text;
        true
    }
}
