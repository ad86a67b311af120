//! What leads from one state of a document to another, in proportion to what differs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Aligned, Body, Document, Ids, Node, Numbering, align};

/// Holds states, not commands, so it applies the same way in every later release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patch {
    ids: Ids,
    steps: Vec<Step>,
    /// Only where a comparison has added lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    numbering: Option<Arc<Numbering>>,
}

/// One step along the children of a container.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Step {
    Keep(usize),
    Remove,
    Insert(Arc<Node>),
    Replace(Arc<Node>),
    /// Steps through a child's children. `shell` has its other fields, if any of them differs.
    Enter {
        shell: Option<Box<Node>>,
        steps: Vec<Step>,
    },
}

impl Patch {
    /// Both states must come from the same source.
    pub fn between(old: &Document, new: &Document) -> Self {
        let numbering = (old.numbering != new.numbering).then(|| new.numbering.clone());
        Self { ids: new.ids.clone(), steps: steps(old.root.children(), new.root.children()), numbering }
    }

    /// `None` if `document` is not the state that the patch was made from.
    pub fn apply(self, mut document: Document) -> Option<Document> {
        follow(Arc::make_mut(&mut document.root), self.steps)?;
        document.ids = self.ids;
        document.numbering = self.numbering.unwrap_or(document.numbering);
        Some(document)
    }
}

fn steps(old: &[Arc<Node>], new: &[Arc<Node>]) -> Vec<Step> {
    let mut steps = Vec::new();
    for aligned in align(old, new) {
        match (aligned, steps.last_mut()) {
            (Aligned::Same(_), Some(Step::Keep(count))) => *count += 1,
            (Aligned::Same(_), _) => steps.push(Step::Keep(1)),
            (Aligned::Removed(_), _) => steps.push(Step::Remove),
            (Aligned::Added(node), _) => steps.push(Step::Insert(node.clone())),
            (Aligned::Changed { old, new }, _) => steps.push(change(old, new)),
        }
    }
    steps
}

fn change(old: &Node, new: &Arc<Node>) -> Step {
    let (Body::Children(before), Body::Children(after)) = (&old.body, &new.body) else {
        return Step::Replace(new.clone());
    };
    let [old_shell, shell] = [old, new].map(|node| node.with_body(Body::Children(Vec::new())));
    Step::Enter { shell: (old_shell != shell).then(|| Box::new(shell)), steps: steps(before, after) }
}

fn follow(container: &mut Node, steps: Vec<Step>) -> Option<()> {
    let Body::Children(children) = &mut container.body else { return None };
    let mut remaining = std::mem::replace(children, Vec::with_capacity(children.len())).into_iter();
    for step in steps {
        match step {
            Step::Keep(count) if count > remaining.len() => return None,
            Step::Keep(count) => children.extend(remaining.by_ref().take(count)),
            Step::Remove => drop(remaining.next()?),
            Step::Insert(node) => children.push(node),
            Step::Replace(node) => children.push(remaining.next().and(Some(node))?),
            Step::Enter { shell, steps } => {
                let mut child = remaining.next()?;
                let node = Arc::make_mut(&mut child);
                if let Some(mut shell) = shell {
                    std::mem::swap(&mut shell.body, &mut node.body);
                    *node = *shell;
                }
                follow(node, steps)?;
                children.push(child);
            }
        }
    }
    remaining.next().is_none().then_some(())
}
