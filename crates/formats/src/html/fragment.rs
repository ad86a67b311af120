//! HTML that a tool or a paste supplies, reduced to the blocks and formatting that documents have.

use scraper::{ElementRef, Html};
use thalabus_document::{AtomKind, Content, Inline, MarkKind, Node, Props, Style, Tag};

use super::elements::{Role, block_props, formatting, is_safe_address, is_safe_image, role};
use crate::FormatError;
use crate::error::DEEPEST_NESTING;

/// New blocks, without ids or origins. Text outside any block becomes a bare paragraph.
pub fn parse_fragment(html: &str) -> Result<Vec<Node>, FormatError> {
    // Only in a template does the parser keep rows and cells that have no table around them.
    let parsed = Html::parse_fragment(&format!("<template>{html}"));
    let mut flow = Flow::default();
    let mut top = parsed.root_element().child_elements();
    top.try_for_each(|element| flow.contents(element, &Style::default(), 0))?;
    Ok(flow.finish())
}

/// Gathers the blocks of one container.
#[derive(Default)]
struct Flow {
    blocks: Vec<Node>,
    inlines: Vec<Inline>,
    /// What text becomes here, if not a bare paragraph.
    paragraph: Option<Props>,
    /// White space that counts only if something follows it on the line.
    space: Option<Style>,
}

impl Flow {
    fn contents(&mut self, parent: ElementRef<'_>, style: &Style, depth: usize) -> Result<(), FormatError> {
        if depth > DEEPEST_NESTING / 2 {
            return Err(FormatError::TooLarge("The HTML is nested too deeply. Flatten it.".into()));
        }
        let template = parent.first_child().filter(|child| child.value().is_fragment());
        for child in template.unwrap_or(*parent).children() {
            if let Some(text) = child.value().as_text() {
                self.text(text, style);
            } else if let Some(element) = ElementRef::wrap(child).filter(|it| !awaits_deletion(*it)) {
                self.element(element, style, depth + 1)?;
            }
        }
        Ok(())
    }

    fn element(&mut self, element: ElementRef<'_>, style: &Style, depth: usize) -> Result<(), FormatError> {
        match role(element.value().name()) {
            Role::Sealed(_) => {}
            Role::Break => {
                self.space = None;
                self.push("\n".into(), style);
            }
            Role::Image => {
                let alt = element.attr("alt").unwrap_or_default();
                match element.attr("src").filter(|source| is_safe_image(source)) {
                    Some(source) => {
                        self.push(AtomKind::Image { source: source.into(), alt: alt.into() }.into(), style);
                    }
                    None => self.text(alt, style),
                }
            }
            Role::Rule => {
                self.end_paragraph();
                self.blocks.push(Node::opaque(Tag::Hr, "rule", ""));
            }
            Role::Inline => {
                let mut style = style.clone();
                let link = element.attr("href").filter(|address| is_safe_address(address));
                let kind = match element.value().name() {
                    "a" => link.map(|address| MarkKind::Link(address.trim().into())),
                    "code" if self.is_preformatted() => None,
                    name => formatting(name),
                };
                if let Some(kind) = kind.filter(|kind| !style.has(kind)) {
                    style.marks.push(kind.into());
                    style.marks.sort_by(|a, b| a.kind.cmp(&b.kind));
                }
                self.contents(element, &style, depth)?;
            }
            Role::Block(tag) => {
                self.end_paragraph();
                let props = props_of(tag, element);
                let mut inner =
                    Self { paragraph: tag.holds_text().then(|| props.clone()), ..Self::default() };
                inner.contents(element, style, depth)?;
                let mut blocks = inner.finish();
                match (tag.holds_text(), blocks.is_empty()) {
                    (true, true) => self.blocks.push(Node::paragraph(props, Vec::new())),
                    (true, false) => self.blocks.append(&mut blocks),
                    (false, true) if tag == Tag::Li || tag.is_cell() => {
                        self.blocks.push(Node::container(props, [Node::bare(Vec::new())]));
                    }
                    (false, true) => {}
                    (false, false) => self.blocks.push(Node::container(props, blocks)),
                }
            }
        }
        Ok(())
    }

    fn is_preformatted(&self) -> bool {
        self.paragraph.as_ref().is_some_and(|props| props.tag == Tag::Pre)
    }

    fn text(&mut self, text: &str, style: &Style) {
        let is_preformatted = self.is_preformatted();
        for (index, word) in
            text.split(|char: char| !is_preformatted && char.is_ascii_whitespace()).enumerate()
        {
            let starts_line = self.inlines.last().is_none_or(|last| last.text().ends_with('\n'));
            if index > 0 && !starts_line {
                self.space.get_or_insert_with(|| style.clone());
            }
            if !word.is_empty() {
                self.push(word.into(), style);
            }
        }
    }

    fn push(&mut self, content: Content, style: &Style) {
        if let Some(style) = self.space.take() {
            self.push(" ".into(), &style);
        }
        match (self.inlines.last_mut().filter(|last| last.style == *style), &content) {
            (Some(Inline { content: Content::Text(text), .. }), Content::Text(more)) => text.push_str(more),
            _ => self.inlines.push(Inline::new(content, style.clone())),
        }
    }

    fn end_paragraph(&mut self) {
        self.space = None;
        let inlines = std::mem::take(&mut self.inlines);
        if !inlines.is_empty() {
            self.blocks.push(match &self.paragraph {
                Some(props) => Node::paragraph(props.clone(), inlines),
                None => Node::bare(inlines),
            });
        }
    }

    fn finish(mut self) -> Vec<Node> {
        self.end_paragraph();
        self.blocks
    }
}

/// Models echo `enhanced_text`, in which text that is on its way out still shows.
fn awaits_deletion(element: ElementRef<'_>) -> bool {
    let is_del = element.value().name() == "del";
    element
        .value()
        .classes()
        .any(|class| class == "thalabus-delete" || is_del && class.starts_with("thalabus-"))
}

fn props_of(tag: Tag, element: ElementRef<'_>) -> Props {
    let mut props = block_props(tag, |name| element.attr(name));
    let first = element.child_elements().next();
    let extra = match tag {
        Tag::Pre => {
            let class =
                first.and_then(|code| code.value().classes().find_map(|it| it.strip_prefix("language-")));
            let is_name =
                |name: &&str| name.chars().all(|char| char.is_alphanumeric() || "+#-_.".contains(char));
            element.attr("data-language").or(class).filter(is_name).map(|name| ("language", name.to_owned()))
        }
        Tag::Li => {
            let checkbox = first.filter(|input| input.attr("type") == Some("checkbox"));
            let checked = element.attr("data-checked").map(|value| value == "true");
            let checked = checked.or(checkbox.map(|input| input.attr("checked").is_some()));
            checked.map(|checked| ("checked", checked.to_string()))
        }
        _ => None,
    };
    props.attributes.extend(extra.map(|(name, value)| (name.into(), value)));
    props
}
