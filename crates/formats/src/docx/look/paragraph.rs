//! What a paragraph looks like, with its label.

use std::sync::Arc;

use compact_str::CompactString;
use thalabus_document::{ListItem, Props, Span, Style, Tag};

use super::bag::Bag;
use super::memo::Memo;
use super::sheet::{Layer, ListLevel, Sheet, fresh_list};
use super::text::{Inherited, TextLook};
use super::values::{Align, Border, Color, Length, SIDES, Sides};
use super::{Look, Place, symbols};
use crate::docx::write::{self, Definitions};

/// The space that Word gives a paragraph of a web page.
const AUTOMATIC_SPACE: f32 = 14.0;
const USUAL_TAB_INTERVAL: f32 = 36.0;
/// As in Word.
const MOST_TAB_STOPS: usize = 64;

#[derive(Debug, PartialEq)]
pub struct ParagraphLook {
    /// The id of its style, as the file has it: to compare, not to draw.
    pub style: CompactString,
    pub align: Align,
    pub right_to_left: bool,
    /// The space above and below it, and its two indents.
    pub margins: Sides<Length>,
    /// Negative for a hanging indent.
    pub first_line: Length,
    /// It has no space towards a neighbour of the same style.
    pub snug: bool,
    pub line: Line,
    pub borders: Sides<Option<Border>>,
    /// Between it and a neighbour with the same borders.
    pub between: Option<Border>,
    pub fill: Option<Color>,
    /// In order. After the last, there is one at every `tab_interval`.
    pub tabs: Vec<TabStop>,
    pub tab_interval: Length,
    /// The paragraph mark gives an empty paragraph its height.
    pub mark: Arc<TextLook>,
    pub label: Option<LabelLook>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Multiple(f32),
    AtLeast(Length),
    Exactly(Length),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TabStop {
    pub position: Length,
    pub align: Align,
    pub leader: Option<super::Stroke>,
}

#[derive(Debug, PartialEq)]
pub struct LabelLook {
    /// A number comes from [`thalabus_document::Document::labels`] instead.
    pub bullet: Option<String>,
    pub text: TextLook,
    pub align: Align,
    /// A tab or a space.
    pub suffix: Option<char>,
}

/// A paragraph's look, and the looks of the runs that have been met in paragraphs like it.
pub struct Paragraph {
    pub look: ParagraphLook,
    pub(super) part: usize,
    inherited: Inherited,
    runs: Memo<RunKey, Arc<TextLook>>,
}

/// Runs with the same properties share a template, but each paragraph has its own, so its markup is the key.
type RunKey = (Option<Span>, Vec<&'static str>);
pub(super) type ParagraphKey = (Place, String, Tag, Option<(u32, u8)>);

impl Look {
    /// As it will be once it is saved, since the writer's own properties are resolved.
    pub fn paragraph(&self, place: &Place, props: &Props) -> Arc<Paragraph> {
        let list = props.list.as_deref().map(|item| {
            let list = if item.fresh { fresh_list(item.ordered) } else { item.list };
            ListItem { list, fresh: false, ..item.clone() }
        });
        let markup = self.markup(place.part, props.template);
        let key =
            (place.clone(), markup.into(), props.tag, list.as_ref().map(|item| (item.list, item.level)));
        self.cache().paragraphs.get(key, || {
            let props = Props { list: list.map(Box::new), ..props.clone() };
            let (saved, mark) = self.with(place.part, markup, |template| {
                let saved =
                    write::paragraph_properties(&props, template, self.parts(), &mut Definitions::default());
                (saved.markup(), Bag::read(template.and_then(|it| it.child("rPr")), &self.sheet().theme))
            });
            Arc::new(self.resolve(place, &self.bag(place.part, &saved), &mark))
        })
    }

    pub fn text(&self, paragraph: &Paragraph, style: &Style) -> Arc<TextLook> {
        let marks = style.marks.iter().filter(|mark| mark.origin.is_none()).map(|mark| mark.kind.tag());
        paragraph.runs.get((style.template, marks.collect()), || {
            let saved = self.with(paragraph.part, self.markup(paragraph.part, style.template), |template| {
                write::run_properties(style, template, self.parts(), &mut Definitions::default()).markup()
            });
            Arc::new(TextLook::resolve(self.sheet(), &paragraph.inherited, &self.bag(paragraph.part, &saved)))
        })
    }

    fn resolve(&self, place: &Place, direct: &Bag, mark: &Bag) -> Paragraph {
        let sheet = self.sheet();
        let style = sheet.style_id(direct.get("pStyle").val(), "paragraph");
        let table_style = place.table_layer(sheet);
        let own = |name: &str| direct.member("numPr", name);
        let inherited = self.parts().styles.list_of(Some(style));
        let list = own("numId").and_then(|it| it.number("val")).or(inherited.map(|(list, _)| list));
        let depth = own("ilvl").and_then(|it| it.number("val")).or(inherited.map(|(_, depth)| depth));
        let level = list.and_then(|list| sheet.levels.get(&(list, depth.unwrap_or(0))));

        let all = cascade(sheet, &table_style, style, level, direct);
        let fill = all.get("shd").fill();
        let inherited = Inherited {
            table_style: table_style.run,
            paragraph_style: sheet.layer(style, None).run,
            ground: fill.unwrap_or(place.ground),
        };
        let (spacing, indent) = (all.get("spacing"), all.get("ind"));
        let space = |side: &str| match spacing.flag(&format!("{side}Autospacing")) {
            Some(true) => Length::from_points(AUTOMATIC_SPACE),
            _ => Length::from_points(spacing.length(side).map_or(0.0, |space| space.points().max(0.0))),
        };
        let [start, end, first_line] =
            ["start", "end", "firstLine"].map(|it| indent.length(it).unwrap_or_default());
        let interval = sheet.tab_interval.filter(|interval| interval.points() >= 1.0);
        let look = ParagraphLook {
            style: style.into(),
            align: Align::parse(all.get("jc").val()),
            right_to_left: all.is_on("bidi"),
            margins: [space("before"), space("after"), start, end],
            first_line,
            snug: all.is_on("contextualSpacing")
                || level.is_some() && spacing.flag("afterAutospacing") == Some(true),
            line: match (spacing.length("line").filter(|line| line.points() > 0.0), spacing.get("lineRule")) {
                (None, _) => Line::Multiple(1.0),
                (Some(line), Some("exact")) => Line::Exactly(line),
                (Some(line), Some("atLeast")) => Line::AtLeast(line),
                (Some(line), _) => Line::Multiple(line.points() / 12.0),
            },
            borders: SIDES.map(|side| all.member("pBdr", side)?.border()),
            between: all.get("pBdr/between").border(),
            fill,
            tabs: tab_stops(&all),
            tab_interval: interval.unwrap_or(Length::from_points(USUAL_TAB_INTERVAL)),
            mark: Arc::new(TextLook::resolve(sheet, &inherited, mark)),
            label: level.map(|level| label(sheet, level, &inherited, mark)),
        };
        Paragraph { look, part: place.part, inherited, runs: Memo::default() }
    }
}

/// A list's indents come just beneath the style or the paragraph that names the list.
fn cascade(sheet: &Sheet, table_style: &Layer, style: &str, level: Option<&ListLevel>, direct: &Bag) -> Bag {
    let styles = sheet.chain(style).into_iter().map(|style| &style.layer.paragraph);
    let mut bags: Vec<&Bag> = std::iter::once(&table_style.paragraph).chain(styles).chain([direct]).collect();
    let naming = bags.iter().rposition(|bag| bag.members("numPr").next().is_some());
    if let Some((index, level)) = naming.zip(level) {
        bags.insert(index, &level.layer.paragraph);
    }
    let mut all = sheet.defaults.paragraph.clone();
    bags.into_iter().for_each(|bag| all.overlay(bag));
    all
}

fn tab_stops(properties: &Bag) -> Vec<TabStop> {
    let stops = properties.members("tabs").filter(|tab| !matches!(tab.val(), Some("clear" | "bar")));
    let stops = stops.filter_map(|tab| {
        let leader = tab.get("leader").and_then(super::Stroke::parse);
        Some(TabStop { position: tab.length("pos")?, align: Align::parse(tab.val()), leader })
    });
    let mut stops: Vec<TabStop> = stops.take(MOST_TAB_STOPS).collect();
    stops.sort_by(|a, b| a.position.points().total_cmp(&b.position.points()));
    stops
}

/// A label looks like the paragraph mark, apart from what its level sets.
fn label(sheet: &Sheet, level: &ListLevel, inherited: &Inherited, mark: &Bag) -> LabelLook {
    let mut direct = mark.clone();
    direct.remove("u");
    direct.overlay(&level.layer.run);
    let mut text = TextLook::resolve(sheet, inherited, &direct);
    text.underline = text.underline.filter(|_| direct.find("u").is_some());
    if level.is_bullet {
        text.bold &= level.layer.run.is_on("b");
        text.italic &= level.layer.run.is_on("i");
    }
    let shown = |stored: char| symbols::shown(text.symbols, stored).unwrap_or('•');
    LabelLook {
        bullet: level.is_bullet.then(|| level.pattern.chars().map(shown).collect()),
        text,
        align: level.align,
        suffix: match level.suffix.as_str() {
            "nothing" => None,
            "space" => Some(' '),
            _ => Some('\t'),
        },
    }
}
