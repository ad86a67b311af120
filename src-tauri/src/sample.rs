//! A short agreement with pending changes, to try the review on.

use serde_json::{Value, json};
use thalabus_formats::Format;
use thalabus_library::DocumentInfo;
use thalabus_tools::{Caller, call};

use crate::desk::{Desk, Result};

const AGREEMENT: &[u8] = include_bytes!("../sample/agreement.md");
/// Each author with their edits.
const PROPOSALS: &str = include_str!("../sample/proposals.json");

/// A new copy each time, in the library's own folder.
pub fn create(desk: &mut Desk) -> Result<DocumentInfo> {
    let owner = desk.person()?.author;
    let info =
        desk.library.create("Sample agreement.md", Format::Markdown, AGREEMENT.into(), None, &owner)?;
    let proposals: Vec<(String, Value)> = serde_json::from_str(PROPOSALS).expect("the sample is valid JSON");
    for (author, edits) in proposals {
        let arguments = json!({ "doc_or_chapter_id": info.id, "edits": edits });
        call(&mut desk.library, &Caller::agent(author, "sample"), "DocumentEditor", arguments)?;
    }
    Ok(info)
}
