//! A package with what a document has set outside its text, before that text is written.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use thalabus_document::{Document, Node, Setting};

use super::annex::{Annex, Cargo};
use super::package::Package;
use super::parts::Parts;
use super::properties;
use super::unused::{unnamed, unused_ids};
use super::xml::damaged;
use crate::FormatError;

/// The role of a setting whose `data` is the [`Cargo`] that replaces or adds the part that it names.
pub(super) const PART_SETTING: &str = "part";

pub(super) struct Staged {
    pub package: Package,
    pub parts: Arc<Parts>,
    settings: Vec<Arc<Node>>,
    annexes: Vec<Annex>,
}

fn settings(document: &Document) -> impl Iterator<Item = &Arc<Node>> {
    document.stories().iter().filter(|story| Setting::is(story))
}

fn decoded<T: serde::de::DeserializeOwned>(
    story: &Node,
    role: &'static str,
) -> Result<Option<T>, FormatError> {
    Setting::of(story, role).map(|setting| serde_json::from_str(&setting.data).map_err(damaged)).transpose()
}

/// With the properties and the whole parts that have been set.
pub(super) fn with_settings(package: &Package, document: &Document) -> Result<Package, FormatError> {
    let mut package = package.clone();
    for story in settings(document) {
        properties::apply(&mut package, story)?;
        decoded::<Cargo>(story, PART_SETTING)?.map(|cargo| cargo.unload(&mut package)).transpose()?;
    }
    Ok(package)
}

impl Staged {
    pub fn new(package: &Package, parts: &Arc<Parts>, document: &Document) -> Result<Self, FormatError> {
        let (mut package, mut parts) = (with_settings(package, document)?, parts.clone());
        let settings: Vec<Arc<Node>> = settings(document).cloned().collect();
        let annexes = settings.iter().filter_map(|story| decoded::<Annex>(story, Setting::ANNEX).transpose());
        let annexes: Vec<Annex> = annexes.collect::<Result<_, _>>()?;
        if !settings.is_empty() {
            annexes.iter().try_for_each(|annex| annex.stage(&mut package))?;
            let mut loaded = Parts::load(&package, &parts.all)?;
            for annex in &annexes {
                let markup: Arc<str> = annex.markup.as_str().into();
                for part in &mut loaded.all {
                    part.annexes.push((annex.start, markup.clone()));
                    part.prefixes.extend(annex.own_prefixes.iter().cloned());
                }
            }
            parts = Arc::new(loaded);
        }
        Ok(Self { package, parts, settings, annexes })
    }

    pub fn serves(&self, document: &Document) -> bool {
        settings(document).eq(&self.settings)
    }

    /// Whether the part is no longer the one that was read, so that no span in it holds.
    pub fn replaces(&self, part: &str) -> bool {
        self.settings.iter().any(|story| Setting::name_of(story, PART_SETTING) == Some(part))
    }

    /// Takes the package once its text is written, and drops what only text that is gone has used.
    pub fn finish(&self, mut package: Package) -> Result<Package, FormatError> {
        let mut unused = FxHashSet::default();
        for part in &self.parts.all {
            let adopted = self.annexes.iter().flat_map(|annex| &annex.cargo.relationships);
            let mut idle: FxHashSet<String> =
                adopted.filter(|(from, _)| *from == part.name).map(|(_, it)| it.id.clone()).collect();
            if package.is_changed(&part.name) {
                self.annexes
                    .iter()
                    .try_for_each(|annex| annex.declare_namespaces(&mut package, &part.name))?;
                if !idle.is_empty() {
                    idle = unnamed(idle, &package.text(&part.name)?.unwrap_or_default())?;
                }
                let now = unused_ids(&package, &part.name)?;
                if !now.is_empty() {
                    idle.extend(&now - &unnamed(now.clone(), &part.text)?);
                }
            }
            unused.extend(idle.into_iter().map(|id| (part.name.clone(), id)));
        }
        if !unused.is_empty() {
            package.unrelate(|from, it| unused.contains(&(from.to_owned(), it.id.clone())))?;
        }
        Ok(package)
    }
}
