//! Random files in each format, with the irregularities that real ones have.

use fastrand::Rng;
use thalabus_formats::Format;

use super::word::{
    NUMBERING, STYLES, by_counterparty, cell, comment, commented, docx, item, paragraph, run, table,
};

const WORDS: [&str; 12] =
    ["party", "shall", "notice", "term", "café", "fee", "of", "the", "audit", "within", "30", "days"];

fn words(rng: &mut Rng) -> String {
    (0..rng.usize(1..5)).map(|_| rng.choice(WORDS).unwrap()).collect::<Vec<_>>().join(" ")
}

/// Some of the `patterns`, with words for each `@`.
fn filled(patterns: &[&str], separator: &str, rng: &mut Rng) -> String {
    let chosen: Vec<&str> = (0..rng.usize(2..9)).map(|_| *rng.choice(patterns).unwrap()).collect();
    chosen.join(separator).chars().map(|char| if char == '@' { words(rng) } else { char.into() }).collect()
}

pub fn sample(format: Format, rng: &mut Rng) -> Vec<u8> {
    let text = match format {
        Format::Docx => return word(rng),
        Format::Markdown => {
            let blocks = [
                "@ **@** @.",
                "@\n@ _@_",
                "## @",
                "@\n===",
                "* @\n* @\n  1. @\n  2. @",
                "1) @\n\n2) @",
                "> @\n> @",
                "@ [@](https://example.org) &amp; `@`",
                "| @ | @ |\n|---|:-:|\n| @ | @ |",
                "```\n@\n```",
                "<!-- @ -->",
            ];
            filled(&blocks, "\n\n", rng) + "\n"
        }
        Format::Html => {
            let blocks = [
                "<p>@ <b>@</b> @.</p>",
                "<P CLASS=x>@\n  @ &amp; <a href='/a'>@</a>",
                "<h2 id=top>@</h2>",
                "<ul>\n  <li>@\n  <li>@<ol><li>@</li></ol></li>\n</ul>",
                "<div><p>@</p><p><span>@</span></p></div>",
                "<table><tr><td>@<td>@</tr><tr><td>@</td><td>@</td></tr></table>",
                "<script>let a = '<p>';</script>",
            ];
            format!(
                "<!doctype html>\n<meta charset=utf-8>\n<body>\n{}\n</body>\n",
                filled(&blocks, "\n", rng)
            )
        }
        Format::Text => filled(&["@", "  @.", "@\n", "@\t@"], "\n", rng),
        Format::Csv => filled(&["@,@", "\"@, @\",@", "@,", "\"@\",\"@\""], "\n", rng) + "\n",
    };
    if rng.bool() { text.replace('\n', "\r\n") } else { text }.into_bytes()
}

struct Word<'a> {
    rng: &'a mut Rng,
    last_id: u32,
    notes: String,
    comments: String,
}

fn word(rng: &mut Rng) -> Vec<u8> {
    let mut word = Word { rng, last_id: 0, notes: String::new(), comments: String::new() };
    let mut body: String = (0..word.rng.usize(2..9)).map(|_| word.block()).collect();
    body += &format!("<w:p>{}</w:p><w:sectPr/>", word.content());
    let (notes, comments) = (("footnotes", &*word.notes), ("comments", &*word.comments));
    docx(&body, &[("styles", STYLES), ("numbering", NUMBERING), notes, comments])
}

impl Word<'_> {
    fn id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn by(&mut self) -> String {
        by_counterparty(self.id())
    }

    fn content(&mut self) -> String {
        (0..self.rng.usize(1..4)).map(|_| self.inline()).collect()
    }

    fn inline(&mut self) -> String {
        let text = words(self.rng) + " ";
        let (plain, bare) = (run(&text), format!(r#"<w:t xml:space="preserve">{text}</w:t>"#));
        let edge = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
        let id = self.id();
        match self.rng.u8(..16) {
            0 => {
                format!(r#"<w:r w:rsidR="00A1"><w:rPr><w:b/><w:sz w:val="28"/></w:rPr>{bare}<w:tab/></w:r>"#)
            }
            1 => format!("<w:ins {}>{plain}</w:ins>", self.by()),
            2 => format!("<w:del {}>{}</w:del>", self.by(), plain.replace("w:t", "w:delText")),
            3 => format!(
                "<w:r><w:rPr><w:i/><w:rPrChange {}><w:rPr/></w:rPrChange></w:rPr>{bare}</w:r>",
                self.by()
            ),
            4 => {
                format!(r#"<w:bookmarkStart w:id="{id}" w:name="b{id}"/>{plain}<w:bookmarkEnd w:id="{id}"/>"#)
            }
            5 => format!(r#"<w:hyperlink w:anchor="top">{plain}</w:hyperlink>"#),
            6 => format!(
                r#"<w:sdt><w:sdtPr><w:id w:val="{id}"/></w:sdtPr><w:sdtContent>{plain}</w:sdtContent></w:sdt>"#
            ),
            7 => {
                let instruction = "<w:r><w:instrText>PAGE</w:instrText></w:r>";
                [edge("begin"), instruction.into(), edge("separate"), plain, edge("end")].concat()
            }
            8 => {
                self.notes += &format!(r#"<w:footnote w:id="{id}">{}</w:footnote>"#, paragraph(&text));
                format!(r#"{plain}<w:r><w:footnoteReference w:id="{id}"/></w:r>"#)
            }
            9 => format!(r#"<w:proofErr w:type="spellStart"/>{plain}<w:proofErr w:type="spellEnd"/>"#),
            10 => {
                self.comments += &comment(id, &text);
                commented(id, &plain)
            }
            _ => plain,
        }
    }

    fn row(&mut self) -> String {
        let cells: String = (0..2).map(|_| format!("<w:tc><w:p>{}</w:p></w:tc>", self.content())).collect();
        let tracked = if self.rng.u8(..5) == 0 {
            format!("<w:trPr><w:ins {}/></w:trPr>", self.by())
        } else {
            String::new()
        };
        format!("<w:tr>{tracked}{cells}</w:tr>")
    }

    fn block(&mut self) -> String {
        let content = self.content();
        let with = |properties: &str| format!("<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>");
        let follower = paragraph("and so on");
        match self.rng.u8(..12) {
            0 => with(r#"<w:pStyle w:val="Titre1"/>"#),
            1 => [item(0, &content), item(1, &self.content()), item(0, &self.content())].concat(),
            2 => format!(
                "<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/><w:gridCol/></w:tblGrid>{}{}</w:tbl>",
                self.row(),
                self.row()
            ),
            3 => with(&format!("<w:rPr><w:ins {}/></w:rPr>", self.by())) + &follower,
            4 => with(&format!("<w:rPr><w:del {}/></w:rPr>", self.by())) + &follower,
            5 => with(&format!(r#"<w:jc w:val="center"/><w:pPrChange {}><w:pPr/></w:pPrChange>"#, self.by())),
            6 => format!("<w:sdt><w:sdtPr/><w:sdtContent><w:p>{content}</w:p></w:sdtContent></w:sdt>"),
            7 => "<w:p/>".into(),
            8 => {
                let mut filled = |properties: &str| cell(properties, &words(self.rng));
                let wide = filled(r#"<w:gridSpan w:val="2"/>"#) + &filled(r#"<w:vMerge w:val="restart"/>"#);
                table(3, &[wide, filled("") + &filled("") + &cell("<w:vMerge/>", "")])
            }
            _ => format!("<w:p>{content}</w:p>"),
        }
    }
}
