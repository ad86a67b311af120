//! What a phrase such as "the last two paragraphs of the summary" says, before the document is looked at.

use thalabus_models::Result;

use crate::guided::examples::REFERENCE;
use crate::guided::form::Asker;
use crate::guided::wording::{Phrase, Wording};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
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
pub(crate) enum Which {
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
    ("seventh", Which::FromStart(6, 1)),
    ("eighth", Which::FromStart(7, 1)),
    ("ninth", Which::FromStart(8, 1)),
    ("tenth", Which::FromStart(9, 1)),
    ("last", Which::FromEnd(0, 1)),
    ("last two", Which::FromEnd(0, 2)),
    ("last three", Which::FromEnd(0, 3)),
    ("second to last", Which::FromEnd(1, 1)),
    ("next", Which::Next),
    ("previous", Which::Previous),
];

#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub phrase: String,
    pub kind: Kind,
    pub which: Which,
    pub about: Option<Phrase>,
    pub inside: Option<Phrase>,
    /// The description to try if `about` fits nothing.
    pub wider: Option<Phrase>,
}

impl Kind {
    /// Whether there is only one of it, so that it needs no description.
    fn is_unique(self) -> bool {
        matches!(self, Self::Title | Self::Introduction | Self::Document | Self::Selection)
    }
}

impl Reference {
    /// `terms` is how many of the phrase's words mean something.
    pub fn read(asker: &mut Asker<'_>, phrase: &str, terms: usize) -> Result<Self> {
        let mut form = asker.form(&REFERENCE).about("Phrase", phrase);
        let which = form.choose("Which", WHICH)?;
        let kinds: Vec<(&str, Kind)> =
            KINDS.iter().copied().filter(|(_, kind)| terms <= 2 || !kind.is_unique()).collect();
        let kind = form.choose("Kind", &kinds)?;
        if kind.is_unique() {
            return Ok(Self { phrase: phrase.into(), kind, which, about: None, inside: None, wider: None });
        }
        let mut wording = Wording::of_request(phrase);
        let (about, inside) = (form.quote("About", &mut wording)?, form.quote("Inside", &mut wording)?);
        let name = KINDS.iter().find(|(_, own)| *own == kind).map_or("", |(name, _)| name);
        let whole = Phrase::from(phrase.replacen(name, "", 1).as_str());
        // Beside its kind and its number, whatever else the phrase says must describe it.
        let is_lost = about.is_none()
            && inside.is_none()
            && (terms > 2
                || terms == 2 && which == Which::Any
                || matches!(which, Which::Several(_))
                || kind == Kind::Detail);
        let wider = (inside.is_none() && about.is_some()).then(|| whole.clone());
        Ok(Self {
            phrase: phrase.into(),
            kind,
            which,
            about: if is_lost { Some(whole) } else { about },
            inside,
            wider,
        })
    }
}
