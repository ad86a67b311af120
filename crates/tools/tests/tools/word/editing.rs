use super::*;

/// The word "fee" once in each kind of place.
fn everywhere() -> Desk {
    let inner = table(1, &row(&["nested fee"])) + &paragraph("cell fee");
    let body = [
        format!(
            r#"<w:p>{}<w:r><w:footnoteReference w:id="1"/><w:endnoteReference w:id="1"/></w:r></w:p>"#,
            run("body fee")
        ),
        format!(r#"<w:p><w:hyperlink w:anchor="top">{}</w:hyperlink></w:p>"#, run("link fee")),
        format!("<w:p>{}</w:p>", field("REF x", "field fee")),
        format!(
            r#"<w:p><w:sdt><w:sdtPr><w:dataBinding w:xpath="/a"/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt></w:p>"#,
            run("control fee")
        ),
        table(2, &format!("<w:tr>{}</w:tr>", cell(r#"<w:gridSpan w:val="2"/>"#, &inner))),
        format!(
            "<w:p><w:r><w:pict><v:shape><v:textbox><w:txbxContent>{}</w:txbxContent></v:textbox></v:shape></w:pict></w:r></w:p>",
            paragraph("box fee")
        ),
    ];
    let note = |kind: &str| format!(r#"<w:{kind} w:id="1">{}</w:{kind}>"#, paragraph(&format!("{kind} fee")));
    let (header, footer) = (paragraph("header fee"), paragraph("footer fee"));
    Desk::opened(
        &body.concat(),
        &[
            ("header", &header),
            ("footer", &footer),
            ("footnotes", &note("footnote")),
            ("endnotes", &note("endnote")),
        ],
    )
}

#[test]
fn search_and_replace_reach_every_kind_of_place() {
    let mut desk = everywhere();
    let found = desk.call("doc_search", json!({"query": "fee"}));
    let places: Vec<&str> =
        found["matches"].as_array().unwrap().iter().filter_map(|it| it["place"].as_str()).collect();
    let expected = [
        "table 1, row 0, column 0",
        "table 0, row 0, column 0",
        "text box",
        "footnote 1",
        "endnote i",
        "header",
        "footer",
    ];
    assert_eq!((places, &found["total"]), (expected.to_vec(), &json!(11)));
    assert_eq!(desk.swap("fee", "price")["replacements"], 11);
    assert_eq!(desk.accepted("len(doc.element.xpath('//w:dataBinding | //w:hyperlink | //w:instrText'))"), 3);

    let mut reread = Desk::with("again.docx", desk.bytes());
    reread.call("doc_open", json!({"path": "docid-1"}));
    let totals =
        ["fee", "price"].map(|word| reread.call("doc_search", json!({"query": word}))["total"].clone());
    assert_eq!(totals, [0, 11]);
}

#[test]
fn headers_footers_and_notes_are_read() {
    let mut desk = everywhere();
    let margins = desk.call("doc_read_headers_footers", json!({}));
    assert_eq!(each(&margins["headers"][0]["paragraphs"], "text"), ["header fee"]);
    assert_eq!(each(&margins["footers"][0]["paragraphs"], "text"), ["footer fee"]);
    assert_eq!(
        each(&desk.call("doc_read_section", json!({"index": 0}))["notes"], "text"),
        ["footnote fee", "endnote fee"]
    );
}

#[test]
fn a_replacement_is_narrowed_by_section_occurrence_case_or_whole_words() {
    let labels = |arguments: Value| {
        each(&contract().call("doc_replace_text", arguments)["changes"], "label").join(" ")
    };
    assert_eq!(labels(json!({"old": "30", "new": "45"})), "12.3(a) 12.3(b)");
    assert_eq!(labels(json!({"old": "30", "new": "45", "section": "12.3(b)"})), "12.3(b)");
    assert_eq!(labels(json!({"old_text": "30", "new_text": "45", "occurrence": 1})), "12.3(a)");
    assert_eq!(labels(json!({"old": "FEE", "new": "cost", "case_sensitive": false})), "12.1 12.3(a)");
    assert_eq!(
        labels(json!({"old": "FEE", "new": "cost", "case_sensitive": false, "whole_word": true})),
        "12.3(a)"
    );
}

#[test]
fn a_miss_says_what_to_try() {
    let mut desk = contract();
    let hints = [("the buyer", "case_sensitive"), ("Invoices are weekly", "Invoices are monthly")];
    for (words, hint) in hints {
        assert!(desk.refusal("doc_replace_text", json!({"old": words, "new": "x"})).message.contains(hint));
        assert!(desk.call("doc_search", json!({"query": words}))["hint"].as_str().unwrap().contains(hint));
    }
    assert!(
        desk.refusal("doc_replace_text", json!({"old": "30", "new": "x", "occurrence": 3}))
            .message
            .contains("1 to 2")
    );
    assert!(
        desk.refusal("doc_replace_text", json!({"old": "30", "new": "x", "sektion": "12"}))
            .message
            .contains("sektion")
    );
}

#[test]
fn a_paragraph_after_a_clause_is_the_next_clause() {
    for (after, label) in [("12.3(a)", "12.3(b)"), ("12.3(b)", "12.3(c)"), ("12.3", "12.4")] {
        let inserted = contract().call("doc_insert_paragraph", json!({"text": "New.", "after": after}));
        assert_eq!(each(&inserted["changes"], "label"), [label]);
    }
}

#[test]
fn a_clause_that_is_a_heading_is_followed_after_its_sub_clauses() {
    let clause = |level: u8, text: &str| {
        item(level, &run(text)).replace("<w:numPr>", r#"<w:pStyle w:val="Titre1"/><w:numPr>"#)
    };
    let body = clause(1, "Fees") + &clause(2, "the first;") + &item(3, &run("inner"));
    let mut desk = Desk::opened(&body, &[("styles", STYLES), ("numbering", &numbering())]);
    let inserted = desk.call("doc_insert_paragraph", json!({"text": "the second.", "after": "12.1(a)"}));
    assert_eq!(each(&inserted["changes"], "label"), ["12.1(b)"]);
    assert_eq!(desk.texts(json!({})), ["Fees", "the first;", "inner", "the second."]);
}

#[test]
fn paragraphs_go_where_they_are_told_in_the_style_that_is_named() {
    let mut desk = Desk::opened(&(paragraph("One") + &paragraph("Two")), &[("styles", STYLES)]);
    desk.call("doc_insert_paragraph", json!({"text": "Title", "index": 0, "style": "Heading 1"}));
    desk.call("doc_insert_paragraph", json!({"text": "a\nb", "before": "Two"}));
    desk.call("doc_insert_paragraph", json!({"text": "End"}));
    assert!(
        desk.refusal("doc_insert_paragraph", json!({"text": "x", "style": "Fancy"}))
            .message
            .contains("List Bullet")
    );
    assert_eq!(
        desk.refusal("doc_insert_paragraph", json!({"text": "x", "after": 0, "before": 1})).code,
        "invalid_arguments"
    );
    assert_eq!(desk.accepted(TEXTS), json!(["Title", "One", "a", "b", "Two", "End"]));
    assert_eq!(desk.accepted("doc.paragraphs[0].style.name"), "Heading 1");
}

#[test]
fn deleting_takes_one_paragraph_unless_the_section_is_asked_for() {
    let mut desk = contract();
    desk.call("doc_delete_paragraph", json!({"label": "12.3(b)"}));
    assert_eq!(desk.texts(json!({"label": "12.3"})).len(), 3);
    desk.call("doc_delete_paragraph", json!({"heading": "Terms", "whole_section": true}));
    assert_eq!(desk.accepted(TEXTS), json!(["Signatures", "See clause 12.9."]));
}

#[test]
fn a_heading_that_runs_into_its_text_is_not_parted_from_it() {
    let title = heading("Fees").replace("</w:pPr>", "<w:rPr><w:vanish/><w:specVanish/></w:rPr></w:pPr>");
    let mut desk =
        Desk::opened(&[title, paragraph(". Pay."), paragraph("End.")].concat(), &[("styles", STYLES)]);
    desk.call("doc_insert_paragraph", json!({"after": "Fees", "text": "New."}));
    assert_eq!(desk.texts(json!({})), ["Fees", ". Pay.", "New.", "End."]);
    desk.call("doc_delete_paragraph", json!({"heading": "Fees"}));
    assert_eq!(desk.accepted(TEXTS), json!(["New.", "End."]));
}

#[test]
fn a_section_takes_its_table_with_it() {
    let body = [heading("Prices"), table(1, &row(&["9"])), heading("Rest")].concat();
    let mut desk = Desk::opened(&body, &[("styles", STYLES)]);
    desk.call("doc_delete_paragraph", json!({"heading": "Prices", "whole_section": true}));
    assert_eq!(desk.accepted(&format!("[len(doc.tables), {TEXTS}]")), json!([0, ["Rest"]]));
}

#[test]
fn deleting_the_target_of_a_cross_reference_warns() {
    let target = format!(
        r#"<w:p><w:bookmarkStart w:id="1" w:name="_Ref1"/>{}<w:bookmarkEnd w:id="1"/></w:p>"#,
        run("Fees")
    );
    let mut desk = Desk::opened(&format!("{target}<w:p>{}</w:p>", field("REF _Ref1", "Fees")), &[]);
    let deleted = desk.call("doc_delete_paragraph", json!({"index": 0}));
    assert!(deleted["warnings"][0].as_str().unwrap().contains("p-2"), "{deleted}");
}

#[test]
fn real_asterisks_stay() {
    let texts = [
        "2**3**2 and 2 * 3 * 4",
        "[***] of [***]",
        "f(*args, **kwargs)",
        "**/*.rs, *.md",
        "\"*\" or \"*\"",
        "Fee* and tax*",
        "5 ** 2",
    ];
    for text in texts {
        let mut desk = Desk::opened(&paragraph("Old"), &[]);
        desk.swap("Old", text);
        desk.call("doc_insert_paragraph", json!({"text": text}));
        assert_eq!(desk.texts(json!({})), [text, text]);
    }
    let mut desk = Desk::opened(&paragraph("Type **this** now"), &[]);
    desk.swap("**this** now", "**this** soon");
    desk.edit(
        json!({"operation": "REPLACE_ELEMENT", "element_ids": "p-1", "text": "<p>Do type **this** soon</p>"}),
    );
    desk.call("doc_replace_text", json!({"old": "soon", "new": "**soon**", "literal": true}));
    assert_eq!(desk.texts(json!({})), ["Do type **this** **soon**"]);
}

#[test]
fn markers_stay_in_code_and_in_formats_without_bold() {
    for (name, content, expected) in
        [("a.txt", "old\n", "**new**\n"), ("a.md", "`old`\n", "`**new**`\n"), ("b.md", "old\n", "**new**\n")]
    {
        let mut desk = Desk::with(name, content);
        desk.replace("p-1", "old", "**new**");
        assert_eq!(desk.committed(), expected);
    }
}
