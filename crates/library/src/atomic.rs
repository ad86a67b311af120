//! Replaces a file so that a reader, or a crash, sees all of the old bytes or all of the new.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// New bytes, on disk beside the file that they are to replace.
pub(crate) struct Staged {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    /// Follows symbolic links, and takes over the permissions of the file that is there.
    pub fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (target, existing) = match dunce::canonicalize(path) {
            Ok(target) => (target, Some(fs::metadata(path)?)),
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        if let Some(existing) = &existing {
            if !existing.is_file() {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            // Renaming needs only the folder's permission, so it would pass over the file's own.
            if existing.permissions().readonly() {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            fs::File::options().write(true).open(&target)?;
        }
        let create = |path: &Path| {
            let file = fs::File::create_new(path)?;
            existing.iter().try_for_each(|existing| copy_access(existing, &file))?;
            Ok(file)
        };
        let mut temporary = tempfile::Builder::new().prefix(".thalabus-").make_in(folder(&target), create)?;
        temporary.write_all(bytes)?;
        temporary.as_file().sync_all()?;
        Ok(Self { temporary, target })
    }

    pub fn replace(self) -> io::Result<()> {
        self.temporary.persist(&self.target)?;
        // The file is in place either way, and not every system can sync a folder.
        let _ = fs::File::open(folder(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Staged::new(path, bytes)?.replace()
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn copy_access(from: &fs::Metadata, to: &fs::File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; a member of its group can still keep that.
        let _ =
            fchown(to, Some(from.uid()), Some(from.gid())).or_else(|_| fchown(to, None, Some(from.gid())));
    }
    to.set_permissions(from.permissions())
}
