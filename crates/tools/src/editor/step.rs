//! One edit, ready to be made on a document.

use std::collections::HashSet;

use thalabus_document::{Document, ElementId, Operation, Scope, Transaction};

use crate::emphasis::{self, Spot};
use crate::error::Result;
use crate::outline::elements;

pub(super) struct Step {
    /// The operation in plain words.
    pub label: String,
    /// Ids or clause labels.
    pub elements: Vec<String>,
    pub operation: Operation,
    /// Whether all asterisks in new text stay.
    pub literal: bool,
}

impl Step {
    /// Labels mean what they did in `before`, since an earlier edit of a batch may have renumbered clauses.
    pub fn apply(&self, transaction: &mut Transaction, before: &Document, scope: Scope) -> Result<()> {
        let (named, mut operation) = (elements(before, &self.elements)?, self.operation.clone());
        let emphasises = !self.literal && emphasis::is_available(before);
        let has_markers = |text: &String| emphasises && text.contains('*') && !named.is_empty();
        let (quote, text, spot) = match &mut operation {
            Operation::ReplaceText { quote, text } if has_markers(text) => {
                (quote.as_ref(), text, Spot::Instead)
            }
            Operation::AppendTextAfter { quote, text } if has_markers(text) => {
                (Some(&*quote), text, Spot::After)
            }
            Operation::AppendTextBefore { quote, text } if has_markers(text) => {
                (Some(&*quote), text, Spot::Before)
            }
            Operation::InsertRow { texts, .. } | Operation::InsertColumn { texts, .. }
                if texts.iter().any(has_markers) =>
            {
                return add_cells(transaction, scope, &named, operation);
            }
            other => {
                match other {
                    Operation::ReplaceElement { blocks }
                    | Operation::AppendElementAfter { blocks }
                    | Operation::AppendElementBefore { blocks }
                        if emphasises =>
                    {
                        let replaced = replaced_text(before, scope, &named);
                        blocks.iter_mut().for_each(|block| emphasis::emphasise(block, &replaced));
                    }
                    Operation::MoveElements { target, .. } => {
                        *target = elements(before, &[target.to_string()])?.remove(0);
                    }
                    _ => {}
                }
                return Ok(transaction.apply(scope, &named, operation)?);
            }
        };
        let matches = transaction.document().quoted(scope, &named, quote)?;
        emphasis::write_each(transaction, matches, spot, text, false);
        Ok(())
    }
}

/// The text of the elements, whose own asterisks a model will repeat.
fn replaced_text(document: &Document, scope: Scope, elements: &[ElementId]) -> String {
    let own = document.quoted(scope, elements, None).unwrap_or_default();
    own.iter().map(|(path, _)| document.node(path).text()).collect()
}

fn add_cells(
    transaction: &mut Transaction,
    scope: Scope,
    elements: &[ElementId],
    operation: Operation,
) -> Result<()> {
    let earlier = transaction.document().root.clone();
    let known: HashSet<&ElementId> = earlier.descendants().map(|node| &node.id).collect();
    transaction.apply(scope, elements, operation)?;
    let mut added = Vec::new();
    transaction.document().each_paragraph(&[], &mut |path, paragraph| {
        added.extend((!known.contains(&paragraph.id) && paragraph.origin.is_none()).then(|| path.to_vec()));
    });
    added.iter().for_each(|path| emphasis::convert(transaction, path));
    Ok(())
}
