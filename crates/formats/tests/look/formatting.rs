//! The look of text and paragraphs. Clause numbers are those of ECMA-376, part 1.

use std::sync::Arc;

use thalabus_formats::look::{Align, Color, FontKind, Length, Line, Paragraph, Script, Stroke, TextLook};

use crate::numbering::{level, only_list};
use crate::{RED, dressed, style};

const DEFAULTS: &str = r#"<w:docDefaults>
    <w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia"/><w:sz w:val="22"/></w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:after="160" w:line="360"/></w:pPr></w:pPrDefault></w:docDefaults>"#;
const QUOTE: &str = r#"<w:pStyle w:val="Quote"/>"#;

/// The look of a paragraph with these properties, and that of its one run.
fn looks(paragraph: &str, run: &str) -> (Arc<Paragraph>, Arc<TextLook>) {
    let styles = [
        DEFAULTS.into(),
        style(
            "paragraph",
            "Base",
            r#"<w:pPr><w:ind w:left="720"/></w:pPr><w:rPr><w:color w:val="FF0000"/></w:rPr>"#,
        ),
        style("paragraph", "Quote", r#"<w:basedOn w:val="Base"/><w:rPr><w:i/><w:sz w:val="28"/></w:rPr>"#),
        style("paragraph", "Loop", r#"<w:basedOn w:val="Loop"/><w:rPr><w:b/></w:rPr>"#),
        style("character", "Stress", "<w:rPr><w:i/></w:rPr>"),
    ];
    let bullet =
        r#"<w:pPr><w:ind w:left="1440" w:hanging="360"/></w:pPr><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr>"#;
    let (document, look) = dressed(
        &format!("<w:p><w:pPr>{paragraph}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>Text</w:t></w:r></w:p>"),
        &[("styles", &styles.concat()), ("numbering", &only_list(&level(0, "bullet", "\u{F0B7}", bullet)))],
    );
    let node = document.body().descendants().find(|node| node.is_paragraph()).unwrap();
    let paragraph = look.paragraph(&look.story(document.body()), &node.props);
    let text = look.text(&paragraph, &node.inlines()[0].style);
    (paragraph, text)
}

fn text(properties: &str) -> Arc<TextLook> {
    looks("", properties).1
}

fn font(text: &TextLook) -> (Option<&str>, f32) {
    (text.font.name.as_ref().map(|name| name.as_str()), text.size.points())
}

#[test]
fn direct_formatting_lies_over_styles_and_styles_over_defaults() {
    assert_eq!(font(&text("")), (Some("Georgia"), 11.0));
    let quoted = looks(QUOTE, "").1;
    assert_eq!((font(&quoted), quoted.color, quoted.italic), ((Some("Georgia"), 14.0), Some(RED), true));
    let direct = looks(QUOTE, r#"<w:rFonts w:ascii="Consolas"/><w:i w:val="0"/><w:sz w:val="19"/>"#).1;
    assert_eq!((font(&direct), direct.italic), ((Some("Consolas"), 9.5), false));
    assert_eq!(direct.font.kind, FontKind::Monospace);
}

/// 17.7.3
#[test]
fn italics_from_two_kinds_of_style_cancel_out() {
    let stress = r#"<w:rStyle w:val="Stress"/>"#;
    assert!(text(stress).italic && !looks(QUOTE, stress).1.italic && looks(QUOTE, "<w:i/>").1.italic);
}

#[test]
fn a_style_that_is_missing_or_based_on_itself_does_no_harm() {
    assert_eq!(looks(r#"<w:pStyle w:val="Gone"/>"#, "").1, text(""));
    assert!(looks(r#"<w:pStyle w:val="Loop"/>"#, "").1.bold);
}

#[test]
fn runs_have_their_lines_highlights_and_scripts() {
    let it = text(
        r#"<w:smallCaps/><w:strike/><w:highlight w:val="red"/><w:u w:val="double"/><w:vertAlign w:val="subscript"/>"#,
    );
    assert_eq!((it.underline, it.strike), (Some(Stroke::Double), Some(Stroke::Solid)));
    assert_eq!((it.fill, it.script, it.small_capitals), (Some(RED), Some(Script::Sub), true));
}

#[test]
fn no_text_is_too_pale_or_too_small_to_see() {
    assert_eq!(text(r#"<w:color w:val="FEFEFE"/>"#).color, None);
    assert_eq!(
        text(r#"<w:color w:val="000000"/><w:shd w:val="clear" w:fill="000000"/>"#).color,
        Some(Color::WHITE)
    );
    assert_eq!(text(r#"<w:sz w:val="1"/>"#).size.points(), 4.0);
}

#[test]
fn right_to_left_text_takes_the_properties_of_complex_scripts() {
    let run = r#"<w:rFonts w:cs="David"/><w:b/><w:iCs/><w:szCs w:val="30"/><w:rtl/>"#;
    let (paragraph, it) = looks("<w:bidi/>", run);
    assert!(paragraph.look.right_to_left && it.right_to_left);
    assert_eq!((font(&it), it.bold, it.italic), ((Some("David"), 15.0), false, true));
}

#[test]
fn spacing_and_indents_are_inherited_one_by_one() {
    let own = r#"<w:spacing w:before="240"/><w:ind w:end="1in" w:hanging="360"/><w:jc w:val="both"/>"#;
    let it = &looks(&format!("{QUOTE}{own}"), "").0.look;
    assert_eq!(it.margins.map(Length::points), [12.0, 8.0, 36.0, 72.0]);
    assert_eq!((it.first_line.points(), it.line, it.align), (-18.0, Line::Multiple(1.5), Align::Justify));
}

#[test]
fn paragraphs_have_their_borders_shading_and_tab_stops() {
    let properties = r#"<w:pBdr><w:bottom w:val="dashed" w:sz="12" w:color="FF0000"/></w:pBdr>
        <w:shd w:val="pct50" w:color="000000" w:fill="FFFFFF"/>
        <w:tabs><w:tab w:val="right" w:leader="dot" w:pos="10000"/><w:tab w:val="left" w:pos="2000"/></w:tabs>"#;
    let it = &looks(properties, "").0.look;
    let [None, Some(bottom), None, None] = it.borders else { panic!("{:?}", it.borders) };
    assert_eq!((bottom.stroke, bottom.width.points(), bottom.color), (Stroke::Dashed, 1.5, Some(RED)));
    assert_eq!(it.fill, Some(Color([128; 3])));
    let stops: Vec<_> =
        it.tabs.iter().map(|stop| (stop.position.points(), stop.align, stop.leader)).collect();
    assert_eq!(stops, [(100.0, Align::Start, None), (500.0, Align::End, Some(Stroke::Dotted))]);
}

#[test]
fn a_list_gives_its_indents_and_its_bullet() {
    let it = &looks(&format!(r#"{QUOTE}<w:numPr><w:numId w:val="1"/></w:numPr>"#), "").0.look;
    assert_eq!((it.margins[2].points(), it.first_line.points()), (72.0, -18.0));
    assert_eq!(it.label.as_ref().unwrap().bullet.as_deref(), Some("•"));
}

#[test]
fn values_that_make_no_sense_are_passed_over() {
    let it = text(r#"<w:rFonts w:ascii="a&quot;}"/><w:color w:val="red;"/><w:sz w:val="NaN"/>"#);
    assert_eq!((font(&it), it.color), ((None, 10.0), None));
}
