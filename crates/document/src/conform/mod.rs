//! Finds the place for new blocks, and fits them to it and to the document's format.

mod word;

use std::sync::Arc;

use crate::changes::describe;
use crate::error::impossible;
use crate::operation::target::Target;
use crate::{
    Body, Chapter, Dialect, Document, EditError, ElementId, Inline, Node, Path, Position, Props, Tag,
    Transaction,
};

/// A gap between the children of a container.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub parent: Path,
    pub index: usize,
    /// Whether it was named as the gap after something, not before.
    pub follows: bool,
    pub anchor: Option<ElementId>,
    pub item: Option<ItemModel>,
}

/// The Word list item whose list new items join.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ItemModel {
    pub index: usize,
    /// Whether plain paragraphs become items too.
    pub takes_all: bool,
    pub deeper: bool,
}

impl Place {
    pub fn beside(target: &Target, position: Position) -> Self {
        let follows = matches!(position, Position::After | Position::InsideLast);
        let item = ItemModel { index: target.range.start, takes_all: false, deeper: false };
        Self {
            parent: target.parent.clone(),
            index: if follows { target.range.end } else { target.range.start },
            follows,
            anchor: Some(target.id.clone()),
            item: (target.tag == Tag::Li).then_some(item),
        }
    }
}

fn is_fixed(block: &Node) -> bool {
    block.is_hidden() || block.attribute("role") == Some("front-matter")
}

impl Document {
    pub(crate) fn place_at(&self, target: &Target, position: Position) -> Result<Place, EditError> {
        let beside = Place::beside(target, position);
        let node = self.node(&target.path());
        let model = |deeper: bool| Some(ItemModel { index: target.range.start, takes_all: true, deeper });
        match (position, target.tag) {
            (Position::Before | Position::After, _) => Ok(beside),
            _ if matches!(node.body, Body::Children(_)) => {
                Ok(Place { anchor: beside.anchor, ..self.inside(target.path(), beside.follows) })
            }
            (_, Tag::Ul | Tag::Ol) => Ok(Place { item: model(false), ..beside }),
            (Position::InsideFirst, Tag::Li) => {
                Ok(Place { index: beside.index + 1, item: model(true), ..beside })
            }
            (_, Tag::Li) => Ok(Place { item: model(true), ..beside }),
            _ => impossible(format!("{} cannot hold other elements. Use BEFORE or AFTER.", target.id)),
        }
    }

    fn inside(&self, parent: Path, at_end: bool) -> Place {
        let children = self.node(&parent).children();
        let start = children.iter().take_while(|child| is_fixed(child)).count();
        let end = children.iter().rposition(|child| !is_fixed(child)).map(|last| last + 1);
        // With nothing shown, blocks go after front matter but before Word's section properties.
        let alone = if self.dialect == Dialect::Word { 0 } else { start };
        let index = end.map_or(alone, |end| if at_end { end } else { start });
        Place { parent, index, follows: at_end, anchor: None, item: None }
    }

    /// The start or the end of a chapter, or of the body.
    pub(crate) fn edge(&self, chapter: Option<&Chapter>, position: Position) -> Place {
        let follows = position == Position::After;
        let Some((&index, parent)) = chapter.and_then(|it| it.bounds[usize::from(follows)].split_last())
        else {
            return self.inside(vec![0], follows);
        };
        let [first, last] = [false, true].map(|at_end| self.inside(parent.to_vec(), at_end));
        Place { index: index.clamp(first.index, last.index), follows, ..last }
    }

    /// Rows go into the table beside the place, and what is no item stays out of a list that it only adjoins.
    fn settle(&self, mut place: Place, blocks: &[Node]) -> Place {
        let container = self.node(&place.parent);
        let (before, after) = container.children().split_at(place.index);
        let shown = |block: &Arc<Node>| !block.is_hidden();
        let neighbour = if place.follows {
            before.iter().rposition(shown)
        } else {
            after.iter().position(shown).map(|offset| place.index + offset)
        };
        let all = |wanted: fn(Tag) -> bool| blocks.iter().all(|block| wanted(block.tag()));
        let outer_edge = if place.follows { !after.iter().any(shown) } else { !before.iter().any(shown) };
        match neighbour.filter(|&index| container.children()[index].tag().holds_rows()) {
            Some(table) if all(|tag| tag == Tag::Tr) => {
                place.parent.push(table);
                self.settle(
                    Place { anchor: place.anchor, ..self.inside(place.parent, place.follows) },
                    blocks,
                )
            }
            _ if container.tag().is_list()
                && place.item.is_some()
                && outer_edge
                && all(|tag| tag != Tag::Li) =>
            {
                let index = place.parent.pop().unwrap_or_default() + usize::from(place.follows);
                Place { index, item: None, ..place }
            }
            _ => place,
        }
    }
}

impl Transaction {
    pub(crate) fn place(
        &mut self,
        place: Place,
        blocks: Vec<Node>,
        moved: Option<&str>,
    ) -> Result<(), EditError> {
        if blocks.is_empty() {
            return impossible("There is nothing to insert. Give some HTML, such as <p>Text</p>.");
        }
        if place.parent.is_empty() {
            return impossible(
                "Nothing can stand beside the body, a note, a header or a footer. Name an element in it.",
            );
        }
        let place = self.document.settle(place, &blocks);
        self.document.check_seam(&place.parent, place.index)?;
        let container = self.document.node(&place.parent);
        let dialect = self.document.dialect;
        let in_cell = self.document.lineage(&place.parent).any(|node| node.tag().is_cell());
        let inlines = || blocks.iter().flat_map(Node::descendants).flat_map(Node::inlines);
        if in_cell && inlines().any(Inline::is_section_break) {
            return impossible(
                "A paragraph that ends a section cannot go into a table. Choose another place.",
            );
        }
        let mut blocks = fit(container.tag(), blocks, dialect)?;
        if container.tag().holds_rows() && matches!(dialect, Dialect::Word | Dialect::Markdown) {
            blocks.iter_mut().try_for_each(|row| fit_row(row, container, place.index))?;
        }
        if dialect == Dialect::Word {
            blocks = self.flatten_for_word(&place, blocks);
        }
        self.insert(&place.parent, place.index, blocks, place.anchor.as_ref(), moved);
        Ok(())
    }

    /// The properties of the paragraph at `path` under another tag.
    pub(crate) fn retagged(&self, path: &[usize], tag: Tag) -> Result<Props, EditError> {
        let props = &self.document.node(path).props;
        check_tag(tag, self.document.dialect)?;
        let mut retagged = Props { tag, bare: false, list: None, ..props.clone() };
        retagged.attributes.remove("language");
        if self.document.dialect == Dialect::Word
            && tag != Tag::P
            && let Some(model) = self.document.nearest(&path[..path.len() - 1], path[path.len() - 1], tag)
        {
            (retagged.template, retagged.list) = (model.props.template, model.props.list.clone());
        }
        Ok(retagged)
    }
}

fn check_tag(tag: Tag, dialect: Dialect) -> Result<(), EditError> {
    let (format, holds) = match dialect {
        Dialect::Plain => ("A text file", "paragraphs"),
        Dialect::Grid => ("A CSV file", "rows and cells"),
        _ => return Ok(()),
    };
    if tag == Tag::P || dialect == Dialect::Grid && (tag == Tag::Tr || tag.is_cell()) {
        return Ok(());
    }
    Err(EditError::UnsupportedByFormat(format!(
        "{format} cannot hold a {}, only plain {holds}. Write it as plain text.",
        describe(&tag.into())
    )))
}

fn into_children(container: Node) -> Vec<Node> {
    match container.body {
        Body::Children(children) => children.into_iter().map(Arc::unwrap_or_clone).collect(),
        _ => Vec::new(),
    }
}

/// New blocks as children of a `container`. Copies of the document's own blocks are not looked into.
fn fit(container: Tag, blocks: Vec<Node>, dialect: Dialect) -> Result<Vec<Node>, EditError> {
    let mut fitted: Vec<Node> = Vec::new();
    let mut in_loose_items = false;
    for mut block in blocks {
        let (tag, is_new) = (block.tag(), block.origin.is_none());
        let is_container = matches!(block.body, Body::Children(_));
        let foreign = dialect != Dialect::Html
            && (tag.is_grouping() || matches!(tag, Tag::Dl | Tag::Dt | Tag::Dd | Tag::Figcaption));
        let only_wraps = is_new && foreign
            || container.is_list() && tag.is_list()
            || container.holds_rows()
                && tag.holds_rows()
                && (dialect != Dialect::Html || container != Tag::Table || tag == Tag::Table);
        if is_container && only_wraps {
            let inside = if container.is_list() && !tag.is_list() { Tag::Body } else { container };
            let unwrapped = fit(inside, into_children(block), dialect)?;
            fitted.extend(if inside == container { unwrapped } else { fit(container, unwrapped, dialect)? });
            continue;
        }
        check_tag(tag, dialect)?;
        check_nesting(container, tag, dialect)?;
        if is_new && is_container {
            let shell = block.with_body(Body::Children(Vec::new()));
            let children = fit(tag, into_children(block), dialect)?;
            block = shell.with_body(Body::Children(children.into_iter().map(Arc::new).collect()));
        }
        let holds_bare_text = matches!(container, Tag::Li | Tag::Td | Tag::Th | Tag::Caption)
            || dialect == Dialect::Html && container != Tag::Body;
        block.props.bare &= holds_bare_text;
        let is_loose_item =
            tag == Tag::Li && is_container && !container.is_list() && dialect != Dialect::Word;
        if container.is_list() && tag != Tag::Li {
            if tag == Tag::P && block.is_paragraph() {
                block.props = Props { bare: true, template: block.props.template, ..Props::default() };
            }
            let tracking = std::mem::take(&mut block.tracking);
            fitted.push(Node { tracking, ..Node::container(Tag::Li, [block]) });
        } else if is_loose_item {
            match fitted.last_mut().map(|list| &mut list.body) {
                Some(Body::Children(items)) if in_loose_items => items.push(Arc::new(block)),
                _ => fitted.push(Node::container(Tag::Ul, [block])),
            }
        } else {
            fitted.push(block);
        }
        in_loose_items = is_loose_item;
    }
    Ok(fitted)
}

fn check_nesting(container: Tag, tag: Tag, dialect: Dialect) -> Result<(), EditError> {
    let is_table_part = tag == Tag::Tr || tag == Tag::Caption || tag.holds_rows() && tag != Tag::Table;
    if container.holds_rows() != is_table_part {
        return impossible(
            "Rows go only in a table, and a table holds only rows. Name a tr, or the whole table.",
        );
    }
    if (container == Tag::Tr) != tag.is_cell() {
        return impossible(
            "Cells go only in a row, and a row holds only cells. Name an element inside the cell.",
        );
    }
    if dialect == Dialect::Grid && container == Tag::Body {
        return Err(EditError::UnsupportedByFormat(
            "A CSV file holds only rows. Use <tr><td>…</td></tr>.".into(),
        ));
    }
    Ok(())
}

/// Gives a new row as many cells as the row beside it.
fn fit_row(row: &mut Node, table: &Node, index: usize) -> Result<(), EditError> {
    let (before, after) = table.children().split_at(index);
    let model = before.iter().rev().chain(after).find(|block| block.tag() == Tag::Tr);
    let columns = |row: &Node| -> usize {
        let cells = row.children().iter().filter(|cell| !cell.is_hidden());
        cells.map(|cell| cell.attribute("colspan").and_then(|span| span.parse().ok()).unwrap_or(1)).sum()
    };
    let (Some(model), true) = (model, row.origin.is_none()) else { return Ok(()) };
    if let Some(pending) = model.children().iter().find_map(|cell| cell.tracking.revisions().next()) {
        return impossible(format!(
            "A column of this table is pending. Use INSERT_ROW, or accept or reject {} first.",
            pending.change
        ));
    }
    let (wanted, given) = (columns(model), columns(row));
    if given > wanted {
        return impossible(format!(
            "The table has {wanted} columns, and the new row {given}. Give at most {wanted}."
        ));
    }
    if let Body::Children(cells) = &mut row.body {
        cells.extend((given..wanted).map(|_| Arc::new(Node::container(Tag::Td, [Node::bare(Vec::new())]))));
    }
    Ok(())
}
