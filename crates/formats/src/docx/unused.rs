//! Pictures, addresses and other parts that the text no longer uses. Left in the file, they would give away
//! what was deleted.

use aho_corasick::AhoCorasick;
use rustc_hash::FxHashSet;

use super::package::Package;
use super::relationships::Relationships;
use super::xml::damaged;
use crate::FormatError;

/// The kinds of relationship that count only where markup names their id.
const NAMED_KINDS: &str = "image hdphoto hyperlink oleObject package chart chartEx control aFChunk header footer \
                           video audio media diagramData diagramLayout diagramQuickStyle diagramColors";

/// Those of `ids` that are the value of no attribute in `text`.
pub(super) fn unnamed(mut ids: FxHashSet<String>, text: &str) -> Result<FxHashSet<String>, FormatError> {
    let values =
        AhoCorasick::new(ids.iter().flat_map(|id| [format!("{id}\""), format!("{id}'")])).map_err(damaged)?;
    for found in values.find_overlapping_iter(text).filter(|it| text[..it.start()].ends_with(['"', '\''])) {
        ids.remove(&text[found.start()..found.end() - 1]);
    }
    Ok(ids)
}

/// The ids of a part's relationships that its text makes no use of.
pub(super) fn unused_ids(package: &Package, part: &str) -> Result<FxHashSet<String>, FormatError> {
    let all = Relationships::of(package, part)?.0.into_iter();
    let ids: FxHashSet<String> =
        all.filter(|it| NAMED_KINDS.split_whitespace().any(|kind| kind == it.kind)).map(|it| it.id).collect();
    if ids.is_empty() { Ok(ids) } else { unnamed(ids, &package.text(part)?.unwrap_or_default()) }
}
