use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thalabus_document::{
    AtomKind, Author, Dialect, Document, ElementId, Ids, Inline, Mode, Node, Occurrence, Operation, Position,
    Quote, Scope, Style, Tag, Verdict,
};
use thalabus_view::{
    Block, BlockContent, BlockSplice, Dress, Effect, Passage, RunContent, SelectionError, Splice, TextRange,
    View,
};

fn inline(text: &str) -> Inline {
    Inline::new(text, Style::default())
}

fn paragraph(text: &str) -> Node {
    Node::paragraph(Tag::P, vec![inline(text)])
}

fn document(dialect: Dialect, blocks: impl IntoIterator<Item = Node>) -> Document {
    Document::new(dialect, Node::container(Tag::Body, blocks), Vec::new(), Ids::default())
}

fn edited(document: &Document, ids: &[&str], operation: Operation) -> Option<Document> {
    let mut transaction = document.edit(Mode::Suggest(Author { name: "Agent".into(), time: String::new() }));
    let ids: Vec<ElementId> = ids.iter().map(|&id| id.into()).collect();
    transaction.apply(Scope::Document, &ids, operation).ok()?;
    Some(transaction.finish().document)
}

fn replace(old: &str, new: &str) -> Operation {
    let quote = Quote { text: old.into(), occurrence: Occurrence::Nth(1) };
    Operation::ReplaceText { quote: Some(quote), text: new.into() }
}

fn splice<T>(items: &mut Vec<T>, splice: Splice<T>) {
    items.splice(splice.start..splice.start + splice.removed, splice.added);
}

fn apply(blocks: &mut Vec<Block>, update: BlockSplice) {
    for (index, inside) in update.inside {
        let BlockContent::Children(children) = &mut blocks[index].content else { panic!("not a container") };
        apply(children, inside);
    }
    update.splices.into_iter().rev().for_each(|it| splice(blocks, it));
}

fn drawn(document: &Document) -> Vec<Block> {
    let mut blocks = Vec::new();
    apply(&mut blocks, View::default().show(document, Dress::default()).blocks);
    blocks
}

fn children(block: &Block) -> &[Block] {
    let BlockContent::Children(children) = &block.content else { panic!("not a container") };
    children
}

fn runs(block: &Block) -> Vec<(RunContent, Vec<Effect>)> {
    let BlockContent::Runs(runs) = &block.content else { panic!("not a paragraph") };
    runs.iter().map(|run| (run.content.clone(), run.pieces.iter().map(|it| it.effect).collect())).collect()
}

fn text(text: &str) -> RunContent {
    RunContent::Text(text.into())
}

fn passage(document: &Document, from: usize, to: usize) -> Result<Passage, SelectionError> {
    let mut view = View::default();
    view.show(document, Dress::default());
    Ok(view.passages(&[TextRange { block: "p-1".into(), from, to }])?.remove(0))
}

#[test]
fn only_the_words_that_differ_are_marked() {
    let before = document(Dialect::Markdown, [paragraph("Pay in thirty days")]);
    let after = edited(&before, &["p-1"], replace("in thirty", "in sixty")).unwrap();
    let expected = [
        (text("Pay in "), vec![]),
        (text("thirty"), vec![Effect::Deleted]),
        (text("sixty"), vec![Effect::Inserted]),
        (text(" days"), vec![]),
    ];
    assert_eq!(runs(&children(&drawn(&after)[0])[0]), expected);
}

#[test]
fn a_join_shows_as_a_deleted_break() {
    let before = document(Dialect::Markdown, [paragraph("One"), paragraph("Two")]);
    let after = edited(&before, &["p-1", "p-2"], Operation::MergeText { separator: " ".into() }).unwrap();
    let first = runs(&children(&drawn(&after)[0])[0]);
    assert_eq!(first.last(), Some(&(RunContent::Break, vec![Effect::Deleted])));
}

#[test]
fn an_image_that_is_not_embedded_is_a_placeholder() {
    let image = AtomKind::Image { source: "https://example.invalid/a.png".into(), alt: "Chart".into() };
    let shown =
        document(Dialect::Html, [Node::paragraph(Tag::P, vec![Inline::new(image, Style::default())])]);
    let placeholder = RunContent::Placeholder { label: "Image".into(), text: "Chart".into() };
    assert_eq!(runs(&children(&drawn(&shown)[0])[0]), [(placeholder, vec![])]);
}

#[test]
fn an_edit_deep_in_a_long_document_sends_one_paragraph() {
    let paragraphs = (0..1000).map(|index| paragraph(&format!("Clause {index}")));
    let before = document(Dialect::Html, [Node::container(Tag::Div, paragraphs)]);
    let mut view = View::default();
    view.show(&before, Dress::default());
    let update =
        view.show(&edited(&before, &["p-500"], replace("Clause", "Term")).unwrap(), Dress::default());
    let body = &update.blocks.inside[0].1;
    let [only] = body.inside[0].1.splices.as_slice() else { panic!("expected one splice") };
    assert!(update.blocks.splices.is_empty() && body.splices.is_empty());
    assert_eq!((only.start, only.removed, only.added.len()), (499, 1, 1));
    assert_eq!(update.changes.added.len(), 1);
}

#[test]
fn headings_and_changes_know_their_chapter() {
    let heading = |title: &str| Node::paragraph(Tag::H2, vec![inline(title)]);
    let before =
        document(Dialect::Markdown, [heading("Fees"), paragraph("a"), heading("Term"), paragraph("b")]);
    let update =
        View::default().show(&edited(&before, &["p-2"], replace("b", "c")).unwrap(), Dress::default());
    let headings: Vec<_> = update.headings.added.iter().map(|it| (it.text.as_str(), it.chapter)).collect();
    assert_eq!(headings, [("Fees", 1), ("Term", 2)]);
    assert_eq!(update.changes.added[0].chapter, Some(2));
}

#[test]
fn a_pending_comment_is_listed_with_the_chapter_that_it_is_about() {
    let heading = |title: &str| Node::paragraph(Tag::H2, vec![inline(title)]);
    let before = document(Dialect::Word, [heading("Fees"), paragraph("a"), heading("Term"), paragraph("b")]);
    let before = edited(&before, &["p-2"], replace("b", "c")).unwrap();
    let author = Author { name: "Agent".into(), time: String::new() };
    let mut transaction = before.edit(Mode::Suggest(author.clone()));
    transaction.add_comment(&["p-1".into()], None, &author, "Why?").unwrap();
    let update = View::default().show(&transaction.finish().document, Dress::default());
    let chapters: Vec<_> = update.changes.added.iter().map(|card| card.chapter).collect();
    assert_eq!(chapters, [Some(1), Some(2)]);
}

#[test]
fn a_selection_counts_utf16_units_atoms_and_deleted_text() {
    let note = Inline::new(AtomKind::NoteReference { label: "1".into() }, Style::default());
    let before =
        document(Dialect::Html, [Node::paragraph(Tag::P, vec![inline("😀 old fee"), note, inline(" fee")])]);
    let after = edited(&before, &["p-1"], replace("old ", "")).unwrap();
    let quoted = |from, to| passage(&after, from, to).map(|it| (it.quote, it.occurrence));
    assert_eq!(quoted(7, 10), Ok(("fee".into(), 1)));
    assert_eq!(quoted(12, 15), Ok(("fee".into(), 2)));
    assert_eq!(quoted(0, 10), Ok(("😀 fee".into(), 1)));
    assert_eq!(quoted(3, 6), Ok((String::new(), 1)));
}

#[test]
fn a_selection_that_no_quote_can_name_is_refused() {
    let shown = document(Dialect::Plain, [paragraph("1000")]);
    assert_eq!(passage(&shown, 2, 4), Err(SelectionError::Overlapping));
    assert_eq!(passage(&document(Dialect::Plain, []), 0, 1), Err(SelectionError::Gone));
}

fn step(document: &Document, (kind, first, second): (u8, usize, usize)) -> Option<Document> {
    let ids: Vec<&str> = document.body().descendants().skip(1).map(|node| node.id.as_str()).collect();
    let [first, second] = [first, second].map(|index| ids.get(index % ids.len().max(1)).copied());
    let (first, second) = (first?, second?);
    match kind {
        0 => edited(document, &[first], replace("word", "term")),
        1 => edited(document, &[first, second], Operation::CreateList { ordered: true }),
        2 => edited(document, &[first], Operation::DeleteElements),
        3 => {
            edited(document, &[first], Operation::AppendElementAfter { blocks: vec![paragraph("new word")] })
        }
        4 => edited(
            document,
            &[first],
            Operation::MoveElements { target: second.into(), position: Position::After },
        ),
        5 => edited(document, &[first], Operation::ReplaceTag(Tag::H2)),
        6 => Some(document.resolve_all(Verdict::Accept)),
        _ => Some(document.resolve_all(Verdict::Reject)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn updates_add_up_to_a_fresh_drawing(
        dialect in prop::sample::select(vec![Dialect::Word, Dialect::Markdown]),
        steps in prop::collection::vec((0..8_u8, 0..99_usize, 0..99_usize), 1..12),
    ) {
        let mut present = document(dialect, (0..8).map(|index| paragraph(&format!("word {index}"))));
        let (mut view, mut blocks, mut changes) = (View::default(), Vec::new(), Vec::new());
        for next in steps {
            present = step(&present, next).unwrap_or(present);
            let update = view.show(&present, Dress::default());
            apply(&mut blocks, update.blocks);
            splice(&mut changes, update.changes);
            prop_assert_eq!(&blocks, &drawn(&present));
            prop_assert_eq!(&changes, &View::default().show(&present, Dress::default()).changes.added);
        }
    }
}
