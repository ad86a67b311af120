//! What a container in a Word file means for the look of the blocks inside it.

use std::sync::Arc;

use thalabus_document::{Document, Node, Tag};
use thalabus_formats::look::{CellLook, Look, Place, RowLook, TableLook};

use super::BlockLook;
use super::boxes::{cell_look, page_look, row_look, table_look};

#[derive(Clone, Default)]
pub(crate) enum Setting {
    /// Around the stories, and everywhere in other formats.
    #[default]
    Outside,
    Story(Place),
    Table(Arc<TableLook>),
    Row(Arc<RowLook>),
    Cell(Arc<CellLook>),
}

impl Setting {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Story(place) => Some(place),
            Self::Cell(cell) => Some(&cell.place),
            _ => None,
        }
    }

    /// The setting inside one of its containers.
    pub fn inside(&self, container: &Node, look: &Look, document: &Document) -> Self {
        let inner = match (self, container.tag()) {
            (Self::Outside, _) => Some(Self::Story(look.story(container))),
            (Self::Table(table), _) => table.rows.get(&container.id).cloned().map(Self::Row),
            (Self::Row(row), _) => row.cells.get(&container.id).cloned().map(Self::Cell),
            (_, Tag::Table) => self.place().map(|place| Self::Table(look.table(document, place, container))),
            _ => None,
        };
        inner.unwrap_or_else(|| self.clone())
    }

    /// The look of the container that this is the inside of.
    pub fn frame(&self, container: &Node, look: &Look, document: &Document) -> Option<BlockLook> {
        match (self, container.tag()) {
            (Self::Story(_), Tag::Body) => Some(page_look(look.page(document))),
            (Self::Story(_), Tag::Header)
                if container.attribute("part") == look.page(document).header.as_deref() =>
            {
                Some(BlockLook { leading: true, ..BlockLook::default() })
            }
            (Self::Table(table), Tag::Table) => Some(table_look(table)),
            (Self::Row(row), Tag::Tr) => Some(row_look(row)),
            (Self::Cell(cell), Tag::Td | Tag::Th) => Some(cell_look(cell)),
            _ => None,
        }
    }

    /// Whether a block that is itself unchanged may look different here than in `earlier`, as the rows
    /// of a banded table do after a new one.
    pub fn restyles(&self, block: &Node, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Table(new), Self::Table(old)) => {
                !Arc::ptr_eq(new, old)
                    && (block.tag() != Tag::Tr || new.rows.get(&block.id) != old.rows.get(&block.id))
            }
            (Self::Row(new), Self::Row(old)) => new.cells.get(&block.id) != old.cells.get(&block.id),
            _ => self.place() != earlier.place(),
        }
    }
}
