//! Edits that a Word file cannot hold, or does not allow.

use thalabus_document::{AtomKind, Body, Document, Inline, Node, Tag};

use super::is_allowed_in_xml;
use super::package::Package;
use super::parts::main_part_name;
use super::relationships::Relationships;
use super::xml::Xml;
use crate::{FormatError, edited_blocks};

/// Refuses if the file's owner has restricted editing.
pub(super) fn check_protection(package: &Package) -> Result<(), FormatError> {
    let relationships = Relationships::of(package, &main_part_name(package)?)?;
    let settings = relationships.target_of_kind("settings").map(|name| package.text(name)).transpose()?;
    let Some(text) = settings.flatten().filter(|text| text.contains("documentProtection")) else {
        return Ok(());
    };
    let xml = Xml::foreign(&text)?;
    let enforced = xml.root().children().find(|setting| {
        setting.local_name() == "documentProtection"
            && matches!(setting.attribute("enforcement").as_deref(), Some("1" | "true" | "on"))
    });
    let allowed = match enforced.and_then(|protection| protection.attribute("edit")).as_deref() {
        None | Some("none") => return Ok(()),
        Some("trackedChanges") => "tracked changes, which cannot be accepted or rejected",
        Some("comments") => "comments",
        Some("forms") => "filling in forms",
        Some(_) => "reading",
    };
    Err(FormatError::Locked(format!(
        "This Word file is protected against editing: it allows only {allowed}. \
         In Word, choose Review, Restrict Editing, Stop Protection, and save it."
    )))
}

pub(super) fn check_edit(before: &Document, after: &Document) -> Result<(), FormatError> {
    edited_blocks(before, after).into_iter().try_for_each(|(block, _)| check_block(block))
}

fn refuse(reason: impl Into<String>) -> Result<(), FormatError> {
    Err(FormatError::Unsupported(reason.into()))
}

pub(super) fn check_characters(text: &str) -> Result<(), FormatError> {
    text.chars().find(|&char| !is_allowed_in_xml(char)).map_or(Ok(()), |char| {
        refuse(format!("A Word file cannot hold the character U+{:04X}. Leave it out.", char as u32))
    })
}

fn check_block(block: &Node) -> Result<(), FormatError> {
    check_characters(block.attribute("text").unwrap_or_default())?;
    let is_new_table = |first: &Node| first.tag() == Tag::Table && first.origin.is_none();
    let is_note = matches!(block.attribute("role"), Some("footnote" | "endnote"));
    // It would stand before the note's number, and LibreOffice 7.4 can hang on it.
    if is_note && block.children().first().is_some_and(|first| is_new_table(first)) {
        return refuse("A note cannot begin with a table. Put it after the note's first paragraph.");
    }
    for child in block.children().iter().filter(|child| child.origin.is_some() && !child.is_hidden()) {
        if let (Body::Opaque(opaque), true) = (&child.body, child.tracking.is_pending()) {
            return refuse(format!(
                "Word cannot track the deletion or move of {} ({}). Change it in Word.",
                child.id, opaque.label
            ));
        }
    }
    block.inlines().iter().filter(|inline| inline.tracking.deleted.is_none()).try_for_each(check_inline)
}

fn check_inline(inline: &Inline) -> Result<(), FormatError> {
    let addresses = inline.style.marks.iter().filter_map(|mark| match &mark.kind {
        thalabus_document::MarkKind::Link(address) => Some(address.as_ref()),
        _ => None,
    });
    addresses.chain([inline.text()]).try_for_each(check_characters)?;
    if inline.origin.is_none()
        && inline.atom().is_some_and(|atom| matches!(atom.kind, AtomKind::Image { .. }))
    {
        return refuse("A picture cannot be added to a Word file by its address. Insert it in Word.");
    }
    let mut earlier_fields =
        inline.restyled.iter().flat_map(|it| &it.previous.marks).filter(|it| it.is_link_field());
    if earlier_fields.any(|field| !inline.style.marks.contains(field)) {
        return refuse(format!(
            "\"{}\" is a Word link field, whose address stays with its text. Delete the text and add it again.",
            inline.text()
        ));
    }
    Ok(())
}
