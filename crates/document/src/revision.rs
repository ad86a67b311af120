//! How a pending change is recorded on the pieces that it touches.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{ChangeId, Span, is_default};

/// Who is editing, and when (RFC 3339, UTC). The caller supplies both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Author {
    pub name: String,
    pub time: String,
}

/// One piece of a change. All pieces with the same `change` are resolved together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub change: ChangeId,
    pub author: String,
    /// Empty where a file gives none.
    pub time: String,
    /// The start tag that it was read from; `None` for a change made in Thalabus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Span>,
    /// Set on both ends of a move, with a name that pairs them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: Option<String>,
}

impl Revision {
    pub fn is_imported(&self) -> bool {
        self.origin.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Accept,
    Reject,
}

/// The slots are independent, because one author can delete another's insertion.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tracking {
    #[serde(skip_serializing_if = "is_default")]
    pub inserted: Option<Arc<Revision>>,
    #[serde(skip_serializing_if = "is_default")]
    pub deleted: Option<Arc<Revision>>,
}

impl Tracking {
    pub fn is_pending(&self) -> bool {
        self.inserted.is_some() || self.deleted.is_some()
    }

    /// These slots, with empty ones filled from the block around them.
    pub fn within(&self, outer: &Self) -> Self {
        Self {
            inserted: self.inserted.clone().or_else(|| outer.inserted.clone()),
            deleted: self.deleted.clone().or_else(|| outer.deleted.clone()),
        }
    }

    pub fn revisions(&self) -> impl Iterator<Item = &Arc<Revision>> {
        self.inserted.iter().chain(&self.deleted)
    }
}

/// A pending change of properties, with the oldest earlier value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Restyle<T> {
    pub revision: Arc<Revision>,
    pub previous: T,
    /// Other authors' changes that this one was made on top of, oldest first, each with the value it set.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub beneath: Vec<(Arc<Revision>, T)>,
}

impl<T: Clone + PartialEq> Restyle<T> {
    pub fn new(revision: Arc<Revision>, previous: T) -> Box<Self> {
        Box::new(Self { revision, previous, beneath: Vec::new() })
    }

    pub fn revisions(&self) -> impl Iterator<Item = &Arc<Revision>> {
        self.beneath.iter().map(|(revision, _)| revision).chain([&self.revision])
    }

    /// The values that rejecting could bring back.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.previous).chain(self.beneath.iter().map(|(_, value)| value))
    }

    /// Each change with the value before and after it, up to the `present` one.
    pub(crate) fn steps<'a>(
        &'a self,
        present: &'a T,
    ) -> impl Iterator<Item = (&'a Arc<Revision>, &'a T, &'a T)> {
        let pairs = self.values().zip(self.values().skip(1).chain([present]));
        self.revisions().zip(pairs).map(|(revision, (old, new))| (revision, old, new))
    }

    /// Sets `value` to `new`, recording the change in `slot` if there is a revision.
    pub(crate) fn set(slot: &mut Option<Box<Self>>, value: &mut T, new: T, revision: Option<&Arc<Revision>>) {
        if *value == new {
            return;
        }
        let replaced = std::mem::replace(value, new);
        let Some(revision) = revision else { return };
        let Some(restyle) = slot else {
            *slot = Some(Self::new(revision.clone(), replaced));
            return;
        };
        let earlier = std::mem::replace(&mut restyle.revision, revision.clone());
        if earlier.is_imported() || earlier.author != revision.author {
            restyle.beneath.push((earlier, replaced));
        }
        slot.take_if(|restyle| restyle.beneath.is_empty() && restyle.previous == *value);
    }

    /// Whatever the order of the verdicts, the value ends as the last accepted change left it.
    /// Returns the undecided changes that an accepted one has overruled.
    pub(crate) fn resolve(
        slot: &mut Option<Box<Self>>,
        value: &mut T,
        verdict: impl Fn(&Revision) -> Option<Verdict>,
    ) -> Vec<Arc<Revision>> {
        let Some(restyle) = slot.take() else { return Vec::new() };
        let Self { revision, mut previous, beneath } = *restyle;
        let (mut pending, mut overruled) = (Vec::new(), Vec::new());
        for (revision, set) in beneath.into_iter().chain([(revision, value.clone())]) {
            match verdict(&revision) {
                None => pending.push((revision, set)),
                Some(Verdict::Reject) => {}
                Some(Verdict::Accept) => {
                    overruled.extend(pending.drain(..).map(|(revision, _)| revision));
                    previous = set;
                }
            }
        }
        (*value, *slot) = match pending.pop() {
            Some((revision, set)) => (set, Some(Box::new(Self { revision, previous, beneath: pending }))),
            None => (previous, None),
        };
        overruled
    }
}

/// A revision in markup that the tree does not model, such as an equation or table properties.
/// The tree records the verdict, and the writer carries it out on the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buried {
    pub revision: Arc<Revision>,
    /// What changed, in words for a person. Empty for bookkeeping that belongs to another piece.
    pub description: String,
    /// The source that resolving it rewrites.
    pub span: Span,
    pub verdict: Option<Verdict>,
}
