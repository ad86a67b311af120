//! What a Word document looks like. The tree only points at formatting; here it is resolved into typed
//! values, on demand. Markup that cannot be understood leaves the look plainer, and is never an error.

mod bag;
mod cell;
mod grid;
mod memo;
mod objects;
mod page;
mod paragraph;
mod sheet;
mod symbols;
mod table;
mod text;
mod theme;
mod values;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use thalabus_document::{ElementId, Node, Span};

pub use cell::CellLook;
pub use objects::{Drawing, Floating, ObjectLook};
pub use page::PageLook;
pub use paragraph::{LabelLook, Line, Paragraph, ParagraphLook, TabStop};
pub use symbols::SymbolFont;
pub use table::{RowLook, TableLook, Width};
pub use text::{Script, TextLook};
pub use values::{Align, Border, Color, Font, FontKind, FontName, Length, Sides, Stroke};

use super::parts::{Part, Parts};
use super::read::PART;
use super::staged::Staged;
use super::xml::Element;
use bag::Bag;
use grid::REGIONS;
use memo::Memo;
use sheet::{Layer, Sheet};

/// Empty until something is drawn.
#[derive(Default)]
pub(super) struct Cache {
    sheet: OnceLock<Sheet>,
    page: OnceLock<PageLook>,
    paragraphs: Memo<paragraph::ParagraphKey, Arc<Paragraph>>,
    tables: Memo<ElementId, table::KnownTable>,
}

#[derive(Clone)]
pub struct Look(Arc<Staged>);

/// Equal looks give equal answers for the same block.
impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.parts, &other.0.parts)
    }
}

/// Where a block lies, as far as that bears on its look.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// An index into [`Parts::all`].
    part: usize,
    /// The colour behind it.
    ground: Color,
    table_style: CompactString,
    /// A bit for each of [`REGIONS`] that its cell is in.
    regions: u16,
}

impl Place {
    fn region_indices(&self) -> impl Iterator<Item = usize> {
        (0..REGIONS.len()).filter(|index| self.regions & 1 << index != 0)
    }

    fn table_layer(&self, sheet: &Sheet) -> Layer {
        let mut layer = sheet.layer(&self.table_style, None);
        self.region_indices()
            .for_each(|it| layer.overlay(&sheet.layer(&self.table_style, Some(REGIONS[it]))));
        layer
    }
}

impl Look {
    pub(super) fn new(staged: Arc<Staged>) -> Self {
        Self(staged)
    }

    /// The place of the blocks in the body, or in a header, footer, note or text box.
    pub fn story(&self, story: &Node) -> Place {
        let part = self.parts().all.iter().position(|part| story.attribute(PART) == Some(&part.name));
        Place { part: part.unwrap_or(0), ground: Color::WHITE, table_style: "".into(), regions: 0 }
    }

    fn parts(&self) -> &Parts {
        &self.0.parts
    }

    fn part(&self, index: usize) -> &Part {
        &self.parts().all[index]
    }

    fn cache(&self) -> &Cache {
        &self.parts().look
    }

    fn sheet(&self) -> &Sheet {
        self.cache().sheet.get_or_init(|| Sheet::read(&self.0.package, self.parts()))
    }

    fn markup(&self, part: usize, span: Option<Span>) -> &str {
        span.map_or("", |span| self.part(part).slice(span))
    }

    /// What `read` makes of some markup, or of nothing if that is empty.
    fn with<T>(&self, part: usize, markup: &str, read: impl FnOnce(Option<Element<'_>>) -> T) -> T {
        let xml = (!markup.is_empty()).then(|| self.part(part).parse_copy(markup).ok()).flatten();
        read(xml.as_ref().map(|xml| xml.root()))
    }

    fn bag(&self, part: usize, markup: &str) -> Bag {
        self.with(part, markup, |properties| Bag::read(properties, &self.sheet().theme))
    }
}
