//! What a run of text looks like.

use super::bag::Bag;
use super::sheet::Sheet;
use super::symbols::SymbolFont;
use super::values::{Border, Color, Font, FontName, Length, Stroke};

/// What a file that names none has, by the standard.
const DEFAULT_FONT: &str = "Times New Roman";
const DEFAULT_SIZE: f32 = 10.0;
/// Text below this contrast cannot be seen, and a reviewer must see all of it.
const LEAST_CONTRAST: f32 = 1.25;
const SMALLEST_SIZE: f32 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct TextLook {
    pub font: Font,
    /// Set where the font draws other characters than those that are stored.
    pub symbols: Option<SymbolFont>,
    pub size: Length,
    /// `None` is black on a light ground.
    pub color: Option<Color>,
    pub fill: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    pub capitals: bool,
    pub small_capitals: bool,
    pub underline: Option<Stroke>,
    pub strike: Option<Stroke>,
    pub script: Option<Script>,
    /// Above the baseline.
    pub raised: Length,
    /// Added between letters.
    pub spacing: Length,
    pub border: Option<Border>,
    pub right_to_left: bool,
    /// Word shows it only on request, and does not print it.
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Sub,
    Super,
}

/// What the runs of one paragraph start from.
#[derive(Debug)]
pub(super) struct Inherited {
    pub table_style: Bag,
    pub paragraph_style: Bag,
    pub ground: Color,
}

impl TextLook {
    pub(super) fn resolve(sheet: &Sheet, inherited: &Inherited, direct: &Bag) -> Self {
        let character_style = sheet.layer(direct.get("rStyle").val().unwrap_or_default(), None).run;
        let styles = [&inherited.table_style, &inherited.paragraph_style, &character_style];
        let mut all = sheet.defaults.run.clone();
        styles.iter().chain([&direct]).for_each(|bag| all.overlay(bag));
        // Between kinds of style these flip, so that emphasis in an italic quotation is upright.
        let toggle = |name: &str| {
            let styled = styles.iter().filter_map(|style| style.switch(name)).reduce(|a, b| a != b);
            direct.switch(name).or(styled).unwrap_or_else(|| sheet.defaults.run.is_on(name))
        };

        let is_complex = all.is_on("rtl") || all.is_on("cs");
        let [bold, italic, size, script] =
            if is_complex { ["bCs", "iCs", "szCs", "cs"] } else { ["b", "i", "sz", "ascii"] };
        let size = [size, "sz"].iter().find_map(|name| all.get(name).half_points());
        let font = |script: &str| all.get("rFonts").get(script).filter(|name| !name.is_empty());
        let name = [script, "ascii", "hAnsi"].into_iter().find_map(font).unwrap_or(DEFAULT_FONT);

        let highlight = all.get("highlight").val().and_then(Color::of_highlight);
        let fill = highlight.or_else(|| all.get("shd").fill());
        let ground = fill.unwrap_or(inherited.ground);
        let color = all.get("color").color("val").filter(|color| color.contrast(ground) >= LEAST_CONTRAST);
        let is_dark = ground.contrast(Color::WHITE) > ground.contrast(Color::BLACK);
        Self {
            font: Font {
                name: FontName::parse(name),
                east_asian: font("eastAsia").filter(|&other| other != name).and_then(FontName::parse),
                kind: sheet.theme.kind(name),
            },
            symbols: SymbolFont::named(name),
            size: Length::from_points(size.map_or(DEFAULT_SIZE, Length::points).max(SMALLEST_SIZE)),
            color: color.or(is_dark.then_some(Color::WHITE)),
            fill,
            bold: toggle(bold),
            italic: toggle(italic),
            capitals: toggle("caps"),
            small_capitals: toggle("smallCaps"),
            underline: all.get("u").val().and_then(Stroke::parse),
            strike: all
                .is_on("dstrike")
                .then_some(Stroke::Double)
                .or(toggle("strike").then_some(Stroke::Solid)),
            script: match all.get("vertAlign").val() {
                Some("subscript") => Some(Script::Sub),
                Some("superscript") => Some(Script::Super),
                _ => None,
            },
            raised: all.get("position").half_points().unwrap_or_default(),
            spacing: all.get("spacing").length("val").unwrap_or_default(),
            border: all.get("bdr").border(),
            right_to_left: all.is_on("rtl"),
            hidden: toggle("vanish"),
        }
    }
}
