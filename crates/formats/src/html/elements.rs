//! What each HTML element is to us.

use thalabus_document::{MarkKind, Props, Tag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Block(Tag),
    /// Formatting, a link, or an element that we do not know.
    Inline,
    Break,
    Image,
    Rule,
    /// Kept whole and not looked into. The label is empty if it shows nothing.
    Sealed(&'static str),
}

pub(super) fn role(name: &str) -> Role {
    match name {
        "br" => Role::Break,
        "img" => Role::Image,
        "hr" => Role::Rule,
        "svg" | "canvas" => Role::Sealed("drawing"),
        "math" => Role::Sealed("equation"),
        "iframe" | "frame" | "embed" => Role::Sealed("embedded content"),
        "video" => Role::Sealed("video"),
        "audio" => Role::Sealed("audio"),
        "input" | "select" | "textarea" => Role::Sealed("form field"),
        "xmp" | "plaintext" => Role::Sealed("preformatted text"),
        "script" | "style" | "title" | "template" | "noscript" | "noembed" | "noframes" | "datalist" => {
            Role::Sealed("")
        }
        "address" | "center" | "details" | "dialog" | "dir" | "fieldset" | "form" | "hgroup" | "legend"
        | "listing" | "menu" | "search" | "summary" => Role::Block(Tag::Div),
        "html" | "head" | "body" => Role::Inline,
        _ if is_void(name) => Role::Sealed(""),
        _ => name.parse().map_or(Role::Inline, Role::Block),
    }
}

pub(super) fn is_void(name: &str) -> bool {
    const VOID: [&str; 18] = [
        "area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input", "keygen",
        "link", "meta", "param", "source", "track", "wbr",
    ];
    VOID.contains(&name)
}

/// The formatting that an inline element other than a link stands for.
pub(super) fn formatting(name: &str) -> Option<MarkKind> {
    if name == "del" { Some(MarkKind::Strike) } else { MarkKind::from_tag(name) }
}

/// The properties of a block, with the numbers that its attributes give.
pub(super) fn block_props<'a>(tag: Tag, attribute: impl Fn(&str) -> Option<&'a str>) -> Props {
    let names: &[&str] = match tag {
        Tag::Ol => &["start"],
        Tag::Td | Tag::Th => &["colspan", "rowspan"],
        _ => &[],
    };
    let number = |name: &&str| {
        let value: u32 = attribute(name)?.trim().parse().ok()?;
        (value != 1).then(|| (name.to_string(), value.to_string()))
    };
    Props { attributes: names.iter().filter_map(number).collect(), ..tag.into() }
}

/// Whether following the address can run nothing: it is relative, or has a well-known scheme.
pub fn is_safe_address(address: &str) -> bool {
    let head = address.split(['/', '?', '#']).next().unwrap_or_default();
    head.split_once(':').is_none_or(|(scheme, _)| {
        ["http", "https", "mailto", "tel", "ftp"].iter().any(|safe| scheme.trim().eq_ignore_ascii_case(safe))
    })
}

pub(super) fn is_safe_image(source: &str) -> bool {
    is_safe_address(source) || source.starts_with("data:image/")
}

/// Whether the start of this inline element ends an open one of the same name.
pub(super) fn ends_its_like(name: &str) -> bool {
    matches!(name, "a" | "button" | "nobr")
}
