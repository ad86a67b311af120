//! DocumentCreator.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use thalabus_document::{ElementId, Inline, Mode, Node, Operation, Scope, Style, Tag};
use thalabus_formats::{Format, Source, blank, parse_fragment};
use thalabus_library::{DocumentId, DossierId, Library};
use ts_rs::TS;

use crate::addresses::{check_markdown_fetches_nothing, check_no_new_remote_picture};
use crate::error::Result;
use crate::loader::load;
use crate::registry::Handler;
use crate::{Caller, Loaded, Permission};

/// Create a document in the library's folder, and load it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentCreator {
    /// Its ending chooses the format: .docx, .html, .txt, .csv, or by default Markdown.
    document_name: String,
    /// Its first content: HTML, or else text in the document's own format.
    document_text: Option<String>,
    /// dossier-N. By default the conversation's dossier, if it has one.
    #[schemars(with = "Option<String>")]
    dossier_id: Option<DossierId>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Created {
    pub document_id: DocumentId,
    #[serde(flatten)]
    pub loaded: Loaded,
}

impl Handler for DocumentCreator {
    type Output = Created;
    const NAME: &'static str = "DocumentCreator";

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Created> {
        let format = Format::of(Path::new(self.document_name.trim())).unwrap_or(Format::Markdown);
        let bytes = content(format, self.document_text.as_deref().unwrap_or_default())?;
        if caller.permission != Permission::Decide {
            check_no_new_remote_picture(None, &Source::open(format, bytes.clone())?.read()?)?;
            if format == Format::Markdown {
                check_markdown_fetches_nothing(&String::from_utf8_lossy(&bytes))?;
            }
        }
        let dossier = self.dossier_id.or(caller.dossier);
        let document_id = library.create(&self.document_name, format, bytes, dossier, &caller.author)?.id;
        Ok(Created { document_id, loaded: load(library, caller, document_id.into(), false)? })
    }
}

fn content(format: Format, text: &str) -> Result<Vec<u8>> {
    let is_html = text.trim().starts_with('<') && text.trim().ends_with('>');
    match format {
        _ if text.trim().is_empty() => Ok(blank(format)),
        Format::Docx | Format::Html | Format::Markdown if is_html => filled(format, parse_fragment(text)?),
        Format::Docx | Format::Html => {
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            let paragraph = |line: &str| Node::paragraph(Tag::P, vec![Inline::new(line, Style::default())]);
            filled(format, lines.map(paragraph).collect())
        }
        _ => Ok(format!("{}\n", text.strip_suffix('\n').unwrap_or(text)).into_bytes()),
    }
}

/// A blank file with `blocks` in place of its empty paragraphs.
fn filled(format: Format, blocks: Vec<Node>) -> Result<Vec<u8>> {
    let source = Source::open(format, blank(format))?;
    let empty = source.read()?;
    let paragraphs = empty.body().children().iter().filter(|block| block.is_paragraph());
    let placeholders: Vec<ElementId> = paragraphs.map(|block| block.id.clone()).collect();
    let mut transaction = empty.edit(Mode::Direct);
    transaction.apply(Scope::Document, &[], Operation::AppendElementAfter { blocks })?;
    if !placeholders.is_empty() {
        transaction.apply(Scope::Document, &placeholders, Operation::DeleteElements)?;
    }
    let document = transaction.finish().document;
    source.check(&empty, &document)?;
    Ok(source.write(&document)?)
}
