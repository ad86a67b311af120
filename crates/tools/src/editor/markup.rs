//! Tags and HTML as callers write them.

use thalabus_document::{MarkKind, Node, Tag};
use thalabus_formats::parse_fragment;

use crate::ToolError;
use crate::error::Result;

fn bare_name(tag: &str) -> String {
    tag.trim().trim_matches(['<', '/', '>']).to_ascii_lowercase()
}

pub(super) fn block_tag(tag: &str) -> Result<Tag> {
    let name = bare_name(tag);
    name.parse().ok().filter(|&tag| tag != Tag::Body).ok_or_else(|| {
        let is_inline = name == "a" || MarkKind::from_tag(&name).is_some();
        ToolError::invalid(if is_inline {
            format!("{name} formats words inside an element. Use SURROUND_WITH_TAG for that.")
        } else {
            format!("\"{tag}\" is not a tag for a block. Use p, h1 to h6, ul, ol, blockquote, pre or div.")
        })
    })
}

pub(super) fn mark(tag: &str, href: Option<&str>) -> Result<MarkKind> {
    let name = bare_name(tag);
    if name != "a" {
        return MarkKind::from_tag(&name).ok_or_else(|| {
            ToolError::invalid(format!(
                "\"{tag}\" is not a tag for words. Use strong, em, u, s, mark, sub, sup, code, or a with href."
            ))
        });
    }
    let href = href.filter(|href| !href.trim().is_empty());
    let href = href.ok_or_else(|| ToolError::invalid("A link needs href, such as https://example.org."))?;
    // The sanitiser that all HTML goes through decides which addresses are safe.
    let link = parse_fragment(&format!(
        "<a href=\"{}\">link</a>",
        html_escape::encode_double_quoted_attribute(href)
    ))?;
    let kept = link.iter().flat_map(Node::inlines).flat_map(|inline| &inline.style.marks).next();
    kept.map(|mark| mark.kind.clone()).ok_or_else(|| {
        ToolError::invalid("That address is not safe to link to. Use https:, http: or mailto:.")
    })
}

/// `html` as new blocks. With a tag, it is either that whole element or what goes inside it.
pub(super) fn blocks(html: &str, tag: Option<Tag>) -> Result<Vec<Node>> {
    let mut parsed = parse_fragment(html)?;
    let is_loose = |block: &Node| block.props.bare;
    let blocks = match tag {
        Some(tag)
            if parsed.is_empty() || parsed.iter().any(|block| block.tag() != tag || is_loose(block)) =>
        {
            if tag.is_list() && parsed.iter().all(is_loose) {
                let lines = html.lines().filter(|line| !line.trim().is_empty());
                parse_fragment(&format!(
                    "<{tag}>{}",
                    lines.map(|line| format!("<li>{line}")).collect::<String>()
                ))?
            } else if tag.holds_text() && parsed.iter().any(|block| block.is_paragraph() && !is_loose(block))
            {
                parsed
                    .iter_mut()
                    .filter(|block| block.is_paragraph())
                    .for_each(|block| block.props = tag.into());
                parsed
            } else {
                parse_fragment(&format!("<{tag}>{html}</{tag}>"))?
            }
        }
        _ => {
            parsed.iter_mut().for_each(|block| block.props.bare = false);
            parsed
        }
    };
    if blocks.is_empty() {
        return Err(ToolError::invalid("text holds nothing to insert. Give HTML such as <p>New text.</p>."));
    }
    Ok(blocks)
}
