//! The Word tools, on small files from inline XML, with python-docx as the judge.

mod addressing;
mod comments;
mod copies;
mod editing;
mod faults;
mod outside;
mod python;
mod session;
mod tables;
// The readers' own tests use the rest of it.
#[allow(dead_code)]
#[path = "../../../../formats/tests/support/word.rs"]
mod xml;

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use self::xml::{STYLES, docx, item, paragraph, run};
use crate::support::{Desk, each};

/// 12., 12.1, (a) and (i).
fn numbering() -> String {
    let levels = [
        (12, "decimal", "%1."),
        (1, "decimal", "%1.%2"),
        (1, "lowerLetter", "(%3)"),
        (1, "lowerRoman", "(%4)"),
    ];
    let level = |(index, (start, format, text)): (usize, (u8, &str, &str))| {
        format!(
            r#"<w:lvl w:ilvl="{index}"><w:start w:val="{start}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/></w:lvl>"#
        )
    };
    let levels: String = levels.into_iter().enumerate().map(level).collect();
    format!(
        r#"<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"#
    )
}

fn heading(text: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="Titre1"/></w:pPr>{}</w:p>"#, run(text))
}

fn cell(properties: &str, content: &str) -> String {
    format!("<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>")
}

fn row(texts: &[&str]) -> String {
    format!("<w:tr>{}</w:tr>", texts.iter().map(|text| cell("", &paragraph(text))).collect::<String>())
}

fn table(columns: usize, rows: &str) -> String {
    format!(
        "<w:tbl><w:tblPr/><w:tblGrid>{}</w:tblGrid>{rows}</w:tbl>",
        r#"<w:gridCol w:w="2000"/>"#.repeat(columns)
    )
}

fn field(instruction: &str, result: &str) -> String {
    let edge = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    [
        edge("begin"),
        format!("<w:r><w:instrText>{instruction}</w:instrText></w:r>"),
        edge("separate"),
        run(result),
        edge("end"),
    ]
    .concat()
}

fn contract() -> Desk {
    let clauses = [
        (0, "Payment"),
        (1, "Fees are fixed."),
        (1, "Invoices are monthly."),
        (1, "The Buyer shall pay:"),
        (2, "the fee within 30 days;"),
        (2, "interest after 30 days:"),
        (3, "at the base rate."),
        (0, "Notices"),
    ];
    let clauses: String = clauses.map(|(level, text)| item(level, &run(text))).concat();
    let body = [heading("Terms"), clauses, heading("Signatures"), paragraph("See clause 12.9.")].concat();
    Desk::opened(&body, &[("styles", STYLES), ("numbering", &numbering())])
}

/// What python-docx gives for an expression about the file's `doc`.
#[track_caller]
fn judged(file: &Path, expression: &str) -> Value {
    let script =
        format!("import docx, json, sys\ndoc = docx.Document(sys.argv[1])\nprint(json.dumps({expression}))");
    let output = Command::new("/usr/bin/python3").args(["-c", &script]).arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

const TEXTS: &str = "[p.text for p in doc.paragraphs]";

impl Desk {
    /// With the file as report.docx and docid-1.
    fn opened(body: &str, related: &[(&str, &str)]) -> Self {
        let mut desk = Self::empty();
        std::fs::write(desk.path("report.docx"), docx(body, related)).unwrap();
        desk.call("doc_open", json!({"path": desk.path("report.docx")}));
        desk
    }

    fn swap(&mut self, old: &str, new: &str) -> Value {
        self.call("doc_replace_text", json!({"old": old, "new": new}))
    }

    fn texts(&mut self, section: Value) -> Vec<String> {
        each(&self.call("doc_read_section", section)["paragraphs"], "text")
            .into_iter()
            .map(String::from)
            .collect()
    }

    /// Accepts every change, writes the file, and asks python-docx about it.
    #[track_caller]
    fn accepted(&mut self, expression: &str) -> Value {
        self.changes("COMMIT", json!({"scope": "all"}));
        judged(&self.path("report.docx"), expression)
    }
}
