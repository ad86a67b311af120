//! Fetches one file from a model hub, and checks it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::RANGE;
use sha2::{Digest, Sha256};
use url::Url;

use super::HubFile;
use crate::error::Doing;
use crate::{ModelError, Result, Stop, http};

const STALL: Duration = Duration::from_secs(60);
/// Before each further try, while none gets further than the one before.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(3)];

enum Setback {
    /// Another try may succeed.
    Passing(String),
    Lasting(String),
    Disk(io::Error),
}

impl From<reqwest::Error> for Setback {
    fn from(error: reqwest::Error) -> Self {
        Self::Passing(http::root_cause(&error))
    }
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::Disk(error)
    }
}

/// Completes the file at `path` from the folder at the address `source`. `progress` gets its length.
pub fn fetch(
    source: &str,
    file: &HubFile,
    path: &Path,
    stop: &Stop,
    progress: &mut dyn FnMut(u64),
) -> Result<()> {
    let url = Url::parse(&format!("{source}/{}", file.name)).doing("HF_ENDPOINT is not a web address")?;
    let client = http::client(&url, STALL).no_gzip().build().doing("No network")?;
    let (mut furthest, mut pauses) = (0, PAUSES.iter());
    let reason = loop {
        let reason = match http::wait(stop, fetch_rest(&client, &url, file.bytes, path, progress))? {
            Ok(()) => return Ok(()),
            Err(Setback::Passing(reason)) => reason,
            Err(Setback::Lasting(reason)) => break reason,
            Err(Setback::Disk(error)) => {
                return Err(error).doing(format!("{} cannot be written", path.display()));
            }
        };
        let length = path.metadata().map_or(0, |file| file.len());
        if length > furthest {
            (furthest, pauses) = (length, PAUSES.iter());
        }
        let Some(&pause) = pauses.next() else { break reason };
        http::wait(stop, async { tokio::time::sleep(pause).await })?;
    };
    Err(ModelError::Failed(format!(
        "{} could not be downloaded from {}: {reason}. Check the connection and try again; what has arrived is kept.",
        file.name,
        url.host_str().unwrap_or_default()
    )))
}

async fn fetch_rest(
    client: &reqwest::Client,
    url: &Url,
    size: u64,
    path: &Path,
    progress: &mut dyn FnMut(u64),
) -> std::result::Result<(), Setback> {
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    let mut length = file.metadata()?.len();
    if length < size {
        progress(length);
        let mut response = client.get(url.clone()).header(RANGE, format!("bytes={length}-")).send().await?;
        match response.status() {
            StatusCode::PARTIAL_CONTENT => {}
            StatusCode::OK => length = 0,
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => {
                return Err(Setback::Passing(format!("it answered {status}")));
            }
            status => return Err(Setback::Lasting(format!("it answered {status}"))),
        }
        // A network's sign-in page must not take the place of gigabytes.
        if response.content_length().is_some_and(|rest| length + rest != size) {
            return Err(Setback::Lasting("it offered a file of another size".into()));
        }
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
        while length < size {
            let chunk = response.chunk().await?.ok_or(Setback::Passing("the connection broke".into()))?;
            file.write_all(&chunk)?;
            length += chunk.len() as u64;
            progress(length.min(size));
        }
    }
    Ok(file.sync_all()?)
}

/// Deletes a file that is not the published one. `progress` gets the bytes read.
pub fn check(file: &HubFile, path: &Path, stop: &Stop, progress: &mut dyn FnMut(u64)) -> Result<()> {
    let failure = format!("{} could not be checked", path.display());
    let mut input = File::open(path).doing(&failure)?;
    let (mut hash, mut buffer, mut done) = (Sha256::new(), vec![0; 1 << 20], 0);
    while let count @ 1.. = input.read(&mut buffer).doing(&failure)? {
        if stop.is_cancelled() {
            return Err(ModelError::Stopped);
        }
        hash.update(&buffer[..count]);
        done += count as u64;
        progress(done.min(file.bytes));
    }
    if format!("{:x}", hash.finalize()) == file.sha256 {
        return Ok(());
    }
    fs::remove_file(path).doing(&failure)?;
    Err(ModelError::Failed(format!(
        "{} does not match its checksum, and was deleted. Download the model again.",
        file.name
    )))
}
