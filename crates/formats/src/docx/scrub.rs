//! A copy for outsiders: no comments, and nothing that tells who worked on the file, when or where.

use rustc_hash::FxHashMap;

use super::Docx;
use super::package::Package;
use super::patched::Patched;
use super::relationships::{Relationship, Relationships};
use super::unused::unused_ids;
use super::xml::{Element, Xml};
use crate::FormatError;

/// The kinds of relationship whose parts go.
const PRIVATE_PARTS: [&str; 12] = [
    "comments",
    "commentsExtended",
    "commentsIds",
    "commentsExtensible",
    "documenttasks",
    "people",
    "thumbnail",
    "attachedTemplate",
    "mailMergeSource",
    "mailMergeHeaderSource",
    "recipientData",
    "classificationlabels",
];
const PRIVATE_ELEMENTS: [&str; 9] = [
    "commentRangeStart",
    "commentRangeEnd",
    "commentReference",
    "rsids",
    "rsid",
    "docVars",
    "docId",
    "attachedTemplate",
    "mailMerge",
];
/// What Word's own inspector puts in place of a name.
const NOBODY: &str = "Author";

impl Docx {
    pub fn scrubbed(&self) -> Result<Vec<u8>, FormatError> {
        let mut package = self.package.clone();
        if self.parts()?.all.iter().any(|part| part.text.contains(":altChunk ")) {
            return Err(FormatError::Unsupported(
                "This file embeds another document, whose comments and metadata would stay. \
                 Open and save it in Word, which merges the two, and scrub that."
                    .into(),
            ));
        }
        let shown = Shown::of(self)?;
        let stores = unbound_stores(&package, &self.parts()?.main().name, &shown)?;
        let mut unused = FxHashMap::default();
        for part in &self.parts()?.all {
            unused.insert(part.name.as_str(), unused_ids(&package, &part.name)?);
        }
        package.unrelate(|from, it| {
            PRIVATE_PARTS.contains(&it.kind.as_str())
                || stores.contains(it)
                || unused.get(from).is_some_and(|ids| ids.contains(&it.id))
        })?;
        for properties in Relationships::of(&package, "")?
            .0
            .iter()
            .filter(|it| it.kind.to_lowercase().ends_with("properties"))
        {
            package.rewrite(&properties.target, |xml| {
                let unshown: Vec<Element<'_>> = xml.root().children().filter(|&it| !shown.has(it)).collect();
                xml.without(|element| unshown.iter().any(|it| it.span() == element.span()))
            })?;
        }
        for name in package.names() {
            let kind = package.content_type(&name)?.unwrap_or_default();
            if kind.ends_with("+xml") && (kind.contains("wordprocessingml") || kind.contains("ms-word")) {
                package.rewrite(&name, anonymous)?;
            }
        }
        package.pack()
    }
}

/// What the text displays of the file's properties and stored data, through bindings and fields.
struct Shown(String);

impl Shown {
    fn of(file: &Docx) -> Result<Self, FormatError> {
        let mut uses = String::new();
        for part in &file.parts()?.all {
            for element in part.parse(part.whole())?.elements() {
                match element.local_name() {
                    "dataBinding" | "fldSimple" => uses += element.attribute_source(),
                    "instrText" => uses += &element.text()?,
                    _ => {}
                }
            }
        }
        Ok(Self(uses.to_lowercase().replace("&quot;", "").replace('"', "").split_whitespace().collect()))
    }

    fn has(&self, property: Element<'_>) -> bool {
        let name = property.attribute("name").unwrap_or(property.local_name().into());
        let name: String = name.to_lowercase().split_whitespace().collect();
        [format!(":{name}[1]"), format!("docproperty{name}")].iter().any(|usage| self.0.contains(usage))
    }
}

/// The relationships to custom XML that no content control is bound to.
fn unbound_stores(package: &Package, main: &str, shown: &Shown) -> Result<Vec<Relationship>, FormatError> {
    let mut unbound = Vec::new();
    for store in Relationships::of(package, main)?.0.into_iter().filter(|it| it.kind == "customXml") {
        let related = Relationships::of(package, &store.target)?;
        let text = related.target_of_kind("customXmlProps").and_then(|name| package.text(name).ok()?);
        let xml = text.as_deref().and_then(|text| Xml::foreign(text).ok());
        let id = xml.as_ref().and_then(|xml| xml.root().attribute("itemID")).map(|id| id.to_lowercase());
        // Citations are fields that read the bibliography, with no binding.
        let is_cited =
            text.as_ref().is_some_and(|it| it.contains("bibliography")) && shown.0.contains("citation");
        unbound.extend((!is_cited && id.is_none_or(|id| !shown.0.contains(&id))).then_some(store));
    }
    Ok(unbound)
}

fn anonymous(xml: &Xml<'_>) -> String {
    let mut patched = Patched::new(xml.text());
    for element in xml.elements() {
        if PRIVATE_ELEMENTS.contains(&element.local_name()) {
            patched.replace(element.span(), "");
        }
        let is_revision = element.attribute("author").is_some();
        for (name, _, value) in element.attributes() {
            let name = name.rsplit(':').next().unwrap_or_default();
            if name == "author" || name == "ed" {
                patched.replace(value, NOBODY);
            } else if name.starts_with("rsid") || is_revision && name.starts_with("date") {
                element.attribute_spans(name).into_iter().for_each(|(whole, _)| patched.replace(whole, ""));
            }
        }
    }
    patched.finish()
}
