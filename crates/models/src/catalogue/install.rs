//! Puts a catalogue model in place: download, check, convert, rename.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

use serde::Serialize;
use ts_rs::TS;

use super::{CatalogueModel, download};
use crate::convert::convert;
use crate::error::Doing;
use crate::local::forget_readings;
use crate::{ModelError, Result, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Installing {
    pub stage: Stage,
    /// In bytes.
    #[ts(type = "number")]
    pub done: u64,
    #[ts(type = "number")]
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Downloading,
    Checking,
    Converting,
}

impl CatalogueModel {
    /// Goes on where an earlier call left off. `progress` is called about once for each thousandth of a stage.
    pub fn install(&self, home: &Path, stop: &Stop, progress: &mut dyn FnMut(Installing)) -> Result<PathBuf> {
        let hub = env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
        self.install_from(hub.as_deref().unwrap_or("https://huggingface.co"), home, stop, progress)
    }

    pub fn install_from(
        &self,
        hub: &str,
        home: &Path,
        stop: &Stop,
        progress: &mut dyn FnMut(Installing),
    ) -> Result<PathBuf> {
        let (path, folder, total) = (self.path(home), self.download_folder(home), self.download_bytes());
        let mut reported = None;
        let mut report = |stage, done: u64, total: u64| {
            let step = (stage, done * 1000 / total.max(1));
            if reported.replace(step) != Some(step) {
                progress(Installing { stage, done, total });
            }
        };
        // Another process may be at it. Then its progress is shown, and its result used.
        let _lock = loop {
            let lock = self.lock(home)?;
            match lock {
                _ if path.is_file() => return Ok(path),
                _ if stop.is_cancelled() => return Err(ModelError::Stopped),
                Some(lock) => break lock,
                None => report(Stage::Downloading, self.downloaded_bytes(home), total),
            }
            thread::sleep(Duration::from_millis(100));
        };
        let unwritable = format!("{} cannot be written", folder.display());
        fs::create_dir_all(&folder).doing(&unwritable)?;

        let source = format!("{}/{}/resolve/{}", hub.trim_end_matches('/'), self.repository, self.revision);
        for stage in [Stage::Downloading, Stage::Checking] {
            let mut before = 0;
            for file in self.files {
                let (path, progress) =
                    (folder.join(file.name), &mut |done| report(stage, before + done, total));
                match stage {
                    Stage::Downloading => download::fetch(&source, file, &path, stop, progress)?,
                    _ => download::check(file, &path, stop, progress)?,
                }
                before += file.bytes;
            }
        }
        let gguf = match self.files {
            [gguf] => folder.join(gguf.name),
            _ => {
                let gguf = folder.join("converted");
                convert(&folder, &gguf, stop, &mut |done, total| report(Stage::Converting, done, total))?;
                gguf
            }
        };
        fs::rename(gguf, &path).and_then(|()| fs::remove_dir_all(&folder)).doing(&unwritable)?;
        Ok(path)
    }

    /// Deletes the model, and what an unfinished download has fetched.
    pub fn remove(&self, home: &Path) -> Result<()> {
        let busy = || ModelError::Failed(format!("{} is being downloaded. Stop that first.", self.title));
        let _lock = self.lock(home)?.ok_or_else(busy)?;
        [
            forget_readings(&self.path(home)),
            fs::remove_file(self.path(home)),
            fs::remove_dir_all(self.download_folder(home)),
        ]
        .into_iter()
        .filter(|outcome| !matches!(outcome, Err(error) if error.kind() == io::ErrorKind::NotFound))
        .collect::<io::Result<()>>()
        .doing(format_args!("{} could not be removed", self.title))
    }

    pub(super) fn downloaded_bytes(&self, home: &Path) -> u64 {
        let folder = self.download_folder(home);
        self.files
            .iter()
            .filter_map(|file| folder.join(file.name).metadata().ok())
            .map(|file| file.len())
            .sum()
    }

    fn download_folder(&self, home: &Path) -> PathBuf {
        self.path(home).with_extension("download")
    }

    /// `None` while another holds it. The system releases it when its process ends.
    fn lock(&self, home: &Path) -> Result<Option<File>> {
        let path = self.path(home).with_extension("lock");
        let lock = || -> io::Result<Option<File>> {
            fs::create_dir_all(path.with_file_name(""))?;
            let file = File::create(&path)?;
            match file.try_lock() {
                Ok(()) => Ok(Some(file)),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error),
            }
        };
        lock().doing(format_args!("{} cannot be written", path.display()))
    }
}
