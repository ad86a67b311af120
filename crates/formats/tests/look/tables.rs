//! The look of tables and their cells.

use std::sync::Arc;

use thalabus_document::{Author, Document, Mode, Operation, Scope, Tag};
use thalabus_formats::look::{CellLook, Length, Look, TableLook, Width};

use crate::word::paragraph;
use crate::{RED, dressed, style};

const BANDED: &str = r#"
    <w:tblPr><w:tblBorders><w:top w:val="single" w:sz="16"/><w:insideH w:val="single" w:sz="8"/></w:tblBorders></w:tblPr>
    <w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr></w:tblStylePr>
    <w:tblStylePr w:type="band1Horz"><w:tcPr><w:shd w:val="clear" w:fill="FF0000"/></w:tcPr></w:tblStylePr>"#;

fn cell(properties: &str, text: &str) -> String {
    let content = if text.is_empty() { "<w:p/>".into() } else { paragraph(text) };
    format!("<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>")
}

/// Each row is the given cell and a plain one.
fn table(first_cells: &[String]) -> (Document, Look) {
    let rows: String =
        first_cells.iter().map(|first| format!("<w:tr>{first}{}</w:tr>", cell("", "B"))).collect();
    let grid = r#"<w:tblGrid><w:gridCol w:w="1000"/><w:gridCol w:w="3000"/></w:tblGrid>"#;
    dressed(
        &format!(r#"<w:tbl><w:tblPr><w:tblStyle w:val="Banded"/></w:tblPr>{grid}{rows}</w:tbl><w:p/>"#),
        &[("styles", &style("table", "Banded", BANDED))],
    )
}

/// The look of the table, and of the first cell in each row.
fn looks((document, look): &(Document, Look)) -> (Arc<TableLook>, Vec<Arc<CellLook>>) {
    let node = &document.body().children()[0];
    let table = look.table(document, &look.story(document.body()), node);
    let rows = node.descendants().filter(|node| node.tag() == Tag::Tr);
    let cells = rows.map(|row| table.rows[&row.id].cells[&row.children()[0].id].clone()).collect();
    (table, cells)
}

#[test]
fn a_table_style_gives_borders_bands_and_a_bold_first_row() {
    let file = table(&vec![cell("", "A"); 4]);
    let (_, cells) = looks(&file);
    let top = |cell: &Arc<CellLook>| cell.borders[0].unwrap().width.points();
    let is_bold = |cell: &Arc<CellLook>| file.1.paragraph(&cell.place, &Tag::P.into()).look.mark.bold;
    assert_eq!(cells.iter().map(top).collect::<Vec<_>>(), [2.0, 1.0, 1.0, 1.0]);
    assert_eq!(cells.iter().map(is_bold).collect::<Vec<_>>(), [true, false, false, false]);
    assert_eq!(cells.iter().map(|cell| cell.fill).collect::<Vec<_>>(), [None, Some(RED), None, Some(RED)]);
}

#[test]
fn a_cell_that_removes_a_border_removes_it_from_its_neighbour_too() {
    let open = cell(r#"<w:tcBorders><w:top w:val="nil"/></w:tcBorders>"#, "A");
    let (_, cells) = looks(&table(&[cell("", "A"), open]));
    assert_eq!((cells[0].borders[1], cells[1].borders[0]), (None, None));
}

#[test]
fn cells_are_merged_only_if_that_hides_no_text() {
    let merged = |text: &str| {
        let (_, cells) =
            looks(&table(&[cell(r#"<w:vMerge w:val="restart"/>"#, "A"), cell("<w:vMerge/>", text)]));
        (cells[0].rows, cells[1].covered)
    };
    assert_eq!([merged(""), merged("Small print")], [(2, true), (1, false)]);
}

#[test]
fn columns_have_the_widths_that_will_be_saved() {
    let file = table(&[cell("", "A")]);
    assert_eq!(looks(&file).0.columns, [0.25, 0.75]);

    let (document, look) = file;
    let first = document.body().descendants().find(|node| node.tag().is_cell()).unwrap().id.clone();
    let mut edit = document.edit(Mode::Suggest(Author { name: "Agent".into(), time: String::new() }));
    edit.apply(Scope::Document, &[first], Operation::InsertColumn { after: true, texts: Vec::new() })
        .unwrap();
    let (wider, _) = looks(&(edit.finish().document, look));
    assert_eq!(wider.columns.iter().map(|share| (share * 6.0).round()).collect::<Vec<_>>(), [1.0, 2.0, 3.0]);
    assert_eq!(wider.width, Some(Width::Fixed(Length::from_points(200.0))));
}
