//! DocumentVersionManager: lists, compares, restores and erases versions.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;
use thalabus_document::{Difference, Document, ElementId, SegmentKind, differences};
use thalabus_library::{DocumentId, Library, Outcome, Target, Version};
use ts_rs::TS;

use crate::Caller;
use crate::arguments::required;
use crate::error::Result;
use crate::registry::Handler;

/// Work with a document's history. RESET goes back to the original and RESTORE to any version; both
/// write the file. DELETE_VERSIONS erases the history for good. LIST shows it. DIFF compares versions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentVersionManager {
    operation: Operation,
    /// docid-N, or docid-N-cM for chapter M alone.
    #[schemars(with = "String")]
    doc_or_chapter_id: Target,
    /// The version to RESTORE, or for DIFF to start from (by default 1, the original).
    #[serde(alias = "from_version")]
    version: Option<u32>,
    /// Where DIFF ends. By default the present document, as if every change were accepted.
    to_version: Option<u32>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
enum Operation {
    Reset,
    DeleteVersions,
    List,
    Diff,
    Restore,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VersionList {
    pub document_id: DocumentId,
    /// The oldest first.
    pub versions: Vec<Version>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VersionDiff {
    pub document_id: DocumentId,
    pub differences: Vec<ParagraphDifference>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ParagraphDifference {
    pub element_id: String,
    pub segments: Vec<TextSegment>,
    /// What differs apart from the text. May be empty.
    pub note: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum TextSegment {
    Same(String),
    Inserted(String),
    Deleted(String),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Restored {
    pub document_id: DocumentId,
    pub revision: u32,
    pub file_written: bool,
    /// The version that was made. `None` if the document was like that already.
    pub version: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VersionsDeleted {
    pub document_id: DocumentId,
    pub deleted: usize,
    /// Those that remain.
    pub versions: Vec<Version>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Output {
    List(VersionList),
    Diff(VersionDiff),
    Restored(Restored),
    Deleted(VersionsDeleted),
}

impl Handler for DocumentVersionManager {
    type Output = Output;
    const NAME: &'static str = "DocumentVersionManager";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Output> {
        let (target, document_id) = (self.doc_or_chapter_id, self.doc_or_chapter_id.document);
        if !matches!(self.operation, Operation::List | Operation::Diff) {
            caller.may_decide(self.operation)?;
        }
        if self.version.is_some() && matches!(self.operation, Operation::Reset | Operation::DeleteVersions) {
            let message = format!("{} takes no version. To go back to one, use RESTORE.", self.operation);
            return Err(crate::ToolError::invalid(message));
        }
        let restored = |Outcome { snapshot, file_written, version }| {
            Output::Restored(Restored {
                document_id,
                revision: snapshot.info.revision,
                file_written,
                version,
            })
        };
        Ok(match self.operation {
            Operation::List => {
                Output::List(VersionList { document_id, versions: library.versions(document_id)? })
            }
            Operation::Diff => Output::Diff(VersionDiff { document_id, differences: self.compare(library)? }),
            Operation::Reset => restored(library.reset(target, &caller.author)?),
            Operation::Restore => {
                let number = required(self.version, self.operation, "version, a number that LIST shows")?;
                restored(library.restore(target, number, &caller.author)?)
            }
            Operation::DeleteVersions => {
                let deleted = library.delete_versions(target)?;
                Output::Deleted(VersionsDeleted {
                    document_id,
                    deleted,
                    versions: library.versions(document_id)?,
                })
            }
        })
    }
}

impl DocumentVersionManager {
    fn compare(&self, library: &mut Library) -> Result<Vec<ParagraphDifference>> {
        let Target { document: id, chapter } = self.doc_or_chapter_id;
        let present = library.snapshot(id)?.document;
        let old = library.version(id, self.version.unwrap_or(1))?.document;
        let new = self.to_version.map(|number| library.version(id, number)).transpose()?;
        let new = new.map_or_else(|| present.clone(), |version| version.document);
        let mut found = differences(&old, &new);
        if let Some(number) = chapter {
            let inside = elements_of_chapter(&present, number, [&old, &new])?;
            found.retain(|difference| inside.contains(&difference.element));
        }
        Ok(found.into_iter().map(Into::into).collect())
    }
}

/// Chapters are numbered as they are now. In a version, those count that share a block with it.
fn elements_of_chapter(
    present: &Document,
    number: usize,
    versions: [&Document; 2],
) -> Result<HashSet<ElementId>> {
    let chapter = present.chapter(number)?;
    let blocks: HashSet<&ElementId> = chapter.blocks.iter().map(|block| &block.id).collect();
    let chapters = versions.into_iter().flat_map(Document::chapters);
    let related = chapters.filter(|other| other.blocks.iter().any(|block| blocks.contains(&block.id)));
    let related: Vec<_> = related.flat_map(|other| other.blocks).collect();
    Ok(related.iter().flat_map(|block| block.descendants()).map(|node| node.id.clone()).collect())
}

impl From<Difference> for ParagraphDifference {
    fn from(Difference { element, segments, note }: Difference) -> Self {
        let segments = segments.into_iter().map(|segment| match segment.kind {
            SegmentKind::Same => TextSegment::Same(segment.text),
            SegmentKind::Inserted => TextSegment::Inserted(segment.text),
            SegmentKind::Deleted => TextSegment::Deleted(segment.text),
        });
        Self { element_id: element.to_string(), segments: segments.collect(), note }
    }
}
