//! A `sectPr` whose properties a comparison has changed.

use thalabus_document::{Revision, Span};

use super::Writer;
use super::properties::{Properties, SECTION};
use crate::FormatError;

const REFERENCES: [&str; 2] = ["headerReference", "footerReference"];

impl Writer<'_, '_> {
    /// `pending` is the change that led to `present`, and the properties before it.
    pub(super) fn section(
        &mut self,
        present: Span,
        pending: Option<(&Revision, Span)>,
        displaced: bool,
    ) -> Result<String, FormatError> {
        let Some((revision, previous)) = pending else { return self.placed(present, displaced) };
        let [present, previous] = [present, previous].map(|span| self.source.copied(span));
        let (present, previous) = (self.part.parse_copy(&present)?, self.part.parse_copy(&previous)?);
        let mut properties = Properties::of(&SECTION, Some(present.root()));
        // Word does not track these, so a header that is being deleted must stay within reach.
        for old in previous.root().children().filter(|child| REFERENCES.contains(&child.name())) {
            if present
                .root()
                .children()
                .all(|new| (new.name(), new.attribute("type")) != (old.name(), old.attribute("type")))
            {
                properties.prepend(old);
            }
        }
        let mut previous = Properties::of(&SECTION, Some(previous.root()));
        previous.remove(&REFERENCES);
        previous.remove(&["sectPrChange"]);
        properties.set_change(&self.revision_attributes(revision), &previous);
        Ok(properties.element())
    }
}
