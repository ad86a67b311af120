//! DocumentLoader and DocumentUnloader.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{Verdict, enhanced_text, plain_text};
use thalabus_formats::Format;
use thalabus_library::{Conflict, DocumentInfo, Library, Snapshot, Target};
use ts_rs::TS;

use crate::error::Result;
use crate::registry::Handler;
use crate::{Caller, ToolError};

/// Load a document or one chapter, to read and edit it. Returns it as HTML with an id on every element.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentLoader {
    /// docid-N, or docid-N-cM for chapter M.
    #[schemars(with = "String")]
    doc_or_chapter_id: Target,
    /// Also return the whole document's `text`, as if every change were accepted.
    #[serde(default)]
    include_text: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Loaded {
    pub doc_or_chapter_id: Target,
    #[serde(flatten)]
    pub document: DocumentInfo,
    /// All the document's chapters, also when one is loaded.
    pub chapters: Vec<ChapterSummary>,
    pub conflicts: Vec<Conflict>,
    pub enhanced_text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub text: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ChapterSummary {
    pub id: Target,
    pub title: String,
}

impl Handler for DocumentLoader {
    type Output = Loaded;
    const NAME: &'static str = "DocumentLoader";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Loaded> {
        load(library, caller, self.doc_or_chapter_id, self.include_text)
    }
}

pub(crate) fn load(
    library: &mut Library,
    caller: &Caller,
    target: Target,
    with_text: bool,
) -> Result<Loaded> {
    let snapshot = library.snapshot(target.document)?;
    let text = with_text.then(|| text(&snapshot)).transpose()?;
    let Snapshot { info, document, .. } = snapshot;
    let chapter = target.chapter.map(|number| document.chapter(number)).transpose()?;
    let blocks = chapter.as_ref().map_or(document.root.children(), |chapter| &chapter.blocks);
    let chapters = document.chapters().into_iter().map(|chapter| ChapterSummary {
        id: Target { chapter: Some(chapter.number), ..target },
        title: chapter.title,
    });
    library.load(&caller.conversation, target)?;
    Ok(Loaded {
        doc_or_chapter_id: target,
        document: info,
        chapters: chapters.collect(),
        conflicts: library.conflicts(target.document)?,
        enhanced_text: enhanced_text(blocks, &document.labels()),
        text,
    })
}

fn text(Snapshot { info, document, source }: &Snapshot) -> Result<String> {
    let render = if info.format == Format::Html { enhanced_text } else { plain_text };
    let markdown = (info.format == Format::Markdown)
        .then(|| source.write(&document.resolve_all(Verdict::Accept)))
        .transpose()?;
    let markdown = markdown.and_then(|bytes| String::from_utf8(bytes).ok());
    Ok(markdown.unwrap_or_else(|| render(document.root.children(), &document.labels())))
}

/// Remove a document or chapter from the conversation when done. Its pending changes stay.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentUnloader {
    /// docid-N, or docid-N-cM for chapter M.
    #[schemars(with = "String")]
    doc_or_chapter_id: Target,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Unloaded {
    pub doc_or_chapter_id: Target,
    pub was_loaded: bool,
    pub still_loaded: Vec<Target>,
}

impl Handler for DocumentUnloader {
    type Output = Unloaded;
    const NAME: &'static str = "DocumentUnloader";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Unloaded> {
        let Self { doc_or_chapter_id } = self;
        let was_loaded = library.unload(&caller.conversation, doc_or_chapter_id)?;
        Ok(Unloaded { doc_or_chapter_id, was_loaded, still_loaded: library.loaded(&caller.conversation)? })
    }
}

/// The document that a call means if it names none. Every document has a p-1, so this never guesses between two.
pub(crate) fn implied_target(library: &Library, caller: &Caller) -> Result<Target> {
    let mut loaded = library.loaded(&caller.conversation)?;
    let opened = library.opened(&caller.conversation)?;
    loaded.extend(opened.filter(|&id| loaded.iter().all(|target| target.document != id)).map(Target::from));
    match loaded.as_slice() {
        [] => {
            Err(ToolError::invalid("No document is loaded. Give doc_or_chapter_id, or call DocumentLoader."))
        }
        [only] => Ok(*only),
        [first, .., last] if first.document == last.document => Ok(first.document.into()),
        several => {
            let ids: Vec<String> = several.iter().map(ToString::to_string).collect();
            Err(ToolError::invalid(format!(
                "Give doc_or_chapter_id, since several are loaded: {}.",
                ids.join(", ")
            )))
        }
    }
}
