//! Converts SmolLM2 from safetensors to GGUF, a few rows at a time.

mod gguf;
mod metadata;

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use llama_cpp_sys_2::{self as ggml, ggml_type};
use safetensors::tensor::{Dtype, Metadata};

use crate::error::Doing;
use crate::{ModelError, Result, Stop};
use metadata::Config;

const MATRICES: ggml_type = ggml::GGML_TYPE_Q8_0;
/// It is the output layer too, where a coarse type costs the most.
const EMBEDDING: ggml_type = ggml::GGML_TYPE_Q8_0;
const NORMS: ggml_type = ggml::GGML_TYPE_F32;

/// A layer's tensors: the name in Transformers, the name in llama.cpp, and the type.
const LAYER: [(&str, &str, ggml_type); 9] = [
    ("input_layernorm", "attn_norm", NORMS),
    ("self_attn.q_proj", "attn_q", MATRICES),
    ("self_attn.k_proj", "attn_k", MATRICES),
    ("self_attn.v_proj", "attn_v", MATRICES),
    ("self_attn.o_proj", "attn_output", MATRICES),
    ("post_attention_layernorm", "ffn_norm", NORMS),
    ("mlp.gate_proj", "ffn_gate", MATRICES),
    ("mlp.up_proj", "ffn_up", MATRICES),
    ("mlp.down_proj", "ffn_down", MATRICES),
];

struct Tensor {
    name: String,
    kind: ggml_type,
    rows: usize,
    columns: usize,
    /// Where it starts in the safetensors file.
    source: u64,
    /// Whether position embedding rotates its output.
    rotary: bool,
    /// Its size in the GGUF file.
    bytes: usize,
}

/// Reads `model.safetensors` and the three JSON files in `folder`. `progress` gets bytes written, and their total.
pub fn convert(folder: &Path, output: &Path, stop: &Stop, progress: &mut dyn FnMut(u64, u64)) -> Result<()> {
    match write(folder, output, stop, progress) {
        Err(_) if stop.is_cancelled() => Err(ModelError::Stopped),
        result => result.doing(format_args!("The model in {} could not be converted", folder.display())),
    }
}

fn write(folder: &Path, output: &Path, stop: &Stop, progress: &mut dyn FnMut(u64, u64)) -> io::Result<()> {
    let (config, entries) = metadata::read(folder)?;
    let mut weights = File::open(folder.join("model.safetensors"))?;
    let tensors = tensors(&mut weights, &config)?;
    let mut out = BufWriter::new(File::create(output)?);
    out.write_all(&gguf::header(&entries, &tensors))?;

    let (mut done, total) = (0, tensors.iter().map(|tensor| tensor.bytes as u64).sum());
    for tensor in &tensors {
        weights.seek(SeekFrom::Start(tensor.source))?;
        for first in (0..tensor.rows).step_by(config.head_size()) {
            let rows = config.head_size().min(tensor.rows - first);
            let mut values = read_bf16(&mut weights, rows * tensor.columns)?;
            if tensor.rotary {
                values = interleave_halves(&values, tensor.columns);
            }
            out.write_all(&quantise(tensor.kind, &values, tensor.columns)?)?;
        }
        out.write_all(gguf::padding(tensor.bytes))?;
        done += tensor.bytes as u64;
        progress(done, total);
        if stop.is_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
    }
    out.into_inner()?.sync_all()
}

fn tensors(weights: &mut File, config: &Config) -> io::Result<Vec<Tensor>> {
    let mut length = [0; 8];
    weights.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let index: Metadata = serde_json::from_reader(io::BufReader::new(weights.take(length)))?;

    let tensor = |from: &str, to: &str, kind| -> io::Result<Tensor> {
        let info = index.info(&format!("model.{from}.weight")).filter(|info| info.dtype == Dtype::BF16);
        let (source, rows, columns) = match info.map(|info| (info.data_offsets.0, &info.shape[..])) {
            Some((source, &[columns])) => (source, 1, columns),
            Some((source, &[rows, columns])) => (source, rows, columns),
            _ => return Err(io::Error::other(format!("it has no BF16 tensor {from}"))),
        };
        Ok(Tensor {
            name: format!("{to}.weight"),
            kind,
            rows,
            columns,
            source: 8 + length + source as u64,
            rotary: to.ends_with("attn_q") || to.ends_with("attn_k"),
            bytes: rows * quantise(kind, &vec![0.0; columns], columns)?.len(),
        })
    };
    let layers = (0..config.num_hidden_layers).flat_map(|layer| {
        LAYER.map(|(from, to, kind)| {
            tensor(&format!("layers.{layer}.{from}"), &format!("blk.{layer}.{to}"), kind)
        })
    });
    let outer = [tensor("embed_tokens", "token_embd", EMBEDDING), tensor("norm", "output_norm", NORMS)];
    outer.into_iter().chain(layers).collect()
}

fn read_bf16(weights: &mut File, count: usize) -> io::Result<Vec<f32>> {
    let mut bytes = vec![0; count * 2];
    weights.read_exact(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().map(|&pair| half::bf16::from_le_bytes(pair).to_f32()).collect())
}

/// Transformers rotates each row of a head's first half with one of its second. llama.cpp rotates neighbours.
fn interleave_halves(head: &[f32], columns: usize) -> Vec<f32> {
    let (first, second) = head.split_at(head.len() / 2);
    first.chunks(columns).zip(second.chunks(columns)).flat_map(|(a, b)| [a, b]).collect::<Vec<_>>().concat()
}

#[allow(unsafe_code)]
fn quantise(kind: ggml_type, values: &[f32], columns: usize) -> io::Result<Vec<u8>> {
    let (rows, width) = (values.len() / columns, columns as i64);
    // SAFETY: ggml reads `rows` whole rows of `values` and writes `ggml_row_size` bytes for each, given rows of
    // whole blocks. No type above needs an importance matrix.
    unsafe {
        if width % ggml::ggml_blck_size(kind) != 0 {
            return Err(io::Error::other(format!("rows of {columns} cannot be quantised to type {kind}")));
        }
        let mut bytes = vec![0u8; rows * ggml::ggml_row_size(kind, width)];
        let (from, to) = (values.as_ptr(), bytes.as_mut_ptr().cast());
        ggml::ggml_quantize_chunk(kind, from, to, 0, rows as i64, width, std::ptr::null());
        Ok(bytes)
    }
}
