//! A text as the stretches that a model may quote from it.

use std::ops::Range;

const QUOTES: [(char, char); 5] = [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’'), ('`', '`')];
const PUNCTUATION: [char; 6] = [',', '.', ';', ':', '!', '?'];
const CONJUNCTIONS: [&str; 5] = ["and", "then", "also", "plus", "but"];
/// They say nothing about a topic, yet are rare enough in a short document to decide a ranking.
pub(super) const FUNCTION_WORDS: &str = "a about all also an and any are as at be been being both but by can could did do does \
    don't for from had has have he how i if in into is it it's its may me much must my no not now of on one or our please shall \
    she should so that the their them then there these they this those to under us was we were what when where which \
    who why will with would you your";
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
            let word =
                &rest[..unbroken(rest).or_else(|| rest.find(char::is_whitespace)).unwrap_or(rest.len())];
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
        for (index, first) in self.words.iter().enumerate().filter(|&(index, _)| !self.splits_topic(index)) {
            let run = self.words[index..].iter().take_while(|word| self.is_free(word)).enumerate();
            let ends =
                run.filter(|&(count, _)| count < LONGEST_INNER || index + count + 1 == self.words.len());
            let ends = ends.filter(|&(count, last)| {
                (count == 0 || !self.leads_on(last)) && self.word(index + count + 1) != Some("about")
            });
            stretches.extend(ends.map(|(_, last)| first.start..last.end));
        }
        stretches
    }

    /// Those that could be the text to write. Where the request has a colon, that text follows it or is quoted.
    pub fn new_texts(&self) -> Vec<Range<usize>> {
        let colon =
            self.words.windows(2).map(|pair| pair[0].end).find(|&end| self.text[end..].starts_with(':'));
        let mut stretches = self.stretches();
        stretches.retain(|it| {
            colon.is_none_or(|colon| it.start > colon) || quotation(&self.text[it.clone()]) == Some(it.len())
        });
        stretches
    }

    /// Each place where one clause may end and another begin: the end of the one, and the start of the other.
    /// There is none between two numbers, nor after a colon, which introduces text to be written.
    pub fn joints(&self) -> Vec<Range<usize>> {
        let links = |word: &Range<usize>| {
            CONJUNCTIONS.iter().any(|it| it.eq_ignore_ascii_case(&self.text[word.clone()]))
        };
        let clauses: Vec<&Range<usize>> = self.words.iter().filter(|word| !links(word)).collect();
        let has_digit =
            |word: &Range<usize>| self.text[word.clone()].contains(|char: char| char.is_ascii_digit());
        let pairs = clauses.windows(2).skip(1).filter(|pair| !has_digit(pair[0]) || !has_digit(pair[1]));
        let gaps = pairs.map(|pair| pair[0].end..pair[1].start);
        let gaps = gaps.take_while(|gap| !self.text[gap.clone()].contains(':'));
        gaps.filter(|gap| !matches!(self.text[gap.clone()].trim_matches(' '), "" | "," | "also")).collect()
    }

    pub fn take(&mut self, stretch: Range<usize>) -> Phrase {
        let next = self.text[stretch.end..].chars().next().filter(|char| ".!?:".contains(*char));
        self.taken.push(stretch.clone());
        Phrase { written: self.text[stretch].into(), full_stop: next }
    }

    /// A word such as "to", with more words after it. No phrase ends there.
    fn leads_on(&self, word: &Range<usize>) -> bool {
        self.text[word.end..].starts_with(' ')
            && FUNCTION_WORDS.split(' ').any(|it| it == &self.text[word.clone()])
    }

    /// Whether a word follows the like of "the paragraph about", which belongs with it.
    fn splits_topic(&self, index: usize) -> bool {
        let before = |count: usize| self.word(index.checked_sub(count)?);
        matches!((before(3), before(1)), (Some("the" | "The"), Some("on" | "about")))
    }

    /// `None` past the end, and for one that was quoted.
    fn word(&self, index: usize) -> Option<&str> {
        self.words.get(index).filter(|word| self.is_free(word)).map(|word| &self.text[word.clone()])
    }

    /// What the request plainly offers as new text, if no line has quoted it: all after a colon, or a quotation.
    pub fn offered(&mut self) -> Option<Phrase> {
        let end = self.words.last()?.end;
        let follows_colon = |stretch: &Range<usize>| {
            stretch.end == end && self.text[..stretch.start].trim_end().ends_with(':')
        };
        let is_quotation =
            |stretch: &Range<usize>| quotation(&self.text[stretch.clone()]) == Some(stretch.len());
        let stretch =
            self.stretches().into_iter().find(|it| follows_colon(it) || is_quotation(it) && it.end == end)?;
        Some(self.take(stretch))
    }

    fn is_free(&self, word: &Range<usize>) -> bool {
        !self.taken.iter().any(|taken| taken.contains(&word.start))
    }
}

pub(super) fn is_function_word(word: &str) -> bool {
    FUNCTION_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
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
        unquoted(&self.written)
    }

    /// What it has in quotation marks, if that is one stretch.
    pub fn quotation(&self) -> Option<&str> {
        let wording = Wording::of_request(&self.written);
        let mut quoted = wording.words().filter(|word| quotation(word) == Some(word.len()));
        quoted.next().filter(|_| quoted.next().is_none()).map(unquoted)
    }

    /// As a sentence: with the mark that the request ends it with.
    pub fn sentence(&self) -> String {
        self.text().trim().chars().chain(self.full_stop.filter(|_| !self.is_quoted())).collect()
    }
}

pub(super) fn unquoted(text: &str) -> &str {
    let mut chars = text.chars();
    if quotation(text) == Some(text.len()) {
        chars.next();
        chars.next_back();
    }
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
