//! A document: its present tree, and the tree that its source was read as.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Body, Ids, Node, Numbering, Tag};

/// Child indices from the root.
pub type Path = Vec<usize>;

/// The shapes of block that a format has, which new content is fitted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dialect {
    /// List items and quotations are paragraphs, not containers.
    Word,
    Markdown,
    Html,
    /// Paragraphs only.
    Plain,
    /// One table only.
    Grid,
}

/// Cheap to clone, since trees share their nodes.
///
/// The root's first child is the body. The others are stories: headers, footers, notes and text boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub dialect: Dialect,
    pub root: Arc<Node>,
    /// The root as it was read. A writer copies the source of every block that still equals it.
    pub original: Arc<Node>,
    pub ids: Ids,
    pub numbering: Arc<Numbering>,
}

impl Document {
    /// A document as just read. Blocks without an id get one from `ids`.
    pub fn new(dialect: Dialect, body: Node, stories: Vec<Node>, mut ids: Ids) -> Self {
        let mut root = Node::container(Tag::Main, std::iter::once(body).chain(stories));
        root.id = "root".into();
        root.assign_ids(&mut ids);
        let root = Arc::new(root);
        Self { dialect, original: root.clone(), root, ids, numbering: Arc::default() }
    }

    pub fn body(&self) -> &Arc<Node> {
        &self.root.children()[0]
    }

    pub fn original_body(&self) -> &Arc<Node> {
        &self.original.children()[0]
    }

    pub fn stories(&self) -> &[Arc<Node>] {
        &self.root.children()[1..]
    }

    pub fn is_unedited(&self) -> bool {
        self.root == self.original
    }

    pub fn has_pending_changes(&self) -> bool {
        self.root.descendants().any(|node| node.revisions().next().is_some())
    }

    pub fn node(&self, path: &[usize]) -> &Node {
        path.iter().fold(&self.root, |node, &index| &node.children()[index])
    }

    /// The root, and each block from there down to `path`.
    pub(crate) fn lineage(&self, path: &[usize]) -> impl Iterator<Item = &Node> {
        let below = path.iter().scan(self.root.as_ref(), |node, &index| {
            *node = &node.children()[index];
            Some(*node)
        });
        std::iter::once(self.root.as_ref()).chain(below)
    }

    pub(crate) fn node_mut(&mut self, path: &[usize]) -> &mut Node {
        path.iter().fold(Arc::make_mut(&mut self.root), |node, &index| match &mut node.body {
            Body::Children(children) => Arc::make_mut(&mut children[index]),
            _ => unreachable!("a path leads through containers"),
        })
    }

    /// The path of the first block that `wanted` is true of.
    pub fn find(&self, wanted: impl Fn(&Node) -> bool) -> Option<Path> {
        fn search(node: &Node, wanted: &impl Fn(&Node) -> bool) -> Option<Path> {
            if wanted(node) {
                return Some(Path::new());
            }
            node.children().iter().enumerate().find_map(|(index, child)| {
                let mut path = search(child, wanted)?;
                path.insert(0, index);
                Some(path)
            })
        }
        search(&self.root, &wanted)
    }

    /// Calls `visit` on each paragraph at or below `path` that is not awaiting deletion.
    pub fn each_paragraph<'a>(&'a self, path: &[usize], visit: &mut impl FnMut(&[usize], &'a Node)) {
        fn walk<'a>(node: &'a Node, path: &mut Path, visit: &mut impl FnMut(&[usize], &'a Node)) {
            if node.deletion().is_some() {
                return;
            }
            if node.is_paragraph() {
                visit(path, node);
            }
            for (index, child) in node.children().iter().enumerate() {
                path.push(index);
                walk(child, path, visit);
                path.pop();
            }
        }
        walk(self.node(path), &mut path.to_vec(), visit);
    }
}
