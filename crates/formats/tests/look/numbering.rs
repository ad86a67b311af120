//! The labels of numbered paragraphs. Clause numbers are those of ECMA-376, part 1.

use thalabus_document::{Document, NumberFormat, Verdict};

use crate::libreoffice::compare;
use crate::open;
use crate::word::{by_counterparty, docx, run};

pub fn level(depth: u8, format: &str, pattern: &str, more: &str) -> String {
    format!(
        r#"<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{pattern}"/>{more}</w:lvl>"#
    )
}

fn scheme(id: u8, content: &str) -> String {
    format!(r#"<w:abstractNum w:abstractNumId="{id}">{content}</w:abstractNum>"#)
}

fn list(id: u8, scheme: u8, overrides: &str) -> String {
    format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{scheme}"/>{overrides}</w:num>"#)
}

/// List 1, with these levels.
pub fn only_list(levels: &str) -> String {
    scheme(0, levels) + &list(1, 0, "")
}

/// 1., 1.1 and (a), with `more` in the last.
fn clauses(more: &str) -> String {
    let levels = [
        level(0, "decimal", "%1.", ""),
        level(1, "decimal", "%1.%2", ""),
        level(2, "lowerLetter", "(%3)", more),
    ];
    only_list(&levels.concat())
}

fn starting(depth: u8, at: u8) -> String {
    format!(r#"<w:lvlOverride w:ilvl="{depth}"><w:startOverride w:val="{at}"/></w:lvlOverride>"#)
}

fn numbered(list: u8, depth: u8) -> String {
    format!(r#"<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list}"/></w:numPr>"#)
}

fn with(properties: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", run("Text"))
}

/// A paragraph for each list and depth.
fn items(positions: &[(u8, u8)]) -> String {
    positions.iter().map(|&(list, depth)| with(&numbered(list, depth))).collect()
}

fn style(id: &str, content: &str) -> String {
    format!(r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{id}"/>{content}</w:style>"#)
}

fn styled(id: &str, more: &str) -> String {
    with(&format!(r#"<w:pStyle w:val="{id}"/>{more}"#))
}

/// A dash for a paragraph without a label.
fn labels_of(document: &Document) -> String {
    let labels = document.labels();
    let paragraphs = document.root.descendants().filter(|node| node.is_paragraph());
    paragraphs.map(|node| labels.get(&node.id).map_or("-", String::as_str)).collect::<Vec<_>>().join(" ")
}

fn file(body: &str, numbering: &str, styles: &str) -> Vec<u8> {
    docx(body, &[("numbering", numbering), ("styles", styles)])
}

fn labels(body: &str, numbering: &str, styles: &str) -> String {
    labels_of(&open(file(body, numbering, styles)).read().unwrap())
}

#[test]
fn lists_count_restart_and_follow_styles_as_in_libreoffice() {
    let second = |overrides: &str| clauses("") + &list(2, 0, overrides);
    let roman = format!(r#"<w:lvlOverride w:ilvl="0">{}</w:lvlOverride>"#, level(0, "upperRoman", "%1", ""));
    let linked = [
        scheme(0, &(r#"<w:styleLink w:val="Outline"/>"#.to_owned() + &level(0, "upperLetter", "%1)", ""))),
        scheme(1, r#"<w:numStyleLink w:val="Outline"/>"#),
        list(1, 0, ""),
        list(2, 1, ""),
    ];
    let styles = [
        style("Clause", &format!("<w:pPr>{}</w:pPr>", numbered(1, 0))),
        style("Derived", r#"<w:basedOn w:val="Clause"/>"#),
        style("Outline", &format!("<w:pPr>{}</w:pPr>", numbered(1, 0))).replace("paragraph", "numbering"),
    ];
    let by_style = [
        styled("Clause", ""),
        styled("Derived", ""),
        styled("Clause", &numbered(0, 0)),
        styled("Clause", r#"<w:numPr><w:ilvl w:val="1"/></w:numPr>"#),
    ];
    let cases = [
        (
            items(&[(1, 0), (1, 1), (1, 2), (1, 2), (1, 1), (1, 2), (1, 0)]),
            clauses(""),
            "1. 1.1 (a) (b) 1.2 (a) 2.",
        ),
        (items(&[(1, 2), (1, 1), (1, 0), (1, 2), (1, 1)]), clauses(""), "(a) 1.2 2. (a) 2.2"),
        (items(&[(1, 0), (2, 0), (1, 0)]), second(""), "1. 2. 3."),
        (items(&[(1, 0), (2, 0), (2, 0), (1, 0), (2, 0)]), second(&starting(0, 7)), "1. 7. 8. 9. 10."),
        (items(&[(1, 0), (1, 0), (2, 0), (1, 0)]), second(&roman), "1. 2. III 4."),
        (items(&[(2, 0), (2, 0), (1, 0)]), linked.concat(), "A) B) C)"),
        (by_style.concat(), clauses(""), "1. 2. - 2.1"),
    ];
    let files: Vec<_> =
        cases.iter().map(|(body, numbering, _)| file(body, numbering, &styles.concat())).collect();
    for ((body, numbering, expected), compared) in cases.iter().zip(compare(&files)) {
        assert_eq!(labels(body, numbering, &styles.concat()), *expected);
        for paragraph in compared.unwrap() {
            assert_eq!(Some(paragraph.ours), paragraph.theirs, "{expected}");
        }
    }
}

/// 17.9.4
#[test]
fn a_legal_level_shows_every_number_in_digits() {
    let numbering =
        only_list(&(level(0, "upperRoman", "%1", "") + &level(1, "decimalZero", "%1.%2", "<w:isLgl/>")));
    assert_eq!(labels(&items(&[(1, 0), (1, 0), (1, 1)]), &numbering, ""), "I II 2.01");
}

/// 17.9.10
#[test]
fn a_level_restarts_only_after_those_that_it_names() {
    let body = items(&[(1, 0), (1, 2), (1, 1), (1, 2), (1, 0), (1, 2)]);
    assert_eq!(labels(&body, &clauses(r#"<w:lvlRestart w:val="0"/>"#), ""), "1. (a) 1.2 (b) 2. (c)");
    assert_eq!(labels(&body, &clauses(r#"<w:lvlRestart w:val="1"/>"#), ""), "1. (a) 1.2 (b) 2. (a)");
}

#[test]
fn a_level_without_a_label_still_restarts_those_below_it() {
    let numbering = only_list(&(level(0, "none", "", "") + &level(1, "lowerLetter", "%1(%2)", "")));
    assert_eq!(labels(&items(&[(1, 0), (1, 1), (1, 1), (1, 0), (1, 1)]), &numbering, ""), "- (a) (b) - (a)");
}

/// 17.9.23
#[test]
fn a_style_that_gives_no_depth_has_that_of_the_level_which_names_it() {
    let numbering = clauses(r#"<w:pStyle w:val="Point"/>"#);
    let styles = style("Point", r#"<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>"#)
        + &style("Derived", r#"<w:basedOn w:val="Point"/>"#);
    assert_eq!(labels(&(styled("Point", "") + &styled("Derived", "")), &numbering, &styles), "(a) (b)");
}

#[test]
fn a_header_does_not_count_on_from_the_body() {
    let (body, numbering) = (items(&[(1, 0), (1, 0)]), clauses(""));
    let source = open(docx(&body, &[("numbering", &numbering), ("header", &items(&[(1, 0)]))]));
    assert_eq!(labels_of(&source.read().unwrap()), "1. 2. 1.");
}

#[test]
fn two_clauses_that_are_to_be_joined_count_once() {
    let joined = with(&format!("{}<w:rPr><w:del {}/></w:rPr>", numbered(1, 0), by_counterparty(1)));
    let document = open(file(&(joined + &items(&[(1, 0), (1, 0)])), &clauses(""), "")).read().unwrap();
    assert_eq!(labels_of(&document), "1. 1. 2.");
    assert_eq!(labels_of(&document.resolve_all(Verdict::Accept)), "1. 2.");
    assert_eq!(labels_of(&document.resolve_all(Verdict::Reject)), "1. 2. 3.");
}

#[test]
fn a_custom_format_wins_over_its_fallback() {
    let format = |sample: &str| {
        let choice = format!(r#"<mc:Choice><w:numFmt w:val="custom" w:format="{sample}"/></mc:Choice>"#);
        let fallback = r#"<mc:Fallback><w:numFmt w:val="upperRoman"/></mc:Fallback>"#;
        let level = level(0, "?", "%1", "").replace(
            r#"<w:numFmt w:val="?"/>"#,
            &format!("<mc:AlternateContent>{choice}{fallback}</mc:AlternateContent>"),
        );
        labels(&items(&[(1, 0), (1, 0)]), &only_list(&level), "")
    };
    assert_eq!(["α, β, γ, ...", "001, 002, 003, ...", "unheard of"].map(format), ["α β", "001 002", "I II"]);
}

#[test]
fn lists_that_are_undefined_or_styles_in_a_circle_give_no_label() {
    let styles = style("A", r#"<w:basedOn w:val="B"/>"#) + &style("B", r#"<w:basedOn w:val="A"/>"#);
    assert_eq!(
        labels(&(items(&[(9, 0), (1, 7), (1, 200)]) + &styled("A", "")), &clauses(""), &styles),
        "- - - -"
    );
}

#[test]
fn numbers_are_spelt_in_each_format() {
    use NumberFormat as Format;
    let cases = [
        (Format::LowerLetter, [1, 26, 28], "a z bb"),
        (Format::UpperRoman, [4, 1994, 4000], "IV MCMXCIV 4000"),
        (Format::Ordinal, [2, 13, 101], "2nd 13th 101st"),
        (Format::CardinalText, [9, 21, 340], "Nine Twenty-one Three hundred forty"),
        (Format::OrdinalText, [5, 12, 30], "Fifth Twelfth Thirtieth"),
        (Format::Enclosed('①'), [0, 20, 21], "0 ⑳ 21"),
        (Format::Chicago, [1, 3, 6], "* ‡ ††"),
        (Format::Chinese, [10, 111, 1010], "十 一百一十一 一千零一十"),
        (Format::Japanese, [10, 111, 2001], "十 百十一 二千一"),
        (Format::HebrewNumeral, [11, 15, 120], "יא טו קכ"),
        (Format::LowerLetter, [0, 781, u32::MAX], "0 781 4294967295"),
    ];
    for (format, numbers, expected) in cases {
        assert_eq!(numbers.map(|number| format.spell(number)).join(" "), expected);
    }
}
