//! The editing operations that tools offer, compiled to primitives.

mod lists;
mod structure;
mod tables;
pub(crate) mod target;
mod text;

pub use text::add_mark;

use crate::{Bias, Chapter, EditError, ElementId, MarkKind, Node, Tag, Transaction};

/// Which match of a quote is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occurrence {
    /// Each element must hold exactly one.
    #[default]
    Only,
    /// From 1, counted through the elements in the order given.
    Nth(usize),
    All,
}

#[derive(Clone, Debug)]
pub struct Quote {
    pub text: String,
    pub occurrence: Occurrence,
}

impl From<&str> for Quote {
    fn from(text: &str) -> Self {
        Self { text: text.into(), occurrence: Occurrence::Only }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Before,
    After,
    InsideFirst,
    InsideLast,
}

/// What to do to some elements. `blocks` are new nodes without ids, in the shapes that HTML has.
#[derive(Clone, Debug)]
pub enum Operation {
    ReplaceTag(Tag),
    /// Without a quote, the whole text.
    ReplaceText {
        quote: Option<Quote>,
        text: String,
    },
    ReplaceElement {
        blocks: Vec<Node>,
    },
    AppendTextAfter {
        quote: Quote,
        text: String,
    },
    AppendTextBefore {
        quote: Quote,
        text: String,
    },
    /// Without elements, at the end of the scope.
    AppendElementAfter {
        blocks: Vec<Node>,
    },
    /// Without elements, at the start of the scope.
    AppendElementBefore {
        blocks: Vec<Node>,
    },
    SurroundWithTag {
        quote: Quote,
        mark: MarkKind,
    },
    MergeText {
        separator: String,
    },
    DeleteElements,
    CreateList {
        ordered: bool,
    },
    DissolveList(Tag),
    MoveElements {
        target: ElementId,
        position: Position,
    },
    /// These four take a cell or anything in one, a row, or a table. `texts` fill the new cells in order.
    InsertRow {
        after: bool,
        texts: Vec<String>,
    },
    InsertColumn {
        after: bool,
        texts: Vec<String>,
    },
    DeleteRow,
    DeleteColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Document,
    /// From 1.
    Chapter(usize),
}

impl crate::Document {
    fn chapter_in(&self, scope: Scope) -> Result<Option<Chapter>, EditError> {
        match scope {
            Scope::Document => Ok(None),
            Scope::Chapter(number) => self.chapter(number).map(Some),
        }
    }
}

impl Transaction {
    /// After an error the transaction holds part of the operation, and must be dropped.
    pub fn apply(
        &mut self,
        scope: Scope,
        elements: &[ElementId],
        operation: Operation,
    ) -> Result<(), EditError> {
        let chapter = self.document.chapter_in(scope)?;
        let anchor_is_optional =
            matches!(operation, Operation::AppendElementAfter { .. } | Operation::AppendElementBefore { .. });
        if elements.is_empty() && !anchor_is_optional {
            return crate::error::impossible("Name at least one element, such as p-3.");
        }
        let targets = self.document.targets(elements, chapter.as_ref())?;
        self.next_change();
        match operation {
            Operation::ReplaceTag(tag) => {
                self.for_each(&targets, |this, target| this.replace_tag(target, tag))
            }
            Operation::ReplaceText { quote: None, text } => {
                self.for_each(&targets, |this, target| this.replace_whole_text(target, &text))
            }
            Operation::ReplaceText { quote: Some(quote), text } => {
                self.for_each_match(&targets, &quote, |this, path, range| this.reword(path, range, &text))
            }
            Operation::ReplaceElement { blocks } => {
                self.for_each(&targets, |this, target| this.replace_element(target, &blocks))
            }
            Operation::AppendTextAfter { quote, text } => {
                self.for_each_match(&targets, &quote, |this, path, range| {
                    this.add_text(path, range.end, &text, Bias::Left);
                })
            }
            Operation::AppendTextBefore { quote, text } => {
                self.for_each_match(&targets, &quote, |this, path, range| {
                    this.add_text(path, range.start, &text, Bias::Right);
                })
            }
            Operation::AppendElementAfter { blocks } => {
                self.append(&targets, chapter, blocks, Position::After)
            }
            Operation::AppendElementBefore { blocks } => {
                self.append(&targets, chapter, blocks, Position::Before)
            }
            Operation::SurroundWithTag { quote, mark } => {
                self.for_each_match(&targets, &quote, |this, path, range| {
                    this.restyle(path, range, |style| text::add_mark(style, &mark));
                })
            }
            Operation::MergeText { separator } => self.merge(&targets, &separator),
            Operation::DeleteElements => self.delete(targets),
            Operation::CreateList { ordered } => self.create_list(&targets, ordered),
            Operation::DissolveList(tag) => {
                self.for_each(&targets, |this, target| this.dissolve_list(target, tag))
            }
            Operation::MoveElements { target, position } => self.move_elements(&targets, &target, position),
            Operation::InsertRow { after, texts } => {
                self.for_each(&targets, |this, it| this.insert_row(it, after, &texts))
            }
            Operation::InsertColumn { after, texts } => {
                self.for_each(&targets, |this, it| this.insert_column(it, after, &texts))
            }
            Operation::DeleteRow => self.for_each_left(&targets, Self::delete_rows),
            Operation::DeleteColumn => self.for_each_left(&targets, Self::delete_columns),
        }
    }

    /// Passes over targets that went with an earlier one.
    fn for_each_left(
        &mut self,
        targets: &[target::Target],
        edit: fn(&mut Self, &target::Target) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        targets.iter().try_for_each(|target| {
            self.next_change();
            self.document.target(&target.id).map_or(Ok(()), |target| edit(self, &target))
        })
    }

    /// Makes one change for each target, looking it up again since earlier ones may have shifted it.
    fn for_each(
        &mut self,
        targets: &[target::Target],
        mut edit: impl FnMut(&mut Self, &target::Target) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        for (index, target) in targets.iter().enumerate() {
            let target = if index == 0 { target.clone() } else { self.document.target(&target.id)? };
            self.next_change();
            edit(self, &target)?;
        }
        Ok(())
    }
}
