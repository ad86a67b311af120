//! What the tree makes of a file.

use thalabus_document::{Labels, enhanced_text};
use thalabus_formats::{Format, FormatError, Source};

use crate::open;

/// `enhanced_text` on one line and without ids.
fn html(text: &str) -> String {
    let html = enhanced_text(open(text.as_bytes()).1.root.children(), &Labels::default()).replace('\n', "");
    let mut parts = html.split(" id=\"");
    parts.next().into_iter().chain(parts.map(|part| part.split_once('"').unwrap().1)).collect()
}

#[test]
fn items_of_a_tight_list_hold_bare_text() {
    assert_eq!(html("3. a\n4. [x] b"), r#"<ol start="3"><li>a</li><li data-checked="true">b</li></ol>"#);
    assert_eq!(html("- a\n\n- b"), "<ul><li><p>a</p></li><li><p>b</p></li></ul>");
}

#[test]
fn a_wrapped_line_is_a_space_and_a_hard_break_a_break() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "> a\n> b  \n> c\\\nd `e\n> f`".replace('\n', end);
        assert_eq!(html(&text), "<blockquote><p>a b<br>c<br>d <code>e f</code></p></blockquote>");
    }
}

#[test]
fn escapes_entities_and_references_are_resolved() {
    assert_eq!(
        html("\\*a\\* &copy; [b][] ~~c~~ <me@example.com>\n\n[B]: /b"),
        r#"<p>*a* © <a href="/b">b</a> <s>c</s> <a href="mailto:me@example.com">me@example.com</a></p>"#
    );
}

#[test]
fn front_matter_is_settings_at_the_top_and_nothing_else() {
    for text in ["---\ntitle: A\n---\nb", "+++\ntitle = 'A'\n+++\nb", "---\n---\nb"] {
        let (_, document) = open(text.as_bytes());
        assert_eq!(document.body().children()[0].attribute("role"), Some("front-matter"));
        assert!(html(text).ends_with("</pre><p>b</p>"));
    }
    assert_eq!(html("---\nProse\n---"), "<hr><h2>Prose</h2>");
    assert_eq!(html("a\n\n---\nb: c\n---"), "<p>a</p><hr><h2>b: c</h2>");
}

#[test]
fn footnotes_are_asides() {
    assert_eq!(
        html("a[^n]\n\n[^n]: b"),
        r#"<p>a<sup data-note="n"></sup></p><aside data-role="footnote" data-label="n"><p>b</p></aside>"#
    );
}

#[test]
fn a_short_row_is_filled() {
    assert_eq!(
        html("a | b\n-|-\n`c\\|d`"),
        "<table><tr><th>a</th><th>b</th></tr><tr><td><code>c|d</code></td><td></td></tr></table>"
    );
}

#[test]
fn html_shows_its_words_and_formatting_but_never_its_scripts() {
    assert_eq!(html("a <b>b</b> <kbd>c</kbd> <i>d<!-- e -->"), "<p>a <strong>b</strong> c d</p>");
    assert_eq!(html("<h1 align=center>\n  R&amp;D</h1>"), "<h1>R&amp;D</h1>");
    assert_eq!(html("<table><tr><td>a</td><td>b</td></tr></table>"), "<p>a<br>b</p>");
    assert_eq!(html("<script>\nrun()\n</script>\n\n<!-- a -->\n\n<?php echo '>'; ?>"), "");
}

#[test]
fn deep_nesting_is_refused() {
    for text in [">".repeat(5000), "- ".repeat(5000) + "a", format!("{0}a{0}", "*".repeat(5000))] {
        let source = Source::open(Format::Markdown, text.into_bytes()).unwrap();
        assert!(matches!(source.read(), Err(FormatError::TooLarge(_))));
    }
}
