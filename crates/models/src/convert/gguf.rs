//! Writes the header of a GGUF file, version 3.

use super::Tensor;

const ALIGNMENT: usize = 32;

pub enum Value {
    Number(u32),
    Float(f32),
    Flag(bool),
    Text(String),
    Numbers(Vec<i32>),
    Texts(Vec<String>),
}

pub type Entry = (&'static str, Value);

/// Everything before the first tensor's data.
pub fn header(entries: &[Entry], tensors: &[Tensor]) -> Vec<u8> {
    let mut out = Bytes(b"GGUF".to_vec());
    out.word(3).count(tensors.len()).count(entries.len());
    for (key, value) in entries {
        out.text(key).value(value);
    }
    let mut offset = 0;
    for tensor in tensors {
        out.text(&tensor.name).word(2).count(tensor.columns).count(tensor.rows);
        // The enum is signed on Windows.
        out.bytes(&tensor.kind.to_le_bytes()).count(offset);
        offset += tensor.bytes.next_multiple_of(ALIGNMENT);
    }
    out.bytes(padding(out.0.len()));
    out.0
}

/// What has to follow so many bytes.
pub fn padding(length: usize) -> &'static [u8] {
    &[0; ALIGNMENT][..length.next_multiple_of(ALIGNMENT) - length]
}

struct Bytes(Vec<u8>);

impl Bytes {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn word(&mut self, word: u32) -> &mut Self {
        self.bytes(&word.to_le_bytes())
    }

    fn count(&mut self, count: usize) -> &mut Self {
        self.bytes(&(count as u64).to_le_bytes())
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.len()).bytes(text.as_bytes())
    }

    fn value(&mut self, value: &Value) -> &mut Self {
        const UINT32: u32 = 4;
        const INT32: u32 = 5;
        const FLOAT32: u32 = 6;
        const BOOL: u32 = 7;
        const STRING: u32 = 8;
        const ARRAY: u32 = 9;
        match value {
            Value::Number(number) => self.word(UINT32).word(*number),
            Value::Float(float) => self.word(FLOAT32).word(float.to_bits()),
            Value::Flag(flag) => self.word(BOOL).bytes(&[u8::from(*flag)]),
            Value::Text(text) => self.word(STRING).text(text),
            Value::Numbers(numbers) => {
                let out = self.word(ARRAY).word(INT32).count(numbers.len());
                numbers.iter().fold(out, |out, number| out.bytes(&number.to_le_bytes()))
            }
            Value::Texts(texts) => {
                let out = self.word(ARRAY).word(STRING).count(texts.len());
                texts.iter().fold(out, |out, text| out.text(text))
            }
        }
    }
}
