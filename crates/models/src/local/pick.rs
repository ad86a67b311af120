//! Decoding that can end only in one of some options.

use llama_cpp_2::token::LlamaToken;

use super::memory::Memory;
use crate::{Result, Stop};

/// Scoring this many tokens together costs little more than one.
const GUESSED: usize = 8;

/// `options` differ from each other, and none is the start of another.
pub(super) fn pick(
    memory: &mut Memory<'_>,
    prompt: &[LlamaToken],
    options: &[Vec<LlamaToken>],
    stop: &Stop,
) -> Result<usize> {
    let mut alive: Vec<usize> = (0..options.len()).collect();
    let mut depth = 0;
    // The tokens past the prompt whose successors have been scored.
    let mut scored: Option<&[LlamaToken]> = None;
    while alive.len() > 1 && depth < options[alive[0]].len() {
        let first = &options[alive[0]];
        if alive.iter().any(|&option| options[option][depth] != first[depth]) {
            if !scored.is_some_and(|scored| scored.starts_with(&first[..depth])) {
                let guess = likeliest_run(options, &alive, depth);
                memory.read(&[prompt, guess].concat(), guess.len() - depth + 1, stop)?;
                scored = Some(guess);
            }
            let scores = memory.scores_after(prompt.len() + depth);
            let score = |token: &LlamaToken| scores[token.0 as usize];
            let offered = alive.iter().map(|&option| options[option][depth]);
            let best = offered.max_by(|a, b| score(a).total_cmp(&score(b)));
            alive.retain(|&option| Some(options[option][depth]) == best);
        }
        depth += 1;
    }
    Ok(alive[0])
}

/// The chosen tokens, and those that most of the options go on with.
fn likeliest_run<'a>(options: &'a [Vec<LlamaToken>], alive: &[usize], depth: usize) -> &'a [LlamaToken] {
    let longest = alive.iter().map(|&option| &options[option]).max_by_key(|tokens| tokens.len());
    let longest = longest.expect("some option is alive");
    let sharing = |end: usize| alive.iter().filter(|&&it| options[it].starts_with(&longest[..end])).count();
    let is_common = 2 * sharing(depth + 1) >= alive.len();
    let ends = depth + 1..longest.len().min(depth + GUESSED);
    &longest[..ends.take_while(|&end| is_common && sharing(end) > 1).last().unwrap_or(depth)]
}
