//! Puts a call that needs approval into plain words. They name all that the approval would allow.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use thalabus_library::Library;
use thalabus_tools::{Caller, ToolError, located};

use crate::call::Call;
use crate::report::{field, named};
use crate::{Asking, counted};

const PATH: [&str; 6] = ["path", "output_path", "output", "file", "file_path", "filename"];

pub(crate) fn describe(
    library: &mut Library,
    caller: &Caller,
    call: &mut Call,
    refusal: &ToolError,
) -> Result<Asking, ToolError> {
    let name = call.target.map(|target| named(library, target)).transpose()?.unwrap_or_default();
    let asking = |title: String, details: &[&str]| Asking {
        title,
        details: details.iter().filter(|it| !it.is_empty()).map(|&it| it.into()).collect(),
        script: None,
        irreversible: false,
    };
    let path = call.text(&PATH).filter(|path| !path.is_empty()).map(|path| located(library, caller, path));
    let replaces = path.as_ref().is_some_and(|path| path.exists());
    let replacing = if replaces { "This replaces the file that is there." } else { "" };
    let path = path.map(|path| path.display().to_string());
    // The tool's own reason. It names every file out of reach, and whoever would lose a change.
    let reason =
        refusal.unapproved_action().map(|it| format!("{it} needs your approval.")).unwrap_or_default();
    let kept = "The present state stays in the history, and Undo brings it back.";
    Ok(match (call.tool.name, call.operation(), path) {
        ("DocumentChangeManager", operation @ ("COMMIT" | "ACCEPT" | "REJECT"), _) => {
            let (verb, outcome) = match operation {
                "COMMIT" => ("Commit", "They become part of the document, and its file is written."),
                "ACCEPT" => ("Accept", "They become part of the document."),
                _ => ("Reject", "They are taken out of the document."),
            };
            let (count, authors) = pin_changes(library, caller, call)?;
            let others = if verb == "Reject" { reason.as_str() } else { "" };
            asking(format!("{verb} {} in {name}", counted(count, "change")), &[&authors, outcome, others])
        }
        ("DocumentChangeManager", "SAVE", _) | ("doc_save", _, None) => asking(
            format!("Save {name}"),
            &[
                "Its file is written. A Word file gets pending edits as tracked changes, and pending comments \
               and properties as if accepted.",
            ],
        ),
        ("DocumentChangeManager", "DISMISS_CONFLICTS", _) => {
            asking(format!("Dismiss the conflicts in {name}"), &["They are no longer listed."])
        }
        ("DocumentVersionManager", "RESET", _) => {
            asking(format!("Reset {name} to the original"), &["Its file is written.", kept])
        }
        ("DocumentVersionManager", "RESTORE", _) => {
            let version = ["version", "from_version"].iter().find_map(|&it| call.arguments[it].as_u64());
            let version = version.ok_or_else(|| ToolError::invalid("RESTORE needs version, a number."))?;
            asking(format!("Restore version {version} of {name}"), &["Its file is written.", kept])
        }
        ("DocumentVersionManager", "DELETE_VERSIONS", _) => Asking {
            irreversible: true,
            ..asking(
                format!("Delete the history of {name}"),
                &[
                    "Its earlier versions, its undo history and the conversations' turns about it are erased. \
                   The original and the present state stay.",
                ],
            )
        },
        ("doc_python", ..) => {
            let script = call.text(&["code", "script", "python", "source"]);
            let script = script.ok_or_else(|| ToolError::invalid("doc_python needs code."))?;
            let bounds = "It has no network and no other files. What it changes becomes pending changes.";
            Asking { script: Some(script.into()), ..asking(format!("Run a script on {name}"), &[bounds]) }
        }
        ("doc_save" | "DocumentExporter", _, Some(path)) => Asking {
            irreversible: replaces,
            ..asking(format!("Write {name} to {path}"), &[replacing, &reason])
        },
        ("doc_open" | "DocumentImporter", _, Some(path)) => asking(
            format!("Read {path}"),
            &["It lies outside the library. A file is added to the library, where the model can read it. \
               Of a folder, the model sees the names in it."],
        ),
        ("DocumentComparer", _, path) => {
            let side = |side: &str| match side.parse() {
                Ok(target) => named(library, target),
                Err(_) => Ok(located(library, caller, side).display().to_string()),
            };
            let old = call.text(&["old", "document_id"]).unwrap_or_default();
            let title = format!("Compare {} with {}", side(old)?, side(call.text(&["new"]).unwrap_or(old))?);
            let place = format!("The redline goes to {}.", path.as_deref().unwrap_or("the library"));
            let signed = call.text(&["author"]).map(|name| format!("Its changes are signed “{name}”."));
            Asking {
                irreversible: replaces,
                ..asking(title, &[&place, replacing, &signed.unwrap_or_default(), &reason])
            }
        }
        ("DocumentComments", operation, _) if call.arguments["direct"] == true => {
            let about = call.text(&["comment_id", "quote"]).map(|about| format!("It concerns “{about}”."));
            let text = call.text(&["text"]).map(|text| format!("It says “{text}”."));
            let title = format!("Change a comment in {name} with no review: {}", operation.to_lowercase());
            asking(title, &[&about.unwrap_or_default(), &text.unwrap_or_default()])
        }
        _ => asking(
            format!("{} in {name}", call.tool.title),
            &[&reason, &format!("The call is {}.", call.arguments)],
        ),
    })
}

/// Narrows the call to the changes that it means now, so that none made while the person decides is covered.
/// Returns their number, and who made them.
fn pin_changes(
    library: &mut Library,
    caller: &Caller,
    call: &mut Call,
) -> Result<(usize, String), ToolError> {
    let mut listing = call.arguments.clone();
    listing["operation"] = json!("LIST");
    if ["change_ids", "author", "scope"].iter().all(|&name| listing.get(name).is_none()) {
        listing["scope"] = json!("ours");
    }
    let changes: Vec<Value> =
        field(&thalabus_tools::call(library, caller, call.tool.name, listing)?, "changes");
    call.arguments["change_ids"] = changes.iter().map(|change| change["id"].clone()).collect();
    let mut authors: BTreeMap<String, usize> = BTreeMap::new();
    changes.iter().for_each(|change| *authors.entry(field(change, "author")).or_default() += 1);
    let authors: Vec<String> = authors.iter().map(|(name, count)| format!("{count} by {name}.")).collect();
    Ok((changes.len(), authors.join(" ")))
}
