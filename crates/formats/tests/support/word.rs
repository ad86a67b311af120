//! Small Word files from inline XML.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

const OOXML: &str = "http://schemas.openxmlformats.org";
const NAMESPACES: &str = concat!(
    r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" "#,
    r#"xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" "#,
    r#"xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" "#,
    r#"xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" "#,
    r#"xmlns:v="urn:schemas-microsoft-com:vml""#,
);
pub const STYLES: &str = concat!(
    r#"<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>"#,
    r#"<w:style w:type="paragraph" w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>"#,
);
pub const NUMBERING: &str = concat!(
    r#"<w:abstractNum w:abstractNumId="0">"#,
    r#"<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>"#,
    r#"<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1(%2)"/></w:lvl>"#,
    r#"</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#,
);

pub fn run(text: &str) -> String {
    format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

pub fn item(level: u8, content: &str) -> String {
    format!(
        r#"<w:p><w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr>{content}</w:p>"#
    )
}

pub fn cell(properties: &str, text: &str) -> String {
    format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", paragraph(text))
}

/// `rows` are the contents of its rows.
pub fn table(columns: usize, rows: &[String]) -> String {
    let grid = r#"<w:gridCol w:w="2000"/>"#.repeat(columns);
    let rows: String = rows.iter().map(|row| format!("<w:tr>{row}</w:tr>")).collect();
    format!("<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>")
}

pub fn comment(id: u32, text: &str) -> String {
    format!("<w:comment {}>{}</w:comment>", by_counterparty(id), paragraph(text))
}

pub fn commented(id: u32, content: &str) -> String {
    format!(
        r#"<w:commentRangeStart w:id="{id}"/>{content}<w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>"#
    )
}

/// The attributes of a revision that was in the file.
pub fn by_counterparty(id: u32) -> String {
    format!(r#"w:id="{id}" w:author="Counterparty" w:date="2026-05-01T09:00:00Z""#)
}

/// `related` are the other parts: each one's name, such as `styles` or `header2`, and the content of its root.
pub fn docx(body: &str, related: &[(&str, &str)]) -> Vec<u8> {
    let content_type = |part: &str, kind: &str| {
        format!(
            r#"<Override PartName="/word/{part}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"/>"#
        )
    };
    let link = |name: &str, target: &str| {
        let kind = kind_of(name);
        format!(
            r#"<Relationship Id="{name}" Type="{OOXML}/officeDocument/2006/relationships/{kind}" Target="{target}"/>"#
        )
    };
    let links = |links: String| {
        format!(r#"<Relationships xmlns="{OOXML}/package/2006/relationships">{links}</Relationships>"#)
    };
    let types: String = related.iter().map(|(name, _)| content_type(name, kind_of(name))).collect();
    let types = format!(
        r#"<Types xmlns="{OOXML}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{}{types}</Types>"#,
        content_type("document", "document.main")
    );
    let mut parts = vec![
        ("[Content_Types].xml".to_owned(), types),
        ("_rels/.rels".into(), links(link("officeDocument", "word/document.xml"))),
        (
            "word/_rels/document.xml.rels".into(),
            links(related.iter().map(|(kind, _)| link(kind, &format!("{kind}.xml"))).collect()),
        ),
        (
            "word/document.xml".into(),
            format!("<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"),
        ),
    ];
    for (kind, content) in related {
        let root = if kind_of(kind) == "header" { "hdr" } else { kind };
        parts.push((format!("word/{kind}.xml"), format!("<w:{root} {NAMESPACES}>{content}</w:{root}>")));
    }
    zipped(parts)
}

fn kind_of(part: &str) -> &str {
    part.trim_end_matches(char::is_numeric)
}

pub fn zipped(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
