//! Another program changes the file.

use std::fs;

use thalabus_document::{MarkKind, Operation, Position, Tag, Verdict};
use thalabus_formats::parse_fragment;
use thalabus_library::VersionKind::{Backup, Import, OutsideChange};
use thalabus_library::{Settings, Writing};

use crate::support::{Desk, NOTES};

const PAGE: &str = "<h1>One</h1>\n<p class=a>Alpha <i>first</i>\nnote.</p>\n<p>Beta &amp; note.</p>\n<h1>Two</h1>\n\
                    <p>Gamma note.</p>\n<ul>\n<li>Delta\n<li>Epsilon\n</ul>\n";

fn operations() -> Vec<(&'static str, Operation)> {
    let blocks = || parse_fragment("<p>New <b>words</b>.</p>").unwrap();
    vec![
        ("p-1", Operation::ReplaceText { quote: Some("first".into()), text: "leading".into() }),
        ("p-2", Operation::ReplaceTag(Tag::H2)),
        ("p-2", Operation::ReplaceElement { blocks: parse_fragment("<ol><li>Item</ol>").unwrap() }),
        ("p-2", Operation::AppendElementAfter { blocks: blocks() }),
        ("p-1", Operation::SurroundWithTag { quote: "Alpha".into(), mark: MarkKind::Bold }),
        ("p-1,p-2", Operation::MergeText { separator: " ".into() }),
        ("p-1,p-3", Operation::MergeText { separator: " ".into() }),
        ("li-1", Operation::DeleteElements),
        ("p-1,p-2", Operation::CreateList { ordered: true }),
        ("ul-1", Operation::DissolveList(Tag::P)),
        ("p-1", Operation::MoveElements { target: "p-3".into(), position: Position::After }),
    ]
}

#[test]
fn with_nothing_pending_it_becomes_a_version_and_blocks_keep_their_ids() {
    let mut desk = Desk::new();
    desk.change_outside("Beta note.", "Inserted words.\n\nBeta short note.");
    let html = desk.html();
    assert!(html.contains("<p id=\"p-4\">Inserted words.</p>\n<p id=\"p-2\">Beta short note.</p>"), "{html}");
    assert!(html.contains("<p id=\"p-3\">Gamma note.</p>"));
    assert_eq!(desk.versions(), [Import, OutsideChange]);
}

#[test]
fn each_operation_is_carried_over_as_if_it_had_been_made_on_the_new_file() {
    for (name, content) in [("notes.md", NOTES), ("page.html", PAGE)] {
        let changed = content.replace("One", "The first heading");
        for (elements, operation) in operations() {
            let mut expected = Desk::with(name, &changed);
            expected.apply(elements, operation.clone());
            let pending = expected.html();
            expected.commit();
            for accepted_before in [false, true] {
                let mut desk = Desk::with(name, content);
                desk.apply(elements, operation.clone());
                if accepted_before {
                    desk.resolve(Verdict::Accept, Writing::Later).unwrap();
                }
                fs::write(&desk.path, &changed).unwrap();
                assert_eq!(desk.conflicts(), [], "{name} {operation:?}");
                if !accepted_before {
                    assert_eq!(desk.html(), pending);
                    assert!(
                        desk.document().resolve_all(Verdict::Reject).is_unedited(),
                        "{name} {operation:?}"
                    );
                }
                desk.commit();
                assert_eq!(desk.text(), expected.text());
                assert!(
                    accepted_before || desk.file() == expected.file(),
                    "{}\n{}",
                    desk.file(),
                    expected.file()
                );
            }
        }
    }
}

#[test]
fn a_change_in_a_paragraph_that_was_committed_before_is_carried_over() {
    let mut desk = Desk::new();
    desk.replace("Alpha", "Opening");
    desk.propose("first", "leading");
    desk.change_outside("One", "Heading");
    desk.commit();
    assert_eq!(desk.file(), NOTES.replace("Alpha *first", "Opening *leading").replace("One", "Heading"));
}

#[test]
fn where_both_changed_a_block_theirs_stands_and_ours_is_kept_as_a_conflict() {
    let mut desk = Desk::new();
    desk.propose("Beta", "Ours");
    desk.propose("Delta", "Fourth");
    desk.change_outside("Beta", "Theirs");
    let theirs = desk.file();
    assert_eq!(desk.try_commit().unwrap_err().code(), "file_changed");
    assert_eq!((desk.file(), desk.conflicts()), (theirs.clone(), vec![("Beta".into(), "Ours".into())]));
    desk.commit();
    assert_eq!(desk.file(), theirs.replace("Delta", "Fourth"));
    assert_eq!(desk.versions()[..3], [Import, Backup, OutsideChange]);
    let kept = desk.library.conflicts(desk.id).unwrap()[0].version;
    assert_eq!(desk.library.version(desk.id, kept).unwrap().document.changes().len(), 2);
    desk.library.dismiss_conflicts(desk.id).unwrap();
    assert_eq!(desk.conflicts(), []);
}

#[test]
fn a_move_of_changed_text_is_left_behind_whole() {
    for accepted in [false, true] {
        let mut desk = Desk::new();
        desk.apply("p-2", Operation::MoveElements { target: "p-3".into(), position: Position::After });
        if accepted {
            desk.resolve(Verdict::Accept, Writing::Later).unwrap();
        }
        desk.change_outside("Beta note", "Beta short note");
        assert!(desk.document().is_unedited());
        assert!(!desk.conflicts().is_empty());
    }
}

#[test]
fn an_accepted_edit_that_was_not_written_is_a_conflict_too() {
    let mut desk = Desk::new();
    desk.propose("Delta", "Ours");
    desk.resolve(Verdict::Accept, Writing::Later).unwrap();
    desk.change_outside("Delta", "Theirs");
    assert_eq!(desk.conflicts(), [("Delta".into(), "Ours".into())]);
}

#[test]
fn with_write_through_a_carried_change_can_still_be_rejected() {
    let mut desk = Desk::new();
    desk.library.set_settings(&Settings { author: "Editor".into(), write_through: true }).unwrap();
    desk.propose("Beta", "Second");
    desk.apply("p-3", Operation::DeleteElements);
    desk.change_outside("One", "Heading");
    desk.resolve(Verdict::Reject, Writing::Later).unwrap();
    assert_eq!(desk.file(), NOTES.replace("One", "Heading"));
}

#[test]
fn a_change_that_keeps_size_and_time_is_still_not_overwritten() {
    let mut desk = Desk::new();
    desk.propose("Beta", "Second");
    desk.document();
    let modified = fs::metadata(&desk.path).unwrap().modified().unwrap();
    desk.change_outside("Gamma", "Sigma");
    fs::File::options().write(true).open(&desk.path).unwrap().set_modified(modified).unwrap();
    desk.commit();
    assert_eq!(desk.file(), NOTES.replace("Beta", "Second").replace("Gamma", "Sigma"));
}

#[test]
fn a_file_that_can_no_longer_be_read_is_never_overwritten() {
    let mut desk = Desk::new();
    desk.propose("Beta", "Second");
    let too_deep = ">".repeat(500) + " deep\n";
    fs::write(&desk.path, &too_deep).unwrap();
    assert_eq!(desk.resolve(Verdict::Accept, Writing::Save).unwrap_err().code(), "file_unreadable");
    assert_eq!((desk.file(), desk.document().changes().len()), (too_deep, 1));
}
