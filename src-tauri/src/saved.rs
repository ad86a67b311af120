//! What a person can do with a file that a tool has saved.

use std::fs;
use std::path::{Path, PathBuf};

use tauri::{AppHandle, command};
use thalabus_tools::{Destination, ToolError};

use crate::desk::{Desk, Result, at_desk};

/// In the program that the system has for it.
#[command]
pub async fn open_saved(app: AppHandle, path: PathBuf) -> Result<()> {
    at_desk(app, move |desk| launch(announced(desk, &path)?)).await
}

#[command]
pub async fn show_saved(app: AppHandle, path: PathBuf) -> Result<()> {
    at_desk(app, move |desk| launch(announced(desk, &path)?.parent().unwrap_or(&path))).await
}

/// The system's dialog has already asked whether a file at `to` may be replaced.
#[command]
pub async fn copy_saved(app: AppHandle, path: PathBuf, to: PathBuf) -> Result<()> {
    let copy = move |desk: &mut Desk| {
        let destination = Destination::check(Some(&desk.library), &desk.person()?, &to, &[&path], true)?;
        let bytes = fs::read(announced(desk, &path)?).map_err(failure("read", &path))?;
        destination.write(&bytes).map(drop)
    };
    at_desk(app, copy).await
}

/// The page can name only the files that it was told of.
fn announced<'a>(desk: &Desk, path: &'a Path) -> Result<&'a Path> {
    if desk.saved.contains(path) && path.is_file() {
        return Ok(path);
    }
    Err(ToolError::invalid(format!("{} is no longer there. Save it again.", path.display())))
}

fn launch(path: &Path) -> Result<()> {
    open::that_detached(path).map_err(failure("start a program for", path))
}

fn failure(verb: &str, path: &Path) -> impl Fn(std::io::Error) -> ToolError {
    move |error| ToolError::new("file_error", format!("Could not {verb} {}: {error}.", path.display()))
}
