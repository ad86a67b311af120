//! Carries out verdicts on revisions that the tree does not model.

use std::sync::Arc;

use thalabus_document::{Buried, Node, Verdict};

use super::inlines::respelt;
use super::{Writer, Written};
use crate::docx::read::{is_insertion, is_tracking};
use crate::docx::xml::Element;

/// Children of a properties element that its change does not cover, and that come first in it.
fn leads(parent: &str, child: &str) -> bool {
    matches!(
        (parent, child),
        ("sectPr", "headerReference" | "footerReference") | ("rPr", "ins" | "del" | "moveFrom" | "moveTo")
    )
}

/// Those that come last in it.
fn trails(parent: &str, child: &str) -> bool {
    matches!(
        (parent, child),
        ("pPr", "rPr" | "sectPr") | ("trPr", "ins" | "del") | ("tcPr", "cellIns" | "cellDel" | "cellMerge")
    )
}

impl Writer<'_, '_> {
    pub(super) fn resolve_buried<'n>(&mut self, stories: impl Iterator<Item = &'n Arc<Node>>) -> Written {
        let mut decided: Vec<&Buried> = Vec::new();
        for node in stories.flat_map(|story| story.descendants()) {
            let in_atoms =
                node.inlines().iter().filter_map(|inline| inline.atom()).flat_map(|atom| &atom.buried);
            decided.extend(node.buried.iter().chain(in_atoms).filter(|buried| buried.verdict.is_some()));
        }
        // Restoring earlier properties copies what is inside them, so that must be resolved first.
        decided.sort_by_key(|buried| (buried.span.len(), buried.verdict == Some(Verdict::Reject)));
        let part = self.part;
        for buried in decided {
            let xml = part.parse(buried.span)?;
            let marker = xml.elements().find(|element| Some(element.tags().open) == buried.revision.origin);
            if let Some(marker) = marker {
                self.resolve(xml.root(), marker, buried.verdict == Some(Verdict::Accept));
            }
        }
        Ok(())
    }

    fn resolve(&mut self, around: Element<'_>, marker: Element<'_>, accepted: bool) {
        if is_tracking(marker) && is_insertion(marker) != accepted {
            self.source.replace(around.span(), "");
        } else if is_tracking(marker) {
            let tags = marker.tags();
            [tags.open, tags.close]
                .into_iter()
                .filter(|tag| !tag.is_empty())
                .for_each(|tag| self.source.replace(tag, ""));
            for text in marker.descendants().filter(|it| !accepted && it.name().starts_with("del")) {
                if let std::borrow::Cow::Owned(live) = respelt(text.source(), false) {
                    self.source.replace(text.span(), live);
                }
            }
        } else if let Some(earlier) = marker.child(around.name()).filter(|_| !accepted) {
            self.restore(around, earlier);
        } else if marker.name() == "cellMerge" {
            let merge = marker.attribute(if accepted { "vMerge" } else { "vMergeOrig" });
            self.merge_cell(around, marker, merge.as_deref());
        } else if !accepted && marker.name().strip_suffix("Change") == Some(around.name()) {
            self.restore(around, marker);
        } else {
            self.source.replace(marker.span(), "");
        }
    }

    fn restore(&mut self, properties: Element<'_>, earlier: Element<'_>) {
        let name = properties.name();
        let kept =
            |keeps: fn(&str, &str) -> bool| properties.children().filter(move |it| keeps(name, it.name()));
        let restored = earlier.children().filter(|it| !leads(name, it.name()) && !trails(name, it.name()));
        let mut markup = properties.start_tag();
        kept(leads)
            .chain(restored)
            .chain(kept(trails))
            .for_each(|it| self.source.copy(it.span(), &mut markup));
        self.source.replace(properties.span(), markup + &properties.end_tag());
    }

    /// `vMerge` follows the width and span of a cell.
    fn merge_cell(&mut self, properties: Element<'_>, marker: Element<'_>, merge: Option<&str>) {
        let merge = match merge {
            Some("rest") => r#"<w:vMerge w:val="restart"/>"#,
            Some("cont") => "<w:vMerge/>",
            _ => "",
        };
        self.source.replace(marker.span(), "");
        let precedes = |it: &Element<'_>| matches!(it.name(), "cnfStyle" | "tcW" | "gridSpan" | "hMerge");
        if let Some(next) = properties.children().find(|it| !precedes(it)) {
            let rest = if next.name() == "vMerge" { String::new() } else { self.source.copied(next.span()) };
            self.source.replace(next.span(), format!("{merge}{rest}"));
        }
    }
}
