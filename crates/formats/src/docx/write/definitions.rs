//! Styles and lists that edits use and the file lacks. They are added only when they are used.

use std::collections::{BTreeMap, BTreeSet};

use thalabus_document::{Level, ListDefinition, ListItem, Tag};

use super::Written;
use crate::docx::numbering::FORMATS;
use crate::docx::package::Package;
use crate::docx::parts::{Part, Parts, Role};

const MONOSPACE: &str = r#"<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/>"#;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BuiltIn {
    Heading(usize),
    ListItem,
    Quotation,
    Preformatted,
    Code,
    Link,
}

impl BuiltIn {
    pub fn for_tag(tag: Tag) -> Option<Self> {
        match tag {
            Tag::Li => Some(Self::ListItem),
            Tag::Blockquote => Some(Self::Quotation),
            Tag::Pre => Some(Self::Preformatted),
            tag => tag.heading_level().map(Self::Heading),
        }
    }

    /// The name by which Word knows it.
    fn name(self) -> String {
        match self {
            Self::Heading(level) => return format!("heading {level}"),
            Self::ListItem => "List Paragraph",
            Self::Quotation => "Quote",
            Self::Preformatted => "HTML Preformatted",
            Self::Code => "HTML Code",
            Self::Link => "Hyperlink",
        }
        .into()
    }

    fn unused_id(self, parts: &Parts) -> String {
        let mut id = self.name().replace(' ', "").replace("heading", "Heading");
        while parts.styles.has(&id) {
            id.push('0');
        }
        id
    }

    fn definition(self, parts: &Parts) -> String {
        let (paragraph, run) = match self {
            Self::Heading(level) => (
                format!(
                    r#"<w:keepNext/><w:spacing w:before="240" w:after="80"/><w:outlineLvl w:val="{}"/>"#,
                    level - 1
                ),
                format!(r#"<w:b/><w:bCs/><w:sz w:val="{}"/>"#, 36_usize.saturating_sub(4 * level).max(22)),
            ),
            Self::ListItem => ("<w:contextualSpacing/>".into(), String::new()),
            Self::Quotation => (indent(parts, 720, 0), "<w:i/><w:iCs/>".into()),
            Self::Preformatted => (r#"<w:spacing w:after="0"/>"#.into(), MONOSPACE.into()),
            Self::Code => (String::new(), MONOSPACE.into()),
            Self::Link => (String::new(), r#"<w:color w:val="0563C1"/><w:u w:val="single"/>"#.into()),
        };
        let (kind, paragraph) = match parts.styles.id_named("normal").map(quick_xml::escape::escape) {
            _ if paragraph.is_empty() => ("character", paragraph),
            Some(base) => ("paragraph", format!(r#"<w:basedOn w:val="{base}"/><w:pPr>{paragraph}</w:pPr>"#)),
            None => ("paragraph", format!("<w:pPr>{paragraph}</w:pPr>")),
        };
        let (id, name) = (self.unused_id(parts), self.name());
        format!(
            r#"<w:style w:type="{kind}" w:styleId="{id}"><w:name w:val="{name}"/>{paragraph}<w:rPr>{run}</w:rPr></w:style>"#
        )
    }
}

fn indent(parts: &Parts, start: usize, hanging: usize) -> String {
    let side = if parts.main().strict { "start" } else { "left" };
    format!(r#"<w:ind w:{side}="{start}" w:hanging="{hanging}"/>"#)
}

#[derive(Default)]
pub(in crate::docx) struct Definitions {
    styles: BTreeSet<BuiltIn>,
    /// The `numId` of each list made here, by its serial number and whether it is ordered.
    lists: BTreeMap<(u32, bool), u32>,
    last_list: Option<u32>,
}

impl Definitions {
    pub(super) fn style_id(&mut self, style: BuiltIn, parts: &Parts) -> String {
        parts.styles.id_named(&style.name()).map(String::from).unwrap_or_else(|| {
            self.styles.insert(style);
            style.unused_id(parts)
        })
    }

    pub fn list_id(&mut self, item: &ListItem, parts: &Parts) -> u32 {
        if !item.fresh {
            return item.list;
        }
        let last = self.last_list.get_or_insert_with(|| highest_list_id(parts));
        *self.lists.entry((item.list, item.ordered)).or_insert_with(|| {
            *last += 1;
            *last
        })
    }

    /// The `style` elements that have to be added.
    pub fn styles(&self, parts: &Parts) -> String {
        self.styles.iter().map(|style| style.definition(parts)).collect()
    }

    pub fn add_to(self, package: &mut Package, parts: &Parts) -> Written {
        add_styles(package, &self.styles(parts))?;
        let instance = |id: &u32| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
        let schemes: String =
            self.lists.iter().map(|(&(_, ordered), &id)| scheme(id, ordered, parts)).collect();
        add_lists(package, &schemes, &self.lists.values().map(instance).collect::<String>())
    }
}

pub(in crate::docx) fn add_styles(package: &mut Package, styles: &str) -> Written {
    if !styles.is_empty() {
        let part = Part::provide(package, Role::Styles)?;
        package.set(&part.name, part.parse(part.whole())?.with_child(&[], styles));
    }
    Ok(())
}

/// Takes `abstractNum` and `num` elements.
pub(in crate::docx) fn add_lists(package: &mut Package, schemes: &str, instances: &str) -> Written {
    if !instances.is_empty() {
        let part = Part::provide(package, Role::Numbering)?;
        let text = part.parse(part.whole())?.with_child(&["num", "numIdMacAtCleanup"], schemes);
        package.set(&part.name, part.parse_copy(&text)?.with_child(&["numIdMacAtCleanup"], instances));
    }
    Ok(())
}

/// Above the ids of lists and of their schemes alike, defined or only used, so that one number serves both.
pub(in crate::docx) fn highest_list_id(parts: &Parts) -> u32 {
    let ids = parts.all.iter().flat_map(|part| {
        let starts = part.text.match_indices("umId").map(|(at, _)| &part.text[at..]);
        starts.filter_map(|rest| rest.split(['"', '\'']).nth(1)?.parse::<u32>().ok())
    });
    ids.filter(|&id| id < 1 << 30).max().unwrap_or(0)
}

pub(in crate::docx) fn scheme(id: u32, ordered: bool, parts: &Parts) -> String {
    let level = |(index, level): (usize, &Level)| {
        let format = FORMATS.iter().find(|(_, format)| *format == level.format).map_or("decimal", |it| it.0);
        format!(
            "<w:lvl w:ilvl=\"{index}\"><w:start w:val=\"1\"/><w:numFmt w:val=\"{format}\"/>\
             <w:lvlText w:val=\"{}\"/><w:pPr>{}</w:pPr></w:lvl>",
            level.pattern,
            indent(parts, 720 * (index + 1), 360)
        )
    };
    let levels: String = ListDefinition::fresh(ordered).levels.iter().enumerate().map(level).collect();
    format!(
        r#"<w:abstractNum w:abstractNumId="{id}"><w:multiLevelType w:val="multilevel"/>{levels}</w:abstractNum>"#
    )
}
