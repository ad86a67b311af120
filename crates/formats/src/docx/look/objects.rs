//! What an atom looks like: pictures, symbols, form fields and the boxes of what cannot be drawn.

use thalabus_document::{AtomKind, FieldEdge, Inline};

use super::symbols::{SymbolFont, shown};
use super::values::{Align, Length, Sides};
use super::{Look, Paragraph};
use crate::docx::xml::Element;

const EMU_PER_POINT: f32 = 12_700.0;

#[derive(Clone, Debug, PartialEq)]
pub enum ObjectLook {
    /// A picture, a chart, a shape.
    Drawing(Drawing),
    /// A symbol, or what a check box or a drop-down field shows.
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub width: Length,
    pub height: Length,
    /// The share of the picture that is cut off: top, bottom, left and right.
    pub crop: Sides<f32>,
    /// `None` if it lies in the line of text.
    pub floating: Option<Floating>,
    /// A group or a canvas: no one picture in it stands for the whole.
    pub composite: bool,
    /// Lettering that is part of its shape, as a watermark's is.
    pub words: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floating {
    /// The start is the left.
    pub side: Align,
    pub wraps_text: bool,
}

impl Look {
    /// `None` where the tree says all that there is to draw.
    pub fn object(&self, paragraph: &Paragraph, inline: &Inline) -> Option<ObjectLook> {
        let kind = &inline.atom()?.kind;
        let may_show = matches!(
            kind,
            AtomKind::Image { .. } | AtomKind::Object { .. } | AtomKind::Field(FieldEdge::Begin)
        );
        let span = inline.origin.map(|origin| origin.span).filter(|_| may_show);
        self.with(paragraph.part, self.markup(paragraph.part, span), |element| match element?.local_name() {
            "sym" => symbol(element?).map(|symbol| ObjectLook::Text(symbol.into())),
            "fldChar" => form_field(element?.child("ffData")?).map(ObjectLook::Text),
            _ => drawing(element?).or_else(|| old_drawing(element?)).map(ObjectLook::Drawing),
        })
    }

    /// The bytes of the part that an [`AtomKind::Image`] names. An outside address has none.
    pub fn picture(&self, source: &str) -> Option<Vec<u8>> {
        self.0.package.read(source).ok().flatten()
    }
}

fn inside<'x>(element: Element<'x>, name: &str) -> Option<Element<'x>> {
    element.descendants().find(|it| it.local_name() == name)
}

fn symbol(element: Element<'_>) -> Option<char> {
    let stored = char::from_u32(u32::from_str_radix(&element.attribute("char")?, 16).ok()?)?;
    let font = element.attribute("font").and_then(|name| SymbolFont::named(&name));
    shown(font, stored).filter(|shown| shown.len_utf16() == 1)
}

fn form_field(data: Element<'_>) -> Option<String> {
    if let Some(check_box) = data.child("checkBox") {
        let state = check_box.child("checked").or(check_box.child("default"));
        return Some(if state.is_some_and(Element::is_on) { "☒" } else { "☐" }.into());
    }
    let list = data.child("ddList")?;
    let chosen = list.child("result").or(list.child("default")).and_then(|it| it.number("val"));
    let entry = list.children().filter(|it| it.name() == "listEntry").nth(chosen.unwrap_or(0))?;
    entry.attribute("val").map(String::from)
}

fn is_composite(element: Element<'_>) -> bool {
    ["wgp", "wpc", "group"].iter().any(|name| inside(element, name).is_some())
}

fn drawing(element: Element<'_>) -> Option<Drawing> {
    let frame = element.descendants().find(|it| matches!(it.local_name(), "inline" | "anchor"))?;
    let child = |name: &str| frame.children().find(|it| it.local_name() == name);
    let extent = |axis: &str| Length::parse(&child("extent")?.attribute(axis)?, EMU_PER_POINT);
    let (width, height) = (extent("cx")?, extent("cy")?);
    let cut = |side: &str| {
        let cut = inside(frame, "srcRect")?.attribute(side)?;
        let (number, whole) = cut.strip_suffix('%').map_or((&*cut, 100_000.0), |percent| (percent, 100.0));
        number.parse::<f32>().ok().map(|cut| cut / whole).filter(|share| (0.0..1.0).contains(share))
    };
    let floating = child("positionH").map(|position| {
        let text = |name: &str| inside(position, name)?.text().ok();
        let offset = text("posOffset").and_then(|offset| Length::parse(&offset, EMU_PER_POINT));
        Floating {
            side: offset
                .map_or_else(|| Align::parse(text("align").as_deref()), |offset| side_at(offset, width)),
            wraps_text: ["wrapSquare", "wrapTight", "wrapThrough"].iter().any(|wrap| child(wrap).is_some()),
        }
    });
    let crop = ["t", "b", "l", "r"].map(|side| cut(side).unwrap_or(0.0));
    Some(Drawing { width, height, crop, floating, composite: is_composite(frame), words: None })
}

/// Which third of a usual column of text its middle lies in.
fn side_at(offset: Length, width: Length) -> Align {
    match offset.points() + width.points() / 2.0 {
        ..190.0 => Align::Start,
        ..280.0 => Align::Center,
        _ => Align::End,
    }
}

/// A VML shape has its size in a `style` attribute.
fn old_drawing(element: Element<'_>) -> Option<Drawing> {
    let style = element.descendants().find_map(|it| it.attribute("style"))?;
    let value = |name: &str| {
        let mut declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let length = |name: &str| Length::parse(value(name)?, 4.0 / 3.0);
    let (width, height) = (length("width")?, length("height")?);
    let floating = (value("position") == Some("absolute")).then(|| Floating {
        side: side_at(length("margin-left").unwrap_or_default(), width),
        wraps_text: false,
    });
    let mut paths = element.descendants().filter(|it| it.local_name() == "textpath");
    let words = paths.find_map(|path| path.attribute("string")).map(String::from);
    Some(Drawing { width, height, crop: [0.0; 4], floating, composite: is_composite(element), words })
}
