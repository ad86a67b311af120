//! What other programs make of the files that are written: LibreOffice, python-docx and `judge.py`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use thalabus_document::{Document, MarkKind, Operation, Position, Tag, Verdict};
use thalabus_formats::{Format, Source};

use crate::support::edits::{Edit, propose, suggesting};
use crate::support::meaning::{first_difference, meaning};
use crate::support::samples::sample;
use crate::support::word::{NUMBERING, STYLES, docx, item, paragraph, run};
use crate::{html, open};

/// Where Debian's `python3-docx` is installed for.
const PYTHON: &str = "/usr/bin/python3";

/// Writes the three files that `judge.py` compares.
fn write_case(folder: &Path, name: &str, source: &Source, edited: &Document) {
    let folder = folder.join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("original.docx"), source.bytes()).unwrap();
    fs::write(folder.join("redline.docx"), source.write(edited).unwrap()).unwrap();
    fs::write(folder.join("accepted.docx"), source.write(&edited.resolve_all(Verdict::Accept)).unwrap())
        .unwrap();
}

fn judge(folder: &Path) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/docx/judge.py");
    let output = Command::new(PYTHON).arg(script).arg(folder).output().expect("Python with python-docx");
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{report}");
}

/// The text that LibreOffice finds in each case's file of this name; `None` if it cannot open it.
fn libreoffice(folder: &Path, cases: &[String], stem: &str) -> Vec<Option<String>> {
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

#[test]
fn each_operation_opens_in_libreoffice_and_python_docx() {
    let body = [paragraph("Alpha note."), paragraph("Beta note."), item(0, &run("Cable")), paragraph("End.")];
    let source = open(docx(&body.concat(), &[("styles", STYLES), ("numbering", NUMBERING)]));
    let (quote, text) = (|| "Alpha".into(), || "Omega".to_owned());
    let table = "<table><tr><td>Omega</td></tr></table>";
    let link = MarkKind::Link("https://example.org/".into());
    let cases = [
        ("p-1", Operation::ReplaceTag(Tag::H2), "Alpha note.|Beta"),
        ("p-1", Operation::ReplaceText { quote: Some(quote()), text: text() }, "Omega note.|Beta"),
        (
            "p-1",
            Operation::ReplaceElement { blocks: html("<ol><li>One</li><li>Two</li></ol>") },
            "1. One|2. Two|Beta",
        ),
        ("p-1", Operation::AppendTextAfter { quote: quote(), text: text() }, "AlphaOmega note."),
        ("p-1", Operation::AppendTextBefore { quote: quote(), text: text() }, "OmegaAlpha note."),
        ("p-3", Operation::AppendElementAfter { blocks: html(table) }, "End.|Omega"),
        ("p-1", Operation::AppendElementBefore { blocks: html("<pre>Omega</pre>") }, "Omega|Alpha"),
        ("p-1", Operation::SurroundWithTag { quote: quote(), mark: link }, "Alpha note.|Beta"),
        ("p-1,p-2", Operation::MergeText { separator: " / ".into() }, "Alpha note. / Beta note."),
        ("p-2", Operation::DeleteElements, "Alpha note.|1. Cable"),
        ("p-1,p-2", Operation::CreateList { ordered: true }, "1. Alpha note.|2. Beta note.|1. Cable"),
        ("ol-1", Operation::DissolveList(Tag::P), "Beta note.|Cable|End."),
        (
            "p-1",
            Operation::MoveElements { target: "p-3".into(), position: Position::Before },
            "Cable|Alpha note.|End.",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..cases.len()).map(|index| index.to_string()).collect();
    for (name, (ids, operation, _)) in names.iter().zip(&cases) {
        let edit = Edit { elements: ids.split(',').map(Into::into).collect(), operation: operation.clone() };
        let edited = edit.apply(&source, &source.read().unwrap(), suggesting("Agent")).unwrap();
        write_case(folder.path(), name, &source, &edited);
    }
    judge(folder.path());
    let [redlines, accepted] = ["redline", "accepted"].map(|stem| libreoffice(folder.path(), &names, stem));
    for ((_, operation, expected), (redline, accepted)) in cases.iter().zip(redlines.iter().zip(accepted)) {
        assert!(redline.as_ref().is_some_and(|text| text.contains("End.")), "{operation:?}: {redline:?}");
        let lines = accepted.unwrap().lines().map(str::trim).collect::<Vec<_>>().join("|");
        assert!(lines.contains(expected), "{operation:?}: {lines}");
    }
}

#[test]
fn random_edits_leave_a_sound_file_that_resolves_alike_in_another_reader() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let source = open(sample(Format::Docx, &mut rng));
        let (edited, _) = propose(&source, source.read().unwrap(), 6, &mut rng);
        write_case(folder.path(), &seed.to_string(), &source, &edited);
    }
    judge(folder.path());
}

fn word_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = |path: PathBuf| if path.is_dir() { word_files(&path) } else { vec![path] };
    paths.flat_map(found).filter(|path| Format::of(path) == Ok(Format::Docx)).collect()
}

#[test]
#[ignore = "needs a folder of real files in THALABUS_CORPUS, and keeps what it writes in the build folder"]
fn fifty_random_operations_on_each_real_file() {
    let corpus = PathBuf::from(std::env::var("THALABUS_CORPUS").unwrap());
    let seed = std::env::var("THALABUS_SEED").map_or(1, |seed| seed.parse().unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("redlines");
    _ = fs::remove_dir_all(&folder);
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    for path in word_files(&corpus) {
        let name = path.strip_prefix(&corpus).unwrap().to_string_lossy().replace(['/', '.'], "-");
        let source = open(fs::read(&path).unwrap());
        let original = source.read().unwrap();
        if source.check(&original, &original).is_err() {
            continue;
        }
        let (edited, _) = propose(&source, original, 50, &mut Rng::with_seed(seed + name.len() as u64));
        let rejected = edited.resolve(|it| (!it.is_imported()).then_some(Verdict::Reject)).document;
        faults.extend(
            (source.write(&rejected).unwrap() != source.bytes()).then(|| format!("{name}: other bytes")),
        );
        let reread = open(source.write(&edited).unwrap()).read().unwrap();
        let [wanted, found] = [&edited, &reread].map(|it| meaning(&it.resolve_all(Verdict::Accept)));
        faults.extend(first_difference(&wanted, &found).map(|difference| format!("{name}: {difference}")));
        write_case(&folder, &name, &source, &edited);
        names.push(name);
    }
    println!("{}", faults.join("\n"));
    judge(&folder);
    let [originals, redlines] = ["original", "redline"].map(|stem| libreoffice(&folder, &names, stem));
    let opened = names.iter().zip(originals.iter().zip(redlines));
    faults.extend(
        opened
            .filter(|(_, (a, b))| a.is_some() && b.is_none())
            .map(|(name, _)| format!("{name}: LibreOffice")),
    );
    assert!(faults.is_empty(), "{faults:#?}");
}
