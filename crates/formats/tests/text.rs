mod text_editing;

use text_editing::{File, after, move_before, refusal};
use thalabus_document::{MarkKind, Operation};
use thalabus_formats::{Format, Source};

fn text(bytes: impl AsRef<[u8]>) -> File {
    File::open(Format::Text, bytes)
}

#[test]
fn each_line_that_is_not_blank_is_a_paragraph() {
    assert_eq!(text("\n one\r\n \t\r<two>").shown(), "<p> one</p><p>&lt;two&gt;</p>");
}

#[test]
fn line_ends_and_blank_lines_stay() {
    text("\u{FEFF}\none\r\n \ntwo\rthree").replace("two", "2").is("\u{FEFF}\none\r\n \n2\rthree");
    text("one\r\ntwo\r\n").replace("one", "a\nb").is("a\r\nb\r\ntwo\r\n");
}

#[test]
fn a_new_paragraph_is_set_apart_like_its_neighbours() {
    text("one\r\n\r\ntwo\r\n").apply("", after("<p>three</p>")).is("one\r\n\r\ntwo\r\n\r\nthree\r\n");
    text("one").apply("", after("<p>two</p>")).is("one\ntwo");
    text("").apply("", after("<p>one</p><p>two</p>")).is("one\ntwo");
}

#[test]
fn deleting_a_line_keeps_the_blank_line_between_groups() {
    text("a\n\nb\nc\n").apply("p-2", Operation::DeleteElements).is("a\n\nc\n");
    text("a\nb\n\nc\n").apply("p-2", Operation::DeleteElements).is("a\n\nc\n");
    text("a\n\nb\n").apply("p-1", Operation::DeleteElements).is("b\n");
}

#[test]
fn edits_add_up_without_reading_again() {
    let file = text("a\nb\nc\nd").apply("p-4", move_before("p-1")).is("d\na\nb\nc");
    file.apply("p-1,p-2", Operation::MergeText { separator: "+".into() }).replace("d", "e").is("e\na+b\nc");
}

#[test]
fn the_encoding_stays() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    assert_eq!(text(utf16("\u{FEFF}one two")).replace("one", "𝄞").bytes(), utf16("\u{FEFF}𝄞 two"));
    assert_eq!(text(b"Un caf\xE9 cr\xE8me").replace("café", "thé").bytes(), b"Un th\xE9 cr\xE8me");
}

#[test]
fn a_character_with_two_spellings_keeps_the_one_it_has() {
    // "名前は髙橋です" in Shift_JIS, with the NEC code for 髙 where encoders write IBM's.
    let line = |word: &[u8]| [b"\x96\xBC\x91\x4F\x82\xCD\xEE\xE0\x8B\xB4\x82\xC5\x82\xB7 ", word].concat();
    assert_eq!(text(line(b"one")).replace("one", "two").bytes(), line(b"two"));
}

#[test]
fn what_the_file_cannot_hold_is_refused() {
    assert!(refusal(text(b"Un caf\xE9 cr\xE8me").try_replace("café", "茶")).contains("U+8336"));
    let bold = Operation::SurroundWithTag { quote: "one".into(), mark: MarkKind::Bold };
    assert!(refusal(text("one").try_apply("p-1", bold)).contains("<strong>"));
    assert!(refusal(text("one").try_apply("", after("<p><img src=a.png></p>"))).contains("image"));
}

#[test]
fn bytes_that_could_not_be_written_back_are_read_but_not_edited() {
    assert!(refusal(text(b"\xEF\xBB\xBFone \xFF").try_replace("one", "two")).contains("not regular UTF-8"));
}

#[test]
fn binary_data_is_refused() {
    assert!(refusal(Source::open(Format::Text, b"PK\x03\x04\0\0".to_vec())).contains("binary"));
}
