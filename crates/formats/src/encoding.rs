//! The text of a file, and the way back to bytes in the encoding that it came in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use rustc_hash::FxHashMap;

use crate::FormatError;

pub(crate) struct TextFile {
    bytes: Vec<u8>,
    text: String,
    encoding: &'static Encoding,
    bom_length: usize,
    line_end: &'static str,
    /// Shift_JIS and its kin spell some characters in two ways. These are the file's, if not the usual ones.
    spellings: FxHashMap<char, Vec<u8>>,
    /// Whether encoding `text` gives `bytes` again.
    is_exact: bool,
}

impl TextFile {
    pub fn decode(bytes: Vec<u8>) -> Result<Self, FormatError> {
        Self::decode_as(bytes, None)
    }

    /// `declared` is what the file says of itself. A BOM, or bytes that plainly are UTF-8, overrule it.
    pub fn decode_as(bytes: Vec<u8>, declared: Option<&'static Encoding>) -> Result<Self, FormatError> {
        let (encoding, bom_length) =
            Encoding::for_bom(&bytes).unwrap_or_else(|| (guess(&bytes, declared), 0));
        let text = encoding.decode_without_bom_handling(&bytes[bom_length..]).0.into_owned();
        if text.contains('\0') {
            return Err(FormatError::Damaged(
                "This file holds binary data, not text. Check that its name has the right extension, \
                 or save it again as UTF-8."
                    .into(),
            ));
        }
        let line_end = usual_line_end(&text);
        let mut file = Self {
            bytes,
            text,
            encoding,
            bom_length,
            line_end,
            spellings: FxHashMap::default(),
            is_exact: false,
        };
        file.is_exact = file.spell(&file.text) == file.bytes;
        if !file.is_exact && encoding.output_encoding() != UTF_8 {
            file.spellings = spellings(&file.bytes, encoding);
            file.is_exact = file.spell(&file.text) == file.bytes;
        }
        Ok(file)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Without the BOM. Spans point into this.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The one that most lines end with.
    pub fn line_end(&self) -> &'static str {
        self.line_end
    }

    pub fn can_hold(&self, char: char) -> bool {
        if char.is_ascii() || self.encoding.output_encoding() == UTF_8 {
            return char != '\0';
        }
        let text = char.to_string();
        // Some encoders put a similar character in the place of one that they lack.
        self.encoding.decode_without_bom_handling(&self.encoding.encode(&text).0).0 == text
    }

    /// Refuses text that could not be written, and any edit of a file that could not be written back.
    pub fn check(&self, text: &str) -> Result<(), FormatError> {
        let name = self.encoding.name();
        if !self.is_exact {
            return Err(FormatError::Damaged(format!(
                "Some bytes of this file are not regular {name}, and saving would change them. \
                 Save it as UTF-8 in another editor, then edit it here."
            )));
        }
        match text.chars().find(|&char| !self.can_hold(char)) {
            None => Ok(()),
            Some('\0') => Err(FormatError::Unsupported("Text cannot hold U+0000. Leave it out.".into())),
            Some(char) => Err(FormatError::Unsupported(format!(
                "This file's encoding, {name}, has no \"{char}\" (U+{:04X}). \
                 Use another character, or save the file as UTF-8 first.",
                u32::from(char)
            ))),
        }
    }

    /// A whole new text as the file's bytes, BOM included.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, FormatError> {
        self.check(text)?;
        Ok(self.spell(text))
    }

    fn spell(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.bytes[..self.bom_length].to_vec();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else if self.spellings.is_empty() {
            bytes.extend_from_slice(&self.encoding.encode(text).0);
        } else {
            for char in text.chars() {
                match self.spellings.get(&char) {
                    Some(spelling) => bytes.extend_from_slice(spelling),
                    None => bytes.extend_from_slice(&self.encoding.encode(char.encode_utf8(&mut [0; 4])).0),
                }
            }
        }
        bytes
    }
}

fn guess(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    match (str::from_utf8(bytes), declared) {
        (Ok(text), Some(declared)) if text.is_ascii() => declared,
        (Ok(_), _) => UTF_8,
        (Err(_), Some(declared)) if declared != UTF_8 => declared,
        (Err(_), _) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        }
    }
}

fn spellings(bytes: &[u8], encoding: &'static Encoding) -> FxHashMap<char, Vec<u8>> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut spellings, mut decoded, mut start) = (FxHashMap::default(), String::with_capacity(16), 0);
    for end in 1..=bytes.len() {
        _ = decoder.decode_to_string(&bytes[end - 1..end], &mut decoded, false);
        if let Some(char) = decoded.drain(..).next() {
            if char != char::REPLACEMENT_CHARACTER {
                spellings.entry(char).or_insert_with(|| bytes[start..end].to_vec());
            }
            start = end;
        }
    }
    spellings
}

fn usual_line_end(text: &str) -> &'static str {
    let count = |end: &str| memchr::memmem::find_iter(text.as_bytes(), end).count();
    let pairs = count("\r\n");
    let counts = [("\r", count("\r") - pairs), ("\r\n", pairs), ("\n", count("\n") - pairs)];
    counts.into_iter().max_by_key(|&(_, count)| count).map_or("\n", |(end, _)| end)
}
