//! DocumentComments.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::Display;
use thalabus_document::{ChangeId, Document, ElementId, Mode, PlacedComment, Quote, Transaction};
use thalabus_library::{DocumentId, Library, signature};
use ts_rs::TS;

use crate::arguments::{Choice, IdList, plain, required};
use crate::error::Result;
use crate::loader::implied_target;
use crate::outline::{Outline, elements};
use crate::proposal::transact;
use crate::registry::{Handler, MANAGEMENT};
use crate::word::WORD;
use crate::{Caller, Proposed};

/// Work with a Word document's comments: LIST, ADD, REPLY, RESOLVE, REOPEN or DELETE.
/// Each but LIST makes a pending change.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DocumentComments {
    operation: Operation,
    /// docid-N. May be left out while only one document is loaded or open.
    #[serde(alias = "doc_or_chapter_id")]
    #[schemars(with = "Option<String>")]
    document_id: Option<DocumentId>,
    /// The text of the comment to ADD, or of the REPLY.
    text: Option<String>,
    /// What ADD comments on: ids or labels, such as "p-3" or "12.3(b)".
    #[serde(alias = "elementIds")]
    element_ids: Option<IdList<String>>,
    /// The words that ADD comments on, in those elements or else in the body.
    quote: Option<String>,
    /// Which match of the quote is meant, from 1.
    occurrence: Option<Choice>,
    /// comment-N, for the other operations.
    comment_id: Option<String>,
    /// Do it at once, with no pending change. Only a person may.
    #[serde(default)]
    direct: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema, Display)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
enum Operation {
    List,
    Add,
    Reply,
    Resolve,
    Reopen,
    Delete,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CommentList {
    pub document_id: DocumentId,
    pub revision: u32,
    /// In the order of their text, each followed by its replies.
    pub comments: Vec<ListedComment>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedComment {
    pub id: String,
    pub author: String,
    pub time: String,
    pub text: String,
    /// The comment that it answers.
    pub parent_id: Option<String>,
    pub resolved: bool,
    /// The text that it is about, the paragraphs that hold it, and their clause.
    pub quote: String,
    pub element_ids: Vec<String>,
    pub label: Option<String>,
    /// The pending changes that add it, resolve or reopen it, and delete it.
    pub added_by: Option<String>,
    pub changed_by: Option<String>,
    pub deleted_by: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Commented {
    /// The comment that was added, or the one that was named.
    pub comment_id: String,
    #[serde(flatten)]
    pub proposed: Proposed,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Output {
    List(CommentList),
    Commented(Commented),
}

impl Handler for DocumentComments {
    type Output = Output;
    const NAME: &'static str = "DocumentComments";
    const LABELS: &'static [&'static str] = &[MANAGEMENT, WORD];
    const PERSONAL: &'static [&'static str] = &["direct"];

    fn run(self, library: &mut Library, caller: &Caller) -> Result<Output> {
        let document_id =
            self.document_id.map_or_else(|| implied_target(library, caller).map(|it| it.document), Ok)?;
        let label = match self.operation {
            Operation::List => {
                let snapshot = library.snapshot(document_id)?;
                let (revision, comments) = (snapshot.info.revision, list(&snapshot.document));
                return Ok(Output::List(CommentList { document_id, revision, comments }));
            }
            Operation::Add => "Add comment",
            Operation::Reply => "Reply to comment",
            Operation::Resolve => "Resolve comment",
            Operation::Reopen => "Reopen comment",
            Operation::Delete => "Delete comment",
        };
        let mode = match self.direct {
            true => {
                caller.may_act_as_person("Changing comments directly", "direct").map(|()| Mode::Direct)?
            }
            false => Mode::Suggest(signature(&caller.author)),
        };
        let mut comment_id = String::new();
        let proposed = transact(library, caller, document_id, label, mode, |transaction, document| {
            comment_id = self.apply(transaction, document, caller)?.to_string();
            Ok(())
        })?;
        Ok(Output::Commented(Commented { comment_id, proposed }))
    }
}

impl DocumentComments {
    fn apply(
        &self,
        transaction: &mut Transaction,
        document: &Document,
        caller: &Caller,
    ) -> Result<ElementId> {
        let (author, text) =
            (signature(&caller.author), required(self.text.as_ref().map(plain), self.operation, "text"));
        if self.operation == Operation::Add {
            let occurrence = Choice::occurrence(self.occurrence.as_ref())?;
            let quote = self.quote.as_ref().map(|words| Quote { text: plain(words), occurrence });
            let named =
                self.element_ids.as_ref().map(|IdList(names)| elements(document, names)).transpose()?;
            let about = named.or_else(|| quote.as_ref().map(|_| vec![document.body().id.clone()]));
            let about = required(about, self.operation, "element_ids or a quote: what the comment is about")?;
            return Ok(transaction.add_comment(&about, quote.as_ref(), &author, &text?)?);
        }
        let id = required(self.comment_id.as_deref(), self.operation, "comment_id, which LIST shows")?
            .trim()
            .into();
        match self.operation {
            Operation::Reply => return Ok(transaction.reply_to_comment(&id, &author, &text?)?),
            Operation::Delete => transaction.delete_comment(&id)?,
            operation => transaction.resolve_comment(&id, operation == Operation::Resolve)?,
        }
        Ok(id)
    }
}

fn list(document: &Document) -> Vec<ListedComment> {
    let outline = std::cell::LazyCell::new(|| Outline::of(document));
    let clauses = std::cell::LazyCell::new(|| outline.clauses());
    let spelled = |change: Option<ChangeId>| change.map(|id| id.to_string());
    let listed = |PlacedComment { comment, ranges, quote, added_by, changed_by, deleted_by }| ListedComment {
        id: comment.id.to_string(),
        author: comment.author,
        time: comment.time,
        text: comment.text,
        parent_id: comment.parent.map(|id| id.to_string()),
        resolved: comment.resolved,
        quote,
        label: ranges.iter().find_map(|(id, _)| clauses.get(id)).map(|&label| label.into()),
        element_ids: ranges.iter().map(|(id, _)| id.to_string()).collect(),
        added_by: spelled(added_by),
        changed_by: spelled(changed_by),
        deleted_by: spelled(deleted_by),
    };
    document.comments().into_iter().map(listed).collect()
}
