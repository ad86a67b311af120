//! Lists: their signs, numbers and spacing.

use thalabus_document::{Node, Tag};

use super::blocks::Printer;
use crate::FormatError;
use crate::markdown::lines::{INDENTATION, hanging, lead};
use crate::markdown::meaning::is_blank;
use crate::markdown::original::Ancestor;
use crate::markdown::{is_html, refuse};

const LARGEST_NUMBER: u64 = 999_999_999;

/// The parts of `12. [x] `.
#[derive(Clone, Copy)]
struct Marker<'a> {
    digits: &'a str,
    sign: char,
    spacing: &'a str,
    task: &'a str,
}

impl Marker<'_> {
    fn number(&self) -> Option<u64> {
        self.digits.parse().ok()
    }
}

/// Whether the list can begin on the line after a paragraph.
pub(super) fn can_interrupt(list: &Node) -> bool {
    let first = list.children().first().map_or(&[][..], |item| item.children());
    list.attribute("start").is_none() && first.iter().any(|block| !is_blank(block))
}

fn is_loose(list: &Node) -> bool {
    let mut blocks = list.children().iter().flat_map(|item| item.children());
    blocks.any(|block| block.tag() == Tag::P && !block.props.bare && !is_html(block))
}

impl<'a> Printer<'a> {
    fn marker(&self, item: &Node) -> Option<Marker<'a>> {
        let source = self.original.source(item.origin?.open);
        let (digits, rest) = source.split_at(source.find(|char: char| !char.is_ascii_digit())?);
        let task = rest[1..].trim_start_matches(INDENTATION);
        Some(Marker { digits, sign: rest.chars().next()?, spacing: &rest[1..rest.len() - task.len()], task })
    }

    /// The bullet, or what follows the number, that a list had and can keep.
    pub(super) fn source_sign(&self, list: &Node) -> Option<char> {
        let old = self
            .original
            .ancestor(list)
            .filter(|old| list.tag().is_list() && old.node.tag() == list.tag())?;
        Some(self.marker(old.node.children().first()?)?.sign)
    }

    /// Only a change of sign keeps two lists apart. A new list gives way to its neighbours.
    pub(super) fn list_sign(&self, list: &Node, previous: Option<char>, next: Option<&Node>) -> char {
        if let Some(own) = self.source_sign(list).filter(|&own| Some(own) != previous) {
            return own;
        }
        let habits = self.original.habits();
        let signs = match list.tag() {
            Tag::Ol => [habits.after_number, '.', ')', ')'],
            _ => [habits.bullet, '-', '*', '+'],
        };
        let next = next.and_then(|next| self.source_sign(next));
        let free = signs.into_iter().filter(|&sign| Some(sign) != previous);
        free.min_by_key(|&sign| Some(sign) == next).unwrap_or(signs[0])
    }

    /// A list that counted up, or repeated one number, goes on doing so. In any other, items keep theirs.
    fn numbers(&self, list: &Node, old: Option<&Node>) -> Result<Vec<u64>, FormatError> {
        let number = |item: &Node| self.marker(item)?.number();
        let former: Vec<u64> =
            old.iter().flat_map(|old| old.children()).filter_map(|it| number(it)).collect();
        let step = [1, 0].into_iter().find(|step| former.windows(2).all(|pair| pair[1] == pair[0] + step));
        let start = list.attribute("start").map_or(Ok(1), str::parse::<u64>);
        let Some(start) = start.ok().filter(|&start| start <= LARGEST_NUMBER) else {
            return refuse(format!("A Markdown list starts at a number from 0 to {LARGEST_NUMBER}."));
        };
        let mut numbers = vec![start];
        for item in list.children().iter().skip(1) {
            let counted = numbers[numbers.len() - 1] + step.unwrap_or(1);
            numbers.push(number(item).filter(|_| step.is_none()).unwrap_or(counted).min(LARGEST_NUMBER));
        }
        Ok(numbers)
    }

    pub(super) fn list(
        &mut self,
        list: &Node,
        old: Option<Ancestor<'_>>,
        sign: char,
    ) -> Result<(), FormatError> {
        let old = old.map(|old| old.node);
        let numbers = if list.tag() == Tag::Ol { self.numbers(list, old)? } else { Vec::new() };
        let is_loose = is_loose(old.unwrap_or(list));
        let model = old.and_then(|old| self.marker(old.children().first()?));
        let indentation = hanging(self.line());
        let mut previous: Option<Ancestor<'_>> = None;
        for (index, item) in list.children().iter().enumerate() {
            let ancestor = self.original.ancestor(item);
            if index > 0 {
                self.separate_items(previous, ancestor, is_loose, &indentation);
            }
            previous = ancestor;
            let own = self.marker(item);
            let number = numbers.get(index).copied();
            let keeps_marker = own.is_some_and(|own| own.sign == sign && own.number() == number);
            if let Some(old) =
                ancestor.filter(|old| keeps_marker && old.equals(item) && self.is_aligned_with(old))
            {
                self.out.push_str(self.original.source(old.origin.whole()));
                continue;
            }
            match (own.filter(|own| own.number() == number), number) {
                (Some(own), _) => self.out.push_str(own.digits),
                (None, number) => self.out.extend(number.map(|number| number.to_string())),
            }
            self.out.push(sign);
            self.finish_marker(item, own.filter(|_| !self.afresh), model.filter(|_| !self.afresh));
            self.contents(item, !is_loose)?;
        }
        Ok(())
    }

    fn separate_items(
        &mut self,
        previous: Option<Ancestor<'_>>,
        item: Option<Ancestor<'_>>,
        is_loose: bool,
        indentation: &str,
    ) {
        let text = self.original.text;
        let in_place = item.filter(|item| {
            let list_start = item.parent.origin.map_or(0, |origin| origin.open.range().start);
            previous.is_some_and(|previous| item.follows(&previous))
                && self.has_prefix_of(item)
                && hanging(lead(text, list_start)) == indentation
        });
        match in_place.and_then(|item| Some([self.original.gap_before(&item)?, lead(text, item.start())])) {
            Some(source) => self.out.extend(source),
            None => {
                self.end_line(is_loose);
                self.out.push_str(indentation);
            }
        }
    }

    fn finish_marker(&mut self, item: &Node, own: Option<Marker<'_>>, model: Option<Marker<'_>>) {
        let task = match item.attribute("checked") {
            None => "",
            Some("true") => "[x] ",
            Some(_) => "[ ] ",
        };
        let spacing = own.or(model).map_or(" ", |marker| marker.spacing);
        match own.filter(|own| own.task.trim_end().eq_ignore_ascii_case(task.trim_end())) {
            Some(own) => self.out.extend([own.spacing, own.task]),
            None => self.out.extend([if spacing.is_empty() { " " } else { spacing }, task]),
        }
    }
}
