//! Whether a document is the original with a task's differences, and no others.

use serde::Deserialize;

/// A block is named by words that only its line has. In new text, `{a|b}` allows either.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Difference {
    Replace { replace: String, with: String },
    Delete { delete: Vec<String> },
    Insert { insert: Vec<String>, after: String },
    Move { r#move: Vec<String>, after: String },
    Reword { reword: String, has: Vec<String>, lacks: Vec<String>, max_words: usize },
}

/// What one block has to be.
struct Wanted<'a> {
    line: String,
    /// Where the wording is free, `line` is the old one.
    free: Option<Wording<'a>>,
}

struct Wording<'a> {
    has: &'a [String],
    lacks: &'a [String],
    max_words: usize,
}

/// The error says what is wrong with the first block that is.
pub fn judge(original: &[String], differences: &[Difference], result: &[String]) -> Result<(), String> {
    let mut wanted: Vec<_> = original.iter().map(Wanted::exactly).collect();
    differences.iter().for_each(|difference| difference.apply(&mut wanted));
    wanted.iter().zip(result).try_for_each(|(wanted, line)| wanted.check(line))?;
    match (wanted.get(result.len()), result.get(wanted.len())) {
        (Some(missing), _) => Err(format!("the document ends before `{}`", missing.line)),
        (_, Some(extra)) => Err(format!("the document goes on with `{extra}`")),
        _ => Ok(()),
    }
}

impl Difference {
    fn apply<'a>(&'a self, blocks: &mut Vec<Wanted<'a>>) {
        match self {
            Self::Replace { replace, with } => {
                let index = place(blocks, replace);
                blocks[index].line = blocks[index].line.replace(replace, with);
            }
            Self::Delete { delete } => drop(take(blocks, delete)),
            Self::Insert { insert, after } => {
                put(blocks, insert.iter().map(Wanted::exactly).collect(), after)
            }
            Self::Move { r#move, after } => {
                let moved = take(blocks, r#move);
                put(blocks, moved, after);
            }
            Self::Reword { reword, has, lacks, max_words } => {
                let index = place(blocks, reword);
                blocks[index].free = Some(Wording { has, lacks, max_words: *max_words });
            }
        }
    }
}

fn place(blocks: &[Wanted<'_>], words: &str) -> usize {
    let matches =
        blocks.iter().enumerate().flat_map(|(index, block)| block.line.matches(words).map(move |_| index));
    match matches.collect::<Vec<_>>()[..] {
        [index] => index,
        ref found => panic!("`{words}` must occur once in the document, not {} times", found.len()),
    }
}

fn take<'a>(blocks: &mut Vec<Wanted<'a>>, named: &[String]) -> Vec<Wanted<'a>> {
    named.iter().map(|words| blocks.remove(place(blocks, words))).collect()
}

fn put<'a>(blocks: &mut Vec<Wanted<'a>>, new: Vec<Wanted<'a>>, after: &str) {
    let index = place(blocks, after) + 1;
    blocks.splice(index..index, new);
}

impl Wanted<'_> {
    fn exactly(line: impl Into<String>) -> Self {
        Self { line: line.into(), free: None }
    }

    fn check(&self, line: &str) -> Result<(), String> {
        let fault = match &self.free {
            Some(wording) => wording.fault(&self.line, line),
            None if spellings(&self.line).iter().any(|spelling| spelling == line) => None,
            None => Some(format!("should be `{}`", self.line)),
        };
        fault.map_or(Ok(()), |fault| Err(format!("`{line}` {fault}")))
    }
}

impl Wording<'_> {
    fn fault(&self, old: &str, new: &str) -> Option<String> {
        let [(old_kind, _), (kind, text)] = [old, new].map(|line| line.split_once(": ").expect("a kind"));
        let lower = text.to_lowercase();
        let holds = |phrase: &&String| spellings(&phrase.to_lowercase()).iter().any(|it| lower.contains(it));
        let stray =
            ["<", "*", "\"", "\n", "  "].into_iter().find(|it| text.contains(it) && !old.contains(it));
        if new == old {
            Some("should be reworded".into())
        } else if kind != old_kind {
            Some(format!("should be `{old}`, reworded"))
        } else if let Some(phrase) = self.has.iter().find(|phrase| !holds(phrase)) {
            Some(format!("should have `{phrase}`"))
        } else if let Some(phrase) = self.lacks.iter().find(holds).map(String::as_str).or(stray) {
            Some(format!("should not have `{phrase}`"))
        } else if text.split_whitespace().count() > self.max_words {
            Some(format!("should have at most {} words", self.max_words))
        } else if old.ends_with('.') && !new.ends_with('.') {
            Some("should end with a full stop".into())
        } else {
            None
        }
    }
}

/// Every text that a pattern with `{a|b}` choices allows.
fn spellings(pattern: &str) -> Vec<String> {
    let Some((before, rest)) = pattern.split_once('{') else { return vec![pattern.into()] };
    let (choices, after) = rest.split_once('}').expect("a closing brace");
    let endings = spellings(after);
    choices
        .split('|')
        .flat_map(|choice| endings.iter().map(move |end| format!("{before}{choice}{end}")))
        .collect()
}
