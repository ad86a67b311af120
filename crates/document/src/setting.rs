//! Something set outside a document's text, such as its title. It is a story, so that it can be pending.

use std::sync::Arc;

use crate::{Node, Tag, Transaction};

const FIELDS: [&str; 5] = ["setting", "description", "before", "after", "data"];

/// Of several with one role and name, the last counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// What kind of thing is set. The format chooses the word.
    pub role: &'static str,
    pub name: String,
    /// These three are shown as the change.
    pub description: String,
    pub before: String,
    pub after: String,
    /// Whatever else the format's writer needs.
    pub data: String,
}

impl Setting {
    pub fn is(story: &Node) -> bool {
        story.attribute(FIELDS[0]).is_some()
    }

    pub fn name_of<'a>(story: &'a Node, role: &str) -> Option<&'a str> {
        story.attribute(FIELDS[0]).filter(|_| story.attribute("role") == Some(role))
    }

    pub fn of(story: &Node, role: &'static str) -> Option<Self> {
        Self::name_of(story, role).map(|_| {
            let [name, description, before, after, data] =
                FIELDS.map(|it| story.attribute(it).unwrap_or_default().into());
            Self { role, name, description, before, after, data }
        })
    }

    pub fn into_story(self) -> Node {
        let mut story = Node::opaque(Tag::Aside, "", "");
        let values = [self.name, self.description, self.before, self.after, self.data];
        story.props.attributes.extend(FIELDS.map(String::from).into_iter().zip(values));
        story.props.attributes.insert("role".into(), self.role.into());
        story
    }
}

impl Transaction {
    /// Takes the place of the author's own pending value, if that is the last.
    pub fn set(&mut self, mut setting: Setting) {
        let is_same = |story: &Arc<Node>| Setting::name_of(story, setting.role) == Some(&setting.name);
        let stories = self.document.root.children();
        let is_own =
            |index: &usize| stories[*index].tracking.inserted.as_ref().is_some_and(|it| self.is_own(it));
        if let Some(index) = stories.iter().rposition(is_same).filter(is_own) {
            setting.before = stories[index].attribute("before").unwrap_or_default().into();
            self.remove(&[index], None);
        }
        self.add_story(setting.into_story());
    }

    pub(crate) fn add_story(&mut self, story: Node) {
        self.insert(&[], self.document.root.children().len(), vec![story], None, None);
    }
}
