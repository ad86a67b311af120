//! Edits that add, remove, move and retag blocks.

use thalabus_document::Position::{After, Before, InsideFirst, InsideLast};
use thalabus_document::{Operation, Tag, Transaction};

use crate::{add_after, apply, delete, edited, move_to, replace};

fn retag(id: &str, tag: Tag) -> impl FnOnce(&mut Transaction) {
    apply(id, Operation::ReplaceTag(tag))
}

#[test]
fn new_blocks_follow_the_habits_of_the_file() {
    assert_eq!(
        edited("A\r\n--\r\n\r\n+ b\r\n\r\nc", add_after("", "<h2>Next</h2><ul><li>d</li></ul><p>e<br>f</p>")),
        "A\r\n--\r\n\r\n+ b\r\n\r\nc\r\n\r\nNext\r\n----\r\n\r\n+ d\r\n\r\ne\\\r\nf"
    );
    assert_eq!(edited("*   a\n*   b\n", add_after("li-1", "<li>c</li>")), "*   a\n*   c\n*   b\n");
    assert_eq!(edited("- a\n\n- b\n", add_after("li-2", "<li>c</li>")), "- a\n\n- b\n\n- c\n");
    assert_eq!(edited("- a\n\t- b\n", add_after("li-2", "<li>c</li>")), "- a\n\t- b\n\t- c\n");
}

#[test]
fn an_empty_file_takes_every_kind_of_block() {
    let html = "<h1>A</h1><blockquote><ol start=9><li>b<ul><li data-checked=true>c</li></ul></li><li>d</li></ol>\
        </blockquote><hr><pre data-language=sh>e\n\nf</pre><table><tr><th>g</th></tr><tr><td>h</td><td>i</td></table>";
    assert_eq!(
        edited("", add_after("", html)),
        "# A\n\n> 9. b\n>    - [x] c\n> 10. d\n\n---\n\n```sh\ne\n\nf\n```\n\n| g |  |\n| --- | --- |\n| h | i |\n"
    );
}

#[test]
fn numbering_goes_on_as_it_was() {
    assert_eq!(edited("1. a\n2. b\n", add_after("li-1", "<li>c</li>")), "1. a\n2. c\n3. b\n");
    assert_eq!(edited("1. a\n1. b\n", add_after("li-1", "<li>c</li>")), "1. a\n1. c\n1. b\n");
    assert_eq!(edited("9. a\n10. b\n    c\n", delete("li-1")), "9. b\n   c\n");
}

#[test]
fn lists_that_come_to_touch_stay_apart() {
    assert_eq!(edited("- a\n\nb\n\n- c\n", delete("p-1")), "- a\n\n* c\n");
    assert_eq!(edited("a\n\n1. b\n", retag("p-1", Tag::Ol)), "1) a\n\n1. b\n");
}

#[test]
fn a_list_does_not_swallow_what_follows_it() {
    assert_eq!(edited("a\n\n -    b\n\n     c\n", retag("p-1", Tag::Ol)), "1. a\n\n-    b\n\n```\n c\n```\n");
    assert_eq!(edited("a\n\n    code\n", retag("p-1", Tag::Ul)), "- a\n\n```\ncode\n```\n");
    assert_eq!(edited("1. a\n\n  b\n", retag("ol-1", Tag::Ul)), "- a\n\nb\n");
}

#[test]
fn a_moved_block_takes_the_prefix_of_its_new_place() {
    let text = "> a\n\n1. b\n   _c_\n\n   ~~~ d e\n   f\n   ~~~\n";
    assert_eq!(
        edited(text, move_to("ol-1", InsideLast, "blockquote-1")),
        "> a\n>\n> 1. b\n>    _c_\n>\n>    ~~~ d e\n>    f\n>    ~~~\n"
    );
    assert_eq!(edited("> a\nb\n>\n> c\n", move_to("p-1", Before, "blockquote-1")), "a\nb\n\n> c\n");
    assert_eq!(edited("- [x] a\n- b\n", move_to("li-1", After, "li-2")), "- b\n- [x] a\n");
    assert_eq!(edited("- [x] a\n\n# b", move_to("h1-1", InsideFirst, "li-1")), "- [x] \n  # b\n\n  a");
}

#[test]
fn retagging_keeps_the_neighbours_apart() {
    assert_eq!(edited("# a\nb\n", retag("h1-1", Tag::P)), "a\n\nb\n");
    assert_eq!(edited("a\nb\n", retag("p-1", Tag::H3)), "### a b\n");
    assert_eq!(edited("a \\* b\n", retag("p-1", Tag::Pre)), "```\na * b\n```\n");
    assert_eq!(edited("    *a*\n    b\n", retag("pre-1", Tag::P)), "\\*a\\*\\\nb\n");
}

#[test]
fn definitions_and_comments_outlive_the_blocks_around_them() {
    assert_eq!(
        edited("a\n\n[b]: /c\n<!-- d -->\n\ne\n\n[b]\n", delete("p-1,p-2")),
        "[b]: /c\n<!-- d -->\n\n[b]\n"
    );
    assert_eq!(edited("> a\n>\n> [b]: /c\n\n[b]\n", delete("blockquote-1")), "[b]\n\n[b]: /c\n");
}

#[test]
fn an_open_fence_is_closed_before_a_new_block() {
    assert_eq!(edited("```\na\n", add_after("", "<p>b</p>")), "```\na\n```\n\nb\n");
}

#[test]
fn rows_come_and_go() {
    let table = "a | b\n:-|--\nc | d\ne\n";
    assert_eq!(edited(table, add_after("tr-1", "<tr><td>f</td></tr>")), "a | b\n:-|--\n| f |  |\nc | d\ne\n");
    assert_eq!(edited(table, delete("tr-2")), "a | b\n:-|--\ne\n");
    assert_eq!(edited(table, delete("tr-1")), "| c | d |\n:-|--\ne\n");
    assert_eq!(edited(table, replace("c", "- g")), "a | b\n:-|--\n| - g | d |\ne\n");
    let fill = Operation::ReplaceText { quote: None, text: "h".into() };
    assert_eq!(edited(table, apply("td-4", fill)), "a | b\n:-|--\nc | d\n| e | h |\n");
}
