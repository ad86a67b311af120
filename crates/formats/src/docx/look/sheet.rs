//! A file's defaults, styles and list levels, read once.

use rustc_hash::FxHashMap;
use thalabus_document::{Level, ListItem, MarkKind, NumberFormat, Props, Style, Tag};

use super::bag::Bag;
use super::theme::Theme;
use super::values::{Align, Length};
use crate::docx::numbering;
use crate::docx::package::Package;
use crate::docx::parts::{Parts, Role};
use crate::docx::relationships::Relationships;
use crate::docx::styles::{LONGEST_CHAIN, ListPosition};
use crate::docx::write::{self, Definitions};
use crate::docx::xml::{Element, Xml};

/// All that a style, or a part of a table style, can set.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub paragraph: Bag,
    pub run: Bag,
    pub table: Bag,
    pub cell: Bag,
}

impl Layer {
    fn read(element: Element<'_>, theme: &Theme) -> Self {
        let [paragraph, run, table, cell] =
            ["pPr", "rPr", "tblPr", "tcPr"].map(|name| Bag::read(element.child(name), theme));
        Self { paragraph, run, table, cell }
    }

    pub fn overlay(&mut self, upper: &Self) {
        self.paragraph.overlay(&upper.paragraph);
        self.run.overlay(&upper.run);
        self.table.overlay(&upper.table);
        self.cell.overlay(&upper.cell);
    }
}

pub(super) struct Definition {
    based_on: Option<String>,
    pub layer: Layer,
    /// By the region of a table that each is for, such as `firstRow`.
    pub regions: FxHashMap<String, Layer>,
}

pub(super) struct ListLevel {
    pub layer: Layer,
    pub pattern: String,
    pub is_bullet: bool,
    pub suffix: String,
    pub align: Align,
}

#[derive(Default)]
pub(super) struct Sheet {
    pub theme: Theme,
    pub defaults: Layer,
    pub levels: FxHashMap<ListPosition, ListLevel>,
    pub tab_interval: Option<Length>,
    styles: FxHashMap<String, Definition>,
    /// By the type of style.
    default_ids: FxHashMap<String, String>,
}

/// The id under which the levels of every list made in Thalabus are kept.
pub(super) fn fresh_list(ordered: bool) -> u32 {
    u32::MAX - u32::from(ordered)
}

impl Sheet {
    /// A part that is missing or damaged only leaves the look plainer.
    pub fn read(package: &Package, parts: &Parts) -> Self {
        let mut sheet = Self::default();
        let related = Relationships::of(package, &parts.main().name).unwrap_or_default();
        let visit = |kind: &str, read: &mut dyn FnMut(Element<'_>)| {
            let text = package.text(related.target_of_kind(kind)?).ok()??;
            Xml::foreign(&text).ok().map(|xml| read(xml.root()))
        };
        visit("theme", &mut |theme| sheet.theme.read_theme(theme));
        visit("fontTable", &mut |table| sheet.theme.read_font_table(table));
        visit("settings", &mut |settings| {
            let stop = settings.children().find(|it| it.local_name() == "defaultTabStop");
            sheet.tab_interval = stop.and_then(|stop| Length::parse(&stop.attribute("val")?, 20.0));
        });

        let whole = |role: Role| parts.with_role(role).and_then(|part| part.parse(part.whole()).ok());
        whole(Role::Styles).inspect(|xml| sheet.add_styles(xml.root()));
        if let Some(xml) = whole(Role::Numbering) {
            for list in numbering::lists(xml.root(), &parts.styles) {
                sheet.add_levels(list.id, list.levels.into_iter());
            }
        }
        sheet.add_what_saving_may_add(parts);
        sheet
    }

    fn add_what_saving_may_add(&mut self, parts: &Parts) {
        let mut added = Definitions::default();
        for tag in (1..=6).map(Tag::heading).chain([Tag::Blockquote, Tag::Pre]) {
            write::paragraph_properties(&tag.into(), None, parts, &mut added);
        }
        let item = ListItem { element: "".into(), list: 0, fresh: false, level: 0, ordered: false };
        write::paragraph_properties(
            &Props { list: Some(item.into()), ..Tag::Li.into() },
            None,
            parts,
            &mut added,
        );
        for kind in [MarkKind::Code, MarkKind::Link("".into())] {
            write::run_properties(
                &Style { marks: vec![kind.into()], template: None },
                None,
                parts,
                &mut added,
            );
        }
        let styles = format!("<w:styles>{}</w:styles>", added.styles(parts));
        parts.main().parse_copy(&styles).ok().inspect(|xml| self.add_styles(xml.root()));
        for ordered in [false, true] {
            if let Ok(xml) = parts.main().parse_copy(&write::scheme(0, ordered, parts)) {
                let levels = xml.root().children().filter(|it| it.name() == "lvl");
                self.add_levels(fresh_list(ordered), levels.map(Some));
            }
        }
    }

    fn add_styles(&mut self, styles: Element<'_>) {
        for default in styles.child("docDefaults").into_iter().flat_map(Element::children) {
            self.defaults.overlay(&Layer::read(default, &self.theme));
        }
        for style in styles.children() {
            let Some(id) = style.attribute("styleId") else { continue };
            if style.attribute("default").is_some_and(|it| matches!(&*it, "1" | "true" | "on")) {
                self.default_ids.insert(style.attribute("type").unwrap_or_default().into(), id.to_string());
            }
            let region = |it: Element<'_>| Some((it.attribute("type")?.into(), Layer::read(it, &self.theme)));
            let definition = Definition {
                based_on: style.value("basedOn").map(String::from),
                layer: Layer::read(style, &self.theme),
                regions: style.children().filter(|it| it.name() == "tblStylePr").filter_map(region).collect(),
            };
            self.styles.insert(id.into(), definition);
        }
    }

    fn add_levels<'x>(&mut self, list: u32, levels: impl Iterator<Item = Option<Element<'x>>>) {
        for (depth, element) in (0..).zip(levels).filter_map(|(depth, it)| Some((depth, it?))) {
            let Level { pattern, format, .. } = numbering::level(element);
            let level = ListLevel {
                layer: Layer::read(element, &self.theme),
                pattern,
                is_bullet: format == NumberFormat::Bullet,
                suffix: element.value("suff").unwrap_or_default().into(),
                align: Align::parse(element.value("lvlJc").as_deref()),
            };
            self.levels.insert((list, depth), level);
        }
    }

    /// `id` if there is such a style, or else the default of its type.
    pub fn style_id<'a>(&'a self, id: Option<&'a str>, kind: &str) -> &'a str {
        let default = || self.default_ids.get(kind).map(String::as_str);
        id.filter(|&id| self.styles.contains_key(id)).or_else(default).unwrap_or_default()
    }

    /// A style and those that it is based on, the most basic first.
    pub fn chain(&self, id: &str) -> Vec<&Definition> {
        let base = |style: &&Definition| self.styles.get(style.based_on.as_ref()?);
        let mut chain: Vec<_> =
            std::iter::successors(self.styles.get(id), base).take(LONGEST_CHAIN).collect();
        chain.reverse();
        chain
    }

    /// What a style sets, itself or by inheritance; for a table style, in one region of the table.
    pub fn layer(&self, id: &str, region: Option<&str>) -> Layer {
        let mut layer = Layer::default();
        for style in self.chain(id) {
            let own = region.map_or(Some(&style.layer), |region| style.regions.get(region));
            own.inspect(|own| layer.overlay(own));
        }
        layer
    }
}
