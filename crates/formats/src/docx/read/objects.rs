//! What a paragraph holds apart from text: pictures, text boxes, note references, anchors, equations.

use std::sync::Arc;

use thalabus_document::{Atom, AtomKind, Content, ElementId, Inline, Style, Tag};

use super::{MIRROR, Reader, TEXT_BOX};
use crate::FormatError;
use crate::docx::parts::Role;
use crate::docx::xml::Element;

/// What the two ends of a bookmark, comment or editable range have in common.
pub(in crate::docx) fn anchor_key(element: Element<'_>) -> Option<String> {
    let kind = match element.name() {
        "bookmarkStart" | "bookmarkEnd" => "bookmark",
        "commentRangeStart" | "commentRangeEnd" | "commentReference" => "comment",
        "permStart" | "permEnd" => "permission",
        _ => return None,
    };
    Some(format!("{kind}-{}", element.attribute("id").unwrap_or_default()))
}

/// The descendants that are `wanted`, without those inside another.
fn outermost<'x>(element: Element<'x>, wanted: impl Fn(Element<'x>) -> bool) -> Vec<Element<'x>> {
    let mut found: Vec<Element<'x>> = Vec::new();
    for candidate in element.descendants() {
        if !found.last().is_some_and(|last| last.holds(candidate)) && wanted(candidate) {
            found.push(candidate);
        }
    }
    found
}

/// The text in markup that is not modelled, without deletions, text boxes and copies for older programs.
pub(in crate::docx) fn text_of(element: Element<'_>) -> Result<String, FormatError> {
    let ends_search =
        |it: Element<'_>| matches!(it.local_name(), "t" | "del" | "moveFrom" | "txbxContent" | "Fallback");
    let found = outermost(element, ends_search);
    let text: String =
        found.iter().filter(|it| it.local_name() == "t").map(|it| it.text()).collect::<Result<_, _>>()?;
    // An emoji is a symbol for new programs, and text only in the copy for old ones.
    match found.iter().find(|it| it.local_name() == "Fallback") {
        Some(&fallback) if text.is_empty() => text_of(fallback),
        _ => Ok(text),
    }
}

impl Reader<'_> {
    /// `modelled` are the descendants whose revisions the tree has elsewhere.
    pub(super) fn atom(
        &mut self,
        element: Element<'_>,
        kind: AtomKind,
        style: Style,
        stories: Vec<ElementId>,
        modelled: &[Element<'_>],
    ) -> Inline {
        let atom = Atom { kind, stories, buried: self.buried(element, modelled) };
        Inline::read(Content::Atom(Arc::new(atom)), style, element.span())
    }

    pub(super) fn object(&mut self, element: Element<'_>, style: Style) -> Result<Inline, FormatError> {
        if matches!(element.name(), "proofErr" | "lastRenderedPageBreak") {
            return Ok(Inline::read(self.hidden.clone(), style, element.span()));
        }
        if let Some(key) = anchor_key(element) {
            let story = (element.name() == "commentReference").then(|| self.comment_story(&key));
            return Ok(self.atom(element, AtomKind::Anchor { key }, style, story.into_iter().collect(), &[]));
        }
        if let Some(role) = Role::of_reference(element.name()) {
            let (story, label) = self.refer_to_note(role, &element.attribute("id").unwrap_or_default());
            return Ok(self.atom(element, AtomKind::NoteReference { label }, style, vec![story], &[]));
        }
        let (stories, modelled) = self.text_boxes(element)?;
        let kind = self.kind_of(element, !stories.is_empty())?;
        Ok(self.atom(element, kind, style, stories, &modelled))
    }

    fn refer_to_note(&mut self, role: Role, id: &str) -> (ElementId, String) {
        let label = self.note_labels.get(&(role, id.into())).cloned().unwrap_or_default();
        let notes = self.notes.entry(role).or_default();
        notes.entry(id.into()).or_insert_with(|| (self.ids.element(Tag::Aside.name()), label)).clone()
    }

    /// Reads each text box in a drawing as a story. Also returns the elements that those stand for.
    fn text_boxes<'x>(
        &mut self,
        drawing: Element<'x>,
    ) -> Result<(Vec<ElementId>, Vec<Element<'x>>), FormatError> {
        let is_box = |it: Element<'_>| it.name() == "txbxContent";
        let found = outermost(drawing, |it| is_box(it) || it.local_name() == "Fallback");
        let (mut boxes, fallbacks): (Vec<_>, Vec<_>) = found.into_iter().partition(|&it| is_box(it));
        let mut mirrors: Vec<_> = fallbacks.into_iter().flat_map(|it| outermost(it, is_box)).collect();
        if mirrors.len() != boxes.len() {
            mirrors.clear();
        }
        let mut ids = Vec::new();
        for (index, &content) in boxes.iter().enumerate() {
            let mut story = self.story(Tag::Aside, content)?;
            story.id = self.ids.element(Tag::Aside.name());
            story.props.attributes.insert("role".into(), TEXT_BOX.into());
            if let Some(mirror) = mirrors.get(index).map(|mirror| mirror.span()) {
                story.props.attributes.insert(MIRROR.into(), format!("{} {}", mirror.start, mirror.end));
            }
            ids.push(story.id.clone());
            self.stories.push(story);
        }
        boxes.append(&mut mirrors);
        Ok((ids, boxes))
    }

    fn kind_of(&self, element: Element<'_>, has_text_box: bool) -> Result<AtomKind, FormatError> {
        let inside = |name: &str| element.descendants().find(|it| it.local_name() == name);
        let text = text_of(element)?;
        let label = match element.local_name() {
            _ if has_text_box => "Text box",
            "br" if element.attribute("type").is_some_and(|kind| kind == "column") => "Column break",
            "br" => "Page break",
            "oMath" | "oMathPara" => "Equation",
            "sym" => "Symbol",
            "fldSimple" | "pgNum" => "Field",
            "object" => "Embedded object",
            _ if inside("chart").is_some() => "Chart",
            _ if !text.is_empty() => "Text",
            "drawing" | "pict" | "AlternateContent" => {
                let picture = inside("blip").and_then(|blip| blip.attribute("embed"));
                let picture = picture.or_else(|| inside("imagedata")?.attribute("id"));
                if let Some(source) = picture.and_then(|id| self.relationships.target(&id)) {
                    let alt = inside("docPr").and_then(|it| it.attribute("descr")).unwrap_or_default();
                    return Ok(AtomKind::Image { source: source.into(), alt: alt.into() });
                }
                "Drawing"
            }
            _ => return Ok(AtomKind::Hidden),
        };
        Ok(AtomKind::Object { label: label.into(), text })
    }
}
