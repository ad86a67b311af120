//! Styles and lists that edits use and the file lacks. They are added only when they are used.

use std::collections::{BTreeMap, BTreeSet};

use thalabus_document::{Level, ListDefinition, ListItem, Tag};

use super::Written;
use crate::FormatError;
use crate::docx::numbering::FORMATS;
use crate::docx::package::Package;
use crate::docx::parts::{Part, Parts, Role};
use crate::docx::relationships::{Relationships, split_name};
use crate::docx::xml::{Element, Xml, damaged};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n";
const CONTENT_TYPES: &str = "[Content_Types].xml";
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
pub(super) struct Definitions {
    styles: BTreeSet<BuiltIn>,
    /// The `numId` of each list made here, by its serial number and whether it is ordered.
    lists: BTreeMap<(u32, bool), u32>,
    last_list: Option<u32>,
}

impl Definitions {
    pub fn style_id(&mut self, style: BuiltIn, parts: &Parts) -> String {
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

    /// `texts` has the parts that are being written, by name.
    pub fn add_to(self, texts: &mut BTreeMap<String, String>, package: &Package, parts: &Parts) -> Written {
        let mut additions = Additions { texts, package, parts };
        if !self.styles.is_empty() {
            let part = additions.part(Role::Styles, "styles")?;
            let styles: String = self.styles.iter().map(|style| style.definition(parts)).collect();
            additions
                .texts
                .insert(part.name.clone(), with_child(&part.parse(part.whole())?, &[], &styles, &part.text));
        }
        if !self.lists.is_empty() {
            let part = additions.part(Role::Numbering, "numbering")?;
            let instance =
                |id: &u32| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
            let schemes: String =
                self.lists.iter().map(|(&(_, ordered), &id)| scheme(id, ordered, parts)).collect();
            let instances: String = self.lists.values().map(instance).collect();
            let text =
                with_child(&part.parse(part.whole())?, &["num", "numIdMacAtCleanup"], &schemes, &part.text);
            let text = with_child(&part.parse_copy(&text)?, &["numIdMacAtCleanup"], &instances, &text);
            additions.texts.insert(part.name, text);
        }
        Ok(())
    }
}

/// Above the ids of lists and of their schemes alike, defined or only used, so that one number serves both.
fn highest_list_id(parts: &Parts) -> u32 {
    let ids = parts.all.iter().flat_map(|part| {
        let starts = part.text.match_indices("umId").map(|(at, _)| &part.text[at..]);
        starts.filter_map(|rest| rest.split(['"', '\'']).nth(1)?.parse::<u32>().ok())
    });
    ids.filter(|&id| id < 1 << 30).max().unwrap_or(0)
}

fn scheme(id: u32, ordered: bool, parts: &Parts) -> String {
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

/// `text` with `markup` among the children of its root: before the first of `followers`, or else last.
fn with_child(xml: &Xml<'_>, followers: &[&str], markup: &str, text: &str) -> String {
    let root = xml.root();
    let (before, after) = (&text[..root.span().start as usize], &text[root.span().end as usize..]);
    let follower = root.children().find(|child| followers.contains(&child.name()));
    match follower.map_or(root.tags().close, Element::span) {
        at if at.is_empty() => [before, &root.start_tag(), markup, &root.end_tag(), after].concat(),
        at => [&text[..at.start as usize], markup, &text[at.start as usize..]].concat(),
    }
}

struct Additions<'a> {
    texts: &'a mut BTreeMap<String, String>,
    package: &'a Package,
    parts: &'a Parts,
}

impl Additions<'_> {
    /// A part as it is being written. One that the file lacks is made, with its relationship and type.
    fn part(&mut self, role: Role, kind: &str) -> Result<Part, FormatError> {
        if let Some(part) = self.parts.with_role(role) {
            return Part::new(
                &part.name,
                role,
                self.texts.remove(&part.name).unwrap_or_else(|| part.text.clone()),
            );
        }
        let main = self.parts.main();
        let relationships = Relationships::of(self.package, &main.name)?;
        let name = match relationships.target_of_kind(kind) {
            Some(missing) => missing.to_owned(),
            None => self.relate(kind, &relationships)?,
        };
        let content_type =
            format!("application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml");
        let part_name = format!(r#"PartName="/{}""#, quick_xml::escape::escape(&name));
        let types = self.text(CONTENT_TYPES)?.ok_or_else(|| damaged("it has no list of content types"))?;
        if !types.contains(&part_name) {
            self.append(
                CONTENT_TYPES,
                &types,
                "Override",
                &format!(r#"{part_name} ContentType="{content_type}""#),
            )?;
        }
        Part::new(&name, role, format!(r#"{DECLARATION}<w:{kind} xmlns:w="{}"/>"#, main.namespace()))
    }

    /// Adds a relationship from the main part to a new one, and returns that one's name.
    fn relate(&mut self, kind: &str, relationships: &Relationships) -> Result<String, FormatError> {
        let main = self.parts.main();
        let (mut file, mut id) = (format!("{kind}.xml"), format!("rId{kind}"));
        let folder = split_name(&main.name).0;
        while self.package.has(&format!("{folder}{file}")) || relationships.target(&id).is_some() {
            file.insert(kind.len(), '1');
            id.push('1');
        }
        let base = match main.strict {
            true => "http://purl.oclc.org/ooxml/officeDocument/relationships",
            false => "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
        };
        let list = Relationships::part_name(&main.name);
        let empty =
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>"#;
        let text = self.text(&list)?.unwrap_or_else(|| format!("{DECLARATION}{empty}"));
        self.append(
            &list,
            &text,
            "Relationship",
            &format!(r#"Id="{id}" Type="{base}/{kind}" Target="{file}""#),
        )?;
        Ok(format!("{folder}{file}"))
    }

    fn text(&self, name: &str) -> Result<Option<String>, FormatError> {
        self.texts.get(name).map_or_else(|| self.package.text(name), |text| Ok(Some(text.clone())))
    }

    fn append(&mut self, part: &str, text: &str, element: &str, attributes: &str) -> Written {
        let xml = Xml::foreign(text)?;
        let prefix = xml.root().name().trim_end_matches(xml.root().local_name());
        let appended = with_child(&xml, &[], &format!("<{prefix}{element} {attributes}/>"), text);
        self.texts.insert(part.into(), appended);
        Ok(())
    }
}
