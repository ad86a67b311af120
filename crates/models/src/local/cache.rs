//! Files that can be made again, in the platform's cache folder. None holds a person's text.

use std::io;
use std::path::{Path, PathBuf};

pub(super) fn folder(name: &str) -> io::Result<PathBuf> {
    let cache = dirs::cache_dir().ok_or_else(|| io::Error::other("this account has no cache folder"))?;
    let folder = cache.join("thalabus").join(name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Another process sees the whole file or none.
pub(super) fn place(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    write(draft.path())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(path)?)
}
