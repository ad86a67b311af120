//! Restarts, other processes, and databases that must not be touched.

use std::fs;

use tempfile::TempDir;
use thalabus_library::{Library, VersionKind};

use crate::support::{Desk, NOTES, propose};

#[test]
fn pending_changes_and_ids_survive_a_restart() {
    let mut desk = Desk::new();
    desk.replace("Gamma", "Third");
    desk.propose("Beta", "Second");
    let before = desk.document();
    desk.restart();
    assert_eq!(desk.document(), before);
    assert_eq!(before.changes().len(), 1);
}

#[test]
fn a_long_run_of_edits_loads_back_and_takes_little_room() {
    let mut desk =
        Desk::with("long.txt", (0..3000).map(|n| format!("Line w{n}x here.\n\n")).collect::<String>());
    for n in 0..150 {
        desk.propose(&format!("w{n}x"), "word");
    }
    let before = desk.document();
    desk.restart();
    assert_eq!(desk.document(), before);
    let sql = "SELECT sum(length(patch)), sum(parent IS NULL) FROM states";
    let (bytes, chains): (u32, u32) = desk.database().query_row(sql, [], |row| row.try_into()).unwrap();
    assert!(bytes < 150 * 600, "{bytes} bytes");
    assert!(chains > 1, "no chain was ever cut");
}

#[test]
fn a_process_notices_and_catches_up_with_another() {
    let mut desk = Desk::new();
    desk.propose("Alpha", "Own");
    assert!(!desk.library.changed_elsewhere().unwrap());
    propose(&mut desk.second_library(), desk.id, "Beta", "Other").unwrap();
    assert!(desk.library.changed_elsewhere().unwrap());
    assert!(!desk.library.changed_elsewhere().unwrap());
    assert_eq!(desk.document().changes().len(), 2);
}

#[test]
fn an_edit_that_loses_a_race_runs_again_on_the_winner() {
    let mut desk = Desk::new();
    let (mut other, id, mut runs) = (desk.second_library(), desk.id, 0);
    let racing = desk.library.edit(id, "Editor", |document| {
        runs += 1;
        if runs == 1 {
            propose(&mut other, id, "Beta", "Winner")?;
        }
        let mut transaction = document.edit(thalabus_document::Mode::Direct);
        transaction.replace_all("Gamma", "Loser")?;
        let (document, writing) = (transaction.finish().document, thalabus_library::Writing::Commit);
        Ok::<_, thalabus_library::LibraryError>((
            thalabus_library::Edit { document, label: "".into(), writing },
            (),
        ))
    });
    racing.unwrap();
    assert_eq!(runs, 2);
    assert!(desk.text().contains("Winner"));
    assert_eq!(desk.file(), NOTES.replace("Gamma", "Loser"));
}

#[test]
fn a_commit_that_stops_between_file_and_database_is_finished_on_the_next_start() {
    let mut desk = Desk::new();
    desk.propose("Beta", "Second");
    let stop = "CREATE TRIGGER stop BEFORE UPDATE ON heads BEGIN SELECT RAISE(ABORT, 'stopped'); END";
    desk.database().execute_batch(stop).unwrap();
    desk.try_commit().unwrap_err();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second"));
    desk.database().execute_batch("DROP TRIGGER stop").unwrap();
    desk.restart();
    assert!(!desk.document().has_pending_changes());
    assert_eq!(desk.versions(), [VersionKind::Import, VersionKind::Commit]);
    assert_eq!(desk.conflicts(), []);
}

#[test]
fn a_library_of_the_first_release_opens_whole() {
    let mut desk = Desk::new();
    let dossier = desk.library.create_dossier("Leases", None).unwrap();
    desk.library.move_document(desk.id, Some(dossier.id)).unwrap();
    desk.library.load("command-line", desk.id.into()).unwrap();
    desk.replace("Gamma", "Third");
    desk.propose("Beta", "Second");

    // The same rows, in a database that has had only the released migrations.
    let home = TempDir::new().unwrap();
    let released = rusqlite::Connection::open(home.path().join("library.sqlite")).unwrap();
    let schema = [include_str!("../../migrations/0001.sql"), include_str!("../../migrations/0002.sql")];
    released.execute_batch(&schema.concat()).unwrap();
    released.pragma_update(None, "application_id", i32::from_be_bytes(*b"THLB")).unwrap();
    released.pragma_update(None, "user_version", 2).unwrap();
    released.execute("ATTACH ? AS new", [desk.library.home().join("library.sqlite").to_str()]).unwrap();
    released.execute_batch("INSERT INTO dossiers SELECT id, name, parent FROM new.dossiers").unwrap();
    for table in ["documents", "bases", "sources", "states", "heads", "versions", "steps", "loaded"] {
        released.execute_batch(&format!("INSERT INTO {table} SELECT * FROM new.{table}")).unwrap();
    }
    drop(released);

    let (document, versions) = (desk.document(), desk.versions());
    desk.library = Library::open(home.path()).unwrap();
    assert_eq!((desk.document(), desk.versions()), (document, versions));
    assert_eq!(desk.library.loaded("command-line").unwrap(), [desk.id.into()]);
    assert_eq!(desk.library.documents_in(dossier.id).unwrap().len(), 1);
    assert_eq!(desk.library.instructions(dossier.id).unwrap(), "");
    let conversation = desk.library.create_conversation().unwrap();
    desk.library.begin_turn(conversation, &"Hello").unwrap();
    desk.library.undo(desk.id, "Editor").unwrap();
    assert!(!desk.document().has_pending_changes());
}

fn refusal(prepare: impl Fn(&std::path::Path)) -> &'static str {
    let home = TempDir::new().unwrap();
    let file = home.path().join("library.sqlite");
    prepare(&file);
    let before = fs::read(&file).unwrap();
    let error = Library::open(home.path()).err().expect("it is refused");
    assert_eq!(fs::read(&file).unwrap(), before);
    error.code()
}

#[test]
fn a_damaged_foreign_or_newer_database_is_refused_and_left_alone() {
    let run = |file: &std::path::Path, sql: &str| {
        rusqlite::Connection::open(file).unwrap().execute_batch(sql).unwrap()
    };
    assert_eq!(refusal(|file| fs::write(file, [7; 5000]).unwrap()), "damaged_library");
    assert_eq!(refusal(|file| run(file, "CREATE TABLE recipes (name)")), "damaged_library");
    let newer = |file: &std::path::Path| {
        Library::open(file.parent().unwrap()).unwrap();
        run(file, "PRAGMA user_version = 9999");
    };
    assert_eq!(refusal(newer), "newer_library");
}

#[test]
fn a_damaged_tree_is_reported_and_the_file_is_not_touched() {
    let mut desk = Desk::new();
    desk.database().execute_batch("UPDATE bases SET tree = substr(tree, 1, 40)").unwrap();
    desk.restart();
    assert_eq!(desk.try_commit().unwrap_err().code(), "damaged_library");
    assert_eq!(desk.file(), NOTES);
}
