//! Where the fields of a file lie, and what separates them.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use csv_core::{ReadFieldResult, ReaderBuilder};
use thalabus_document::Span;

/// Where two fit equally well, the one that is less likely to be part of a value comes first.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
const SAMPLE_BYTES: usize = 64 << 10;

/// The spans of each record's fields, quotes included. Blank lines are passed over.
pub(super) fn records(text: &str, start: usize, separator: char) -> impl Iterator<Item = Vec<Span>> {
    let mut reader = ReaderBuilder::new().delimiter(separator as u8).build();
    let (mut at, mut unused) = (start, [0; 1024]);
    std::iter::from_fn(move || {
        let mut fields = Vec::new();
        let mut start = text.len() - text[at..].trim_start_matches(['\r', '\n']).len();
        loop {
            let (result, read, _) = reader.read_field(&text.as_bytes()[at..], &mut unused);
            at += read;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end: false } => {
                    fields.push(Span::new(start, at - 1));
                    start = at;
                }
                ReadFieldResult::Field { record_end: true } => {
                    let length = text[start..at].trim_end_matches(['\r', '\n']).len();
                    fields.push(Span::new(start, start + length));
                    return Some(fields);
                }
                ReadFieldResult::End => return None,
            }
        }
    })
}

/// What lies between the quotes of a regularly quoted field.
pub(super) fn quoted(field: &str) -> Option<&str> {
    let inner = field.strip_prefix('"')?.strip_suffix('"')?;
    inner.split("\"\"").all(|part| !part.contains('"')).then_some(inner)
}

/// Whether a field opens a quote that it does not close, and so runs on to the end of the file.
pub(super) fn is_unclosed(field: &str) -> bool {
    field.strip_prefix('"').is_some_and(|rest| rest.split("\"\"").all(|part| !part.contains('"')))
}

/// Irregular quotes, as in `5" disk` or `"Hi" he said`, are part of the value.
pub(super) fn value(field: &str) -> Cow<'_, str> {
    quoted(field).map_or(field.into(), |inner| inner.replace("\"\"", "\"").into())
}

/// The separator that Excel's `sep=;` line names.
pub(super) fn declared_separator(text: &str) -> Option<char> {
    match text.strip_prefix("sep=")?.as_bytes() {
        [separator, b'\r' | b'\n', ..] => Some(char::from(*separator)),
        _ => None,
    }
}

/// The separator that gives most records the same number of fields, so titles and notes do not mislead.
pub(super) fn likeliest_separator(text: &str) -> char {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fit = |&separator: &char| {
        let is_irregular = |span: &&Span| {
            let field = &sample[span.range()];
            field.contains('"') && quoted(field).is_none()
        };
        // A wrong separator cuts through quoted values, and leaves irregular ones.
        let mut regular_by_width = BTreeMap::<usize, usize>::new();
        let (mut total, mut divided, mut irregular) = (0, 0, 0);
        for fields in records(sample, 0, separator) {
            let count = fields.iter().filter(is_irregular).count();
            (total, irregular) = (total + 1, irregular + count);
            if fields.len() > 1 {
                divided += 1;
                *regular_by_width.entry(fields.len()).or_default() += usize::from(count == 0);
            }
        }
        let is_common = divided == total || divided > 1 && divided * 4 > total;
        let regular = regular_by_width.into_values().max().unwrap_or(0);
        (separator == ',' || is_common && divided > 0).then_some((regular, Reverse(irregular), divided))
    };
    SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(',')
}
