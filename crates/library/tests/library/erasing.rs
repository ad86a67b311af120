//! Deleted history is in none of the library's files.

use std::fs;

use thalabus_library::Target;
use thalabus_library::VersionKind::{Commit, Import};

use crate::support::{Desk, NOTES};

/// No four bytes of it repeat, so compression stores it as it is.
const SECRET: &str = "Xq7Zk9Wv2Jp5";

fn holds_secret(desk: &Desk) -> bool {
    let files = fs::read_dir(desk.library.home()).unwrap().map(|entry| entry.unwrap().path());
    files.into_iter().any(|file| {
        let bytes = fs::read(file).unwrap();
        bytes.windows(SECRET.len()).any(|window| window == SECRET.as_bytes())
    })
}

#[test]
fn the_original_and_the_present_state_stay() {
    let mut desk = Desk::new();
    desk.replace("Beta", SECRET);
    desk.replace(SECRET, "Second");
    desk.propose("Gamma", "Third");
    let present = desk.html();
    assert!(holds_secret(&desk));
    assert_eq!(desk.library.delete_versions(desk.id.into()).unwrap(), 1);
    assert!(!holds_secret(&desk));
    desk.restart();
    assert_eq!((desk.html(), desk.versions()), (present, vec![Import, Commit]));
    assert_eq!(desk.library.status(desk.id).unwrap().undo, None);
    desk.library.reset(desk.id.into(), "Editor").unwrap();
    assert_eq!(desk.file(), NOTES);
}

#[test]
fn text_that_came_with_an_outside_change_goes_too() {
    let mut desk = Desk::new();
    desk.change_outside("Beta", SECRET);
    desk.replace(SECRET, "Second");
    desk.propose("Gamma", "Third");
    let present = desk.html();
    assert!(holds_secret(&desk));
    desk.library.delete_versions(desk.id.into()).unwrap();
    assert!(!holds_secret(&desk));
    assert_eq!(desk.html(), present);
    desk.commit();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second").replace("Gamma", "Third"));
}

#[test]
fn a_chapter_loses_its_history_and_the_others_keep_theirs() {
    let mut desk = Desk::new();
    desk.replace("Beta", SECRET);
    desk.replace("Gamma", "Earlier");
    desk.replace("Earlier", "Later");
    desk.replace(SECRET, "Second");
    desk.library.delete_versions(Target { document: desk.id, chapter: Some(1) }).unwrap();
    assert!(!holds_secret(&desk));
    desk.library.restore(desk.id.into(), 3, "Editor").unwrap();
    assert_eq!(desk.file(), NOTES.replace("Gamma", "Earlier"));
}
