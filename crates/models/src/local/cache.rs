//! Files that can be made again, in the platform's cache folder. None holds a person's text.

use std::fs::{self, DirEntry};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};

const READINGS: &str = "readings";
/// In bytes: room for the primers of two models.
const MOST_READINGS: u64 = 2 << 30;

pub(super) fn key(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Where a model's reading of a primer is kept. For a new one, the oldest make room.
pub(super) fn reading(name: &str) -> io::Result<PathBuf> {
    let folder = folder(READINGS)?;
    if !folder.join(name).exists() {
        let described = |file: DirEntry| {
            Some((file.metadata().ok()?.modified().ok()?, file.metadata().ok()?.len(), file.path()))
        };
        let mut files: Vec<_> = fs::read_dir(&folder)?.flatten().filter_map(described).collect();
        files.sort();
        let mut total = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            total += bytes;
            if total > MOST_READINGS {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(folder.join(name))
}

/// Tells the readings of one model's file from those of another.
pub(super) fn identity(model: &Path) -> io::Result<String> {
    let file = model.metadata()?;
    Ok(format!("{:016x}", key((file.len(), file.modified()?))))
}

pub(crate) fn forget_readings(model: &Path) -> io::Result<()> {
    let identity = identity(model)?;
    let files = fs::read_dir(folder(READINGS)?)?.flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(&identity))
        .try_for_each(|file| fs::remove_file(file.path()))
}

pub(super) fn folder(name: &str) -> io::Result<PathBuf> {
    let cache = dirs::cache_dir().ok_or_else(|| io::Error::other("this account has no cache folder"))?;
    let folder = cache.join("thalabus").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Another process sees the whole file or none.
pub(super) fn place(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    write(draft.path())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(path)?)
}
