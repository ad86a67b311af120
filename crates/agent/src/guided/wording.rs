//! A text as the stretches that a model may quote from it.

use std::ops::Range;

const QUOTES: [(char, char); 5] = [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’'), ('`', '`')];
const PUNCTUATION: [char; 6] = [',', '.', ';', ':', '!', '?'];
/// In words. A longer stretch has to run to the end of the text.
const LONGEST_INNER: usize = 24;

pub(super) struct Wording<'a> {
    pub text: &'a str,
    /// Words without their punctuation. What stands in quotation marks counts as one.
    words: Vec<Range<usize>>,
    /// No word is quoted twice.
    taken: Vec<Range<usize>>,
}

impl<'a> Wording<'a> {
    pub fn of_request(text: &'a str) -> Self {
        Self::new(text, quotation)
    }

    /// Here a quotation is made of words like any others.
    pub fn of_passage(text: &'a str) -> Self {
        Self::new(text, |_| None)
    }

    fn new(text: &'a str, unbroken: fn(&str) -> Option<usize>) -> Self {
        let (mut words, mut at) = (Vec::new(), 0);
        while let Some(gap) = text[at..].find(|char: char| !char.is_whitespace()) {
            let (start, rest) = (at + gap, &text[at + gap..]);
            let word = &rest[..unbroken(rest).or_else(|| rest.find(char::is_whitespace)).unwrap_or(rest.len())];
            let bare = word.trim_end_matches(PUNCTUATION);
            words.extend((!bare.is_empty()).then(|| start..start + bare.len()));
            at = start + word.len();
        }
        Self { text, words, taken: Vec::new() }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.words.iter().map(|word| &self.text[word.clone()])
    }

    /// The words that have not been quoted.
    pub fn rest(&self) -> String {
        let free = self.words.iter().filter(|word| self.is_free(word));
        free.map(|word| &self.text[word.clone()]).collect::<Vec<_>>().join(" ")
    }

    pub fn stretches(&self) -> Vec<Range<usize>> {
        let mut stretches = Vec::new();
        for (index, first) in self.words.iter().enumerate() {
            let run = self.words[index..].iter().take_while(|word| self.is_free(word)).enumerate();
            let ends = run.filter(|&(count, _)| count < LONGEST_INNER || index + count + 1 == self.words.len());
            stretches.extend(ends.map(|(_, last)| first.start..last.end));
        }
        stretches
    }

    /// The stretches that run from a later word to the end.
    pub fn endings(&self) -> Vec<Range<usize>> {
        let end = self.words.last().map_or(0, |word| word.end);
        self.words.iter().skip(2).map(|word| word.start..end).filter(|ending| self.text[ending.clone()].contains(' ')).collect()
    }

    /// The stretches that run from the start to one of the last few words.
    pub fn beginnings(&self) -> Vec<Range<usize>> {
        self.words.iter().rev().take(3).map(|word| 0..word.end).collect()
    }

    pub fn take(&mut self, stretch: Range<usize>) -> Phrase {
        let next = self.text[stretch.end..].chars().next().filter(|char| ".!?:".contains(*char));
        self.taken.push(stretch.clone());
        Phrase { written: self.text[stretch].into(), full_stop: next }
    }

    fn is_free(&self, word: &Range<usize>) -> bool {
        !self.taken.iter().any(|taken| taken.contains(&word.start))
    }
}

/// The length of the quotation that `text` starts with.
fn quotation(text: &str) -> Option<usize> {
    let &(open, close) = QUOTES.iter().find(|(open, _)| text.starts_with(*open))?;
    let ends = text.match_indices(close).map(|(at, _)| at + close.len_utf8());
    ends.filter(|&end| end > open.len_utf8()).find(|&end| !text[end..].starts_with(char::is_alphanumeric))
}

/// Words of the request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    pub written: String,
    /// The mark that follows it in the request, if that could end a sentence.
    full_stop: Option<char>,
}

impl From<&str> for Phrase {
    fn from(written: &str) -> Self {
        Self { written: written.into(), full_stop: None }
    }
}

impl Phrase {
    pub fn is_quoted(&self) -> bool {
        quotation(&self.written) == Some(self.written.len())
    }

    /// Without the quotation marks around it.
    pub fn text(&self) -> &str {
        if self.is_quoted() { inside(&self.written) } else { &self.written }
    }

    /// What it has in quotation marks, if that is one stretch.
    pub fn quotation(&self) -> Option<&str> {
        let wording = Wording::of_request(&self.written);
        let mut quoted = wording.words().filter(|word| quotation(word) == Some(word.len()));
        quoted.next().filter(|_| quoted.next().is_none()).map(inside)
    }

    /// As a sentence: with the mark that the request ends it with.
    pub fn sentence(&self) -> String {
        self.text().trim().chars().chain(self.full_stop.filter(|_| !self.is_quoted())).collect()
    }
}

fn inside(quotation: &str) -> &str {
    let mut chars = quotation.chars();
    chars.next();
    chars.next_back();
    chars.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_is_one_word_and_an_apostrophe_opens_none() {
        let wording = Wording::of_request("In 3.1(b), the Buyer's 'don't pay' is “x, y”.");
        let words: Vec<&str> = wording.words().collect();
        assert_eq!(words, ["In", "3.1(b)", "the", "Buyer's", "'don't pay'", "is", "“x, y”"]);
    }

    #[test]
    fn no_stretch_holds_a_word_that_was_taken() {
        let mut wording = Wording::of_request("a b. c d");
        assert_eq!(wording.take(2..3).sentence(), "b.");
        let left: Vec<&str> = wording.stretches().into_iter().map(|it| &wording.text[it]).collect();
        assert_eq!((left, wording.rest().as_str()), (vec!["a", "c", "c d", "d"], "a c d"));
    }
}
