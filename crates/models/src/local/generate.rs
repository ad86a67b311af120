//! Free generation of a chat reply.

use llama_cpp_2::sampling::LlamaSampler;
use llama_cpp_2::token::LlamaToken;

use super::memory::Memory;
use super::reply::parse;
use crate::{ModelError, Reply, Result, Stop};

const LONGEST_REPLY: usize = 2048;

pub(super) fn generate(
    memory: &mut Memory<'_>,
    mut tokens: Vec<LlamaToken>,
    stop: &Stop,
    on_text: &mut dyn FnMut(&str),
) -> Result<Reply> {
    // Low, since text is mostly copied. Always taking the likeliest token makes models loop.
    let mut sampler = LlamaSampler::chain_simple([
        LlamaSampler::top_k(20),
        LlamaSampler::top_p(0.8, 1),
        LlamaSampler::temp(0.3),
        LlamaSampler::dist(0),
    ]);
    let (mut output, mut shown) = (Vec::new(), 0);
    for _ in 0..LONGEST_REPLY {
        memory.read(&tokens, 1, stop)?;
        let token = sampler.sample(&memory.context, -1);
        if memory.vocabulary.is_eog(token) {
            return Ok(parse(&String::from_utf8_lossy(&output)));
        }
        tokens.push(token);
        output.extend(memory.vocabulary.token_to_piece(token, true, None));
        // A token may end in the middle of a character.
        if let Ok(Reply { text, .. }) = str::from_utf8(&output).map(parse)
            && text.len() > shown
        {
            on_text(&text[std::mem::replace(&mut shown, text.len())..]);
        }
    }
    Err(ModelError::Failed("The model wrote on without end. Ask again in other words.".into()))
}
