use thalabus_tools::Caller;

use super::*;

fn answer(desk: &Desk, script: &str, approved: bool) {
    let pending = desk.library.pending_approvals().unwrap();
    let request = pending.iter().find(|pending| pending.request.script == script).unwrap();
    desk.library.answer_approval(request.id, approved).unwrap();
}

#[test]
fn a_scripts_edits_become_pending_changes_beside_the_earlier_ones() {
    let mut desk =
        Desk::opened(&(paragraph("Pay in 30 days.") + &paragraph("Old end.")), &[("styles", STYLES)]);
    let before = desk.bytes();
    desk.swap("30", "45");
    let code =
        "print(doc.paragraphs[0].text)\ndoc.paragraphs[1].text = 'New end.'\ndoc.add_paragraph('More.')";
    let ran = desk.call("doc_python", json!({"code": code}));
    assert_eq!(
        (&ran["output"], each(&ran["changes"], "after")),
        (&json!("Pay in 45 days.\n"), vec!["New", "More."])
    );
    assert_eq!(desk.bytes(), before);
    assert_eq!(desk.accepted(TEXTS), json!(["Pay in 45 days.", "New end.", "More."]));
}

#[test]
fn a_change_of_style_can_be_rejected_or_accepted() {
    let mut desk = contract();
    let (before, script) = (desk.bytes(), json!({"code": "doc.styles['Normal'].font.size = Pt(14)"}));
    assert_eq!(each(&desk.call("doc_python", script.clone())["changes"], "id").len(), 1);
    desk.changes("REJECT", json!({}));
    desk.call("doc_save", json!({}));
    assert_eq!(desk.bytes(), before);
    desk.call("doc_python", script);
    assert_eq!(desk.accepted("doc.styles['Normal'].font.size.pt"), 14.0);
}

#[test]
fn a_second_change_of_styles_waits_for_a_verdict_on_the_first() {
    let mut desk = contract();
    let first = desk.call("doc_python", json!({"code": "doc.styles['Normal'].font.size = Pt(14)"}));
    assert_eq!(each(&first["changes"], "after"), ["[Styles: Normal]"]);
    let refusal = desk.refusal("doc_python", json!({"code": "doc.styles['Heading 1'].font.size = Pt(30)"}));
    assert!(refusal.message.contains("change-1"), "{refusal}");
    desk.changes("COMMIT", json!({}));
    assert_eq!(each(&desk.versions("DIFF", json!({}))["differences"], "note"), ["New styles"]);
}

#[test]
fn a_script_that_fails_changes_nothing() {
    let refusal =
        contract().refusal("doc_python", json!({"code": "doc.add_paragraph('x')\nraise ValueError('no')"}));
    assert!(refusal.code == "script_failed" && refusal.message.contains("ValueError: no"), "{refusal}");
}

#[test]
fn an_agents_script_runs_once_for_each_approval_of_that_very_script() {
    let mut desk = contract();
    desk.caller = Caller::agent("Agent", "test");
    let [first, second] = ["print(1)", "print(2)"].map(|code| json!({"code": code}));
    for _ in 0..2 {
        assert_eq!(desk.refusal("doc_python", first.clone()).code, "approval_required");
    }
    assert_eq!(desk.library.pending_approvals().unwrap().len(), 1);
    answer(&desk, "print(1)", true);
    assert_eq!(desk.refusal("doc_python", second.clone()).code, "approval_required");
    assert_eq!(desk.call("doc_python", first.clone())["output"], "1\n");
    assert_eq!(desk.refusal("doc_python", first).code, "approval_required");
    answer(&desk, "print(2)", false);
    assert_eq!(desk.refusal("doc_python", second).code, "declined");
}

#[test]
fn a_script_that_a_person_could_misread_is_refused() {
    assert!(contract().refusal("doc_python", json!({"code": "x = '\u{202E}'"})).message.contains("U+202E"));
}
