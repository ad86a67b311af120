//! The opening markup of tables, rows, cells and other containers.

use std::collections::BTreeMap;

use thalabus_document::{Grid, Node, Props, Tag};

use super::properties::{CELL, Properties, ROW, Schema, TABLE};
use super::revisions::markers;
use super::{Writer, Written, grid};
use crate::FormatError;
use crate::docx::read::{place_in_grid, reshaping};
use crate::docx::xml::Element;

/// In twentieths of a point: the text width of a Letter or A4 page. Word fits the table to the real one.
const TABLE_WIDTH: usize = 9000;
/// What a new row or cell does not take from the one that it is modelled on.
const NOT_INHERITED: [&str; 4] = ["tblHeader", "trPrChange", "cellMerge", "tcPrChange"];

fn schema_of(tag: Tag) -> Option<&'static Schema> {
    match tag {
        Tag::Table => Some(&TABLE),
        Tag::Tr => Some(&ROW),
        Tag::Td | Tag::Th => Some(&CELL),
        _ => None,
    }
}

impl Writer<'_, '_> {
    /// Writes all that comes before the children, and returns all that comes after them.
    pub(super) fn open_container(
        &mut self,
        old: Option<&Node>,
        new: &Node,
        out: &mut String,
    ) -> Result<String, FormatError> {
        let Some(origin) = new.origin else { return self.open_new(new, out) };
        let schema = schema_of(new.tag());
        let regridded = old.filter(|old| new.tag() == Tag::Table && grid::differs(old, new));
        let is_alike = |old: &Node| {
            (&old.props, &old.restyled) == (&new.props, &new.restyled)
                && (new.tag() == Tag::Table || old.tracking == new.tracking)
        };
        if old.is_some_and(|old| schema.is_none() || is_alike(old))
            && regridded.is_none()
            && !origin.close.is_empty()
        {
            self.source.copy(origin.open, out);
            return Ok(self.source.copied(origin.close));
        }
        let shell = self.shell(origin, old.is_none())?;
        let close = self.source.copied(origin.close);
        if schema.is_none() && !close.is_empty() {
            out.push_str(&shell[..shell.len() - close.len()]);
            return Ok(close);
        }
        let xml = self.part.parse_copy(&shell)?;
        out.push_str(&xml.root().start_tag());
        let own = xml.root().children().find(|child| matches!(child.name(), "tblPr" | "trPr" | "tcPr"));
        let others = xml.root().children().filter(|child| own.is_none_or(|own| !own.holds(*child)));
        let (columns, others): (Vec<_>, Vec<_>) = others.partition(|child| child.name() == "tblGrid");
        out.extend(others.iter().map(|child| child.source()));
        if let Some(schema) = schema {
            let was_restyled = new.restyled.is_some() || old.is_some_and(|old| old.props != new.props);
            let is_own = new.props.template.is_none_or(|it| origin.open.range().contains(&it.range().start));
            let mut properties = if is_own && !was_restyled && own.is_none_or(|own| fits(own, &new.props)) {
                Properties::of(schema, own)
            } else {
                self.placed_properties(schema, &new.props)?
            };
            if own.and_then(reshaping).is_some() {
                properties.remove(&["trPrChange", "tcPrChange"]);
            }
            self.with_revisions(properties, new, out)?;
        }
        match (regridded, columns.first()) {
            (Some(old), Some(&columns)) => out.push_str(&grid::redrawn(columns, old, new)),
            // A table that was moved or adopted has no earlier state here to tell that it gained a column.
            (_, Some(&columns))
                if old.is_none() && columns.children().count() < Grid::as_written(new).columns =>
            {
                out.push_str(&grid::redrawn(columns, new, new));
            }
            _ => out.extend(columns.iter().map(|columns| columns.source())),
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
        let mut properties = self.placed_properties(schema, &new.props)?;
        properties.remove(&NOT_INHERITED);
        self.with_revisions(properties, new, out)?;
        Ok(format!("</w:{name}>"))
    }

    /// The template's properties, with the place in the grid that the attributes give.
    fn placed_properties(
        &mut self,
        schema: &'static Schema,
        props: &Props,
    ) -> Result<Properties, FormatError> {
        self.with_template(props.template, |template, _| {
            let mut properties = Properties::of(schema, template);
            if template.is_some_and(|template| fits(template, props)) {
                return properties;
            }
            properties.remove(&["gridSpan", "gridBefore", "vMerge", "hMerge"]);
            for (name, value) in &props.attributes {
                match (name.as_str(), value.as_str()) {
                    ("colspan", count) => properties.set_value("gridSpan", count),
                    ("skipped", count) => properties.set_value("gridBefore", count),
                    ("merged", "down") => properties.set_value("vMerge", "restart"),
                    ("merged", "up") => properties.set_value("vMerge", "continue"),
                    ("merged", _) => properties.set_value("hMerge", "continue"),
                    _ => {}
                }
            }
            properties
        })
    }

    fn with_revisions(&mut self, mut properties: Properties, node: &Node, out: &mut String) -> Written {
        let tracking = ["ins", "del", "cellIns", "cellDel"];
        properties.remove(&tracking);
        if let (Some(restyle), Some(schema)) = (&node.restyled, schema_of(node.tag())) {
            let mut previous = self.placed_properties(schema, &restyle.previous)?;
            previous.remove(&tracking);
            previous.remove(&["tblPrChange", "trPrChange", "tcPrChange", "cellMerge"]);
            properties.set_change(&self.revision_attributes(&restyle.revision), &previous);
        }
        if node.tag() == Tag::Table {
            out.push_str(&properties.element());
            return Ok(());
        }
        for (name, revision) in markers(&node.tracking) {
            let name = match (node.tag(), name) {
                (Tag::Tr, _) => name,
                (_, "ins") => "cellIns",
                _ => "cellDel",
            };
            properties.set(name, self.marker(name, revision));
        }
        out.push_str(&properties.markup());
        Ok(())
    }
}

/// Whether a row's or a cell's properties put it where its attributes do.
fn fits(properties: Element<'_>, props: &Props) -> bool {
    let given: BTreeMap<String, String> =
        place_in_grid(properties).map(|(name, it)| (name.into(), it)).collect();
    given == props.attributes
}

pub(in crate::docx) fn table_opening(table: &Node) -> String {
    let count = Grid::of(table).columns.max(1);
    let border = |side: &str| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="auto"/>"#);
    let borders = ["top", "left", "bottom", "right", "insideH", "insideV"].map(border).concat();
    let grid = format!(r#"<w:gridCol w:w="{}"/>"#, TABLE_WIDTH / count).repeat(count);
    format!(
        "<w:tbl><w:tblPr><w:tblW w:w=\"5000\" w:type=\"pct\"/><w:tblBorders>{borders}</w:tblBorders></w:tblPr>\
         <w:tblGrid>{grid}</w:tblGrid>"
    )
}
