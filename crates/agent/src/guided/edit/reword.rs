//! Has the model reword passages. The engine then marks the words that differ.

use serde_json::Value;
use thalabus_document::Tag;
use thalabus_models::{Chat, Message, Result};

use crate::guided::examples::REWRITE;
use crate::guided::find::{Finder, Kind, Part};
use crate::guided::wording::unquoted;

/// A longer paragraph is reworded a sentence at a time, or a small model loses parts of it.
const LONGEST_REWRITE: usize = 900;
/// Among many paragraphs, a shorter one is a name or a caption and stays.
const FEWEST_WORDS: usize = 5;

impl Finder<'_> {
    /// The passages that a request to reword means, in reading order.
    pub fn passages_to_reword(&mut self) -> Result<Vec<Part>> {
        let (target, place) = self.target()?;
        let is_word = |text: &&str| {
            !text.contains(' ')
                && !self.search.terms(text).is_empty()
                && self.cited(text).is_ok_and(|it| it.is_empty())
        };
        if let Some(quotation) =
            target.as_ref().and_then(|it| it.quotation().or(Some(it.text()).filter(is_word)))
        {
            let places = self.find_words(quotation, place.as_ref())?;
            if !places.is_empty()
                && self.whole_paragraph(&places).is_none_or(|at| self.map.level(at).is_none())
            {
                let mut sentences: Vec<Part> =
                    places.iter().map(|words| self.sentence_around(words)).collect();
                sentences.dedup();
                return Ok(sentences);
            }
        }
        // The model may have quoted what is to be mended, such as "the grammar", in place of where.
        let may_be_selection = !self.selection.is_empty() && self.cited(self.request)?.is_empty();
        let found = match self.find_in(target.as_ref(), place.as_ref()) {
            Err(_) if may_be_selection => self.focused()?,
            found => found?,
        };
        let widen = |part: Part| match self.map.level(part.first()) {
            Some(_)
                if !matches!(found.kind, Kind::Heading | Kind::Title | Kind::Selection)
                    && part.paragraphs.len() == 1 =>
            {
                Part::of(self.map.section(part.first()))
            }
            _ => part,
        };
        let passages = self.passages(found.parts.iter().cloned().map(widen).collect());
        // A request that names a section may go on to say which of its paragraphs it means.
        let terms = self.search.terms(self.request);
        let mut named = self
            .search
            .rank(&terms, passages.clone())
            .into_iter()
            .filter(|hit| hit.missed.len() + 3 <= terms.len());
        Ok(named.next().filter(|_| found.kind != Kind::Selection).map_or(passages, |hit| vec![hit.part]))
    }

    /// Cuts parts into what the model rewords at a time.
    pub fn passages(&self, parts: Vec<Part>) -> Vec<Part> {
        let map = self.map;
        let paragraphs = |part: Part| match part.paragraphs.len() {
            1 => vec![part],
            _ => part
                .paragraphs
                .filter(|&at| {
                    map.is_prose(at)
                        && map.texts[at].split(' ').count() >= FEWEST_WORDS
                        && map.outline.entries[at].node.tag() != Tag::Pre
                })
                .map(Part::at)
                .collect(),
        };
        let pieces = |part: Part| match (map.text(&part), map.extent(&part)) {
            (text, _) if text.len() <= LONGEST_REWRITE && !text.contains(char::is_control) => vec![part],
            (_, own) => {
                let clip = |it: Part| {
                    Part::words(
                        it.first(),
                        map.extent(&it).start.max(own.start)..map.extent(&it).end.min(own.end),
                    )
                };
                map.sentences(part.first())
                    .into_iter()
                    .map(clip)
                    .filter(|it| !map.extent(it).is_empty())
                    .collect()
            }
        };
        parts
            .into_iter()
            .flat_map(paragraphs)
            .flat_map(pieces)
            .filter(|it| map.text(it).contains(char::is_alphabetic))
            .collect()
    }

    /// With `is_one_of_many`, a text that loses most of its words stays: the request was not about it.
    pub fn reword(&mut self, part: &Part, is_one_of_many: bool) -> Result<Option<Value>> {
        let standing = self.map.text(part);
        let text = standing.trim();
        let request = format!("{} {}", self.request, self.instructions);
        let reworded =
            self.asker.form(&REWRITE).given("Text", text).about("Request", &request).write("Result", text)?;
        let reworded =
            if reworded == text && !is_one_of_many { self.reword_in_chat(text, &request)? } else { reworded };
        let (old, new) = (self.search.terms(text), self.search.terms(&reworded));
        let kept = new.iter().filter(|term| old.contains(term)).count();
        let strays = is_one_of_many && (3 * kept < old.len() || 2 * kept < new.len());
        Ok((!reworded.is_empty() && reworded != text && !strays)
            .then(|| self.set_text(part, &standing.replacen(text, &reworded, 1))))
    }

    /// Among examples a model tends to copy. Asked outright, it dares more.
    pub(super) fn reword_in_chat(&mut self, text: &str, request: &str) -> Result<String> {
        let messages = [
            Message::System {
                text: "You are an editor. Rewrite the text as instructed. Reply with the new text alone."
                    .into(),
            },
            Message::User { text: format!("Text: {text}\n\nInstruction: {request}") },
        ];
        let reply = self.asker.model.chat(
            Chat { messages: &messages, ..Chat::default() },
            self.asker.stop,
            &mut |_| {},
        )?;
        Ok(unquoted(reply.text.lines().last().unwrap_or(text).trim_start_matches("Text: ")).into())
    }
}
