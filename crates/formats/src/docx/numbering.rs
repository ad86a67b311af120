//! Reads how lists and notes are numbered.

use rustc_hash::FxHashMap;
use thalabus_document::{Level, ListDefinition, NumberFormat, Numbering};

use super::parts::{Part, Role};
use super::styles::Styles;
use super::xml::Element;
use crate::FormatError;

const LEVELS: usize = 9;
/// Every item repeats its level's pattern, so a small file could otherwise fill the memory.
const LONGEST_PATTERN: usize = 255;

/// By the value of `numFmt`, or by the sample that names a custom format.
pub(super) const FORMATS: &[(&str, NumberFormat)] = &[
    ("decimal", NumberFormat::Decimal),
    ("decimalZero", NumberFormat::Padded(2)),
    ("001, 002, 003, ...", NumberFormat::Padded(3)),
    ("0001, 0002, 0003, ...", NumberFormat::Padded(4)),
    ("00001, 00002, 00003, ...", NumberFormat::Padded(5)),
    ("decimalFullWidth", NumberFormat::Digits('０')),
    ("decimalFullWidth2", NumberFormat::Digits('０')),
    ("hindiNumbers", NumberFormat::Digits('०')),
    ("thaiNumbers", NumberFormat::Digits('๐')),
    ("decimalEnclosedCircle", NumberFormat::Enclosed('①')),
    ("decimalEnclosedCircleChinese", NumberFormat::Enclosed('①')),
    ("decimalEnclosedParen", NumberFormat::Enclosed('⑴')),
    ("decimalEnclosedFullstop", NumberFormat::Enclosed('⒈')),
    ("numberInDash", NumberFormat::Dashed),
    ("hex", NumberFormat::Hexadecimal),
    ("lowerLetter", NumberFormat::LowerLetter),
    ("upperLetter", NumberFormat::UpperLetter),
    ("lowerRoman", NumberFormat::LowerRoman),
    ("upperRoman", NumberFormat::UpperRoman),
    ("ordinal", NumberFormat::Ordinal),
    ("cardinalText", NumberFormat::CardinalText),
    ("ordinalText", NumberFormat::OrdinalText),
    ("chicago", NumberFormat::Chicago),
    ("α, β, γ, ...", NumberFormat::LowerGreek),
    ("Α, Β, Γ, ...", NumberFormat::UpperGreek),
    ("russianLower", NumberFormat::LowerRussian),
    ("russianUpper", NumberFormat::UpperRussian),
    ("arabicAlpha", NumberFormat::ArabicAlphabet),
    ("arabicAbjad", NumberFormat::ArabicAbjad),
    ("hebrew1", NumberFormat::HebrewNumeral),
    ("hebrew2", NumberFormat::HebrewAlphabet),
    ("aiueo", NumberFormat::Katakana),
    ("aiueoFullWidth", NumberFormat::Katakana),
    ("iroha", NumberFormat::Iroha),
    ("irohaFullWidth", NumberFormat::Iroha),
    ("ganada", NumberFormat::Ganada),
    ("chosung", NumberFormat::Chosung),
    ("ideographTraditional", NumberFormat::HeavenlyStem),
    ("ideographZodiac", NumberFormat::EarthlyBranch),
    ("ideographDigital", NumberFormat::IdeographDigits),
    ("chineseCounting", NumberFormat::Chinese),
    ("chineseCountingThousand", NumberFormat::Chinese),
    ("taiwaneseCounting", NumberFormat::Chinese),
    ("taiwaneseCountingThousand", NumberFormat::Chinese),
    ("japaneseCounting", NumberFormat::Japanese),
    ("bullet", NumberFormat::Bullet),
    ("none", NumberFormat::None),
];

/// A `num`, with its links followed.
pub(super) struct List<'x> {
    pub id: u32,
    /// The `abstractNumId` that has its levels.
    scheme: u32,
    /// The `lvl` that is in force at each depth.
    pub levels: [Option<Element<'x>>; LEVELS],
    starts: [Option<u32>; LEVELS],
}

pub(super) fn lists<'x>(numbering: Element<'x>, styles: &Styles) -> Vec<List<'x>> {
    let named =
        |parent: Element<'x>, name: &'static str| parent.children().filter(move |it| it.name() == name);
    let by_id = |name: &'static str, id: &str| -> FxHashMap<u32, Element<'x>> {
        named(numbering, name).filter_map(|child| Some((child.number(id)?, child))).collect()
    };
    let (schemes, lists) = (by_id("abstractNum", "abstractNumId"), by_id("num", "numId"));
    let of_style: FxHashMap<_, u32> =
        schemes.iter().filter_map(|(&id, scheme)| Some((scheme.value("styleLink")?, id))).collect();
    let scheme_id = |list: &Element<'_>| list.child("abstractNumId")?.number::<u32>("val");
    let depth = |element: Element<'_>| element.number::<usize>("ilvl").filter(|&depth| depth < LEVELS);
    let resolve = |(&id, list): (&u32, &Element<'x>)| {
        let own = scheme_id(list)?;
        // A scheme may only point to a list style, whose scheme has the levels.
        let linked = schemes.get(&own)?.value("numStyleLink").and_then(|style| {
            of_style.get(&style).copied().or_else(|| scheme_id(lists.get(&styles.list_of(Some(&style))?.0)?))
        });
        let scheme = linked.unwrap_or(own);
        let (mut levels, mut starts) = ([None; LEVELS], [None; LEVELS]);
        for (depth, level) in named(*schemes.get(&scheme)?, "lvl").filter_map(|it| Some((depth(it)?, it))) {
            levels[depth] = Some(level);
        }
        for (depth, change) in named(*list, "lvlOverride").filter_map(|it| Some((depth(it)?, it))) {
            levels[depth] = change.child("lvl").or(levels[depth]);
            starts[depth] = change.child("startOverride").and_then(|start| start.number("val"));
        }
        Some(List { id, scheme, levels, starts })
    };
    lists.iter().filter_map(resolve).collect()
}

pub(super) fn read(part: &Part, styles: &mut Styles) -> Result<Numbering, FormatError> {
    let xml = part.parse(part.whole())?;
    let lists = lists(xml.root(), styles);
    for list in &lists {
        for (depth, style) in
            (0..).zip(list.levels).filter_map(|(depth, it)| Some((depth, it?.value("pStyle")?)))
        {
            styles.tie_to_level(&style, (list.id, depth));
        }
    }
    let definition = |list: List<'_>| {
        let defined = list.levels.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let overridden = |(element, start): (Option<Element<'_>>, Option<u32>)| {
            let level = element.map(level).unwrap_or_default();
            Level { start: start.unwrap_or(level.start), overrides_start: start.is_some(), ..level }
        };
        let levels = list.levels.into_iter().zip(list.starts).take(defined).map(overridden).collect();
        (list.id, ListDefinition { sequence: list.scheme, levels })
    };
    Ok(Numbering(lists.into_iter().map(definition).collect()))
}

pub(super) fn level(element: Element<'_>) -> Level {
    Level {
        format: format_in(element).unwrap_or_default(),
        pattern: element.value("lvlText").unwrap_or_default().chars().take(LONGEST_PATTERN).collect(),
        start: element.child("start").and_then(|start| start.number("val")).unwrap_or(0),
        overrides_start: false,
        restart_after: element.child("lvlRestart").and_then(|restart| restart.number("val")),
        legal: element.child("isLgl").is_some_and(Element::is_on),
    }
}

/// The first `numFmt` in an element that is known: a custom format is followed by a plain one as its fallback.
fn format_in(element: Element<'_>) -> Option<NumberFormat> {
    element.descendants().filter(|it| it.name() == "numFmt").find_map(|format| {
        let name = format.attribute("format").or_else(|| format.attribute("val"))?;
        FORMATS.iter().find(|(known, _)| *known == name).map(|found| found.1)
    })
}

/// The label of each note that a part refers to, by the note's role and id. Each section says how it
/// numbers its notes. One whose mark the author typed has no label, and uses up no number.
pub(super) fn note_labels(root: Element<'_>) -> FxHashMap<(Role, String), String> {
    let (mut labels, mut counts) = (FxHashMap::default(), FxHashMap::<Role, u32>::default());
    let mut references: Vec<(Role, Element<'_>)> = Vec::new();
    let ends =
        root.descendants().filter(|it| it.name() == "sectPr" || Role::of_reference(it.name()).is_some());
    for element in ends.chain([root]) {
        if let Some(role) = Role::of_reference(element.name()) {
            references.push((role, element));
            continue;
        }
        for (role, name, usual) in [
            (Role::Footnotes, "footnotePr", NumberFormat::Decimal),
            (Role::Endnotes, "endnotePr", NumberFormat::LowerRoman),
        ] {
            let (rules, count) = (element.child(name), counts.entry(role).or_default());
            let start = rules.and_then(|it| it.child("numStart")?.number("val")).unwrap_or(1_u32);
            if rules.and_then(|it| it.value("numRestart")).is_some_and(|when| when == "eachSect") {
                *count = 0;
            }
            for (_, reference) in references.extract_if(.., |(own, _)| *own == role) {
                let id = reference.attribute("id").unwrap_or_default().into();
                let is_typed =
                    reference.attribute("customMarkFollows").is_some_and(|it| it == "1" || it == "true");
                labels.entry((role, id)).or_insert_with(|| {
                    let format = if is_typed {
                        NumberFormat::None
                    } else {
                        rules.and_then(format_in).unwrap_or(usual)
                    };
                    let number = start.saturating_add(*count);
                    *count += u32::from(!is_typed);
                    format.spell(number)
                });
            }
        }
    }
    labels
}
