//! A new Word file. docx-rs makes the package. The markup of the text is written here, since its builders
//! put properties out of the schema's order and cannot mark notes, header rows or right-to-left runs.

mod blocks;
mod definitions;
mod runs;

use std::io::Cursor;
use std::rc::Rc;

use docx_rs::BuildXML;

use self::blocks::Setting;
use crate::flow::Flow;
use crate::picture::Picture;

const OOXML: &str = "http://schemas.openxmlformats.org";
/// A4 with margins of an inch, in twentieths of a point.
const PAGE: &str = r#"<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>"#;
const TEXT_WIDTH: usize = 9026;

#[derive(Default)]
struct Writer {
    /// The first number of each list, or `None` for bullets. Its `numId` is its position from 1.
    lists: Vec<Option<u32>>,
    pictures: Vec<Rc<Picture>>,
    drawings: usize,
    in_note: bool,
}

pub(crate) fn write(flow: &Flow) -> Vec<u8> {
    let mut writer = Writer::default();
    let body = writer.story(&flow.blocks, Setting::default());
    writer.in_note = true;
    let note = |(id, note): (usize, &Vec<_>)| {
        let text = writer.story(note, Setting::styled("FootnoteText"));
        let mark = r#"</w:pPr><w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteRef/></w:r><w:r><w:t xml:space="preserve"> </w:t></w:r>"#;
        format!(r#"<w:footnote w:id="{id}">{}</w:footnote>"#, text.replacen("</w:pPr>", mark, 1))
    };
    let notes: String = (1..).zip(&flow.notes).map(note).collect();

    let mut docx = docx_rs::Docx::new();
    docx.content_type = docx.content_type.add_footnotes();
    let mut relationships =
        docx_rs::DocumentRels { has_footnotes: true, has_numberings: true, ..docx.document_rels.clone() };
    let mut package = docx.build();
    for (index, picture) in writer.pictures.iter().enumerate() {
        let id = runs::picture_id(index);
        relationships.images.push((id.clone(), format!("media/{id}.png")));
        package.media.push((id, picture.png().unwrap_or_default()));
    }
    package.document_rels = relationships.build();
    package.document = part("document", &format!("<w:body>{body}{PAGE}</w:body>"));
    package.footnotes = part("footnotes", &notes);
    package.styles = part("styles", &definitions::styles());
    package.numberings = part("numbering", &definitions::numbering(&writer.lists));
    let mut bytes = Cursor::new(Vec::new());
    package.pack(&mut bytes).expect("writing to memory does not fail");
    bytes.into_inner()
}

fn part(root: &str, content: &str) -> Vec<u8> {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n\
         <w:{root} xmlns:w=\"{OOXML}/wordprocessingml/2006/main\" xmlns:r=\"{OOXML}/officeDocument/2006/relationships\" \
         xmlns:wp=\"{OOXML}/drawingml/2006/wordprocessingDrawing\" xmlns:a=\"{OOXML}/drawingml/2006/main\" \
         xmlns:pic=\"{OOXML}/drawingml/2006/picture\">{content}</w:{root}>"
    )
    .into_bytes()
}
