//! Joins paragraphs.

use serde_json::{Value, json};
use thalabus_models::Result;

use crate::guided::examples::JOIN;
use crate::guided::find::{Finder, Kind, Part};
use crate::work::failed;

impl Finder<'_> {
    pub fn merge(&mut self) -> Result<Vec<Value>> {
        let (cited, map) = (self.cited(self.request)?, self.map);
        let mut paragraphs: Vec<usize> = cited.iter().flat_map(|part| part.paragraphs.clone()).collect();
        if cited.len() < 2 {
            let (target, place) = self.target()?;
            let found = self
                .find_blocks(target.as_ref(), place.as_ref())
                .or_else(|_| self.find_blocks(target.as_ref(), None))?;
            if found.kind == Kind::Document {
                return Err(failed("Say which paragraphs are to be joined, or select them."));
            }
            paragraphs = found.paragraphs().into_iter().filter(|&at| map.is_prose(at)).collect();
        }
        if let [only] = paragraphs[..] {
            let beside = [only + 1, only.wrapping_sub(1)]
                .into_iter()
                .filter(|&at| at < map.body.end && map.is_prose(at));
            let mut beside: Vec<Part> = beside.map(Part::at).collect();
            let mut form = self.asker.form(&JOIN).given("Request", self.request);
            if beside.len() > 1
                && form.choose("Other paragraph", &[("after it", false), ("before it", true)])?
            {
                beside.reverse();
            }
            let terms = self.search.terms(self.request);
            let named = self
                .search
                .rank(&terms, beside.clone())
                .into_iter()
                .find(|hit| hit.missed.len() + 2 <= terms.len());
            paragraphs.extend(named.map(|hit| hit.part).as_ref().or(beside.first()).map(Part::first));
        }
        paragraphs.sort_unstable();
        let ids: Vec<&str> = paragraphs.iter().map(|&at| map.id(at)).collect();
        Ok(vec![json!({ "operation": "MERGE_TEXT", "element_ids": ids })])
    }
}
