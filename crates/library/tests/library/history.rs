//! Undo, reset and restore.

use thalabus_library::Target;
use thalabus_library::VersionKind::{Backup, Commit, Import, Reset};

use crate::support::{Desk, NOTES};

#[test]
fn undo_and_redo_restore_the_document_and_the_file() {
    let mut desk = Desk::new();
    let original = desk.html();
    desk.propose("Beta", "Second");
    let proposed = desk.html();
    desk.commit();
    desk.restart();
    desk.library.undo(desk.id, "Editor").unwrap();
    assert_eq!((desk.html(), desk.file()), (proposed, NOTES.into()));
    desk.library.undo(desk.id, "Editor").unwrap();
    assert_eq!(desk.html(), original);
    assert_eq!(desk.library.undo(desk.id, "Editor").unwrap_err().to_string(), "There is nothing to undo.");
    desk.library.redo(desk.id, "Editor").unwrap();
    desk.library.redo(desk.id, "Editor").unwrap();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second"));
}

#[test]
fn an_edit_after_an_undo_ends_redo_and_reuses_no_id() {
    let mut desk = Desk::new();
    desk.propose("Beta", "Second");
    desk.library.undo(desk.id, "Editor").unwrap();
    desk.restart();
    desk.propose("Gamma", "Third");
    assert_eq!(desk.document().changes()[0].id.to_string(), "change-2");
    let status = desk.library.status(desk.id).unwrap();
    assert_eq!((status.undo.as_deref(), status.redo), (Some("Replace"), None));
}

#[test]
fn a_reset_keeps_what_it_discards_as_a_version() {
    let mut desk = Desk::new();
    desk.replace("Beta", "Second");
    desk.propose("Gamma", "Third");
    let before = desk.html();
    desk.library.reset(desk.id.into(), "Editor").unwrap();
    assert_eq!(desk.file(), NOTES);
    assert_eq!(desk.versions(), [Import, Commit, Backup, Reset]);
    desk.library.restore(desk.id.into(), 3, "Editor").unwrap();
    assert_eq!((desk.html(), desk.file()), (before, NOTES.replace("Beta", "Second")));
}

#[test]
fn resetting_a_chapter_leaves_the_others() {
    let mut desk = Desk::new();
    desk.replace("note", "line");
    desk.propose("Delta", "Fourth");
    desk.library.reset(Target { document: desk.id, chapter: Some(1) }, "Editor").unwrap();
    assert_eq!(desk.file(), NOTES.replace("Gamma note", "Gamma line"));
    assert_eq!(desk.document().changes().len(), 1);
}

#[test]
fn a_reset_goes_back_past_an_outside_change_and_can_be_undone() {
    let mut desk = Desk::new();
    desk.change_outside("Beta", "Theirs");
    desk.library.reset(desk.id.into(), "Editor").unwrap();
    assert_eq!(desk.file(), NOTES);
    desk.restart();
    desk.library.undo(desk.id, "Editor").unwrap();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Theirs"));
}
