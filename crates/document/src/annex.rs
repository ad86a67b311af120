//! Markup that a comparison took over from another file. Spans point into it as they do into the source.

use std::ops::Range;
use std::sync::Arc;

use crate::{Body, Document, Node, Props, Setting, Span, Style};

/// Sources are smaller than this, so later positions are free.
const FIRST_POSITION: u32 = 1 << 31;

impl Setting {
    /// The role of a setting whose `data` holds an annex.
    pub const ANNEX: &str = "annex";
}

impl Span {
    pub fn is_in_annex(self) -> bool {
        self.start >= FIRST_POSITION
    }
}

impl Document {
    /// Where spans will find the first byte of the next annex. No position is used twice.
    pub fn next_annex(&self) -> u32 {
        FIRST_POSITION.saturating_add(self.ids.last(Setting::ANNEX))
    }

    /// It stays for as long as anything points into its `length` bytes.
    pub fn add_annex(&mut self, length: u32, data: String) {
        let start = self.next_annex();
        self.ids.skip(Setting::ANNEX, length + 1);
        let (name, description) = (format!("{start} {}", self.next_annex()), String::new());
        let mut story = Setting {
            role: Setting::ANNEX,
            name,
            description,
            before: String::new(),
            after: String::new(),
            data,
        }
        .into_story();
        story.assign_ids(&mut self.ids);
        if let Body::Children(stories) = &mut Arc::make_mut(&mut self.root).body {
            stories.push(Arc::new(story));
        }
    }

    pub(crate) fn sweep_annexes(&mut self) {
        let mut unused: Vec<Range<u32>> =
            self.root.children().iter().filter_map(|story| positions(story)).collect();
        let mut nodes = self.root.descendants();
        while let Some(node) = nodes.next().filter(|_| !unused.is_empty()) {
            node.spans().for_each(|span| unused.retain(|annex| !annex.contains(&span.start)));
        }
        drop(nodes);
        if let Some(Body::Children(stories)) =
            (!unused.is_empty()).then(|| &mut Arc::make_mut(&mut self.root).body)
        {
            stories.retain(|story| positions(story).is_none_or(|annex| !unused.contains(&annex)));
        }
    }
}

fn positions(story: &Node) -> Option<Range<u32>> {
    let (start, end) = Setting::name_of(story, Setting::ANNEX)?.split_once(' ')?;
    Some(start.parse().ok()?..end.parse().ok()?)
}

impl Node {
    /// Where this block and its text point, now and before their pending changes.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        let of_style = |style: &Style| {
            style
                .marks
                .iter()
                .filter_map(|it| Some(it.origin?.open))
                .chain(style.template)
                .collect::<Vec<_>>()
        };
        let earlier = self.restyled.iter().flat_map(|restyle| restyle.values());
        let inlines = self.inlines().iter().flat_map(move |inline| {
            let styles = inline.restyled.iter().flat_map(|restyle| restyle.values()).chain([&inline.style]);
            styles.flat_map(of_style).chain(inline.origin.map(|origin| origin.span))
        });
        earlier
            .chain([&self.props])
            .filter_map(|props: &Props| props.template)
            .chain(self.origin.map(|it| it.open))
            .chain(inlines)
    }
}
