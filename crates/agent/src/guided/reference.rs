//! What a phrase such as "the last two paragraphs of the summary" says, before the document is looked at.

use thalabus_models::Result;

use super::form::{Asker, REFERENCE};
use super::wording::{Phrase, Wording};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Some words, or whatever has that name.
    Detail,
    Sentence,
    Paragraph,
    Item,
    Clause,
    Heading,
    Section,
    List,
    Table,
    Row,
    Title,
    Introduction,
    Document,
    Selection,
}

const KINDS: &[(&str, Kind)] = &[
    ("detail", Kind::Detail),
    ("sentence", Kind::Sentence),
    ("paragraph", Kind::Paragraph),
    ("item", Kind::Item),
    ("clause", Kind::Clause),
    ("heading", Kind::Heading),
    ("section", Kind::Section),
    ("list", Kind::List),
    ("table", Kind::Table),
    ("row", Kind::Row),
    ("title", Kind::Title),
    ("introduction", Kind::Introduction),
    ("document", Kind::Document),
    ("selection", Kind::Selection),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Which {
    Any,
    /// Several, and how many if that is said.
    Several(Option<usize>),
    /// How many to pass over, and how many to take.
    FromStart(usize, usize),
    FromEnd(usize, usize),
    Next,
    Previous,
}

const WHICH: &[(&str, Which)] = &[
    ("any", Which::Any),
    ("all", Which::Several(None)),
    ("two", Which::Several(Some(2))),
    ("three", Which::Several(Some(3))),
    ("four", Which::Several(Some(4))),
    ("five", Which::Several(Some(5))),
    ("first", Which::FromStart(0, 1)),
    ("first two", Which::FromStart(0, 2)),
    ("first three", Which::FromStart(0, 3)),
    ("second", Which::FromStart(1, 1)),
    ("second and third", Which::FromStart(1, 2)),
    ("third", Which::FromStart(2, 1)),
    ("third and fourth", Which::FromStart(2, 2)),
    ("fourth", Which::FromStart(3, 1)),
    ("fifth", Which::FromStart(4, 1)),
    ("sixth", Which::FromStart(5, 1)),
    ("last", Which::FromEnd(0, 1)),
    ("last two", Which::FromEnd(0, 2)),
    ("last three", Which::FromEnd(0, 3)),
    ("second to last", Which::FromEnd(1, 1)),
    ("next", Which::Next),
    ("previous", Which::Previous),
];

#[derive(Clone, Debug)]
pub(super) struct Reference {
    pub kind: Kind,
    pub which: Which,
    pub about: Option<Phrase>,
    pub inside: Option<Phrase>,
}

impl Reference {
    pub fn read(asker: &mut Asker<'_>, phrase: &str) -> Result<Self> {
        let mut form = asker.form(REFERENCE).given("Phrase", phrase);
        let kind = form.choose("Kind", KINDS)?;
        if matches!(kind, Kind::Title | Kind::Introduction | Kind::Document | Kind::Selection) {
            return Ok(Self { kind, which: Which::Any, about: None, inside: None });
        }
        let (which, mut wording) = (form.choose("Which", WHICH)?, Wording::of_request(phrase));
        let about = form.quote("About", &mut wording)?;
        Ok(Self { kind, which, about, inside: form.quote("Inside", &mut wording)? })
    }
}
