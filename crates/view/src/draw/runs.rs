//! From a paragraph's inlines to runs.

use thalabus_document::{AtomKind, Inline, MarkKind, Node, Tracking};
use thalabus_formats::look::{Drawing, ObjectLook};

use super::{Painter, pieces};
use crate::look::{Lettering, crop_css, drawing_css};
use crate::{Formatting, Picture, Run, RunContent};

impl Painter<'_> {
    pub(super) fn runs(
        &self,
        paragraph: &Node,
        outer: &Tracking,
        lettering: Option<&Lettering<'_>>,
    ) -> Vec<Run> {
        let (mut runs, mut before) = (Vec::new(), String::new());
        for (index, inline) in paragraph.inlines().iter().enumerate() {
            let object = self.look.zip(lettering).and_then(|(look, it)| look.object(&it.paragraph, inline));
            let content = match (inline.atom(), object) {
                (None, _) => {
                    RunContent::Text(lettering.map_or_else(|| inline.text().into(), |it| it.shown(index)))
                }
                (_, Some(ObjectLook::Text(state))) if !inline.is_visible() => {
                    before += &state;
                    continue;
                }
                (_, Some(ObjectLook::Text(symbol))) => RunContent::Symbol(symbol),
                (Some(atom), object) => match (self.atom(&atom.kind), object) {
                    (Some(content), Some(ObjectLook::Drawing(drawing))) if atom.stories.is_empty() => {
                        framed(content, &drawing)
                    }
                    (Some(content), _) => content,
                    (None, _) => continue,
                },
            };
            let css = lettering.map(|lettering| lettering.css(index)).unwrap_or_default();
            runs.push(Run { css, before: std::mem::take(&mut before), ..run(content, inline, outer) });
        }
        runs.dedup_by(|next, kept| match (&mut kept.content, &next.content) {
            (RunContent::Text(text), RunContent::Text(more))
                if (&kept.formatting, &kept.pieces, &kept.css)
                    == (&next.formatting, &next.pieces, &next.css)
                    && next.before.is_empty() =>
            {
                text.push_str(more);
                true
            }
            _ => false,
        });
        runs.extend((!before.is_empty()).then(|| Run::from(RunContent::Symbol(before))));
        let splits = paragraph.mark.inserted.is_some() && paragraph.insertion().is_none();
        let joins = paragraph.mark.deleted.is_some() && paragraph.deletion().is_none();
        let ending = paragraph.mark.within(outer);
        if splits || joins || runs.is_empty() && ending.is_pending() {
            runs.push(Run { pieces: pieces(&ending, None, &[]), ..RunContent::Break.into() });
        }
        runs
    }

    fn atom(&self, kind: &AtomKind) -> Option<RunContent> {
        Some(match kind {
            AtomKind::Image { source, alt } => match self.pictures.address(source, self.look) {
                Some(source) => RunContent::Image { source, alt: alt.clone() },
                None => RunContent::Placeholder { label: "Image".into(), text: alt.clone() },
            },
            AtomKind::NoteReference { label } => RunContent::Note(label.clone()),
            AtomKind::Object { label, text } => {
                RunContent::Placeholder { label: label.clone(), text: text.clone() }
            }
            AtomKind::Anchor { .. } | AtomKind::Field(_) | AtomKind::Hidden => return None,
        })
    }
}

/// What cannot be drawn keeps its room in the line. If it floats, it is only named.
fn framed(content: RunContent, drawing: &Drawing) -> RunContent {
    let css = drawing_css(drawing);
    match content {
        RunContent::Image { alt, .. } if drawing.composite => {
            framed(RunContent::Placeholder { label: "Drawing".into(), text: alt }, drawing)
        }
        RunContent::Image { source, alt } => {
            RunContent::Drawing { css, label: alt, picture: Some(Picture { source, css: crop_css(drawing) }) }
        }
        RunContent::Placeholder { label, text } => {
            let text = drawing.words.clone().unwrap_or(text);
            if drawing.floating.is_some() {
                return RunContent::Placeholder { label, text };
            }
            let label = if text.is_empty() { label } else { format!("{label}: {text}") };
            RunContent::Drawing { css, label, picture: None }
        }
        other => other,
    }
}

fn run(content: RunContent, inline: &Inline, outer: &Tracking) -> Run {
    let formatting = inline.style.marks.iter().filter_map(|mark| match &mark.kind {
        MarkKind::Wrapper => None,
        MarkKind::Link(address) => Some(Formatting::Link(address.to_string())),
        other => Some(Formatting::Tag(other.tag().into())),
    });
    let restyle = inline.restyled.as_ref().map(|restyle| &restyle.revision);
    let buried = inline.atom().map_or(&[][..], |atom| &atom.buried);
    let pieces = pieces(&inline.tracking.within(outer), restyle, buried);
    let stories = inline.atom().into_iter().flat_map(|atom| &atom.stories).map(ToString::to_string).collect();
    Run { formatting: formatting.collect(), pieces, stories, ..content.into() }
}
