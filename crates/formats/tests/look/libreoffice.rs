//! Our labels beside LibreOffice's. Each paragraph of the body gets a numbered flag at its start, so that
//! whatever precedes the flag in LibreOffice's plain text is its label for that paragraph.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use thalabus_document::{Document, Node, NumberFormat, Verdict};
use thalabus_formats::Format;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::open;

const FLAG: [char; 2] = ['⟦', '⟧'];
/// LibreOffice gives up after some 250 arguments.
const BATCH: usize = 240;

pub struct Compared {
    pub ours: String,
    /// `None` if its text leaves the paragraph out, as it does with frames.
    pub theirs: Option<String>,
    is_bullet: bool,
    /// LibreOffice 7.4 ignores `isLgl`, and so shows I.1 where the standard has 1.1.
    is_legal: bool,
    /// It lacks this custom format, and shows the file's fallback for old programs.
    is_greek: bool,
    text: String,
}

fn paragraphs(document: &Document) -> impl Iterator<Item = &Node> {
    let has_inside = |node: &&Node| node.origin.is_some_and(|origin| !origin.close.is_empty());
    document.body().descendants().filter(|node| node.is_paragraph()).filter(has_inside)
}

fn flagged(bytes: &[u8], document: &Document) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).unwrap();
        if Some(entry.name()) != document.body().attribute("part") {
            copy.raw_copy_file(entry).unwrap();
            continue;
        }
        let mut xml = String::new();
        entry.read_to_string(&mut xml).unwrap();
        copy.start_file(entry.name(), SimpleFileOptions::default()).unwrap();
        let mut copied = 0;
        for (number, origin) in paragraphs(document).filter_map(|node| node.origin).enumerate() {
            let w = xml[origin.close.range()].trim_start_matches("</").trim_end_matches("p>");
            let before = &xml[copied..origin.open.end as usize];
            write!(copy, "{before}<{w}r><{w}t>{}{number}{}</{w}t></{w}r>", FLAG[0], FLAG[1]).unwrap();
            copied = origin.open.end as usize;
        }
        copy.write_all(&xml.as_bytes()[copied..]).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn labels_in(text: &str) -> HashMap<usize, String> {
    let label = |line: &str| {
        let (label, rest) = line.trim_start_matches('\u{FEFF}').split_once(FLAG[0])?;
        Some((rest.split_once(FLAG[1])?.0.parse().ok()?, label.trim().to_owned()))
    };
    text.lines().filter_map(label).collect()
}

/// The paragraphs of each file; `None` for one that LibreOffice cannot open.
pub fn compare(files: &[Vec<u8>]) -> Vec<Option<Vec<Compared>>> {
    let scratch = tempfile::tempdir().unwrap();
    let documents: Vec<Document> = files.iter().map(|bytes| open(bytes.clone()).read().unwrap()).collect();
    let paths: Vec<PathBuf> = (0..files.len()).map(|it| scratch.path().join(format!("{it}.docx"))).collect();
    for ((path, bytes), document) in paths.iter().zip(files).zip(&documents) {
        fs::write(path, flagged(bytes, document)).unwrap();
    }
    for batch in paths.chunks(BATCH) {
        let mut command = Command::new("soffice");
        command.arg(format!("-env:UserInstallation=file://{}/profile", scratch.path().display()));
        command.args(["--headless", "--convert-to", "txt:Text (encoded):UTF8", "--outdir"]);
        command.arg(scratch.path()).args(batch).output().expect("LibreOffice");
    }
    let of_file = |(path, document): (&PathBuf, &Document)| {
        let mut theirs = labels_in(&fs::read_to_string(path.with_extension("txt")).ok()?);
        let ours = document.labels();
        let compared = |(number, node): (usize, &Node)| {
            let item = node.props.list.as_ref();
            let level = item.map(|item| &document.numbering.0[&item.list].levels[usize::from(item.level)]);
            Compared {
                ours: ours.get(&node.id).map_or("", |label| label.trim()).into(),
                theirs: theirs.remove(&number),
                is_bullet: item.is_some_and(|item| !item.ordered),
                is_legal: level.is_some_and(|level| level.legal),
                is_greek: level.is_some_and(|it| {
                    matches!(it.format, NumberFormat::LowerGreek | NumberFormat::UpperGreek)
                }),
                text: node.text().chars().take(40).collect(),
            }
        };
        Some(paragraphs(document).enumerate().map(compared).collect())
    };
    paths.iter().zip(&documents).map(of_file).collect()
}

fn word_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = |path: PathBuf| if path.is_dir() { word_files(&path) } else { vec![path] };
    paths.flat_map(found).filter(|path| Format::of(path) == Ok(Format::Docx)).collect()
}

/// Our labels count as if every change were accepted, and LibreOffice's do not.
fn accepted(path: &Path) -> Vec<u8> {
    let source = open(fs::read(path).unwrap());
    let accepted = source.write(&source.read().unwrap().resolve_all(Verdict::Accept));
    accepted.unwrap_or_else(|_protected| source.bytes().to_vec())
}

/// A label with its Roman numerals as digits.
fn in_digits(label: &str) -> String {
    let digits = |word: &str| {
        let numeral = word.trim_end_matches(['.', ' ']);
        let number = (1..4000).find(|&number| NumberFormat::UpperRoman.spell(number) == numeral);
        number.map_or_else(|| word.into(), |number| word.replace(numeral, &number.to_string()))
    };
    label.split_inclusive(['.', ' ']).map(digits).collect()
}

#[test]
#[ignore = "needs a folder of real files in THALABUS_CORPUS"]
fn labels_in_real_files_are_those_of_libreoffice() {
    let paths = word_files(Path::new(&std::env::var("THALABUS_CORPUS").unwrap()));
    let files: Vec<Vec<u8>> = paths.iter().map(|path| accepted(path)).collect();
    let (mut opened, mut same, mut legal, mut greek, mut unseen) = (0, 0, 0, 0, 0);
    let mut differences = Vec::new();
    for (path, paragraphs) in paths.iter().zip(compare(&files)) {
        opened += usize::from(paragraphs.is_some());
        for Compared { ours, theirs, is_bullet, is_legal, is_greek, text } in paragraphs.into_iter().flatten()
        {
            match theirs {
                None => unseen += usize::from(!ours.is_empty()),
                // Its plain text has bullets of its own choosing.
                Some(theirs) if is_bullet && theirs.chars().count() == 1 => {}
                Some(theirs) if theirs == ours && !is_bullet => same += usize::from(!ours.is_empty()),
                Some(theirs) if is_legal && in_digits(&theirs) == ours => legal += 1,
                Some(_) if is_greek => greek += 1,
                Some(theirs) => {
                    differences.push(format!("{}: {ours:?}, not {theirs:?}: {text}", path.display()))
                }
            }
        }
    }
    println!("{opened} of {} files opened; {unseen} labels are not in LibreOffice's text", paths.len());
    println!("{same} labels are the same, {legal} the same once in digits, {} not", differences.len());
    println!("{greek} are Greek, where LibreOffice shows the fallback");
    assert!(same > 0 && differences.is_empty(), "{}", differences.join("\n"));
}
