//! Reads a person's file.

use std::path::Path;

use thalabus_formats::{Format, FormatError, Source};

pub fn open_source(path: &Path) -> std::io::Result<Source> {
    let format = Format::of(path).map_err(std::io::Error::other)?;
    if std::fs::metadata(path)?.len() > Format::LARGEST_FILE as u64 {
        return Err(std::io::Error::other(FormatError::too_large("The file", Format::LARGEST_FILE)));
    }
    Source::open(format, std::fs::read(path)?).map_err(std::io::Error::other)
}
