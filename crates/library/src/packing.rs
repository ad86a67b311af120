//! Values as columns hold them. Every encoding names its fields, so that later releases can add some.

use std::io::{Read, Write};

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{LibraryError, Result};

pub(crate) fn compress(bytes: &[u8]) -> Vec<u8> {
    let frame = FrameInfo::new().block_size(BlockSize::Max64KB).content_checksum(true);
    let mut encoder = FrameEncoder::with_frame_info(frame, Vec::new());
    encoder.write_all(bytes).expect("memory takes every write");
    encoder.finish().expect("memory takes every write")
}

pub(crate) fn decompress(compressed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    FrameDecoder::new(compressed).read_to_end(&mut bytes).map_err(LibraryError::damaged)?;
    Ok(bytes)
}

pub(crate) fn pack(value: &impl Serialize) -> Vec<u8> {
    compress(&rmp_serde::to_vec_named(value).expect("trees hold only plain data"))
}

pub(crate) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T> {
    rmp_serde::from_slice(&decompress(packed)?).map_err(LibraryError::damaged)
}

pub(crate) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(assign)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

/// A variant with no fields, under its serialised name.
pub(crate) struct Named<T>(pub T);

impl<T: Serialize> ToSql for Named<T> {
    fn to_sql(&self, assign: Assign<'_>) -> rusqlite::Result<()> {
        match serde_json::to_value(&self.0) {
            Ok(Value::String(name)) => name.to_sql(assign),
            _ => Err(rusqlite::Error::ToSqlConversionFailure("the value has no name".into())),
        }
    }
}

impl<T: DeserializeOwned> FromSql for Named<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_value(value.as_str()?.into()).map(Self).map_err(FromSqlError::other)
    }
}
