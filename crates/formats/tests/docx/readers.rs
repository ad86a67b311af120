//! Other programs that read what is written: LibreOffice, python-docx and `judge.py`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use thalabus_document::{Document, Verdict};
use thalabus_formats::Source;

/// Where Debian's `python3-docx` is installed for.
pub const PYTHON: &str = "/usr/bin/python3";

/// Writes the three files that `judge.py` compares.
pub fn write_case(folder: &Path, name: &str, source: &Source, edited: &Document) {
    let folder = folder.join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("original.docx"), source.bytes()).unwrap();
    fs::write(folder.join("redline.docx"), source.write(edited).unwrap()).unwrap();
    fs::write(folder.join("accepted.docx"), source.write(&edited.resolve_all(Verdict::Accept)).unwrap())
        .unwrap();
}

pub fn judge(folder: &Path) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/docx/judge.py");
    let output = Command::new(PYTHON).arg(script).arg(folder).output().expect("Python with python-docx");
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{report}");
}

/// The text that LibreOffice finds in each case's file of this name; `None` if it cannot open it.
pub fn libreoffice(folder: &Path, cases: &[String], stem: &str) -> Vec<Option<String>> {
    let scratch = tempfile::tempdir().unwrap();
    let copy = |case: &String| {
        let copy = scratch.path().join(format!("{case}.docx"));
        fs::copy(folder.join(case).join(stem).with_extension("docx"), &copy).unwrap();
        copy
    };
    let files: Vec<PathBuf> = cases.iter().map(copy).collect();
    // It gives up after some 250 arguments.
    for batch in files.chunks(100) {
        let mut command = Command::new("soffice");
        command.arg(format!("-env:UserInstallation=file://{}/profile", scratch.path().display()));
        command
            .args(["--headless", "--convert-to", "txt:Text (encoded):UTF8", "--outdir"])
            .arg(scratch.path());
        command.args(batch).output().expect("LibreOffice");
    }
    files.iter().map(|file| fs::read_to_string(file.with_extension("txt")).ok()).collect()
}
