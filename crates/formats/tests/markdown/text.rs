//! Edits inside a paragraph.

use thalabus_document::{MarkKind, Operation, Verdict};

use crate::{apply, edited, open, replace, suggest, surround, try_edit};

const SAMPLES: [&str; 13] = [
    "---\ntitle: A\n---\n\n\n  old   text \n",
    "# old ##\n\nold\n=====",
    ">a _b\nold_  \n>  c \\* &amp; [d]\n>\n\n[d]: <e> 'f'\n",
    "1) a\n7)   old\n\n     b\n\t\t* c old\n",
    "* [X]  old\n* [ ] b",
    "| a  |old|\n|:-|-:\n old | `b\\|c` | surplus\n",
    "~~~~ rust x\nlet old;\n\n\tb\n~~~~~\n",
    "- a\n\n      old\n\n      b\n",
    "> ```\n> old\n>\n>b",
    "[an old link](<a b> \"title\") ![c](d) `` old ` `` <span class=e>old</span>",
    "a[^1]\n\n[^1]: b\n    old\n",
    "<p align=center>\n  <a href=b>old &nbsp;c</a><br/>\n</p>\n",
    "> <div>\n> *old*\n> </div>\n",
];

#[test]
fn one_word_changes_and_nothing_else() {
    for sample in SAMPLES {
        for end in ["\n", "\r\n", "\r"] {
            let text = sample.replace('\n', end);
            assert_eq!(edited(&text, replace("old", "new")), text.replace("old", "new"));
        }
    }
}

#[test]
fn the_encoding_and_its_mark_stay() {
    let utf8 = |text: &str| format!("\u{FEFF}{text}").into_bytes();
    let utf16 = |text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encode in [utf8, utf16] {
        assert_eq!(try_edit(&encode("# Café old"), replace("old", "né")).unwrap(), encode("# Café né"));
    }
}

#[test]
fn new_text_is_escaped_only_where_it_would_be_markup() {
    for (text, written) in [
        ("R&D: 2 * 3 < snake_case [sic] C:\\dir #1", "R&D: 2 * 3 < snake_case [sic] C:\\dir #1"),
        ("1. R&D: 2*3*4 < 25", "1\\. R&D: 2\\*3\\*4 < 25"),
        ("<script>&amp;", "\\<script>\\&amp;"),
        ("# a\n- b\n===", "\\# a\\\n\\- b\\\n\\==="),
        ("[a] and [^1]", "\\[a\\] and \\[^1\\]"),
    ] {
        assert_eq!(edited("old\n\n[a]: b", replace("old", text)), format!("{written}\n\n[a]: b"));
    }
    assert_eq!(edited("- old", replace("old", "[x] a")), "- [x\\] a");
    assert_eq!(edited("# a old", replace("old", "#")), "# a \\#");
    assert_eq!(edited("|a|\n|-|\n|old|", replace("old", "b|c\nd\\")), "|a|\n|-|\n|b\\|c<br>d\\ |");
    assert_eq!(edited("<div>old</div>", replace("old", "<b> & *c*")), "<div>&lt;b&gt; &amp; *c*</div>");
}

#[test]
fn old_text_that_comes_to_start_a_line_stays_text() {
    assert_eq!(edited("Step 1. Go", replace("Step ", "")), "1\\. Go");
    assert_eq!(edited("a\nb - c", replace("b ", "")), "a\n\\- c");
}

#[test]
fn deleting_words_leaves_no_break_or_blank_line() {
    assert_eq!(edited("> a\n> b\n> c", replace("b", "")), "> a\n> c");
    assert_eq!(
        edited("a b c\nd", |it| ["b", "c"].into_iter().for_each(|word| replace(word, "")(it))),
        "a\nd"
    );
    assert_eq!(edited("**a b** c", replace("b", "")), "**a**  c");
    assert_eq!(edited("**a** x **b**", replace(" x ", "")), "**ab**");
}

#[test]
fn a_link_keeps_its_address_when_its_text_changes() {
    assert_eq!(edited("[old]\n\n[old]: /a", replace("old", "new")), "[new][old]\n\n[old]: /a");
    assert_eq!(edited("<ftp://old>", replace("old", "new")), "[ftp://new](ftp://old)");
}

#[test]
fn code_outgrows_the_backticks_in_it() {
    assert_eq!(edited("`old`", replace("old", "`a`")), "`` `a` ``");
    assert_eq!(edited("```sh\nold\n```", replace("old", "```")), "````sh\n```\n````");
    assert_eq!(edited("- ```\n  old\n  ```", replace("old", "a\n\nb")), "- ```\n  a\n\n  b\n  ```");
}

#[test]
fn new_formatting_follows_the_file_where_that_works() {
    use MarkKind::{Bold, Italic, Link, Underline};
    assert_eq!(edited("_a_ b c", surround("p-1", "b ", Italic)), "_a_ _b_ c");
    assert_eq!(edited("_a_ bcd", surround("p-1", "c", Italic)), "_a_ b*c*d");
    assert_eq!(edited("a(b)c", surround("p-1", "(b)", Bold)), "a<strong>(b)</strong>c");
    assert_eq!(edited("a *b* `c` d", surround("p-1", "a b c", Bold)), "**a *b* `c`** d");
    assert_eq!(edited("a b", surround("p-1", "b", Underline)), "a <u>b</u>");
    assert_eq!(edited("a!b", surround("p-1", "b", Link("c d".into()))), "a\\![b](<c d>)");
}

#[test]
fn paragraphs_split_and_merge() {
    assert_eq!(edited("> *a b*\n> c", |it| it.split(&[0, 0, 0], 1)), "> *a*\n>\n> *b*\n> c");
    assert_eq!(edited("a\n", |it| it.split(&[0, 0], 1)), "a\n");
    let merge = Operation::MergeText { separator: " ".into() };
    assert_eq!(edited("- a\n\n> b\n> c", apply("li-1,blockquote-1", merge)), "- a b\n  c");
}

#[test]
fn commits_accumulate_over_one_source() {
    let (source, mut document) = open(b"- one *two*\n  three\n");
    for (old, new) in [("one", "1 * 1"), ("two", "too"), ("1 * 1", "won"), ("three", "tree")] {
        document = suggest(&document, replace(old, new)).resolve_all(Verdict::Accept);
    }
    assert_eq!(source.write(&document).unwrap(), b"- won *too*\n  tree\n");
}
