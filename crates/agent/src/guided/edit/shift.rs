//! Moves and swaps blocks.

use std::ops::Range;

use serde_json::{Value, json};
use thalabus_models::Result;

use super::{SIDES, Side};
use crate::guided::examples::MOVE;
use crate::guided::find::{Finder, Found, Part};
use crate::guided::wording::Wording;
use crate::work::failed;

impl Finder<'_> {
    pub fn shift(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(&MOVE).about("Request", self.request);
        let target = form.quote_needed("Target", &mut wording)?;
        let sides: Vec<(&str, Option<Side>)> =
            SIDES.iter().map(|&(name, side)| (name, Some(side))).chain([("swap", None)]).collect();
        let (side, anchor) = (form.choose("Side", &sides)?, form.quote("Anchor", &mut wording)?);
        let moved = self.find_blocks(Some(&target), None)?;
        let start = moved.span().start;
        let kin = |&at: &usize| match self.map.level(start) {
            Some(_) => self.map.level(at).is_some(),
            None => {
                self.map.level(at).is_none()
                    && self.map.heading(at) == self.map.heading(start)
                    && self.map.list(at).is_some() == self.map.list(start).is_some()
            }
        };
        self.favoured = self.map.body.clone().filter(kin).filter(|at| !moved.span().contains(at)).collect();
        let anchor = anchor.map(|anchor| self.find_blocks(Some(&anchor), None)).transpose()?;
        let (map, own) = (self.map, moved.span());
        let Some(side) = side else {
            let (one, other) = match (anchor, moved.parts.as_slice()) {
                (Some(anchor), _) => (own, anchor.span()),
                (None, [one, other]) => (one.paragraphs.clone(), other.paragraphs.clone()),
                (None, _) => return Err(failed("Name the two parts that are to change places.")),
            };
            return Ok(if one.start < other.start { self.swap(one, other) } else { self.swap(other, one) });
        };
        let is_inside = matches!(side, Side::Start | Side::End);
        let home = || match (map.list(own.start), map.level(own.start)) {
            (Some(list), _) => list.paragraphs.clone(),
            (None, None) if side == Side::Start => {
                map.heading(own.start).map_or(map.body.clone(), |at| map.section(at))
            }
            _ => map.body.clone(),
        };
        let mut span = anchor.as_ref().map_or_else(home, Found::span);
        if is_inside && map.list(own.start).is_some() && span != map.body {
            span = self.group(span.start);
        }
        let under_heading = side == Side::Start && map.level(span.start).is_some();
        let (span, leads) = match under_heading {
            // A section goes before the first of the others, and not between the title and its text.
            true if map.level(own.start).is_some() => {
                let first =
                    (span.start + 1..span.end).find(|&at| map.level(at).is_some()).unwrap_or(span.start);
                (first..first + 1, true)
            }
            true => (span.start..span.start + 1, false),
            false if !side.leads() && map.level(own.start).is_some() && map.level(span.start).is_some() => {
                (span.start..span.end.max(map.section(span.start).end), false)
            }
            false => (span, side.leads()),
        };
        Ok(vec![self.move_to(&moved.parts, &span, leads)])
    }

    fn swap(&self, first: Range<usize>, second: Range<usize>) -> Vec<Value> {
        let between = first.end..second.start;
        let back = (!between.is_empty()).then(|| self.move_to(&[Part::of(first.clone())], &between, false));
        let forward = self.move_to(&[Part::of(second)], if back.is_some() { &between } else { &first }, true);
        [forward].into_iter().chain(back).collect()
    }

    fn move_to(&self, parts: &[Part], beside: &Range<usize>, leads: bool) -> Value {
        let moved = self.ids(parts);
        let is_item = moved.first().is_some_and(|id| id.starts_with("li"));
        let ids = if is_item { self.item_ids(beside) } else { self.map.elements(beside) };
        let (position, anchor) = if leads { ("BEFORE", ids.first()) } else { ("AFTER", ids.last()) };
        json!({ "operation": "MOVE_ELEMENTS", "element_ids": moved, "position": position, "target_element_id": anchor })
    }
}
