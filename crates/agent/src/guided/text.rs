//! Edits within paragraphs: replacing, rewording and formatting words.

use serde_json::{Value, json};
use similar::{Algorithm, DiffOp, capture_diff_slices};
use thalabus_document::Needle;
use thalabus_models::{Chat, Message, Result};

use super::examples::{FORMAT, REPLACE, REWRITE, TARGET, UPDATE, WORDS};
use super::finder::{Finder, Found, not_found};
use super::map::Part;
use super::reference::Kind;
use super::search::{sort, suits_value};
use super::wording::{Phrase, Wording, unquoted};
use crate::work::failed;

const STYLES: &[(&str, Option<&str>)] = &[
    ("bold", Some("strong")),
    ("italic", Some("em")),
    ("underline", Some("u")),
    ("strikethrough", Some("s")),
    ("highlight", Some("mark")),
    ("code", Some("code")),
    ("superscript", Some("sup")),
    ("subscript", Some("sub")),
    ("link", Some("a")),
    ("font change", None),
    ("no longer", None),
];
/// A longer paragraph is reworded a sentence at a time, or a small model loses parts of it.
const LONGEST_REWRITE: usize = 900;
/// Among many paragraphs, a shorter one is a name or a caption and stays.
const FEWEST_WORDS: usize = 5;
/// An old value may be so much longer than the new. Past that, the model has dropped part of the sentence.
const MOST_WORDS_LOST: usize = 3;

impl Finder<'_> {
    /// An edit of exactly the part's words. `argument` is the name that the operation has for them.
    pub fn on_words(&self, operation: &str, part: &Part, argument: &str, mut rest: Value) -> Value {
        let (words, start) = (self.map.text(part), self.map.extent(part).start);
        let matches = Needle::new(words).find(&self.map.texts[part.first()]);
        rest["occurrence"] = json!(1 + matches.iter().take_while(|it| it.end <= start).count());
        rest["operation"] = json!(operation);
        rest["element_ids"] = json!(self.map.id(part.first()));
        rest[argument] = json!(words);
        rest["literal"] = json!(true);
        rest
    }

    pub fn set_text(&self, part: &Part, text: &str) -> Value {
        match self.map.text(part) {
            "" => {
                json!({ "operation": "REPLACE_TEXT", "element_ids": self.map.id(part.first()), "text": text, "literal": true })
            }
            _ => self.on_words("REPLACE_TEXT", part, "text_to_be_replaced", json!({ "text": text })),
        }
    }

    /// The place that the model quoted, or else any citation that it passed over. A section that it passed over
    /// is favoured.
    pub fn place(&mut self, quoted: Option<Phrase>, wording: &Wording<'_>) -> Option<Phrase> {
        let rest = wording.rest();
        let after_verb = rest.split_once(' ').map_or("", |(_, after)| after);
        self.favoured.extend(self.named_heading(after_verb).map_or(0..0, |at| self.map.section(at)));
        let cites = |word: &&str| self.cited(word).map_or(true, |cited| !cited.is_empty());
        let cited: Vec<&str> = Wording::of_request(&rest).words().filter(cites).collect();
        if cited.is_empty() { quoted } else { Some(cited.join(", ").as_str().into()) }
    }

    /// The new text, the old text and the place. `from` is the first byte that the new text may start at.
    fn read_replacement(&mut self, from: usize) -> Result<(Phrase, Option<Phrase>, Option<Phrase>)> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(REPLACE).about("Request", self.request);
        let new = form
            .quote_new(&mut wording, from, false)?
            .ok_or_else(|| failed("Say what the new text is to be."))?;
        let (old, place) = (form.quote("Old", &mut wording)?, form.quote("Place", &mut wording)?);
        drop(form);
        let place = self.place(place, &wording);
        let took_all =
            old.is_none() && place.is_none() && !wording.rest().contains(' ') && new.written.contains(' ');
        match self.request.find(&new.written) {
            Some(start) if took_all && from == 0 && self.selection.is_empty() => {
                self.read_replacement(start + 1)
            }
            _ => Ok((new, old, place)),
        }
    }

    pub fn replace(&mut self) -> Result<Vec<Value>> {
        let (new, old, place) = self.read_replacement(0)?;
        (self.value, self.clues) = (Some(new.text().into()), self.request.replacen(&new.written, " ", 1));
        if let Some(old) = &old {
            let quotation = old.quotation();
            let places = self.find_words(quotation.unwrap_or(old.text()), place.as_ref())?;
            match places.first() {
                Some(first)
                    if quotation.is_none()
                        && may_be_name(old.text(), new.text())
                        && self.whole_paragraph(&places).is_none() =>
                {
                    // The words may name what is to change, and not be it.
                    let sentence = self.sentence_around(first);
                    let updated = self.update(&sentence, &new)?;
                    if updated.contains(self.map.text(first))
                        && !new.text().contains(self.map.text(first))
                        && updated != self.map.text(&sentence)
                    {
                        return Ok(vec![self.set_text(&sentence, &updated)]);
                    }
                }
                None if old.is_quoted() => return Err(not_found(&old.written)),
                _ => {}
            }
            if !places.is_empty() {
                return Ok(places
                    .iter()
                    .rev()
                    .map(|part| {
                        self.set_text(
                            &self.with_repeated(part, new.text()),
                            &cased_like(new.text(), self.map.text(part), old.text()),
                        )
                    })
                    .collect());
            }
        }
        let found = self.find_in(old.as_ref(), place.as_ref())?;
        let part = self.narrowest(&found)?;
        if let Some(edit) = self.figure_in_row(&part, &new) {
            return Ok(vec![edit]);
        }
        let (at, standing) = (part.first(), self.map.text(&part));
        let is_name = self.map.level(at).is_some()
            || self.map.row(at).is_some() && standing.split_whitespace().count() <= 4;
        let is_whole = matches!(found.kind, Kind::Sentence | Kind::Paragraph | Kind::Item | Kind::Clause)
            && new.text().starts_with(char::is_uppercase)
            && (new.text().contains(' ') || !standing.ends_with('.'));
        if is_whole {
            let full_stop = if standing.ends_with('.') && !new.sentence().ends_with(['.', '!', '?', ':']) {
                "."
            } else {
                ""
            };
            let text = if standing.ends_with(['.', '!', '?', ':']) {
                new.sentence() + full_stop
            } else {
                new.text().into()
            };
            return Ok(vec![self.set_text(&part, &text)]);
        }
        let is_selected = found.kind == Kind::Selection && part.words.is_some();
        if is_selected
            || is_name && suits_value(standing, new.text()) != 1.0
            || is_name && !new.text().starts_with(|it: char| it.is_ascii_digit())
        {
            return Ok(vec![self.set_text(&part, new.text())]);
        }
        let sentence = self.best_sentence(&part);
        let updated = self.update(&sentence, &new)?;
        Ok(vec![self.set_text(&sentence, &updated)])
    }

    /// "13 turbines" for the row "Central" means the figure in its column "Turbines".
    fn figure_in_row(&self, cell: &Part, new: &Phrase) -> Option<Value> {
        let (map, (figure, unit)) = (self.map, new.text().split_once(' ')?);
        let unit = self.search.terms(unit);
        let is_named =
            |&at: &usize| map.column_head(at).is_some_and(|head| self.search.terms(&map.texts[head]) == unit);
        let at = map.row(cell.first())?.paragraphs.clone().find(is_named)?;
        figure.contains(|char: char| char.is_ascii_digit()).then(|| self.set_text(&Part::at(at), figure))
    }

    /// "21" gives way to "28 days" together with the "days" after it.
    fn with_repeated(&self, old: &Part, new: &str) -> Part {
        let (text, words) = (&self.map.texts[old.first()], self.map.extent(old));
        let spaces = || new.match_indices(' ').map(|(at, _)| at);
        let before = spaces().map(|at| &new[..=at]).rfind(|head| text[..words.start].ends_with(head));
        let after = spaces().map(|at| &new[at..]).find(|tail| text[words.end..].starts_with(tail));
        Part::words(
            old.first(),
            words.start - before.map_or(0, str::len)..words.end + after.map_or(0, str::len),
        )
    }

    /// The text with the new value in place of whichever words the model takes for the old one.
    fn update(&mut self, sentence: &Part, new: &Phrase) -> Result<String> {
        let text = self.map.text(sentence);
        let updated = self
            .asker
            .form(UPDATE)
            .given("Text", text)
            .given("Request", self.request)
            .write("Result", text)?;
        let updated = only_around_value(text, &updated, new.text());
        if updated != text {
            return Ok(updated);
        }
        let old = self.words_for(sentence, self.request)?;
        let asked = self.search.terms(&self.clues);
        if self.search.terms(self.map.text(&old)).iter().any(|term| asked.contains(term))
            && suits_value(self.map.text(&old), new.text()) <= 1.0
        {
            // There is no old value, so the sentence has to make room for the new one.
            let reworded = self.reword_in_chat(text, self.request)?;
            return Some(reworded).filter(|it| it.contains(new.text())).ok_or_else(|| {
                failed(format!(
                    "Could not tell which words of “{text}” are to change. Select them, or quote them."
                ))
            });
        }
        let (whole, old) = (self.map.extent(sentence), self.map.extent(&old));
        let paragraph = &self.map.texts[sentence.first()];
        Ok([&paragraph[whole.start..old.start], new.text(), &paragraph[old.end..whole.end]].concat())
    }

    /// The words of a part that a description means. The model can only quote them.
    pub fn words_for(&mut self, part: &Part, description: &str) -> Result<Part> {
        let (text, start) = (self.map.text(part), self.map.extent(part).start);
        let mut form = self.asker.form(WORDS).given("Text", text).given("Wanted", description);
        let words = form.choose_stretch("Words", text, Wording::of_passage(text).stretches(), false)?;
        let words = words.ok_or_else(|| not_found(description))?;
        Ok(Part::words(part.first(), start + words.start..start + words.end))
    }

    /// The one paragraph, or stretch of one, that the request fits best among what was found.
    pub fn narrowest(&mut self, found: &Found) -> Result<Part> {
        let first = &found.parts[0];
        let has_figure = self.value.as_ref().is_some_and(|value| suits_value("", value) < 1.0);
        let is_named = self.map.level(first.first()).is_some()
            && self.value.as_ref().is_some_and(|it| {
                it.starts_with(char::is_uppercase) || it.contains(' ') && found.kind == Kind::Section
            })
            && !has_figure;
        match found.paragraphs().as_slice() {
            // A figure is for a cell of the row that was named, not for its name.
            &[at] if has_figure && first.words.is_none() && suits_value(&self.map.texts[at], "0") < 1.0 => {
                let row = self
                    .map
                    .row(at)
                    .filter(|row| row.paragraphs.start == at)
                    .map(|row| at + 1..row.paragraphs.end);
                Ok(self.best_fit(row.into_iter().flatten().map(Part::at).collect()).unwrap_or(first.clone()))
            }
            [_] => Ok(first.clone()),
            _ if is_named && found.kind != Kind::Document && found.kind != Kind::Clause => {
                Ok(Part::at(first.first()))
            }
            several => {
                let parts =
                    several.iter().filter(|&&at| self.map.level(at).is_none()).map(|&at| Part::at(at));
                self.best_fit(parts.collect()).ok_or_else(|| not_found(self.request))
            }
        }
    }

    pub fn best_sentence(&self, part: &Part) -> Part {
        let sentences = if part.words.is_some() { Vec::new() } else { self.map.sentences(part.first()) };
        self.best_fit(sentences).unwrap_or(part.clone())
    }

    fn best_fit(&self, parts: Vec<Part>) -> Option<Part> {
        let suits =
            |part: &Part| self.value.as_ref().map_or(1.0, |value| suits_value(self.map.text(part), value));
        let mut hits = self.search.rank(&self.search.terms(self.request), parts.clone());
        hits.iter_mut().for_each(|hit| hit.score *= suits(&hit.part));
        sort(&mut hits);
        let most = parts.iter().map(suits).fold(0.0, f64::max);
        let mut suited = parts.iter().filter(|part| suits(part) == most);
        let only_suited = suited.next().filter(|_| suited.next().is_none());
        only_suited.cloned().or(hits.into_iter().next().map(|hit| hit.part))
    }

    pub fn sentence_around(&self, words: &Part) -> Part {
        let inner = self.map.extent(words);
        let holds = |sentence: &Part| {
            self.map.extent(sentence).start <= inner.start && inner.end <= self.map.extent(sentence).end
        };
        self.map.sentences(words.first()).into_iter().find(holds).unwrap_or(Part::at(words.first()))
    }

    /// The two lines that most forms end with.
    pub fn target(&mut self) -> Result<(Option<Phrase>, Option<Phrase>)> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(TARGET).about("Request", self.request);
        let (target, place) = (form.quote("Target", &mut wording)?, form.quote("Place", &mut wording)?);
        drop(form);
        Ok((target, self.place(place, &wording)))
    }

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
        let found = self.find_in(target.as_ref(), place.as_ref())?;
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
                        && map.outline.entries[at].node.tag() != thalabus_document::Tag::Pre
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
            self.asker.form(REWRITE).given("Text", text).about("Request", &request).write("Result", text)?;
        let reworded =
            if reworded == text && !is_one_of_many { self.reword_in_chat(text, &request)? } else { reworded };
        let (old, new) = (self.search.terms(text), self.search.terms(&reworded));
        let kept = new.iter().filter(|term| old.contains(term)).count();
        let strays = is_one_of_many && (3 * kept < old.len() || 2 * kept < new.len());
        Ok((!reworded.is_empty() && reworded != text && !strays)
            .then(|| self.set_text(part, &standing.replacen(text, &reworded, 1))))
    }

    /// Among examples a model tends to copy. Asked outright, it dares more.
    fn reword_in_chat(&mut self, text: &str, request: &str) -> Result<String> {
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
        if std::env::var_os("TRACE").is_some() {
            eprintln!("      | CHAT {:?}", reply.text);
        }
        Ok(unquoted(reply.text.lines().last().unwrap_or(text).trim_start_matches("Text: ")).into())
    }

    pub fn format(&mut self) -> Result<Vec<Value>> {
        let mut wording = Wording::of_request(self.request);
        let mut form = self.asker.form(FORMAT).about("Request", self.request);
        let tag = form.choose("Style", STYLES)?.ok_or_else(|| {
            failed("The agent can make words bold, italic, underlined, struck through, highlighted, code or a link.")
        })?;
        let (target, place) = (form.quote("Target", &mut wording)?, form.quote("Place", &mut wording)?);
        let address = (tag == "a").then(|| form.quote_needed("Address", &mut wording)).transpose()?;
        drop(form);
        let place = self.place(place, &wording);
        let arguments = json!({ "new_tag": tag, "href": address.as_ref().map(Phrase::text) });
        let parts = match target.as_ref().or(place.as_ref()) {
            Some(named) => self.words_or_parts(named, place.as_ref().filter(|_| target.is_some()))?,
            None => self.focused()?.parts,
        };
        let paragraphs = |part: Part| {
            part.paragraphs.clone().map(move |at| Part { paragraphs: at..at + 1, ..part.clone() })
        };
        let written = parts.into_iter().flat_map(paragraphs).filter(|part| !self.map.text(part).is_empty());
        Ok(written.map(|part| self.on_words("SURROUND_WITH_TAG", &part, "text", arguments.clone())).collect())
    }

    /// The words that `target` spells, or else those that it describes.
    pub fn words_or_parts(&mut self, target: &Phrase, place: Option<&Phrase>) -> Result<Vec<Part>> {
        let is_pointer = self.search.terms(&target.written).is_empty() && !target.is_quoted();
        if !is_pointer && self.cited(&target.written)?.is_empty() || target.quotation().is_some() {
            let spelled = self.find_words(target.quotation().unwrap_or(target.text()), place)?;
            if !spelled.is_empty() {
                return Ok(spelled);
            } else if target.is_quoted() {
                return Err(not_found(&target.written));
            }
        }
        let found = self.find_in(Some(target), place)?;
        if found.kind != Kind::Detail {
            return Ok(found.parts);
        }
        let mut part = self.narrowest(&found)?;
        let (map, at) = (self.map, part.first());
        if map.row(at).is_some() {
            return Ok(vec![part]);
        } else if map.level(at).is_some() {
            let inside: Vec<Part> = map.section(at).filter(|&at| map.is_prose(at)).map(Part::at).collect();
            part = self.best_fit(inside).unwrap_or(part);
        }
        Ok(vec![self.words_for(&self.best_sentence(&part), &target.written)?])
    }
}

/// Whether `old` could be what a value is called, as in "the notice period", and not the value itself.
fn may_be_name(old: &str, new: &str) -> bool {
    let has_digit = |text: &str| text.contains(|char: char| char.is_ascii_digit());
    !has_digit(old) && (has_digit(new) || old.contains(' ') && old.starts_with(char::is_lowercase))
}

/// Takes from `updated` only the differences that bring in a word of the value, or a figure.
fn only_around_value(text: &str, updated: &str, value: &str) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (pieces(text), pieces(updated));
    let bare = |word: &str| word.trim_matches(|char: char| !char.is_alphanumeric()).to_lowercase();
    let brings = |word: &&str| {
        word.contains(|it: char| it.is_ascii_digit()) || value.split(' ').any(|own| bare(own) == bare(word))
    };
    let words = |step: DiffOp| match &new[step.new_range()] {
        brought
            if brought.iter().any(brings) && step.old_range().len() <= brought.len() + MOST_WORDS_LOST =>
        {
            brought
        }
        _ => &old[step.old_range()],
    };
    capture_diff_slices(Algorithm::Myers, &old, &new)
        .into_iter()
        .map(words)
        .collect::<Vec<_>>()
        .concat()
        .concat()
}

/// Each word with the space before it, and apart from the punctuation after it.
fn pieces(text: &str) -> Vec<&str> {
    let is_cut = |&at: &usize| {
        text[at..].starts_with(' ') || text[at + 1..].chars().next().is_none_or(|next| next == ' ')
    };
    let cuts = text.match_indices([' ', '.', ',', ';', ':']).map(|(at, _)| at).filter(is_cut);
    let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
    cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// Words that were found in another letter case than they were asked for pass their capital on.
fn cased_like(new: &str, found: &str, asked: &str) -> String {
    if found.starts_with(char::is_uppercase) && asked.starts_with(char::is_lowercase) {
        capitalised(new)
    } else {
        new.into()
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
