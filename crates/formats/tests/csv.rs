mod text_editing;

use text_editing::{File, after, move_before, refusal};
use thalabus_document::{Bias, Operation};
use thalabus_formats::{Format, Source};

fn csv(text: &str) -> File {
    File::open(Format::Csv, text)
}

#[track_caller]
fn reads(text: &str, expected: &[&[&str]]) {
    let rows = expected.iter().map(|cells| format!("<tr><td>{}</td></tr>", cells.join("</td><td>")));
    assert_eq!(csv(text).shown(), format!("<table>{}</table>", rows.collect::<String>()));
}

#[test]
fn the_separator_is_found() {
    reads("a;b\r\n1,5;2,5\r\n", &[&["a", "b"], &["1,5", "2,5"]]);
    reads("1,5;2,5", &[&["1,5", "2,5"]]);
    reads("a\tb, c\n", &[&["a", "b, c"]]);
    reads("a,\"b;c\"\n", &[&["a", "b;c"]]);
    reads("Sales, north, 2024\n \na|b\n1|2\n", &[&["Sales, north, 2024"], &["a", "b"], &["1", "2"]]);
    reads("5\" disk;1,5", &[&["5\" disk", "1,5"]]);
    reads("sep=;\na,b;c\n", &[&["a,b", "c"]]);
    reads("a\nb; c\nd\ne\n", &[&["a"], &["b; c"], &["d"], &["e"]]);
}

#[test]
fn quotes_are_read() {
    reads("\"a \"\"b\"\"\",\"c\r\nd\",\"\",5\" disk,", &[&["a \"b\"", "c<br>d", "", "5\" disk", ""]]);
}

#[test]
fn a_quote_that_never_closes_is_named() {
    let source = Source::open(Format::Csv, b"a,b\r\nc,\"d\r\ne,f".to_vec()).unwrap();
    assert!(refusal(source.read()).starts_with("Line 2 "));
}

#[test]
fn an_edit_changes_one_cell() {
    let file = |word: &str| {
        format!("sep=;\r\nTitle\r\n\r\n\"a\"; {word} ;\"{word}\nx\"\r\n;;\n\"Hi\" {word};5\" {word}")
    };
    csv(&file("old")).replace("old", "new").is(&file("new"));
}

#[test]
fn a_value_is_quoted_when_it_needs_it() {
    csv("a,b,c\r\n")
        .replace("a", "1,5")
        .replace("b", "\"x\"")
        .replace("c", "y\nz")
        .is("\"1,5\",\"\"\"x\"\"\",\"y\r\nz\"\r\n");
    csv("a\nb\n").replace("a", "").replace("b", "c;d").is("\"\"\n\"c;d\"\n");
}

#[test]
fn new_rows_are_quoted_like_their_neighbours() {
    csv("\"a\";1\r\n\r\n").apply("", after("<tr><td>b<td>2")).is("\"a\";1\r\n\"b\";2\r\n\r\n");
    csv("").apply("", after("<tr><td>a<td>b")).is("a,b");
}

#[test]
fn rows_move_and_go_while_blank_lines_stay() {
    let file = csv("a,1\n\nb,\"2\"\n\nc").apply("tr-3", move_before("tr-1")).is("c\na,1\n\nb,\"2\"\n");
    file.apply("tr-1", Operation::DeleteElements).is("c\n\nb,\"2\"\n");
}

#[test]
fn text_does_not_become_a_formula() {
    for formula in ["=1+1", " =A1", "+1+1", "-A1", "@SUM(A1)", "-2+3+cmd|' /C calc'!A0"] {
        assert!(refusal(csv("x,y").try_replace("x", formula)).contains("apostrophe"), "{formula}");
    }
    assert!(refusal(csv("x,y").try_apply("", after("<tr><td>=A1"))).contains("formula"));
    assert!(refusal(csv("@x,y").try_replace("x", "SUM(A1)")).contains("formula"));
}

#[test]
fn numbers_and_existing_formulas_are_left_alone() {
    for value in ["-5", "-1.5e-3", "-$1 000.50", "+1 (555) 010-0199", "-", "'=1+1"] {
        csv("x,y").replace("x", value).is(&format!("{value},y"));
    }
    csv("=A1+B1,-5 kg").replace("B1", "SUM(C1)").replace("5", "6").is("=A1+SUM(C1),-6 kg");
}

#[test]
fn a_formula_made_by_accepting_part_of_an_edit_is_written_as_text() {
    let mut file = csv("x=1,y");
    let mut transaction = file.document.edit(thalabus_document::Mode::Direct);
    transaction.replace(&[0, 0, 0, 0, 0], 0..1, "", Bias::Left);
    file.document = transaction.finish().document;
    file.is("'=1,y");
}

#[test]
fn what_a_grid_cannot_hold_is_refused() {
    assert!(refusal(csv("a").try_apply("", after("<tr><td><b>x</b>"))).contains("formatting"));
    assert!(refusal(csv("a").try_apply("", after("<tr><td colspan=2>x"))).contains("merged"));
}
