//! Runs, and the wrappers, fields and anchors among them.

use thalabus_document::{
    AtomKind, Enclosure, FieldEdge, Inline, Mark, MarkKind, Restyle, Span, Style, Tracking,
};

use super::Reader;
use super::blocks::opened;
use super::revisions::is_tracking;
use crate::FormatError;
use crate::docx::fields::{link_address, with_place};
use crate::docx::xml::Element;

/// What lies around some runs.
#[derive(Clone, Default)]
pub(super) struct Setting {
    wrappers: Vec<Mark>,
    tracking: Tracking,
}

/// A field that has begun and not ended.
#[derive(Default)]
pub(super) struct Field {
    instruction: String,
    link: Option<Mark>,
}

impl Reader<'_> {
    pub(super) fn inlines<'x>(
        &mut self,
        elements: impl Iterator<Item = Element<'x>>,
        setting: &Setting,
        inlines: &mut Vec<Inline>,
    ) -> Result<(), FormatError> {
        for element in elements {
            let has_content = || opened(element).1.next().is_some();
            match element.name() {
                "r" => self.run(element, setting, inlines)?,
                _ if is_tracking(element) && has_content() => {
                    let tracking = self.tracking([element].into_iter(), &setting.tracking);
                    self.inlines(element.children(), &Setting { tracking, ..setting.clone() }, inlines)?;
                }
                "hyperlink" | "sdt" | "smartTag" | "customXml" | "fldSimple" | "dir" | "bdo"
                    if has_content() =>
                {
                    let (tags, content) = opened(element);
                    let mut inner = setting.clone();
                    let kind =
                        self.address(element).map_or(MarkKind::Wrapper, |it| MarkKind::Link(it.into()));
                    inner.wrappers.push(Mark { kind, origin: Some(tags) });
                    self.inlines(content, &inner, inlines)?;
                }
                _ => {
                    let style = Style { marks: setting.wrappers.clone(), template: None };
                    let mut inline = self.object(element, style)?;
                    // A bookmark inside an insertion outlasts it, as its other end may.
                    if inline.is_visible() {
                        inline.tracking = setting.tracking.clone();
                        self.grouping.pass(&inline);
                    }
                    inlines.push(inline);
                }
            }
        }
        Ok(())
    }

    fn address(&self, wrapper: Element<'_>) -> Option<String> {
        match wrapper.name() {
            "fldSimple" => link_address(&wrapper.attribute("instr")?),
            "hyperlink" => {
                let target = wrapper.attribute("id").and_then(|id| self.relationships.target(&id));
                Some(with_place(target.unwrap_or_default(), wrapper.attribute("anchor").as_deref()))
            }
            _ => None,
        }
    }

    fn run(
        &mut self,
        run: Element<'_>,
        setting: &Setting,
        inlines: &mut Vec<Inline>,
    ) -> Result<(), FormatError> {
        let properties = run.children().next().filter(|first| first.name() == "rPr");
        let change = properties.and_then(|properties| properties.child("rPrChange"));
        let restyled = change.map(|change| {
            let previous = self.style(change.child("rPr"), setting);
            Restyle::new(self.format_revision(change), previous)
        });
        let first = inlines.len();
        for element in run.children().skip(usize::from(properties.is_some())) {
            let style = self.style(properties, setting);
            inlines.push(self.run_content(element, style)?);
        }
        if inlines.len() == first {
            inlines.push(Inline::read(AtomKind::Hidden, self.style(properties, setting), Span::default()));
        }
        for inline in &mut inlines[first..] {
            inline.origin.iter_mut().for_each(|origin| origin.run = run.tags().open);
            inline.tracking = setting.tracking.clone();
            inline.restyled = restyled.clone();
            self.grouping.pass(inline);
        }
        Ok(())
    }

    fn style(&mut self, properties: Option<Element<'_>>, setting: &Setting) -> Style {
        let mut style = properties.map_or_else(Style::default, |properties| {
            let read = || Style {
                marks: self.parts.styles.marks(properties).into_iter().map(Mark::from).collect(),
                template: Some(properties.span()),
            };
            self.run_styles.entry(&self.part.text[properties.span().range()]).or_insert_with(read).clone()
        });
        let link = self.fields.iter().rev().find_map(|field| field.link.as_ref());
        if link.is_some() || !setting.wrappers.is_empty() {
            style.marks.splice(0..0, setting.wrappers.iter().chain(link).cloned());
        }
        style
    }

    fn run_content(&mut self, element: Element<'_>, style: Style) -> Result<Inline, FormatError> {
        let read = |text: &str, style: Style| match text {
            "" => Inline::read(AtomKind::Hidden, style, element.span()),
            text => Inline::read(text, style, element.span()),
        };
        Ok(match element.name() {
            "t" | "delText" => read(&element.text()?, style),
            "tab" | "ptab" => read("\t", style),
            "br" if element.attribute("type").is_none_or(|kind| kind == "textWrapping") => read("\n", style),
            "cr" => read("\n", style),
            "noBreakHyphen" => read("\u{2011}", style),
            "softHyphen" => read("\u{AD}", style),
            "instrText" | "delInstrText" => {
                if let Some(field) = self.fields.last_mut() {
                    field.instruction += &element.text()?;
                }
                read("", style)
            }
            "fldChar" => {
                let edge = self.field_edge(element);
                self.atom(element, AtomKind::Field(edge), style, Vec::new(), &[])
            }
            _ => self.object(element, style)?,
        })
    }

    fn field_edge(&mut self, element: Element<'_>) -> FieldEdge {
        match element.attribute("fldCharType").as_deref() {
            Some("begin") => {
                self.fields.push(Field::default());
                FieldEdge::Begin
            }
            Some("end") => {
                self.fields.pop();
                FieldEdge::End
            }
            _ => {
                // The field's atoms spell this link, so its mark has no tags.
                let origin = Some(Enclosure::solid(Span { end: element.span().start, ..element.span() }));
                if let Some(field) = self.fields.last_mut() {
                    let address = link_address(&field.instruction);
                    field.link = address.map(|address| Mark { kind: MarkKind::Link(address.into()), origin });
                }
                FieldEdge::Separator
            }
        }
    }
}
