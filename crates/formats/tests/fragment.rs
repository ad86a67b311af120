use std::sync::Arc;

use thalabus_document::{Labels, enhanced_text};
use thalabus_formats::parse_fragment;

#[track_caller]
fn gives(html: &str, expected: &str) {
    let blocks: Vec<_> = parse_fragment(html).unwrap().into_iter().map(Arc::new).collect();
    let shown = enhanced_text(&blocks, &Labels::default()).replace(" id=\"\"", "").replace('\n', "");
    assert_eq!(shown, expected);
}

#[test]
fn loose_text_is_a_bare_paragraph() {
    let blocks = parse_fragment(" one\n <b>two</b> <p>three</p>").unwrap();
    let found: Vec<_> = blocks.iter().map(|block| (block.props.bare, block.text())).collect();
    assert_eq!(found, [(true, "one two".into()), (false, "three".into())]);
}

#[test]
fn items_rows_and_cells_need_no_parent() {
    gives("<li>One<li>Two", "<li>One</li><li>Two</li>");
    gives("\n<tr><td colspan=2>a<td></tr>", "<tr><td colspan=\"2\">a</td><td></td></tr>");
    gives("<th>a</th><td>b</td>", "<th>a</th><td>b</td>");
}

#[test]
fn nothing_that_could_run_is_kept() {
    gives("<p id=a class=b onclick=c()>x<script>d()</script><style>p{}</style></p>", "<p>x</p>");
    gives("<a href=' JAVA\tscript:a()'>x</a><img src=javascript:b() onerror=c()>", "x");
    gives("<a href='https://example.com/a:b'>x</a>", "<a href=\"https://example.com/a:b\">x</a>");
}

#[test]
fn echoed_change_markers_are_read_as_accepted() {
    let echo = "<del class='thalabus-edit thalabus-delete'>old</del><ins class='thalabus-edit'>new</ins>";
    gives(&format!("<p>{echo} <del>struck</del></p>"), "<p>new <s>struck</s></p>");
}

#[test]
fn unknown_tags_keep_their_text() {
    gives("<html><body><x-note>a <font>b</font></x-note></body></html>", "a b");
}

#[test]
fn code_keeps_its_spaces_and_language() {
    gives("<pre><code class=language-rust>a  b</code></pre>", "<pre data-language=\"rust\">a  b</pre>");
}

#[test]
fn endless_nesting_is_refused() {
    assert_eq!(parse_fragment(&"<div>".repeat(500)).unwrap_err().code(), "too_large");
}
