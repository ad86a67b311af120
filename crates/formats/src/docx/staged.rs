//! A package with what a document has set outside its text, before that text is written.

use std::sync::Arc;

use thalabus_document::{Document, Node, Setting};

use super::package::Package;
use super::parts::Parts;
use super::properties;
use crate::FormatError;

pub(super) struct Staged {
    pub package: Package,
    pub parts: Arc<Parts>,
    settings: Vec<Arc<Node>>,
}

fn settings(document: &Document) -> impl Iterator<Item = &Arc<Node>> {
    document.stories().iter().filter(|story| Setting::is(story))
}

pub(super) fn with_settings(package: &Package, document: &Document) -> Result<Package, FormatError> {
    let mut package = package.clone();
    settings(document).try_for_each(|story| properties::apply(&mut package, story))?;
    Ok(package)
}

impl Staged {
    pub fn new(package: &Package, parts: &Arc<Parts>, document: &Document) -> Result<Self, FormatError> {
        let package = with_settings(package, document)?;
        Ok(Self { package, parts: parts.clone(), settings: settings(document).cloned().collect() })
    }

    pub fn serves(&self, document: &Document) -> bool {
        settings(document).eq(&self.settings)
    }

    pub fn replaces(&self, _part: &str) -> bool {
        false
    }

    pub fn finish(&self, package: Package, _document: &Document) -> Result<Package, FormatError> {
        Ok(package)
    }
}
