//! A run's `rPr`.

use thalabus_document::{Inline, MarkKind, Style};

use super::definitions::{BuiltIn, Definitions};
use super::properties::{Properties, RUN};
use super::{Writer, Written};
use crate::FormatError;
use crate::docx::parts::Parts;
use crate::docx::xml::Element;

/// The properties that spell a mark, and the values that turn it on and off.
/// Bold and italic each have a second one for right-to-left scripts.
const SWITCHES: [(MarkKind, &[&str], Option<&str>); 7] = [
    (MarkKind::Bold, &["b", "bCs"], None),
    (MarkKind::Italic, &["i", "iCs"], None),
    (MarkKind::Underline, &["u"], Some("single")),
    (MarkKind::Strike, &["strike"], None),
    (MarkKind::Highlight, &["highlight"], Some("yellow")),
    (MarkKind::Subscript, &["vertAlign"], Some("subscript")),
    (MarkKind::Superscript, &["vertAlign"], Some("superscript")),
];

/// The marks that are not spelt by tags from the source.
fn formatting(style: &Style) -> Vec<MarkKind> {
    style.marks.iter().filter(|mark| mark.origin.is_none()).map(|mark| mark.kind.clone()).collect()
}

impl Writer<'_, '_> {
    pub(super) fn write_run_properties(&mut self, inline: &Inline, out: &mut String) -> Written {
        if let Some(restyle) = &inline.restyled {
            let mut properties = self.run_properties(&inline.style)?;
            let previous = self.run_properties(&restyle.previous)?;
            properties.set_change(&self.revision_attributes(&restyle.revision), &previous);
            out.push_str(&properties.markup());
            return Ok(());
        }
        let key = (inline.style.template, formatting(&inline.style));
        if !self.run_properties.contains_key(&key) {
            let markup = self.with_template(inline.style.template, |template, shared| {
                run_properties(&inline.style, template, shared.parts, &mut shared.definitions)
                    .spelt_like(template)
            })?;
            self.run_properties.insert(key.clone(), markup);
        }
        out.push_str(&self.run_properties[&key]);
        Ok(())
    }

    fn run_properties(&mut self, style: &Style) -> Result<Properties, FormatError> {
        self.with_template(style.template, |template, shared| {
            run_properties(style, template, shared.parts, &mut shared.definitions)
        })
    }
}

/// The template's properties, changed as far as the marks differ from what it gives.
pub(in crate::docx) fn run_properties(
    style: &Style,
    template: Option<Element<'_>>,
    parts: &Parts,
    definitions: &mut Definitions,
) -> Properties {
    let given = template.map(|template| parts.styles.marks(template)).unwrap_or_default();
    let inherited = parts.styles.marks_of(template.and_then(|it| it.value("rStyle")).as_deref());
    let mut properties = Properties::of(&RUN, template);
    properties.remove(&["rPrChange"]);
    let wanted = formatting(style);
    for (kind, names, _) in SWITCHES.iter().filter(|it| given.contains(&it.0) && !wanted.contains(&it.0)) {
        properties.remove(names);
        names.iter().filter(|_| inherited.contains(kind)).for_each(|name| properties.set_value(name, "0"));
    }
    for (_, names, value) in SWITCHES.iter().filter(|it| wanted.contains(&it.0) && !given.contains(&it.0)) {
        for name in *names {
            match value {
                Some(value) => properties.set_value(name, value),
                None => properties.set(name, format!("<w:{name}/>")),
            }
        }
    }
    let is_link = wanted.iter().any(|kind| matches!(kind, MarkKind::Link(_)));
    let built_in = match (given.contains(&MarkKind::Code), wanted.contains(&MarkKind::Code)) {
        (false, true) => Some(BuiltIn::Code),
        (true, false) => {
            properties.remove(&["rStyle"]);
            None
        }
        _ => (is_link && !properties.has("rStyle")).then_some(BuiltIn::Link),
    };
    if let Some(built_in) = built_in {
        properties.set_value("rStyle", &definitions.style_id(built_in, parts));
    }
    properties
}
