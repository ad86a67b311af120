//! From the ways in which a caller names a paragraph to the paragraph.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use thalabus_document::{Document, ElementId, Needle, Tag};

use super::{Entry, Outline, label};
use crate::ToolError;
use crate::error::Result;
use crate::wording::shortened;

const CANDIDATES_SHOWN: usize = 8;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected an index from 0, or an id, a label or a heading as text")]
pub(crate) enum Address {
    Index(usize),
    Name(String),
}

/// The elements that ids or labels such as "12.3(b)" name. The engine judges the ids.
pub(crate) fn elements(document: &Document, names: &[String]) -> Result<Vec<ElementId>> {
    let outline = std::cell::LazyCell::new(|| Outline::of(document));
    let element =
        |name: &String| if is_element_id(name) { Ok(name.as_str().into()) } else { outline.labelled(name) };
    names.iter().map(element).collect()
}

fn is_element_id(name: &str) -> bool {
    name.split_once('-').is_some_and(|(tag, rest)| {
        (tag == "text" || tag.parse::<Tag>().is_ok()) && rest.starts_with(|char: char| char.is_ascii_digit())
    })
}

impl Outline<'_> {
    /// One paragraph. A table, cell or note that holds several is refused.
    pub(crate) fn paragraph(&self, address: &Address) -> Result<usize> {
        match self.find(address)? {
            found if found.len() == 1 => Ok(found.start),
            found => Err(self.ambiguous("That element holds", found.collect())),
        }
    }

    /// A heading or clause with all that lies in it, or the paragraphs of any other element.
    pub(crate) fn extent(&self, address: &Address) -> Result<Range<usize>> {
        let found = self.find(address)?;
        Ok(if found.len() == 1 { self.section(found.start) } else { found })
    }

    fn labelled(&self, name: &str) -> Result<ElementId> {
        let at = self.only(name, self.with_label(name))?.ok_or_else(|| self.unknown(name))?;
        Ok(self.entries[at].id.clone())
    }

    fn find(&self, address: &Address) -> Result<Range<usize>> {
        let at = match address {
            Address::Index(index) => self.at_index(*index)?,
            Address::Name(id) if is_element_id(id.trim()) => return self.inside(id.trim()),
            Address::Name(name) => self.named(name.trim())?,
        };
        Ok(at..at + 1)
    }

    pub fn at_index(&self, index: usize) -> Result<usize> {
        self.entries.iter().position(|entry| entry.index == Some(index)).ok_or_else(|| {
            let count = self.entries.iter().filter(|entry| entry.index.is_some()).count();
            let message = format!("There is no paragraph {index}. The body has {count}, counted from 0.");
            ToolError::new("unknown_element", message)
        })
    }

    fn inside(&self, id: &str) -> Result<Range<usize>> {
        let path = self.document.find(|node| node.id.as_str() == id).ok_or_else(|| self.unknown(id))?;
        let start = self.entries.partition_point(|entry| entry.path < path);
        match self.entries[start..].iter().take_while(|entry| entry.path.starts_with(&path)).count() {
            0 => Err(ToolError::new(
                "awaiting_deletion",
                format!("{id} holds no text, or is awaiting deletion. doc_read_structure shows what stands."),
            )),
            count => Ok(start..start + count),
        }
    }

    fn named(&self, name: &str) -> Result<usize> {
        if let Some(at) = self.only(name, self.with_label(name))? {
            return Ok(at);
        }
        let (needle, wanted) = (Needle::new(name), Needle::new(&name.to_lowercase()));
        let is_all = |text: String| {
            let text = text.trim().to_lowercase();
            wanted.find(&text).first() == Some(&(0..text.len()))
        };
        let reads = |entry: &Entry<'_>| {
            let (text, printed) = (entry.node.text(), entry.printed.as_deref().unwrap_or_default());
            is_all(format!("{printed} {text}"))
                || is_all(text.strip_prefix(printed).unwrap_or(&text).into())
                || is_all(text)
        };
        // A label that no clause has must not find a paragraph that merely cites it.
        let quotes =
            |entry: &Entry<'_>| !needle.find(&entry.node.text()).is_empty() && !label::looks_like_label(name);
        let found = self.first_of(&[
            &|entry| entry.level().is_some() && reads(entry),
            &|entry| reads(entry) && !label::looks_like_label(name),
            &quotes,
        ]);
        self.only(name, found)?.ok_or_else(|| self.unknown(name))
    }

    fn with_label(&self, name: &str) -> Vec<usize> {
        let (wanted, lower) = (label::parts(name), name.to_lowercase());
        let wanted_lower = label::parts(&lower);
        self.first_of(&[
            &|entry| entry.label.as_deref().is_some_and(|label| label::parts(label) == wanted),
            &|entry| {
                entry
                    .label
                    .as_deref()
                    .is_some_and(|label| label::parts(&label.to_lowercase()) == wanted_lower)
            },
            &|entry| entry.printed.as_deref() == Some(name),
        ])
    }

    /// The entries that pass the first test which any of them passes.
    fn first_of(&self, tests: &[&dyn Fn(&Entry<'_>) -> bool]) -> Vec<usize> {
        let mut passing = tests
            .iter()
            .map(|test| (0..self.entries.len()).filter(|&at| test(&self.entries[at])).collect::<Vec<_>>());
        passing.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn only(&self, name: &str, found: Vec<usize>) -> Result<Option<usize>> {
        if found.len() > 1 {
            return Err(self.ambiguous(&format!("\"{name}\" fits"), found));
        }
        Ok(found.first().copied())
    }

    fn ambiguous(&self, subject: &str, found: Vec<usize>) -> ToolError {
        let describe = |&at: &usize| {
            format!("{} (\"{}\")", self.entries[at].id, shortened(&self.entries[at].node.text(), 50))
        };
        let shown: Vec<String> = found.iter().take(CANDIDATES_SHOWN).map(describe).collect();
        let message =
            format!("{subject} {} paragraphs. Name one by its id: {}.", found.len(), shown.join(", "));
        ToolError::new("ambiguous_element", message)
    }

    fn unknown(&self, name: &str) -> ToolError {
        let wanted = label::parts(name);
        let labels = || self.entries.iter().filter_map(|entry| entry.label.as_deref());
        let shared =
            |label: &str| label::parts(label).iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        let most = labels().map(shared).max().filter(|&most| most > 0);
        let near: Vec<&str> =
            labels().filter(|label| Some(shared(label)) == most).take(CANDIDATES_SHOWN).collect();
        let hint = if near.is_empty() {
            String::new()
        } else {
            format!("The nearest labels are {}. ", near.join(", "))
        };
        let message = format!(
            "No paragraph has the id, label or heading \"{name}\". {hint}Read the document to see them."
        );
        ToolError::new("unknown_element", message)
    }
}
