//! Text, links, pictures and references to notes.

use std::rc::Rc;

use html_escape::{encode_double_quoted_attribute, encode_text};
use thalabus_document::MarkKind;

use super::definitions::CODE_FONT;
use super::{OOXML, Writer};
use crate::flow::{Content, Piece};
use crate::picture::Picture;

const EMU_PER_POINT: f64 = 12_700.0;

pub(super) fn picture_id(index: usize) -> String {
    format!("rIdImage{}", index + 1)
}

impl Writer {
    pub(super) fn piece(&mut self, piece: &Piece, bold: bool) -> String {
        let run = |content: &str| format!("<w:r>{}{content}</w:r>", properties(piece, bold));
        let run = match &piece.content {
            Content::PageBreak => run(r#"<w:br w:type="page"/>"#),
            Content::Note(index) => format!(
                r#"<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteReference w:id="{}"/></w:r>"#,
                index + 1
            ),
            // The part that holds notes has no relationships.
            Content::Image { alt, picture: Some(picture), .. } if !self.in_note => {
                run(&self.drawing(picture, alt))
            }
            _ => run(&text(&piece.as_text())),
        };
        let Some(MarkKind::Link(address)) = piece.marks.first() else { return run };
        // A field needs no relationship. These two would end or escape its argument.
        let address = address.replace('"', "%22").replace('\\', "%5C");
        let edge = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
        let instruction = format!(
            r#"<w:r><w:instrText xml:space="preserve"> HYPERLINK "{}" </w:instrText></w:r>"#,
            encode_text(&address)
        );
        [edge("begin"), instruction, edge("separate"), run, edge("end")].concat()
    }

    fn drawing(&mut self, picture: &Rc<Picture>, alt: &str) -> String {
        let index = self.pictures.iter().position(|known| Rc::ptr_eq(known, picture)).unwrap_or_else(|| {
            self.pictures.push(picture.clone());
            self.pictures.len() - 1
        });
        self.drawings += 1;
        let [width, height] = picture.size().map(|points| (points * EMU_PER_POINT).round());
        let (size, id) = (format!(r#"cx="{width}" cy="{height}""#), picture_id(index));
        let name = format!(
            r#"id="{0}" name="Picture {0}" descr="{1}""#,
            self.drawings,
            encode_double_quoted_attribute(alt)
        );
        format!(
            r#"<w:drawing><wp:inline><wp:extent {size}/><wp:docPr {name}/><a:graphic><a:graphicData uri="{OOXML}/drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="{id}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>"#
        )
    }
}

fn text(text: &str) -> String {
    const OPEN: &str = r#"<w:t xml:space="preserve">"#;
    let text = encode_text(text)
        .replace('\n', &format!("</w:t><w:br/>{OPEN}"))
        .replace('\t', &format!("</w:t><w:tab/>{OPEN}"));
    format!("{OPEN}{text}</w:t>").replace(&format!("{OPEN}</w:t>"), "")
}

/// In the schema's order.
fn properties(piece: &Piece, bold: bool) -> String {
    let has = |kind: MarkKind| piece.marks.contains(&kind);
    let is_right_to_left =
        unicode_bidi::get_base_direction(piece.as_text().as_str()) == unicode_bidi::Direction::Rtl;
    let properties = [
        (matches!(piece.marks.first(), Some(MarkKind::Link(_))), r#"<w:rStyle w:val="Hyperlink"/>"#),
        (has(MarkKind::Code), CODE_FONT),
        (has(MarkKind::Bold) || bold, "<w:b/><w:bCs/>"),
        (has(MarkKind::Italic), "<w:i/><w:iCs/>"),
        (has(MarkKind::Strike), "<w:strike/>"),
        (has(MarkKind::Highlight), r#"<w:highlight w:val="yellow"/>"#),
        (has(MarkKind::Underline), r#"<w:u w:val="single"/>"#),
        (has(MarkKind::Superscript), r#"<w:vertAlign w:val="superscript"/>"#),
        (has(MarkKind::Subscript) && !has(MarkKind::Superscript), r#"<w:vertAlign w:val="subscript"/>"#),
        (is_right_to_left, "<w:rtl/>"),
    ];
    let properties: String =
        properties.into_iter().filter(|property| property.0).map(|property| property.1).collect();
    if properties.is_empty() { properties } else { format!("<w:rPr>{properties}</w:rPr>") }
}
