//! Pictures, addresses and other parts that the text no longer uses. Left in the file, they would give away
//! what was deleted.

use rustc_hash::FxHashSet;

use super::package::Package;
use super::relationships::Relationships;
use crate::FormatError;

/// The kinds of relationship that count only where markup names their id.
const NAMED_KINDS: &str = "image hdphoto hyperlink oleObject package chart chartEx control aFChunk header footer \
                           video audio media diagramData diagramLayout diagramQuickStyle diagramColors";

/// Those of `ids` that are the value of no attribute in `text`.
pub(super) fn unnamed(mut ids: FxHashSet<String>, text: &str) -> FxHashSet<String> {
    let mut start = 0;
    for quote in memchr::memchr2_iter(b'"', b'\'', text.as_bytes()) {
        if ids.is_empty() {
            break;
        }
        ids.remove(&text[start..quote]);
        start = quote + 1;
    }
    ids
}

/// The ids of a part's relationships that its text makes no use of.
pub(super) fn unused_ids(package: &Package, part: &str) -> Result<FxHashSet<String>, FormatError> {
    let all = Relationships::of(package, part)?.0.into_iter();
    let ids: FxHashSet<String> =
        all.filter(|it| NAMED_KINDS.split_whitespace().any(|kind| kind == it.kind)).map(|it| it.id).collect();
    if ids.is_empty() { Ok(ids) } else { Ok(unnamed(ids, &package.text(part)?.unwrap_or_default())) }
}
