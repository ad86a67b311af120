//! The paper of a document's first section.

use thalabus_document::{Document, Span};

use super::Look;
use super::bag::Bag;
use super::values::Length;
use crate::docx::relationships::Relationships;
use crate::docx::xml::Element;

const LETTER_WIDTH: f32 = 612.0;
const USUAL_MARGIN: f32 = 72.0;
const NARROWEST_TEXT: f32 = 144.0;

#[derive(Clone, Debug, PartialEq)]
pub struct PageLook {
    pub text_width: Length,
    /// Left and right.
    pub margins: [Length; 2],
    /// The part of the header that the first page has.
    pub header: Option<String>,
}

fn first_section(document: &Document) -> Option<Span> {
    let body = document.body();
    let mut ends = body.descendants().filter_map(|node| node.inlines().last());
    let first_break = ends.find(|inline| inline.is_section_break()).and_then(|inline| inline.origin);
    first_break.map(|origin| origin.span)
}

impl Look {
    pub fn page(&self, document: &Document) -> &PageLook {
        self.cache().page.get_or_init(|| {
            let trailing = document.body().children().iter().rev().take_while(|it| it.is_hidden());
            let candidates =
                first_section(document).into_iter().chain(trailing.filter_map(|it| Some(it.origin?.whole())));
            let read = |it: Option<Element<'_>>| {
                it.filter(|it| it.name() == "sectPr").map(|it| self.paper(Some(it)))
            };
            candidates
                .into_iter()
                .find_map(|span| self.with(0, self.markup(0, Some(span)), read))
                .unwrap_or_else(|| self.paper(None))
        })
    }

    fn paper(&self, section: Option<Element<'_>>) -> PageLook {
        let properties = Bag::read(section, &self.sheet().theme);
        let width = properties.get("pgSz").length("w").map_or(LETTER_WIDTH, Length::points);
        let margin =
            |side: &str| properties.get("pgMar").length(side).map_or(USUAL_MARGIN, |it| it.points().max(0.0));
        let margins = ["start", "end"].map(margin);

        let kind = if properties.is_on("titlePg") { "first" } else { "default" };
        let mut references = section.into_iter().flat_map(Element::children);
        let header = references
            .find(|it| it.name() == "headerReference" && it.attribute("type").is_some_and(|it| it == kind));
        let related = Relationships::of(&self.0.package, &self.parts().main().name).unwrap_or_default();
        PageLook {
            text_width: Length::from_points((width - margins[0] - margins[1]).max(NARROWEST_TEXT)),
            margins: margins.map(Length::from_points),
            header: header.and_then(|header| related.target(&header.attribute("id")?)).map(String::from),
        }
    }
}
