//! The five laws of pending changes, over random documents and edits in every format.

mod support;

use std::collections::HashMap;

use fastrand::Rng;
use support::edits::{Edit, propose, suggesting};
use support::meaning::{first_difference, meaning};
use support::samples::sample;
use thalabus_document::{Document, Mode, Patch, Verdict};
use thalabus_formats::{Format, Source};

struct Case {
    name: String,
    format: Format,
    source: Source,
    original: Document,
    rng: Rng,
}

fn cases() -> impl Iterator<Item = Case> {
    (0..support::case_count()).flat_map(|seed| {
        Format::ALL.map(|format| {
            let mut rng = Rng::with_seed(seed);
            let source = Source::open(format, sample(format, &mut rng)).unwrap();
            Case { name: format!("{format:?} {seed}"), format, original: source.read().unwrap(), source, rng }
        })
    })
}

impl Case {
    fn edited(&mut self) -> Document {
        let count = self.rng.usize(1..8);
        let (document, edits) = propose(&self.source, self.original.clone(), count, &mut self.rng);
        let summary =
            |edit: &Edit| format!("\n  {:?} {:.150}", edit.elements, format!("{:?}", edit.operation));
        self.name.extend(edits.iter().map(summary));
        document
    }

    fn reread(&self, document: &Document) -> Document {
        let bytes = self.source.write(document).unwrap_or_else(|error| panic!("{}: {error}", self.name));
        Source::open(self.format, bytes).unwrap().read().unwrap()
    }

    #[track_caller]
    fn assert_alike(&self, wanted: &Document, found: &Document) {
        if let Some(difference) = first_difference(&meaning(wanted), &meaning(found)) {
            panic!("{}\n{difference}", self.name);
        }
    }
}

fn resolve_own(document: &Document, verdict: Verdict) -> Document {
    document.resolve(|revision| (!revision.is_imported()).then_some(verdict)).document
}

#[test]
fn saving_an_unedited_document_gives_the_same_bytes() {
    for case in cases() {
        assert!(case.source.write(&case.original).unwrap() == case.source.bytes(), "{}", case.name);
    }
}

#[test]
fn rejecting_every_new_change_gives_the_same_bytes() {
    for mut case in cases() {
        let rejected = resolve_own(&case.edited(), Verdict::Reject);
        case.assert_alike(&case.original, &rejected);
        assert!(case.source.write(&rejected).unwrap() == case.source.bytes(), "{}", case.name);
    }
}

#[test]
fn accepting_every_change_equals_making_the_same_edits_untracked() {
    for mut case in cases() {
        let mut document = case.original.resolve_all(Verdict::Accept);
        for _ in 0..8 {
            let edit = Edit::random(&document, &mut case.rng);
            let [tracked, direct] =
                [suggesting("Agent"), Mode::Direct].map(|mode| edit.apply(&case.source, &document, mode));
            if let (Some(tracked), Some(direct)) = (tracked, direct) {
                case.name += &format!("\n  {:?} {:.150}", edit.elements, format!("{:?}", edit.operation));
                document = tracked.resolve_all(Verdict::Accept);
                case.assert_alike(&direct, &document);
            }
        }
    }
}

#[test]
fn the_order_of_verdicts_does_not_matter() {
    for mut case in cases() {
        let edited = case.edited();
        let verdict = |rng: &mut Rng| if rng.bool() { Verdict::Accept } else { Verdict::Reject };
        let mut verdicts: Vec<_> =
            edited.changes().iter().map(|it| (it.id, verdict(&mut case.rng))).collect();
        let by_change: HashMap<_, _> = verdicts.iter().copied().collect();
        let at_once = edited.resolve(|revision| by_change.get(&revision.change).copied()).document;
        case.rng.shuffle(&mut verdicts);
        case.name += &format!("\n  {verdicts:?}");
        let one_by_one = verdicts.into_iter().fold(edited, |document, (change, verdict)| {
            document.resolve(|revision| (revision.change == change).then_some(verdict)).document
        });
        assert!(!one_by_one.has_pending_changes(), "{}", case.name);
        case.assert_alike(&at_once, &one_by_one);
    }
}

#[test]
fn writing_and_reading_again_gives_the_same_tree() {
    for mut case in cases() {
        let edited = case.edited();
        let committed = resolve_own(&edited, Verdict::Accept);
        let states = if case.source.tracks_changes() { vec![edited, committed] } else { vec![committed] };
        for state in states {
            let reread = case.reread(&state);
            for verdict in [Verdict::Accept, Verdict::Reject] {
                case.name += &format!(" {verdict:?}");
                case.assert_alike(&state.resolve_all(verdict), &reread.resolve_all(verdict));
            }
        }
    }
}

#[test]
fn a_patch_leads_from_one_state_to_the_next() {
    for mut case in cases() {
        let edited = case.edited();
        let accepted = edited.resolve_all(Verdict::Accept);
        for (old, new) in [(&case.original, &edited), (&edited, &accepted), (&accepted, &case.original)] {
            assert!(Patch::between(old, new).apply(old.clone()).as_ref() == Some(new), "{}", case.name);
        }
    }
}
