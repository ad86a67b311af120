//! Reads the definitions of numbered lists.

use rustc_hash::FxHashMap;
use thalabus_document::{Level, ListDefinition, NumberFormat, Numbering};

use super::parts::Part;
use super::styles::Styles;
use super::xml::Element;
use crate::FormatError;

const LEVELS: usize = 9;

pub(super) const FORMATS: [(&str, NumberFormat); 9] = [
    ("decimal", NumberFormat::Decimal),
    ("decimalZero", NumberFormat::DecimalZero),
    ("lowerLetter", NumberFormat::LowerLetter),
    ("upperLetter", NumberFormat::UpperLetter),
    ("lowerRoman", NumberFormat::LowerRoman),
    ("upperRoman", NumberFormat::UpperRoman),
    ("ordinal", NumberFormat::Ordinal),
    ("bullet", NumberFormat::Bullet),
    ("none", NumberFormat::None),
];

pub(super) fn read(part: &Part, styles: &Styles) -> Result<Numbering, FormatError> {
    let xml = part.parse(part.whole())?;
    let by_id = |name: &str, id: &str| -> FxHashMap<u32, Element<'_>> {
        let named = xml.root().children().filter(|child| child.name() == name);
        named.filter_map(|child| Some((child.number(id)?, child))).collect()
    };
    let (schemes, lists) = (by_id("abstractNum", "abstractNumId"), by_id("num", "numId"));
    let scheme_id = |list: &Element<'_>| list.child("abstractNumId")?.number::<u32>("val");
    let scheme_levels: FxHashMap<u32, Vec<Level>> =
        schemes.iter().map(|(&id, &scheme)| (id, levels(scheme))).collect();
    let definition = |list: &Element<'_>| {
        let own = scheme_id(list)?;
        // A scheme may only point to a list style, whose list has the levels.
        let style = schemes.get(&own)?.value("numStyleLink");
        let linked = styles.list_of(style.as_deref()).and_then(|(list, _)| scheme_id(lists.get(&list)?));
        let sequence = linked.unwrap_or(own);
        let mut levels = scheme_levels.get(&sequence)?.clone();
        for change in list.children().filter(|child| child.name() == "lvlOverride") {
            let Some(slot) = change.number("ilvl").and_then(|index: usize| levels.get_mut(index)) else {
                continue;
            };
            if let Some(replacement) = change.child("lvl") {
                *slot = level(replacement);
            }
            if let Some(start) = change.child("startOverride").and_then(|start| start.number("val")) {
                (slot.start, slot.overrides_start) = (start, true);
            }
        }
        Some(ListDefinition { sequence, levels })
    };
    Ok(Numbering(lists.iter().filter_map(|(&id, list)| Some((id, definition(list)?))).collect()))
}

fn levels(scheme: Element<'_>) -> Vec<Level> {
    let mut levels = Vec::new();
    for element in scheme.children().filter(|child| child.name() == "lvl") {
        if let Some(index) = element.number::<usize>("ilvl").filter(|&index| index < LEVELS) {
            levels.resize(levels.len().max(index + 1), Level::default());
            levels[index] = level(element);
        }
    }
    levels
}

fn level(element: Element<'_>) -> Level {
    // A custom format comes with a plain one as its fallback, which is the later of the two.
    let format = element.descendants().filter(|it| it.name() == "numFmt").last();
    let format = format.and_then(|format| format.attribute("val")).unwrap_or_default();
    Level {
        format: FORMATS.iter().find(|(name, _)| *name == format).map(|found| found.1).unwrap_or_default(),
        pattern: element.value("lvlText").unwrap_or_default().into(),
        start: element.child("start").and_then(|start| start.number("val")).unwrap_or(0),
        overrides_start: false,
        restart_after: element.child("lvlRestart").and_then(|restart| restart.number("val")),
        legal: element.child("isLgl").is_some_and(Element::is_on),
    }
}
