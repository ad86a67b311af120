//! Importing, and writing the person's file.

use std::fs;

use thalabus_document::Verdict;
use thalabus_library::{Settings, VersionKind, Writing};

use crate::support::{Desk, NOTES};

#[test]
fn the_file_is_written_on_commit_and_not_before() {
    let mut desk = Desk::new();
    desk.propose("Beta", "Second");
    assert!(!desk.library.status(desk.id).unwrap().unsaved);
    desk.resolve(Verdict::Accept, Writing::Later).unwrap();
    assert_eq!(desk.file(), NOTES);
    assert!(desk.library.status(desk.id).unwrap().unsaved);
    desk.commit();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second"));
    assert!(!desk.try_commit().unwrap().file_written);
    assert_eq!(desk.versions(), [VersionKind::Import, VersionKind::Commit]);
}

#[test]
fn write_through_shows_each_edit_in_the_file_and_a_reject_takes_it_out() {
    let mut desk = Desk::new();
    desk.library.set_settings(&Settings { author: "Editor".into(), write_through: true }).unwrap();
    desk.propose("Beta", "Second");
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second"));
    desk.restart();
    assert_eq!(desk.document().changes().len(), 1);
    desk.resolve(Verdict::Reject, Writing::Later).unwrap();
    assert_eq!(desk.file(), NOTES);
}

#[test]
fn a_read_only_file_is_refused_and_the_change_stays_pending() {
    let mut desk = Desk::new();
    let mut permissions = fs::metadata(&desk.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&desk.path, permissions).unwrap();
    desk.propose("Beta", "Second");
    assert_eq!(desk.try_commit().unwrap_err().code(), "cannot_write");
    assert_eq!(desk.file(), NOTES);
    assert_eq!(desk.document().changes().len(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_follows_a_symbolic_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut desk = Desk::new();
    let real = desk.beside("real.md");
    fs::rename(&desk.path, &real).unwrap();
    symlink(&real, &desk.path).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    desk.replace("Beta", "Second");
    assert!(desk.path.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), NOTES.replace("Beta", "Second"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_missing_file_stops_a_commit_and_a_save_writes_it_anew() {
    let mut desk = Desk::new();
    fs::remove_file(&desk.path).unwrap();
    desk.propose("Beta", "Second");
    assert_eq!(desk.try_commit().unwrap_err().code(), "file_missing");
    assert!(desk.library.status(desk.id).unwrap().file_problem.is_some());
    desk.resolve(Verdict::Accept, Writing::Save).unwrap();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second"));
    assert_eq!(desk.library.status(desk.id).unwrap().file_problem, None);
}

#[test]
fn an_edit_that_the_format_cannot_hold_is_not_stored() {
    let mut desk = Desk::with("old.txt", b"Caf\xe9 au lait, cr\xe8me br\xfbl\xe9e et th\xe9.\n");
    let refused = crate::support::propose(&mut desk.library, desk.id, "lait", "牛乳");
    assert_eq!(refused.unwrap_err().code(), "unsupported_by_format");
    assert!(desk.document().is_unedited());
}

#[test]
fn a_folder_imports_past_failures_and_a_known_file_keeps_its_id() {
    let mut desk = Desk::new();
    let folder = desk.beside("case");
    fs::create_dir_all(folder.join(".git")).unwrap();
    for name in ["a.bin", "b.TXT", ".git/c.md", "~$d.docx"] {
        fs::write(folder.join(name), "Words.\n").unwrap();
    }
    let dossier = desk.library.create_dossier("Case", None).unwrap().id;
    let paths = [folder, desk.path.clone(), desk.beside("absent.md")];
    let import = desk.library.import(&paths, Some(dossier), "Editor").unwrap();
    let found: Vec<_> = import.documents.iter().map(|it| (it.id.to_string(), it.name.as_str())).collect();
    assert_eq!(found, [("docid-2".into(), "b.TXT"), ("docid-1".into(), "notes.md")]);
    assert_eq!(import.failed.len(), 2);
    assert_eq!(desk.library.documents_in(dossier).unwrap().len(), 2);
}
