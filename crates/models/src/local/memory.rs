//! What the model has read. Only what differs from the last text is read again.

use std::path::Path;

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::vocab::LlamaVocab;

use super::cache;
use crate::{ModelError, Result, Stop};

/// Small enough that Stop is heeded within a second or two on a slow CPU.
pub(super) const BATCH: usize = 128;

pub(super) struct Memory<'a> {
    pub context: LlamaContext<'a>,
    pub vocabulary: LlamaVocab<'a>,
    tokens: Vec<LlamaToken>,
    /// The position of the last batch's first token.
    batch_start: usize,
}

impl<'a> Memory<'a> {
    pub fn new(context: LlamaContext<'a>, vocabulary: LlamaVocab<'a>) -> Self {
        Self { context, vocabulary, tokens: Vec::new(), batch_start: 0 }
    }

    /// Text as plain text: it can spell no control token.
    pub fn tokenize(&self, text: &str) -> Vec<LlamaToken> {
        self.vocabulary.tokenize(text.as_bytes(), false, false)
    }

    /// The tokens of a value after its line's colon. On its own, some tokenisers would spell it otherwise.
    pub fn continuation(&self, value: &str) -> Vec<LlamaToken> {
        self.tokenize(&format!("A: {value}")).split_off(self.tokenize("A:").len())
    }

    pub fn has_read(&self, tokens: &[LlamaToken]) -> bool {
        self.tokens.starts_with(tokens)
    }

    /// Afterwards [`Self::scores_after`] answers for each of the last `scored` tokens.
    pub fn read(&mut self, tokens: &[LlamaToken], scored: usize, stop: &Stop) -> Result<()> {
        if tokens.len() > self.context.n_ctx() as usize {
            return Err(ModelError::TooLong);
        }
        let first_scored = tokens.len() - scored;
        let shared = self.tokens.iter().zip(&tokens[..first_scored]).take_while(|(a, b)| a == b).count();
        self.forget_from(shared);
        // Cut from the end, so that the scored tokens share the last batch.
        for chunk in tokens[self.tokens.len()..].rchunks(BATCH).rev() {
            if stop.is_cancelled() {
                return Err(ModelError::Stopped);
            }
            self.batch_start = self.tokens.len();
            let mut batch = LlamaBatch::new(chunk.len(), 1);
            for (position, &token) in (self.batch_start..).zip(chunk) {
                batch.add(token, position as i32, &[0], position >= first_scored).map_err(failed)?;
            }
            self.context.decode(&mut batch).map_err(failed)?;
            self.tokens.extend(chunk);
        }
        Ok(())
    }

    /// The logit of each token of the vocabulary to follow the first `count` tokens read.
    pub fn scores_after(&self, count: usize) -> &[f32] {
        self.context.get_logits_ith((count - 1 - self.batch_start) as i32)
    }

    /// Reads `tokens`, or takes the reading of them that `file` keeps.
    pub fn recall(&mut self, tokens: &[LlamaToken], file: Option<&Path>, stop: &Stop) -> Result<()> {
        self.forget_from(0);
        let stored = file.and_then(|file| self.context.state_seq_load_file(file, 0, tokens.len()).ok());
        if stored.is_some_and(|(stored, _)| stored == tokens) {
            self.tokens = tokens.into();
            return Ok(());
        }
        self.read(tokens, 0, stop)?;
        let save = |draft: &Path| match self.context.state_seq_save_file(draft, 0, tokens) {
            Ok(_) => Ok(()),
            Err(error) => Err(std::io::Error::other(error)),
        };
        // With no room for the file, the model only takes longer next time.
        file.map(|file| cache::place(file, save));
        Ok(())
    }

    fn forget_from(&mut self, position: usize) {
        // A recurrent model cannot forget just the end.
        let position = match self.context.kv_cache_seq_rm(0, Some(position as u32), None) {
            Ok(()) => position,
            Err(_) => {
                self.context.clear_kv_cache();
                0
            }
        };
        self.tokens.truncate(position);
    }
}

pub(super) fn failed(error: impl std::fmt::Display) -> ModelError {
    ModelError::Failed(format!("The model failed: {error}"))
}
