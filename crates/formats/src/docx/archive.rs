//! The zip archive around a document's parts.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use libdeflater::{CompressionLvl, Compressor, Decompressor, crc32};
use rawzip::path::EntryPath;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveWriter};

use super::xml::damaged;
use crate::{Format, FormatError};

/// How an old `.doc` begins, and so does a DOCX that is encrypted.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// New content by part name; `None` for a part that is removed.
pub(super) type Changed = BTreeMap<String, Option<Arc<Vec<u8>>>>;

pub(super) struct Archive {
    bytes: Vec<u8>,
    entries: Vec<Entry>,
}

struct Entry {
    name: Vec<u8>,
    method: CompressionMethod,
    data: Range<usize>,
    crc: u32,
    size: u64,
    modified: Option<UtcDateTime>,
}

impl Entry {
    /// Some writers use Windows' separator.
    fn part_name(&self) -> String {
        String::from_utf8_lossy(&self.name).replace('\\', "/")
    }

    fn is_named(&self, name: &str) -> bool {
        self.name.len() == name.len() && self.part_name().eq_ignore_ascii_case(name)
    }
}

impl Archive {
    pub fn open(bytes: Vec<u8>) -> Result<Self, FormatError> {
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(compound_file(&bytes));
        }
        let entries = list(&bytes).map_err(|_| {
            FormatError::Damaged(
                "This is not a whole Word file: it may be cut short, or be another kind of file under \
                 this name. Get a new copy, or save it from Word as .docx."
                    .into(),
            )
        })?;
        Ok(Self { bytes, entries })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.is_named(name))
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, FormatError> {
        let Some(entry) = self.entries.iter().find(|entry| entry.is_named(name)) else { return Ok(None) };
        if entry.size > Format::LARGEST_FILE as u64 {
            return Err(FormatError::too_large(&format!("Unpacked, the part {name}"), Format::LARGEST_FILE));
        }
        let packed = &self.bytes[entry.data.clone()];
        let unreadable = || damaged(format_args!("{name} cannot be unpacked"));
        let data = if entry.method == CompressionMethod::STORE {
            packed.to_vec()
        } else {
            let mut data = vec![0; entry.size as usize];
            Decompressor::new().deflate_decompress(packed, &mut data).map_err(|_| unreadable())?;
            data
        };
        if crc32(&data) == entry.crc { Ok(Some(data)) } else { Err(unreadable()) }
    }

    pub fn checksum(&self, name: &str) -> Option<(u32, u64)> {
        self.entries.iter().find(|entry| entry.is_named(name)).map(|entry| (entry.crc, entry.size))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.entries.iter().map(Entry::part_name).filter(|name| !name.ends_with('/'))
    }

    /// The archive with these parts replaced, added or removed. The others are not unpacked.
    pub fn with_parts(&self, mut parts: Changed) -> Result<Vec<u8>, FormatError> {
        let mut archive = Packer(ZipArchiveWriter::new(Vec::with_capacity(self.bytes.len() * 5 / 4)));
        for entry in &self.entries {
            let (name, data) = (entry.name.as_slice(), &self.bytes[entry.data.clone()]);
            let replaced = parts.extract_if(.., |name, _| entry.is_named(name)).next();
            match replaced {
                Some((_, Some(data))) => archive.deflate(name, entry.modified, &data),
                Some((_, None)) => Ok(()),
                // Sizes follow the data here, which streaming readers accept only of deflated entries.
                None if entry.method == CompressionMethod::STORE => {
                    archive.deflate(name, entry.modified, data)
                }
                None => archive.add(entry, data),
            }?;
        }
        for (name, data) in parts {
            data.map(|data| archive.deflate(name.as_bytes(), None, &data)).transpose()?;
        }
        archive.0.finish().map_err(damaged)
    }
}

fn list(bytes: &[u8]) -> Result<Vec<Entry>, rawzip::Error> {
    let archive = ZipArchive::from_slice(bytes)?;
    let entry = |record: Result<rawzip::ZipFileHeaderRecord<'_>, rawzip::Error>| {
        let record = record?;
        let (start, end) = archive.get_entry(record.wayfinder())?.compressed_data_range();
        let at = record.last_modified_dos();
        let (date, time) = ((at.year(), at.month(), at.day()), (at.hour(), at.minute(), at.second()));
        Ok(Entry {
            name: record.file_path().as_bytes().to_vec(),
            method: record.compression_method(),
            data: start as usize..end as usize,
            crc: record.crc32(),
            size: record.uncompressed_size_hint(),
            modified: UtcDateTime::from_components(date.0, date.1, date.2, time.0, time.1, time.2, 0),
        })
    };
    archive.entries().map(entry).collect()
}

fn compound_file(bytes: &[u8]) -> FormatError {
    let stream: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    if memchr::memmem::find(bytes, &stream).is_some() {
        FormatError::Locked(
            "This Word file is encrypted. Open it in Word, remove the password and save a copy.".into(),
        )
    } else {
        FormatError::Unsupported(
            "This is an old Word file (.doc) under a new name. Save it as .docx and open that.".into(),
        )
    }
}

struct Packer(ZipArchiveWriter<Vec<u8>>);

impl Packer {
    fn deflate(
        &mut self,
        name: &[u8],
        modified: Option<UtcDateTime>,
        data: &[u8],
    ) -> Result<(), FormatError> {
        let mut compressor = Compressor::new(CompressionLvl::new(1).unwrap_or_default());
        let mut packed = vec![0; compressor.deflate_compress_bound(data.len())];
        let length = compressor.deflate_compress(data, &mut packed).map_err(damaged)?;
        let (method, crc, size) = (CompressionMethod::DEFLATE, crc32(data), data.len() as u64);
        self.add(
            &Entry { name: name.to_vec(), method, data: 0..length, crc, size, modified },
            &packed[..length],
        )
    }

    fn add(&mut self, entry: &Entry, packed: &[u8]) -> Result<(), FormatError> {
        let mut file = self.0.new_file(EntryPath::verbatim(&entry.name[..])).compression_method(entry.method);
        if let Some(modified) = entry.modified {
            file = file.last_modified(modified);
        }
        let (mut writer, _) = file.start().map_err(damaged)?;
        writer.write_all(packed).map_err(damaged)?;
        writer.finish(DataDescriptorOutput::new(entry.crc, entry.size)).map_err(damaged)?;
        Ok(())
    }
}
