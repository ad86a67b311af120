//! New blocks in Word's shapes: lists and quotations become paragraphs that look like their neighbours.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Place, into_children};
use crate::{Body, Document, ElementId, Inline, ListItem, MarkKind, Node, Props, Tag, Transaction};

const DEEPEST_LEVEL: u8 = 8;

/// What the paragraphs at some depth of the new blocks become.
#[derive(Clone, Default)]
struct Setting {
    /// The list that an `li` joins, and the item to take after.
    item: Option<(ListItem, Option<Arc<Node>>)>,
    in_item: bool,
    quoted: bool,
    /// The blocks to find a model among, when not those around the place.
    models: Option<Arc<Node>>,
}

impl Document {
    /// The closest paragraph with this tag and some text, looking back from `index` first.
    pub(crate) fn nearest(&self, parent: &[usize], index: usize, tag: Tag) -> Option<&Arc<Node>> {
        let (before, after) = self.node(parent).children().split_at(index);
        let has_text = |block: &Node| block.inlines().iter().any(|inline| !inline.text().trim().is_empty());
        before.iter().rev().chain(after).find(|block| block.tag() == tag && has_text(block))
    }

    /// Adds the empty paragraphs that Word needs: it merges tables that touch, ends every story and cell
    /// with a paragraph, and can join a paragraph only to another.
    fn set_apart(&self, place: &Place, blocks: &mut Vec<Node>) {
        let (before, after) = self.node(&place.parent).children().split_at(place.index);
        let stays = |block: &&Arc<Node>| !block.is_hidden() && block.deletion().is_none();
        let is_table = |block: &Node| block.tag() == Tag::Table;
        let mut previous = before.iter().rfind(stays).map(|block| (is_table(block), block.mark.is_pending()));
        let mut spaced = Vec::new();
        for block in blocks.drain(..) {
            let (follows_table, follows_split) = previous.unwrap_or_default();
            if follows_table && is_table(&block) || follows_split && !block.is_paragraph() {
                spaced.push(Node::paragraph(Tag::P, Vec::new()));
            }
            previous = Some((is_table(&block), false));
            spaced.push(block);
        }
        if spaced.last().is_some_and(is_table) && after.iter().find(stays).is_none_or(|next| is_table(next)) {
            spaced.push(Node::paragraph(Tag::P, Vec::new()));
        }
        *blocks = spaced;
    }
}

impl Transaction {
    pub(super) fn flatten_for_word(&mut self, place: &Place, blocks: Vec<Node>) -> Vec<Node> {
        let mut setting = Setting::default();
        if let Some(model) = place.item {
            let node = self.document.node(&place.parent).children()[model.index].clone();
            setting.in_item = model.takes_all;
            setting.item = node.props.list.as_deref().cloned().map(|item| match model.deeper {
                true => (self.sublist(&item, item.ordered), None),
                false => (item, Some(node)),
            });
        }
        let mut flat = Vec::new();
        self.flatten(place, blocks, &setting, &mut flat);
        self.document.set_apart(place, &mut flat);
        flat
    }

    fn flatten(&mut self, place: &Place, blocks: Vec<Node>, setting: &Setting, flat: &mut Vec<Node>) {
        let mut loose = setting.clone();
        let mut regrouped = HashMap::new();
        let top_level =
            blocks.iter().find_map(|block| block.props.list.as_ref()).map_or(0, |item| item.level);
        for mut block in blocks {
            match (block.tag(), &block.body) {
                (Tag::Li, Body::Text(_)) => {
                    self.relist(&mut block, setting, top_level, &mut regrouped);
                    flat.push(block);
                }
                (_, Body::Text(_)) => flat.push(self.paragraph_for_word(place, block, setting)),
                (Tag::Ul | Tag::Ol, _) => {
                    let ordered = block.tag() == Tag::Ol;
                    let item = match &setting.item {
                        Some((outer, _)) if setting.in_item => self.sublist(outer, ordered),
                        _ => self.fresh_list(ordered, 0),
                    };
                    let inner = Setting { item: Some((item, None)), in_item: false, ..setting.clone() };
                    self.flatten(place, into_children(block), &inner, flat);
                }
                (Tag::Li, _) => {
                    loose.item = loose.item.or_else(|| Some((self.fresh_list(false, 0), None)));
                    self.flatten(
                        place,
                        into_children(block),
                        &Setting { in_item: true, ..loose.clone() },
                        flat,
                    );
                }
                (Tag::Blockquote, _) => {
                    self.flatten(
                        place,
                        into_children(block),
                        &Setting { quoted: true, ..setting.clone() },
                        flat,
                    );
                }
                (Tag::Table, _) if block.origin.is_none() => self.table_for_word(place, block, flat),
                (Tag::Tr, _) if block.origin.is_none() => {
                    let (before, after) = self.document.node(&place.parent).children().split_at(place.index);
                    let rows = || before.iter().rev().chain(after).filter(|row| row.tag() == Tag::Tr);
                    let first = before.iter().chain(after).find(|row| row.tag() == Tag::Tr);
                    // The first row is usually a header, and looks different.
                    let model = rows().find(|row| Some(*row) != first).or(first).cloned();
                    flat.push(self.row_for_word(place, block, model.as_deref()));
                }
                _ => flat.push(block),
            }
        }
    }

    fn fresh_list(&mut self, ordered: bool, level: u8) -> ListItem {
        let element = self.document.ids.element(if ordered { "ol" } else { "ul" });
        ListItem { element, list: self.document.ids.number("list"), fresh: true, level, ordered }
    }

    /// The next level of the same list where that is of the wanted kind, so that 12.3 gets an (a).
    fn sublist(&mut self, outer: &ListItem, ordered: bool) -> ListItem {
        let level = (outer.level + 1).min(DEEPEST_LEVEL);
        let defined =
            self.document.numbering.0.get(&outer.list).and_then(|it| it.levels.get(usize::from(level)));
        let continues = match defined {
            _ if outer.fresh => outer.ordered == ordered,
            Some(defined) => (defined.format != crate::NumberFormat::Bullet) == ordered,
            None => false,
        };
        let fresh = self.fresh_list(ordered, level);
        if continues { ListItem { list: outer.list, fresh: outer.fresh, ..fresh } } else { fresh }
    }

    /// A moved item joins the list at its destination, or else keeps its numbering in a list of its own.
    fn relist(
        &mut self,
        block: &mut Node,
        setting: &Setting,
        top: u8,
        regrouped: &mut HashMap<ElementId, ElementId>,
    ) {
        let Some(item) = block.props.list.as_deref_mut() else { return };
        match &setting.item {
            Some((joined, model)) if item.level <= top => {
                let same_numbering =
                    (item.list, item.fresh, item.level) == (joined.list, joined.fresh, joined.level);
                *item = joined.clone();
                if let (Some(model), false) = (model, same_numbering) {
                    block.props.template = model.props.template;
                }
            }
            joined => {
                let base = joined.as_ref().map_or(top, |(joined, _)| joined.level);
                let defined = self.document.numbering.0.get(&item.list).filter(|_| !item.fresh);
                let deepest = defined.map_or(DEEPEST_LEVEL, |list| list.levels.len().saturating_sub(1) as u8);
                item.level = (item.level.saturating_sub(top) + base).min(deepest);
                let fresh = || self.document.ids.element(if item.ordered { "ol" } else { "ul" });
                item.element = regrouped.entry(item.element.clone()).or_insert_with(fresh).clone();
            }
        }
    }

    fn paragraph_for_word(&self, place: &Place, mut paragraph: Node, setting: &Setting) -> Node {
        let item = setting.item.as_ref().filter(|_| setting.in_item);
        paragraph.props.bare = false;
        paragraph.props.tag = match paragraph.tag() {
            _ if item.is_some() => Tag::Li,
            Tag::P if setting.quoted => Tag::Blockquote,
            tag => tag,
        };
        let nearest = |tag: Tag| match &setting.models {
            Some(cell) => cell.children().iter().find(|block| block.tag() == tag && block.is_paragraph()),
            None => self.document.nearest(&place.parent, place.index, tag),
        };
        let is_new = paragraph.origin.is_none();
        let model = match item {
            Some((_, model)) => model.as_ref(),
            None => nearest(paragraph.tag()).filter(|_| is_new),
        };
        if let Some(model) = model {
            paragraph.props = Props { tag: paragraph.tag(), ..model.props.clone() };
        }
        if let Some((item, _)) = item {
            paragraph.props.list = Some(Box::new(item.clone()));
        }
        let is_heading = paragraph.tag().heading_level().is_some();
        let text_model =
            model.or_else(|| nearest(Tag::P).filter(|_| !is_heading && paragraph.tag() != Tag::Pre));
        let usual = text_model.and_then(|it| it.inlines().iter().max_by_key(|inline| inline.text().len()));
        let is_code = paragraph.tag() == Tag::Pre;
        if let (Body::Text(inlines), true) = (&mut paragraph.body, is_new) {
            let mut before = None;
            for inline in
                inlines.iter_mut().filter(|inline| inline.origin.is_none() && inline.atom().is_none())
            {
                if !is_code && !inline.style.has(&MarkKind::Code) {
                    inline.content = self.typeset(inline.text(), before).as_str().into();
                }
                before = inline.text().chars().next_back();
                take_after(inline, usual, is_heading);
            }
        }
        paragraph
    }

    fn table_for_word(&mut self, place: &Place, table: Node, flat: &mut Vec<Node>) {
        let mut rows = Vec::new();
        let mut parts = into_children(table);
        parts.reverse();
        while let Some(part) = parts.pop() {
            match part.tag() {
                Tag::Tr => rows.push(self.row_for_word(place, part, None)),
                Tag::Caption => self.flatten(place, into_children(part), &Setting::default(), flat),
                _ => parts.extend(into_children(part).into_iter().rev()),
            }
        }
        flat.extend((!rows.is_empty()).then(|| Node::container(Tag::Table, rows)));
    }

    fn row_for_word(&mut self, place: &Place, row: Node, model: Option<&Node>) -> Node {
        let cells = into_children(row);
        let models: Vec<&Arc<Node>> =
            model.iter().flat_map(|row| row.children()).filter(|cell| cell.tag().is_cell()).collect();
        let alike = models.len() == cells.len();
        let cell_for_word = |(index, cell): (usize, Node)| {
            let model = models.get(index).filter(|_| alike).copied();
            let mut props = Props {
                tag: Tag::Td,
                template: model.and_then(|it| it.props.template),
                ..cell.props.clone()
            };
            props.attributes.retain(|name, _| name == "colspan");
            let is_header = cell.tag() == Tag::Th;
            let mut blocks = Vec::new();
            let setting = Setting { models: model.cloned(), ..Setting::default() };
            self.flatten(place, into_children(cell), &setting, &mut blocks);
            if blocks.last().is_none_or(|last| !last.is_paragraph()) {
                blocks.push(Node::paragraph(Tag::P, Vec::new()));
            }
            for block in blocks.iter_mut().filter(|_| is_header) {
                if let Body::Text(inlines) = &mut block.body {
                    inlines
                        .iter_mut()
                        .for_each(|it| crate::operation::add_mark(&mut it.style, &MarkKind::Bold));
                }
            }
            Node::container(props, blocks)
        };
        let cells: Vec<Node> = cells.into_iter().enumerate().map(cell_for_word).collect();
        Node::container(Props { template: model.and_then(|row| row.props.template), ..Tag::Tr.into() }, cells)
    }
}

/// Takes the font of the text nearby, and in a heading its emphasis too.
fn take_after(inline: &mut Inline, usual: Option<&Inline>, with_marks: bool) {
    let is_plain = |model: &&Inline| model.style.marks.iter().all(|mark| mark.origin.is_none());
    let Some(usual) = usual.filter(is_plain) else { return };
    inline.style.template = inline.style.template.or(usual.style.template);
    for mark in usual.style.marks.iter().filter(|_| with_marks) {
        crate::operation::add_mark(&mut inline.style, &mark.kind);
    }
}
