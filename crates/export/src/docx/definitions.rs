//! The styles and lists of a new Word file.

/// Of each level of a list, in twentieths of a point.
pub(super) const INDENT: usize = 480;
pub(super) const LEVELS: usize = 9;
pub(super) const CODE_FONT: &str =
    r#"<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/>"#;

fn size(half_points: u8) -> String {
    format!(r#"<w:sz w:val="{half_points}"/><w:szCs w:val="{half_points}"/>"#)
}

fn paragraph_style(id: &str, name: &str, paragraph: &str, run: &str) -> String {
    format!(
        r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"#
    )
}

pub(super) fn styles() -> String {
    let heading = |(index, half_points): (usize, u8)| {
        let paragraph = format!(
            r#"<w:keepNext/><w:spacing w:before="280" w:after="100"/><w:outlineLvl w:val="{index}"/>"#
        );
        let run = format!("<w:b/><w:bCs/>{}", size(half_points));
        paragraph_style(&format!("Heading{}", index + 1), &format!("heading {}", index + 1), &paragraph, &run)
    };
    let single = r#"<w:spacing w:after="40" w:line="240" w:lineRule="auto"/>"#;
    [
        format!(
            r#"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Arial"/>{}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="140" w:line="264" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>"#,
            size(22)
        ),
        r#"<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>"#.into(),
        [36, 30, 26, 24, 22, 22].into_iter().enumerate().map(heading).collect(),
        paragraph_style("Quote", "Quote", &format!(r#"<w:ind w:left="{INDENT}"/>"#), r#"<w:color w:val="555555"/>"#),
        paragraph_style("ListParagraph", "List Paragraph", r#"<w:spacing w:after="60"/>"#, ""),
        paragraph_style("HTMLPreformatted", "HTML Preformatted", "", &format!("{CODE_FONT}{}", size(19))),
        paragraph_style("TableText", "Table Text", &single.replace("w:after", r#"w:before="40" w:after"#), ""),
        paragraph_style("FootnoteText", "footnote text", single, &size(18)),
        r#"<w:style w:type="character" w:styleId="FootnoteReference"><w:name w:val="footnote reference"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>"#.into(),
        r#"<w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/><w:rPr><w:color w:val="0563C1"/><w:u w:val="single"/></w:rPr></w:style>"#.into(),
    ]
    .concat()
}

/// Each list has a definition of its own, so that none counts on from another.
pub(super) fn numbering(lists: &[Option<u32>]) -> String {
    let definition = |(id, start): (usize, &Option<u32>)| {
        let level = |level: usize| {
            let (format, text) = if start.is_some() {
                ("decimal", format!("%{}.", level + 1))
            } else {
                ("bullet", "•".into())
            };
            format!(
                r#"<w:lvl w:ilvl="{level}"><w:start w:val="{}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{}" w:hanging="360"/></w:pPr></w:lvl>"#,
                start.unwrap_or(1),
                INDENT * (level + 1),
            )
        };
        format!(
            r#"<w:abstractNum w:abstractNumId="{id}">{}</w:abstractNum>"#,
            (0..LEVELS).map(level).collect::<String>()
        )
    };
    let instance = |id: usize| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
    (1..).zip(lists).map(definition).chain((1..=lists.len()).map(instance)).collect()
}
