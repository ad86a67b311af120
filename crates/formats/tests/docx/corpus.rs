//! Random edits and comparisons on a folder of real files. What they write stays in the build folder.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use thalabus_document::{Document, Verdict};
use thalabus_formats::{Format, Source};

use crate::compare::{compared, fault, generated_pair};
use crate::readers::{judge, libreoffice, write_case};
use crate::support::edits::propose;
use crate::support::meaning::{first_difference, meaning};
use crate::{open, reject_own, saved};

fn word_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = |path: PathBuf| if path.is_dir() { word_files(&path) } else { vec![path] };
    paths.flat_map(found).filter(|path| Format::of(path) == Ok(Format::Docx)).collect()
}

/// `redline` gives a file, its document with changes pending, and any fault that it found itself.
fn on_each_real_file(
    output: &str,
    redline: impl Fn(Source, &Path, &mut Rng) -> (Source, Document, Option<String>),
) {
    let corpus = PathBuf::from(std::env::var("THALABUS_CORPUS").unwrap());
    let seed = std::env::var("THALABUS_SEED").map_or(1, |seed| seed.parse().unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(output);
    _ = fs::remove_dir_all(&folder);
    let (mut names, mut faults) = (Vec::new(), Vec::new());
    for path in word_files(&corpus) {
        let name = path.strip_prefix(&corpus).unwrap().to_string_lossy().replace(['/', '.'], "-");
        let source = open(fs::read(&path).unwrap());
        let original = source.read().unwrap();
        if let Err(error) = source.check(&original, &original) {
            println!("Passed over {name}: {error}");
            continue;
        }
        fs::create_dir_all(folder.join(&name)).unwrap();
        let (source, document, fault) =
            redline(source, &folder.join(&name), &mut Rng::with_seed(seed + name.len() as u64));
        faults.extend(fault.map(|fault| format!("{name}: {fault}")));
        write_case(&folder, &name, &source, &document);
        names.push(name);
    }
    println!("{} files\n{}", names.len(), faults.join("\n"));
    judge(&folder);
    let [originals, redlines] = ["original", "redline"].map(|stem| libreoffice(&folder, &names, stem));
    println!("LibreOffice opens {} of the originals", originals.iter().flatten().count());
    let unopened =
        names.iter().zip(originals.iter().zip(redlines)).filter(|(_, (a, b))| a.is_some() && b.is_none());
    faults.extend(unopened.map(|(name, _)| format!("{name}: LibreOffice")));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs a folder of real files in THALABUS_CORPUS"]
fn fifty_random_operations_on_each_real_file() {
    on_each_real_file("redlines", |source, _, rng| {
        let (edited, _) = propose(&source, source.read().unwrap(), 50, rng);
        let is_restored = source.write(&reject_own(&edited)).unwrap() == source.bytes();
        let reread = saved(&source, &edited).read().unwrap();
        let [wanted, found] = [&edited, &reread].map(|it| meaning(&it.resolve_all(Verdict::Accept)));
        let fault = first_difference(&wanted, &found).or((!is_restored).then(|| "other bytes".into()));
        (source, edited, fault)
    });
}

#[test]
#[ignore = "needs a folder of real files in THALABUS_CORPUS"]
fn each_real_file_is_compared_with_an_edited_copy() {
    on_each_real_file("comparisons", |source, folder, rng| {
        let mut pair = generated_pair(&source, 15, rng);
        rng.shuffle(&mut pair);
        let [old, new] = pair;
        fs::write(folder.join("other.docx"), new.bytes()).unwrap();
        let document = compared(&old, &new);
        let fault = fault(&old, &new, &document);
        (old, document, fault)
    });
}
