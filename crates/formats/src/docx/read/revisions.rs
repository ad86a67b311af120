//! Word's revisions, grouped into the changes that a reader would see.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use thalabus_document::{Buried, ChangeId, Inline, Revision, Tracking};

use super::Reader;
use crate::docx::xml::Element;

pub(in crate::docx) fn is_insertion(element: Element<'_>) -> bool {
    matches!(element.name(), "ins" | "moveTo" | "cellIns")
}

/// Whether it marks what it holds, or what it is a property of, as inserted or deleted.
pub(in crate::docx) fn is_tracking(element: Element<'_>) -> bool {
    is_insertion(element) || matches!(element.name(), "del" | "moveFrom" | "cellDel")
}

/// Pieces by one author with nothing unchanged between them are one change, each lane for itself.
#[derive(Clone, Copy)]
enum Lane {
    Content,
    /// A deletion of what is itself inserted.
    Nested,
    Format,
}

#[derive(Default)]
pub(super) struct Grouping {
    pub open: [Option<Arc<Revision>>; 3],
    moves: FxHashMap<String, ChangeId>,
    /// The name of the range of moved text that began last: at its source, and at its destination.
    move_names: [Option<String>; 2],
    /// By the id that a range's start and end share.
    ranges: FxHashMap<String, Arc<Revision>>,
}

impl Grouping {
    pub fn interrupt(&mut self) {
        self.open = Default::default();
    }

    pub fn pass(&mut self, inline: &Inline) {
        let Tracking { inserted, deleted } = &inline.tracking;
        let continues = [
            inline.tracking.is_pending(),
            inserted.is_some() && deleted.is_some(),
            inline.restyled.is_some(),
        ];
        for (open, continues) in self.open.iter_mut().zip(continues) {
            open.take_if(|_| !continues && inline.is_visible());
        }
    }
}

fn revision(marker: Element<'_>, change: ChangeId, moved: Option<String>) -> Arc<Revision> {
    let [author, time] = ["author", "date"].map(|name| marker.attribute(name).unwrap_or_default().into());
    Arc::new(Revision { change, author, time, origin: Some(marker.tags().open), moved })
}

impl Reader<'_> {
    pub(super) fn separate_revision(&mut self, marker: Element<'_>) -> Arc<Revision> {
        revision(marker, self.ids.change(), None)
    }

    pub(super) fn format_revision(&mut self, marker: Element<'_>) -> Arc<Revision> {
        self.in_lane(marker, Lane::Format)
    }

    fn in_lane(&mut self, marker: Element<'_>, lane: Lane) -> Arc<Revision> {
        let open = &mut self.grouping.open[lane as usize];
        let author = marker.attribute("author").unwrap_or_default();
        let continued = open.as_ref().filter(|open| open.author == author).map(|open| open.change);
        open.insert(revision(marker, continued.unwrap_or_else(|| self.ids.change()), None)).clone()
    }

    fn of_move(&mut self, marker: Element<'_>, name: String) -> Arc<Revision> {
        self.grouping.interrupt();
        let change = *self.grouping.moves.entry(name.clone()).or_insert_with(|| self.ids.change());
        revision(marker, change, Some(name))
    }

    /// `outer` with the slots that `markers` fill.
    pub(super) fn tracking<'x>(
        &mut self,
        markers: impl Iterator<Item = Element<'x>>,
        outer: &Tracking,
    ) -> Tracking {
        let mut tracking = outer.clone();
        for marker in markers {
            let inserts = is_insertion(marker);
            let revision = match self.grouping.move_names[usize::from(inserts)].clone() {
                Some(name) if marker.name().starts_with("move") => self.of_move(marker, name),
                _ if !inserts && tracking.inserted.is_some() => self.in_lane(marker, Lane::Nested),
                _ => self.in_lane(marker, Lane::Content),
            };
            *(if inserts { &mut tracking.inserted } else { &mut tracking.deleted }) = Some(revision);
        }
        tracking
    }

    /// The revisions in `element`, itself included, apart from those in the `modelled` elements.
    pub(super) fn buried(&mut self, element: Element<'_>, modelled: &[Element<'_>]) -> Vec<Buried> {
        let mut found = Vec::new();
        self.dig(element, &mut Vec::new(), modelled, &mut found);
        found
    }

    fn dig<'x>(
        &mut self,
        element: Element<'x>,
        around: &mut Vec<Element<'x>>,
        modelled: &[Element<'_>],
        found: &mut Vec<Buried>,
    ) {
        if modelled.iter().any(|it| it.holds(element)) {
            return;
        }
        let (name, parent) = (element.name(), around.last().copied().unwrap_or(element));
        let mut bury = |revision: Arc<Revision>, description: &str, rewritten: Element<'_>| {
            found.push(Buried {
                revision,
                description: description.into(),
                span: rewritten.span(),
                verdict: None,
            });
        };
        if let Some(description) = property_change(name, parent, around) {
            // What it holds is the earlier state, not more revisions.
            return bury(self.format_revision(element), description, parent);
        }
        if is_tracking(element) {
            let (what, marked) = marked_by(element, around);
            let verb = if is_insertion(element) { "inserted" } else { "deleted" };
            bury(self.in_lane(element, Lane::Content), &format!("{what} {verb}"), marked);
        } else if let Some(revision) = self.range_edge(element) {
            bury(revision, "", element);
        }
        if element.children().next().is_some() {
            around.push(element);
            element.children().for_each(|child| self.dig(child, around, modelled, found));
            around.pop();
        }
    }

    /// The start or end of a move, or of a content control that is inserted, deleted or moved.
    fn range_edge(&mut self, edge: Element<'_>) -> Option<Arc<Revision>> {
        let name =
            Some(edge.name()).filter(|name| name.starts_with("move") || name.starts_with("customXml"))?;
        let id = edge.attribute("id")?.into_owned();
        if name.ends_with("RangeEnd") {
            let start = self.grouping.ranges.remove(&id)?;
            return Some(Arc::new(Revision { origin: Some(edge.tags().open), ..Revision::clone(&start) }));
        }
        let side = usize::from(name.contains("To"));
        let revision = match name.strip_suffix("RangeStart")? {
            "moveFrom" | "moveTo" => {
                let move_name = edge.attribute("name").map_or_else(|| id.clone(), String::from);
                self.grouping.move_names[side] = Some(move_name.clone());
                self.of_move(edge, move_name)
            }
            _ => self.in_lane(edge, Lane::Content),
        };
        self.grouping.ranges.insert(id, revision.clone());
        Some(revision)
    }
}

fn property_change(name: &str, parent: Element<'_>, around: &[Element<'_>]) -> Option<&'static str> {
    Some(match name {
        "rPrChange" | "pPrChange" if around.iter().any(|it| it.name() == "style") => "style definition",
        "rPrChange" if around.iter().any(|it| it.name() == "pPr") => "formatting of a paragraph mark",
        "rPrChange" => "text formatting",
        "pPrChange" => "paragraph formatting",
        "tblPrChange" | "tblPrExChange" => "table formatting",
        "tblGridChange" => "column widths",
        "trPrChange" => "row formatting",
        "tcPrChange" => "cell formatting",
        "cellMerge" if parent.name() == "tcPr" => "merged cells",
        "sectPrChange" => "page set-up",
        "numberingChange" => "numbering",
        _ => return None,
    })
}

/// What an insertion or deletion is of, and the element that goes if it does not stay.
fn marked_by<'x>(marker: Element<'x>, around: &[Element<'x>]) -> (&'static str, Element<'x>) {
    let in_equation = around.iter().any(|it| it.local_name() == "oMath");
    match around {
        [.., structure, _, parent] if parent.local_name() == "ctrlPr" && in_equation => {
            ("part of an equation", *structure)
        }
        [.., run] if run.local_name() == "r" && in_equation => ("part of an equation", *run),
        [.., numbering] if numbering.name() == "numPr" => ("numbering", *numbering),
        _ if in_equation => ("part of an equation", marker),
        _ => ("text", marker),
    }
}
