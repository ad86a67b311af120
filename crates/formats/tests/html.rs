mod text_editing;

use text_editing::{File, after, move_before, refusal};
use thalabus_document::{Bias, MarkKind, Operation, Tag};
use thalabus_formats::{Format, Source};

fn html(bytes: impl AsRef<[u8]>) -> File {
    File::open(Format::Html, bytes)
}

/// Checks how a page reads, and that replacing its `x` changes nothing else.
#[track_caller]
fn reads(page: &str, expected: &str) {
    assert_eq!(html(page).shown(), expected);
    html(page.replace('x', "Z")).replace("Z", "Q").is(&page.replace('x', "Q"));
}

fn surround(quote: &str, mark: MarkKind) -> Operation {
    Operation::SurroundWithTag { quote: quote.into(), mark }
}

#[test]
fn end_tags_are_implied() {
    reads("<P>a\n<p>x<UL><li>b<li>c</ul>", "<p>a</p><p>x</p><ul><li>b</li><li>c</li></ul>");
    reads(
        "<table><tr><td>x<td><tr><th>b</table>",
        "<table><tr><td>x</td><td></td></tr><tr><th>b</th></tr></table>",
    );
    reads("<dl><dt>a<dd>x</dl>", "<dl><dt>a</dt><dd>x</dd></dl>");
}

#[test]
fn white_space_and_references_read_as_in_a_browser() {
    reads(
        "<p>\r\n a&nbsp;&amp; <b> x\r\n </b> c &notit; <br> d </p>",
        "<p>a\u{A0}&amp; <strong>x </strong>c ¬it;<br>d</p>",
    );
    reads("<pre>\r\n a\r\n  x&lt;</pre>", "<pre> a\n  x&lt;</pre>");
}

#[test]
fn collapsed_white_space_does_not_come_to_light() {
    let file = html("<p>a <b> b</b></p>").try_edit(|edit| edit.replace(&[0, 0], 1..2, "", Bias::Left));
    file.unwrap().is("<p>a<b>b</b></p>");
}

#[test]
fn only_what_a_page_shows_is_read() {
    let page =
        "<!doctype html><head><title><p></title></head><body><script>'<p>'</script><p>x<!-- c --></body>";
    reads(page, "<p>x</p>");
    reads(
        "<p onclick=a()><a href='javascript:b()'>x</a><svg><title/><g>c</g></svg>",
        "<p>x<span data-readonly=\"drawing\"></span></p>",
    );
}

#[test]
fn misnested_tags_stay_as_they_are() {
    reads("<p><b>a<i>x</b>c</i></span></></p></p>", "<p><strong>a<em>x</em></strong>c</p>");
    reads("<font><p>x</font></p><p>b", "<div><p>x</p></div><p>b</p>");
    reads("<a href=a>x<a href=b>c", "<a href=\"a\">x</a><a href=\"b\">c</a>");
}

#[test]
fn deleting_the_end_of_misnested_formatting_does_not_spread_it() {
    html("<p><b>a</p><p>b</b></p><p>c</p>")
        .apply("p-2", Operation::DeleteElements)
        .is("<p><b>a</p></b><p>c</p>");
    html("<p><b><i>a</b></i></p><p>c</p>").apply("p-1", Operation::DeleteElements).is("<p>c</p>");
}

#[test]
fn a_stray_end_tag_does_not_close_a_new_container() {
    html("<p>a</div>b</p>").apply("p-1", Operation::ReplaceTag(Tag::Div)).is("<div>\n<p>ab</p>\n</div>");
}

#[test]
fn new_text_stays_text() {
    html("<p>a</p>").replace("a", "<script>&amp;\n").is("<p>&lt;script&gt;&amp;amp;<br></p>");
    html("<p>1 <2 R&-D</p>").replace("2", "b").replace("-D", "lt;").is("<p>1 <&#98; R&&#108;t;</p>");
    let link = surround("a", MarkKind::Link("b\"><c".into()));
    html("<p>a</p>").apply("p-1", link).is("<p><a href=\"b&quot;&gt;&lt;c\">a</a></p>");
}

#[test]
fn a_character_outside_the_encoding_becomes_a_reference() {
    let edited = html("<meta charset=latin1><p>a").replace("a", "é茶").bytes();
    assert_eq!(edited, b"<meta charset=latin1><p>\xE9&#33590;");
}

#[test]
fn new_blocks_follow_the_indentation() {
    let page = |more: &str| format!("<body>\r\n\t<div>\r\n\t\t<p>a</p>{more}\r\n\t</div>\r\n</body>");
    let list = "\r\n\t\t<ol start=\"3\">\r\n\t\t\t<li>b</li>\r\n\t\t</ol>";
    html(page("")).apply("p-1", after("<ol start=3 id=c class=thalabus-edit><li>b")).is(&page(list));
    html("<p>a</p><p>b</p>").apply("p-1", after("<hr>")).is("<p>a</p>\n<hr><p>b</p>");
    html("<html><body>\n</body></html>")
        .apply("", after("<p>a"))
        .is("<html><body>\n<p>a</p>\n</body></html>");
}

#[test]
fn new_blocks_stay_out_of_what_was_left_open() {
    html("<ul><li>a</ul><div><p>b")
        .apply("", after("<p>c"))
        .is("<ul><li>a</ul><div><p>b</p></div>\n<p>c</p>");
    html("<ul>\n<li>a\n</ul>").apply("li-1", after("<li>b")).is("<ul>\n<li>a\n<li>b</li>\n</ul>");
    html("<p>a</p>\n<!-- b").apply("", after("<p>c")).is("<p>a</p>\n<p>c</p>\n<!-- b");
}

#[test]
fn attributes_survive_retagging_merging_and_moving() {
    html("<P class=a>\n b\n</P>").apply("p-1", Operation::ReplaceTag(Tag::H2)).is("<h2 class=a>\n b\n</h2>");
    html("<ol start=2 id=a><li>b</ol>")
        .apply("ol-1", Operation::ReplaceTag(Tag::Ul))
        .is("<ul id=\"a\"><li>b</ul>");
    let merge = Operation::MergeText { separator: "/".into() };
    html("<h1 id=a> b </h1>\n<p id=c> d </p>").apply("h1-1,p-1", merge).is("<h1 id=a> b/d </h1>");
    let list = "<ul id=b> <li>c<!-- d -->\n<li>&eacute;</ul>";
    html(format!("<p>a</p>\n{list}\n")).apply("ul-1", move_before("p-1")).is(&format!("{list}\n<p>a</p>\n"));
}

#[test]
fn text_keeps_its_meaning_in_and_out_of_a_pre() {
    html("<p>a\n  b</p>").apply("p-1", Operation::ReplaceTag(Tag::Pre)).is("<pre>a b</pre>");
    html("<pre>\na\nb</pre>").apply("pre-1", Operation::ReplaceTag(Tag::P)).is("<p>a<br>b</p>");
}

#[test]
fn splitting_repeats_no_id() {
    let file = html("<p id=a class=b><i id=c>de</i></p>").try_edit(|edit| edit.split(&[0, 0], 1)).unwrap();
    file.is("<p id=a class=b><i id=c>d</i></p>\n<p class=\"b\"><i>e</i></p>");
}

#[test]
fn loose_texts_do_not_run_together() {
    html("<div>a<hr>b</div>").apply("hr-1", Operation::DeleteElements).is("<div>a<p>b</p></div>");
}

#[test]
fn links_that_a_page_should_not_hold_are_refused() {
    let link = |address: &str| surround("a", MarkKind::Link(address.into()));
    assert!(refusal(html("<p>a").try_apply("p-1", link("javascript:b()"))).contains("script"));
    assert!(refusal(html("<a href=b><p>a</p></a>").try_apply("p-1", link("c"))).contains("nest"));
}

#[test]
fn endless_nesting_is_refused() {
    for tag in ["<div>", "<span>", "<svg>"] {
        let source = Source::open(Format::Html, tag.repeat(5000).into_bytes()).unwrap();
        assert_eq!(source.read().unwrap_err().code(), "too_large");
    }
}
