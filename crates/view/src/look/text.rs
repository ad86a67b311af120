//! The CSS of paragraphs, their labels and their runs.

use std::sync::Arc;

use thalabus_document::{Inline, Node};
use thalabus_formats::look::{
    Align, Border, LabelLook, Length, Line, Look, Paragraph, ParagraphLook, Place, Script, Stroke, TextLook,
};

use super::css::{self, Css, Family, Points, SIDES, Themed, stroke};
use super::{BlockLook, Label, TabStop, Tabs, Tie};

/// The margin beside the text is only so wide, and holds the change bars.
const FURTHEST_OUT: f32 = -36.0;
const SCRIPT_SIZE: f32 = 0.65;

/// `base` is what the paragraph already has.
fn run_css(text: &TextLook, base: &TextLook, paragraph: &ParagraphLook) -> String {
    let mut css = Css::default();
    let size = text.size.points();
    css.set_if(text.font != base.font, "font-family", Family(&text.font));
    match text.script {
        Some(script) => {
            css.set("font-size", Points(size * SCRIPT_SIZE));
            css.set("vertical-align", if script == Script::Sub { "sub" } else { "super" });
            css.set("line-height", 0);
        }
        None => {
            css.set_if(text.size != base.size, "font-size", Points(size));
            css.length("vertical-align", text.raised.points().clamp(-size, size));
        }
    }
    css.set_if(text.bold, "font-weight", "bold");
    css.set_if(text.italic, "font-style", "italic");
    css.set_if(text.capitals, "text-transform", "uppercase");
    css.set_if(text.small_capitals, "font-variant", "small-caps");
    css.length("letter-spacing", text.spacing.points().max(-size / 5.0));
    let underline = text.underline.or(text.hidden.then_some(Stroke::Dotted));
    if let Some(kind) = underline.or(text.strike) {
        let [under, through] = [underline.and(Some("underline")), text.strike.and(Some("line-through"))];
        css.set("text-decoration", format_args!("{} {}", under.unwrap_or(""), through.unwrap_or("")));
        css.set_if(kind != Stroke::Solid, "text-decoration-style", stroke(kind));
    }
    if let Some(stroke) = text.underline {
        // A tab is a box, which takes no underline. Signature lines are made of them.
        let line = Border { stroke, width: Length::default(), color: text.color, space: Length::default() };
        css.set("--tab-line", css::Line(line));
    }
    match text.color {
        Some(color) => css.set("color", Themed::text(color)),
        None => css.set_if(text.hidden, "color", "var(--ink-faint)"),
    }
    css.fill(text.fill);
    css.borders([text.border; 4]);
    if text.right_to_left && !paragraph.right_to_left {
        css.set("direction", "rtl");
        css.set("unicode-bidi", "embed");
    }
    css.0
}

/// The looks of a paragraph and of each of its inlines.
pub(crate) struct Lettering<'a> {
    pub paragraph: Arc<Paragraph>,
    node: &'a Node,
    /// `None` for markup that shows nothing.
    texts: Vec<Option<Arc<TextLook>>>,
    /// The paragraph takes the font of its smallest text, so that it makes no line taller than its text does.
    smallest: Arc<TextLook>,
}

impl<'a> Lettering<'a> {
    pub fn of(node: &'a Node, place: &Place, look: &Look) -> Self {
        let paragraph = look.paragraph(place, &node.props);
        let text = |inline: &Inline| inline.is_visible().then(|| look.text(&paragraph, &inline.style));
        let texts: Vec<_> = node.inlines().iter().map(text).collect();
        let smallest = texts.iter().flatten().min_by(|a, b| a.size.points().total_cmp(&b.size.points()));
        let smallest = smallest.unwrap_or(&paragraph.look.mark).clone();
        Self { paragraph, node, texts, smallest }
    }

    pub fn css(&self, inline: usize) -> String {
        let css = |text: &Arc<TextLook>| run_css(text, &self.smallest, &self.paragraph.look);
        self.texts[inline].as_ref().map(css).unwrap_or_default()
    }

    /// An inline's text as its font draws it.
    pub fn shown(&self, inline: usize) -> String {
        let text = self.node.inlines()[inline].text();
        match self.texts[inline].as_ref().and_then(|text| text.symbols) {
            Some(font) => text.chars().map(|stored| font.likeness(stored).unwrap_or(stored)).collect(),
            None => text.into(),
        }
    }

    pub fn block(&self, number: Option<&str>) -> BlockLook {
        paragraph_look(&self.paragraph.look, self, number)
    }
}

fn paragraph_look(paragraph: &ParagraphLook, lettering: &Lettering<'_>, number: Option<&str>) -> BlockLook {
    let mut css = Css::default();
    let base = &lettering.smallest;
    css.set("font", format_args!("{} {}", Points::from(base.size), Family(&base.font)));
    let is_tall =
        base.font.name.as_ref().is_some_and(|it| matches!(it.as_str(), "Calibri" | "Aptos" | "Verdana"));
    let natural = if is_tall { 1.22 } else { 1.15 };
    let largest = lettering.texts.iter().flatten().map(|text| text.size.points()).fold(0.0, f32::max);
    match paragraph.line {
        Line::Multiple(lines) => {
            css.set_if(lines != 1.0, "line-height", format_args!("{:.2}", lines.max(0.7) * natural))
        }
        Line::AtLeast(least) => {
            css.set_if(least.points() > largest * natural, "line-height", Points::from(least))
        }
        Line::Exactly(height) => css.set("line-height", Points(height.points().max(largest * 0.8))),
    }
    let align = ["start", "center", "end", "justify"][paragraph.align as usize];
    css.set_if(paragraph.align != Align::Start, "text-align", align);

    // Borders and shading reach out to a hanging first line.
    let [above, below, start, end] = paragraph.margins.map(|margin| margin.points());
    let start = start.max(FURTHEST_OUT);
    let first_line = paragraph.first_line.points().max(FURTHEST_OUT - start);
    let hanging = (-first_line).max(0.0);
    let space = paragraph.borders.map(|border| border.map_or(0.0, |border| border.space.points()));
    css.length("margin-top", above);
    css.length("margin-bottom", below);
    css.length("--start", start - hanging - space[2]);
    css.length("--end", end.max(FURTHEST_OUT) - space[3]);
    css.length("text-indent", first_line);
    for (side, padding) in SIDES.iter().zip([space[0], space[1], space[2] + hanging, space[3]]) {
        css.length(format_args!("padding-{side}"), padding);
    }
    let mut frame = Css::default();
    frame.borders(paragraph.borders);
    frame.fill(paragraph.fill);
    css.0 += &frame.0;

    let tabs = tabs(paragraph, start, hanging);
    BlockLook {
        css: css.0,
        rtl: paragraph.right_to_left,
        label: paragraph
            .label
            .as_ref()
            .and_then(|it| label(it, number, lettering, &tabs, start + first_line)),
        ties: ties(paragraph, frame),
        tabs: lettering.node.inlines().iter().any(|inline| inline.text().contains('\t')).then_some(tabs),
        ..BlockLook::default()
    }
}

fn ties(paragraph: &ParagraphLook, frame: Css) -> Vec<Tie> {
    let mut ties = Vec::new();
    if !frame.0.is_empty() {
        // Neighbours with the same borders and indents share one box.
        let [above, below, start, end] = paragraph.margins.map(Points::from);
        let between = paragraph.between.map_or("0".into(), |border| css::Line(border).to_string());
        let [top, bottom] = if paragraph.snug { [Points(0.0), Points(0.0)] } else { [above, below] };
        ties.push(Tie {
            key: format!("{start} {end} {}", frame.0),
            above: format!("margin-top:0;padding-top:{top};border-top:{between};"),
            below: format!("margin-bottom:0;padding-bottom:{bottom};border-bottom:0;"),
        });
    }
    let close = |css: &str| if paragraph.snug { css.to_owned() } else { String::new() };
    ties.push(Tie {
        key: paragraph.style.to_string(),
        above: close("margin-top:0;"),
        below: close("margin-bottom:0;"),
    });
    ties
}

fn tabs(paragraph: &ParagraphLook, indent: f32, hanging: f32) -> Tabs {
    let stop = |stop: &thalabus_formats::look::TabStop| TabStop {
        at: stop.position.points(),
        lead: match stop.align {
            Align::Center => 0.5,
            Align::End => 1.0,
            Align::Start | Align::Justify => 0.0,
        },
        leader: stop.leader.map(|leader| stroke(leader).into()),
    };
    let mut stops: Vec<TabStop> = paragraph.tabs.iter().map(stop).collect();
    if hanging > 0.0 {
        stops.insert(
            stops.partition_point(|stop| stop.at <= indent),
            TabStop { at: indent, lead: 0.0, leader: None },
        );
    }
    Tabs { stops, interval: paragraph.tab_interval.points() }
}

/// About how wide a label is, in its own size: enough to tell which tab stop follows it.
fn ems(label: &str) -> f32 {
    let width = |char: char| match char {
        '.' | ',' | ' ' | '(' | ')' | 'i' | 'l' | 'I' | 'j' | 'f' | 't' | '•' => 0.3,
        'A'..='Z' => 0.68,
        '\u{2E80}'.. => 1.0,
        _ => 0.5,
    };
    label.chars().map(width).sum()
}

/// `from` is where the first line starts.
fn label(
    label: &LabelLook,
    number: Option<&str>,
    lettering: &Lettering<'_>,
    tabs: &Tabs,
    from: f32,
) -> Option<Label> {
    let paragraph = &lettering.paragraph.look;
    let mut text = label.bullet.as_deref().or(number).unwrap_or_default().to_owned();
    let width = ems(&text) * label.text.size.points();
    let overhang = width * [0.0, 0.5, 1.0, 0.0][label.align as usize];
    let mut css = Css(run_css(&label.text, &lettering.smallest, paragraph));
    css.length("margin-inline-start", -overhang);
    match label.suffix {
        Some('\t') => {
            let end = from - overhang + width;
            let usual = ((end / tabs.interval).floor() + 1.0) * tabs.interval;
            let stop = tabs.stops.iter().map(|stop| stop.at).find(|&at| at > end).unwrap_or(usual);
            css.length("min-width", stop - from + overhang);
            css.length("padding-inline-end", 1.5);
        }
        suffix => text.extend(suffix),
    }
    (!text.is_empty() || paragraph.first_line.points() < 0.0).then_some(Label { text, css: css.0 })
}
