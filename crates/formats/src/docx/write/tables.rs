//! The opening markup of tables, rows, cells and other containers.

use thalabus_document::{Node, Tag};

use super::Writer;
use super::properties::{CELL, Properties, ROW};
use super::revisions::markers;
use crate::FormatError;

/// In twentieths of a point: the text width of a Letter or A4 page. Word fits the table to the real one.
const TABLE_WIDTH: usize = 9000;
/// What a new row or cell does not take from the one that it is modelled on.
const NOT_INHERITED: [&str; 8] =
    ["tblHeader", "trPrChange", "gridBefore", "gridAfter", "hMerge", "vMerge", "cellMerge", "tcPrChange"];

fn columns(cell: &Node) -> usize {
    cell.attribute("colspan").and_then(|span| span.parse().ok()).unwrap_or(1)
}

impl Writer<'_, '_> {
    /// Writes all that comes before the children, and returns all that comes after them.
    pub(super) fn open_container(
        &mut self,
        old: Option<&Node>,
        new: &Node,
        out: &mut String,
    ) -> Result<String, FormatError> {
        let is_table_part = matches!(new.tag(), Tag::Tr | Tag::Td);
        let Some(origin) = new.origin else { return self.open_new(new, out) };
        let keeps_markers = old.is_some_and(|old| !is_table_part || old.tracking == new.tracking);
        if keeps_markers && !origin.close.is_empty() {
            self.source.copy(origin.open, out);
            return Ok(self.source.copied(origin.close));
        }
        let shell = self.shell(origin, old.is_none())?;
        let close = self.source.copied(origin.close);
        if !is_table_part && !close.is_empty() {
            out.push_str(&shell[..shell.len() - close.len()]);
            return Ok(close);
        }
        let xml = self.part.parse_copy(&shell)?;
        let (own, others): (Vec<_>, Vec<_>) =
            xml.root().children().partition(|child| matches!(child.name(), "trPr" | "tcPr"));
        out.push_str(&xml.root().start_tag());
        out.extend(others.iter().map(|child| child.source()));
        if is_table_part {
            let schema = if new.tag() == Tag::Tr { &ROW } else { &CELL };
            self.with_markers(Properties::of(schema, own.first().copied()), new, out);
        }
        Ok(xml.root().end_tag())
    }

    fn open_new(&mut self, new: &Node, out: &mut String) -> Result<String, FormatError> {
        let (name, schema) = match new.tag() {
            Tag::Tr => ("tr", &ROW),
            Tag::Td | Tag::Th => ("tc", &CELL),
            Tag::Table => {
                out.push_str(&table_opening(new));
                return Ok("</w:tbl>".into());
            }
            _ => return Ok(String::new()),
        };
        out.extend(["<w:", name, ">"]);
        let mut properties = self.properties(schema, new.props.template)?;
        properties.remove(&NOT_INHERITED);
        properties.remove(&["gridSpan"]);
        if columns(new) > 1 {
            properties.set_value("gridSpan", &columns(new).to_string());
        }
        self.with_markers(properties, new, out);
        Ok(format!("</w:{name}>"))
    }

    fn with_markers(&mut self, mut properties: Properties, node: &Node, out: &mut String) {
        properties.remove(&["ins", "del", "cellIns", "cellDel"]);
        for (name, revision) in markers(&node.tracking) {
            let name = match (node.tag(), name) {
                (Tag::Tr, _) => name,
                (_, "ins") => "cellIns",
                _ => "cellDel",
            };
            properties.set(name, self.marker(name, revision));
        }
        out.push_str(&properties.markup());
    }
}

fn table_opening(table: &Node) -> String {
    let width = |row: &std::sync::Arc<Node>| row.children().iter().map(|cell| columns(cell)).sum();
    let count: usize = table.children().iter().map(width).max().unwrap_or(1).max(1);
    let border = |side: &str| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="auto"/>"#);
    let borders = ["top", "left", "bottom", "right", "insideH", "insideV"].map(border).concat();
    let grid = format!(r#"<w:gridCol w:w="{}"/>"#, TABLE_WIDTH / count).repeat(count);
    format!(
        "<w:tbl><w:tblPr><w:tblW w:w=\"5000\" w:type=\"pct\"/><w:tblBorders>{borders}</w:tblBorders></w:tblPr>\
         <w:tblGrid>{grid}</w:tblGrid>"
    )
}
