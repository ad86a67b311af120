//! What llama.cpp has to know of the architecture and the tokenizer, from the model's JSON files.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::gguf::Entry;
use super::gguf::Value::{Flag, Float, Number, Numbers, Text, Texts};

#[derive(Deserialize)]
pub struct Config {
    pub num_hidden_layers: u32,
    hidden_size: u32,
    intermediate_size: u32,
    max_position_embeddings: u32,
    num_attention_heads: u32,
    num_key_value_heads: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
    bos_token_id: u32,
    eos_token_id: u32,
    pad_token_id: u32,
}

impl Config {
    pub fn head_size(&self) -> usize {
        (self.hidden_size / self.num_attention_heads) as usize
    }
}

#[derive(Deserialize)]
struct Tokenizer {
    added_tokens: Vec<AddedToken>,
    model: BytePairs,
}

#[derive(Deserialize)]
struct AddedToken {
    id: u32,
}

#[derive(Deserialize)]
struct BytePairs {
    vocab: HashMap<String, u32>,
    merges: Vec<String>,
}

#[derive(Deserialize)]
struct TokenizerConfig {
    chat_template: String,
}

pub fn read(folder: &Path) -> io::Result<(Config, Vec<Entry>)> {
    const NORMAL: i32 = 1;
    const CONTROL: i32 = 3;
    let config: Config = json(folder, "config.json")?;
    let Tokenizer { added_tokens, model } = json(folder, "tokenizer.json")?;
    let TokenizerConfig { chat_template } = json(folder, "tokenizer_config.json")?;

    let mut vocabulary = Vec::from_iter(model.vocab);
    vocabulary.sort_unstable_by_key(|(_, id)| *id);
    let kind = |id| if added_tokens.iter().any(|added| added.id == id) { CONTROL } else { NORMAL };
    let (tokens, kinds) = vocabulary.into_iter().map(|(token, id)| (token, kind(id))).unzip();

    let entries = vec![
        ("general.architecture", Text("llama".into())),
        ("general.name", Text("SmolLM2".into())),
        ("general.quantization_version", Number(2)),
        ("llama.block_count", Number(config.num_hidden_layers)),
        ("llama.context_length", Number(config.max_position_embeddings)),
        ("llama.embedding_length", Number(config.hidden_size)),
        ("llama.feed_forward_length", Number(config.intermediate_size)),
        ("llama.attention.head_count", Number(config.num_attention_heads)),
        ("llama.attention.head_count_kv", Number(config.num_key_value_heads)),
        ("llama.attention.layer_norm_rms_epsilon", Float(config.rms_norm_eps)),
        ("llama.rope.freq_base", Float(config.rope_theta)),
        ("llama.rope.dimension_count", Number(config.head_size() as u32)),
        ("tokenizer.ggml.model", Text("gpt2".into())),
        ("tokenizer.ggml.pre", Text("smollm".into())),
        ("tokenizer.ggml.tokens", Texts(tokens)),
        ("tokenizer.ggml.token_type", Numbers(kinds)),
        ("tokenizer.ggml.merges", Texts(model.merges)),
        ("tokenizer.ggml.bos_token_id", Number(config.bos_token_id)),
        ("tokenizer.ggml.eos_token_id", Number(config.eos_token_id)),
        ("tokenizer.ggml.padding_token_id", Number(config.pad_token_id)),
        ("tokenizer.ggml.add_bos_token", Flag(false)),
        ("tokenizer.chat_template", Text(chat_template)),
    ];
    Ok((config, entries))
}

fn json<T: DeserializeOwned>(folder: &Path, name: &str) -> io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(folder.join(name))?)?)
}
