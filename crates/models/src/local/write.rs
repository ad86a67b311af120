//! Writes a line that largely repeats a draft, checking whole stretches of the draft at a time.

use llama_cpp_2::token::LlamaToken;

use super::memory::Memory;
use crate::{ModelError, Result, Stop};

const SHORTEST_GUESS: usize = 3;
const LONGEST_GUESS: usize = 15;
/// The tokens that a line may have beyond twice those of the draft.
const ROOM: usize = 160;

pub(super) fn write(
    memory: &mut Memory<'_>,
    prompt: &[LlamaToken],
    draft: &[LlamaToken],
    stop: &Stop,
) -> Result<String> {
    let (mut tokens, mut line) = (prompt.to_vec(), Vec::new());
    while tokens.len() - prompt.len() < 2 * draft.len() + ROOM {
        let guess = sequel(draft, &tokens[prompt.len()..]);
        memory.read(&[&tokens, guess].concat(), guess.len() + 1, stop)?;
        for guessed in guess.iter().map(Some).chain([None]) {
            let scores = memory.scores_after(tokens.len()).iter().zip(0..);
            let best = scores.max_by(|a, b| a.0.total_cmp(b.0)).map_or(0, |(_, token)| token);
            let token = LlamaToken(best);
            let piece = memory.vocabulary.token_to_piece(token, false, None);
            line.extend(piece.iter().take_while(|&&byte| byte != b'\n'));
            if memory.vocabulary.is_eog(token) || piece.contains(&b'\n') {
                return Ok(String::from_utf8_lossy(&line).trim().into());
            }
            tokens.push(token);
            if guessed != Some(&token) {
                break;
            }
        }
    }
    Err(ModelError::Failed("The model wrote on without end. Ask again in other words.".into()))
}

/// What follows in the draft the longest stretch that `written` ends with. The longer that is, the more.
fn sequel<'a>(draft: &'a [LlamaToken], written: &[LlamaToken]) -> &'a [LlamaToken] {
    let overlap =
        |end: usize| draft[..end].iter().rev().zip(written.iter().rev()).take_while(|(a, b)| a == b).count();
    let (length, end) =
        (0..=draft.len()).rev().map(|end| (overlap(end), end)).max_by_key(|it| it.0).unwrap_or_default();
    let count = match length {
        0 if written.is_empty() => LONGEST_GUESS / 2,
        0 => 0,
        1 => SHORTEST_GUESS,
        2..8 => LONGEST_GUESS / 2,
        _ => LONGEST_GUESS,
    };
    &draft[end..draft.len().min(end + count)]
}
