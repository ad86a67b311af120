//! Comments, as they are read back from the saved file.

use thalabus_document::{Document, Operation, Verdict};
use thalabus_formats::Source;

use crate::support::edits::author;
use crate::support::word::{comment, commented, docx, paragraph, run};
use crate::{MAIN, edited, open, operated, part, replacing, saved};

fn with_comment() -> Source {
    let body = format!("<w:p>{}{}</w:p>{}", run("Pay in "), commented(7, &run("ten days")), paragraph("End"));
    open(docx(&body, &[("comments", &comment(7, "Too soon"))]))
}

fn listed(source: &Source, document: &Document) -> Vec<String> {
    let comments = saved(source, document).read().unwrap().comments();
    let line = |placed: thalabus_document::PlacedComment| {
        let it = placed.comment;
        let (reply, done) =
            (if it.parent.is_some() { "> " } else { "" }, if it.resolved { " ✓" } else { "" });
        format!("{reply}{} on '{}': {}{done}", it.author, placed.quote, it.text)
    };
    comments.into_iter().map(line).collect()
}

#[test]
fn the_first_comment_of_a_file_brings_its_part() {
    let source = open(docx(&paragraph("Pay in ten days"), &[]));
    let document = edited(&source, |edit| {
        edit.add_comment(&["p-1".into()], Some(&"ten".into()), &author("Counsel"), "<Thirty> & more?\nAsk.")
    });
    assert_eq!(listed(&source, &document), ["Counsel on 'ten': <Thirty> & more?\nAsk."]);
}

#[test]
fn a_reply_joins_the_thread_and_is_resolved_and_deleted_with_it() {
    let (source, id) = (with_comment(), "comment-1".into());
    let answered = edited(&source, |edit| edit.reply_to_comment(&id, &author("Counsel"), "Agreed"));
    let thread = ["Counterparty on 'ten days': Too soon", "> Counsel on 'ten days': Agreed"];
    assert_eq!(listed(&source, &answered), thread);

    let source = saved(&source, &answered);
    let resolved = edited(&source, |edit| edit.resolve_comment(&id, true));
    assert_eq!(listed(&source, &resolved), thread.map(|line| format!("{line} ✓")));

    let deleted = source.write(&edited(&source, |edit| edit.delete_comment(&id))).unwrap();
    assert!(!part(&deleted, MAIN).contains("comment"));
    assert!(!part(&deleted, "word/comments.xml").contains("w:author"));
    assert!(!part(&deleted, "word/commentsExtended.xml").contains("paraId"));
}

#[test]
fn a_comment_follows_its_words_and_goes_with_its_paragraph() {
    let source = with_comment();
    let reworded = operated(&source, "p-1", replacing("ten", "thirty")).resolve_all(Verdict::Accept);
    assert_eq!(listed(&source, &reworded), ["Counterparty on 'thirty days': Too soon"]);
    let deleted = operated(&source, "p-1", Operation::DeleteElements).resolve_all(Verdict::Accept);
    assert!(listed(&source, &deleted).is_empty());
}

#[test]
fn a_comment_on_a_note_goes_on_its_reference() {
    let body = format!(r#"<w:p>{}<w:r><w:footnoteReference w:id="1"/></w:r></w:p>"#, run("Pay"));
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, paragraph("In euros"));
    let source = open(docx(&body, &[("footnotes", &note)]));
    let document =
        edited(&source, |edit| edit.add_comment(&["p-2".into()], None, &author("Counsel"), "Dollars"));
    assert_eq!(listed(&source, &document), ["Counsel on '': Dollars"]);
    assert_eq!(part(&source.write(&document).unwrap(), MAIN).matches("<w:comment").count(), 3);
}
