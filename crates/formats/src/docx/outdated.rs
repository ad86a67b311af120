//! Properties and whole parts that were set here, and that something else has changed as well.

use thalabus_document::{Document, ElementId, Node, Setting};

use super::Docx;
use super::compare::is_same_part;
use super::package::Package;
use super::properties::{self, read_properties};
use super::relationships::Relationships;
use super::staged::{PART_SETTING, with_settings};
use crate::FormatError;

impl Docx {
    /// The settings of `ours` that would overwrite what another program has changed since `saved`.
    pub fn outdated_settings(
        &self,
        saved: &Document,
        ours: &Document,
        theirs: &Self,
    ) -> Result<Vec<ElementId>, FormatError> {
        let (before, mut outdated) = (with_settings(&self.package, saved)?, Vec::new());
        for story in ours.stories() {
            let is_outdated = match (Setting::name_of(story, PART_SETTING), properties::set_by(story)) {
                (Some(part), _) => !is_same_part(&before, &theirs.package, part)?,
                (_, Some(property)) => {
                    read_properties(&before)?.get(&property)
                        != read_properties(&theirs.package)?.get(&property)
                }
                _ => false,
            };
            outdated.extend(is_outdated.then(|| story.id.clone()));
        }
        Ok(outdated)
    }

    /// A script's part holds the pending changes that it was given, which could then not be rejected.
    pub(super) fn check_unshared(
        staged: &Package,
        document: &Document,
        parts: &[Setting],
    ) -> Result<(), FormatError> {
        let related = Relationships::of(staged, "")?;
        for part in parts {
            let holds_properties = related.target_of_kind("core-properties") == Some(&part.name);
            let is_shared = |story: &Node| {
                Setting::name_of(story, PART_SETTING) == Some(&part.name)
                    || holds_properties && properties::set_by(story).is_some()
            };
            if let Some(pending) =
                document.stories().iter().filter(|it| is_shared(it)).find_map(|it| it.insertion())
            {
                return Err(FormatError::Unsupported(format!(
                    "The script changes the {}, and so does {}. Accept or reject that first, and run it again.",
                    part.description, pending.change
                )));
            }
        }
        Ok(())
    }
}
