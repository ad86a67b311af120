//! Reads a person's file, and tells whether it has changed.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use thalabus_formats::{Format, FormatError, Source};

use crate::{LibraryError, Result};

pub fn open_source(path: &Path) -> Result<Source> {
    Ok(Source::open(Format::of(path)?, read(path)?)?)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(LibraryError::reading(path))?;
    if !metadata.is_file() {
        return Err(LibraryError::reading(path)(std::io::Error::other("it is not an ordinary file")));
    }
    if metadata.len() > Format::LARGEST_FILE as u64 {
        return Err(FormatError::too_large("The file", Format::LARGEST_FILE).into());
    }
    fs::read(path).map_err(LibraryError::reading(path))
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

/// Saves reading a file again. It can miss a change, so a write never relies on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp(u64, SystemTime);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self(metadata.len(), metadata.modified().ok()?))
    }
}
