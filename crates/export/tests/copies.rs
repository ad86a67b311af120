//! Copies in other formats, read back by other programs where there is one.

use std::io::Cursor;
use std::process::Command;

use tempfile::TempDir;
use thalabus_document::{Author, Mode, Verdict};
use thalabus_export::{Changes, Exported, Original, Output, export};
use thalabus_formats::{Format, FormatError, Source};

const CLEAN: Changes = Changes::Resolved(Verdict::Accept);
const ENDINGS: [&str; 4] = ["docx", "pdf", "html", "txt"];

/// Holds the original in `documents/`, so that there is a place outside its folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("documents")).unwrap();
        Self(folder)
    }

    fn add_picture(&self, name: &str) {
        let mut png = Cursor::new(Vec::new());
        image::RgbImage::new(4, 4).write_to(&mut png, image::ImageFormat::Png).unwrap();
        std::fs::write(self.0.path().join(name), png.into_inner()).unwrap();
    }

    /// Where `markdown` has "thirty", a change to "sixty" is pending.
    fn copy(&self, markdown: &str, ending: &str, changes: Changes) -> Result<Exported, FormatError> {
        let (format, path) = (Format::Markdown, self.0.path().join("documents/original.md"));
        let source = Source::open(format, markdown.as_bytes().to_vec())?;
        let author = Author { name: "Editor".into(), time: "2026-05-01T09:00:00Z".into() };
        let mut transaction = source.read()?.edit(Mode::Suggest(author));
        if markdown.contains("thirty") {
            transaction.replace_all("thirty", "sixty").unwrap();
        }
        let original =
            Original { format, path: &path, source: &source, document: &transaction.finish().document };
        export(&original, Output::named(&path.with_extension(ending), &path)?, changes, false)
    }

    /// The words that a reader of the copy sees. For HTML, its markup.
    #[track_caller]
    fn words(&self, markdown: &str, ending: &str, changes: Changes) -> String {
        let mut bytes = self.copy(markdown, ending, changes).unwrap().bytes;
        let file = self.0.path().join("copy").with_extension(ending);
        std::fs::write(&file, &bytes).unwrap();
        let script = "import docx, sys\n\
                      for p in docx.Document(sys.argv[1]).element.xpath('//w:p'): print(*p.xpath('.//w:t/text()'), sep='')";
        let reader = match ending {
            "pdf" => Some(Command::new("pdftotext").arg("-layout").arg(&file).arg("-").output()),
            "docx" => Some(Command::new("/usr/bin/python3").args(["-c", script]).arg(&file).output()),
            _ => None,
        };
        if let Some(output) = reader.map(Result::unwrap) {
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            bytes = output.stdout;
        }
        Vec::from_iter(String::from_utf8(bytes).unwrap().split_whitespace()).join(" ")
    }
}

#[test]
fn every_format_has_all_the_text_in_order() {
    let markdown = "# Alpha\n\n**Bravo** [charlie](https://example.org)\n\n3. delta\n   - echo\n\n\
                    > golf\n\n| hotel | india |\n| - | - |\n| juliet | kilo |\n\n```\nlima\n```\n";
    for ending in ENDINGS {
        let words = Folder::new().words(markdown, ending, CLEAN);
        let mut rest = words.as_str();
        for word in "Alpha Bravo charlie delta echo golf hotel india juliet kilo lima".split(' ') {
            rest = rest.split_once(word).unwrap_or_else(|| panic!("{ending} lacks {word}: {words}")).1;
        }
    }
}

#[test]
fn a_note_comes_along() {
    let (folder, markdown) = (Folder::new(), "Fees[^a] apply.\n\n[^a]: Before tax.\n");
    assert_eq!(folder.words(markdown, "txt", CLEAN), "Fees[1] apply. [1] Before tax.");
    assert!(folder.words(markdown, "pdf", CLEAN).contains("Before tax."));
    let word = Source::open(Format::Docx, folder.copy(markdown, "docx", CLEAN).unwrap().bytes).unwrap();
    assert!(word.read().unwrap().root.descendants().any(|node| node.text().contains("Before tax.")));
}

#[test]
fn changes_are_accepted_rejected_or_shown() {
    let (folder, markdown) = (Folder::new(), "Pay in thirty days.\n");
    for ending in ENDINGS.into_iter().chain(["md"]) {
        assert!(folder.words(markdown, ending, CLEAN).contains("Pay in sixty days."), "{ending}");
        let unchanged = folder.words(markdown, ending, Changes::Resolved(Verdict::Reject));
        assert!(unchanged.contains("Pay in thirty days."), "{ending}");
    }
    assert!(folder.words(markdown, "html", Changes::Shown).contains("<del>thirty</del><ins>sixty</ins>"));
    assert!(folder.words(markdown, "pdf", Changes::Shown).contains("thirtysixty"));
    for ending in ["md", "txt"] {
        assert!(folder.copy(markdown, ending, Changes::Shown).is_err());
    }
}

#[test]
fn text_that_looks_like_markup_stays_text() {
    let text = r#"<b> & "); #pagebreak() \n ] $x$ // </w:t>"#;
    let (folder, markdown) = (Folder::new(), format!("# `{text}`\n"));
    for ending in ["docx", "pdf", "txt"] {
        assert!(folder.words(&markdown, ending, CLEAN).starts_with(text), "{ending}");
    }
    assert!(!folder.words(&markdown, "html", CLEAN).contains("<b>"));
}

#[test]
fn a_link_that_would_run_code_is_left_as_its_words() {
    let html = Folder::new().words("[one](javascript:run) [two](HTTPS://example.org)\n", "html", CLEAN);
    assert!(html.contains(r#"<p>one <a href="HTTPS://example.org">two</a></p>"#), "{html}");
}

#[test]
fn pictures_come_only_from_the_documents_folder() {
    let folder = Folder::new();
    folder.add_picture("documents/near.png");
    folder.add_picture("far.png");
    let markdown = "![Near](near.png) ![Far](../far.png)\n";
    assert_eq!(folder.words(markdown, "html", CLEAN).matches("data:image/png").count(), 1);
    for ending in ["docx", "pdf"] {
        assert!(folder.words(markdown, ending, CLEAN).starts_with("[Image: Far]"), "{ending}");
        assert!(folder.copy(markdown, ending, CLEAN).unwrap().warnings[0].contains(": ../far.png."));
    }
}

#[test]
fn an_empty_document_has_copies_and_an_unknown_ending_is_refused() {
    let folder = Folder::new();
    for ending in ENDINGS {
        folder.words("", ending, CLEAN);
    }
    assert!(folder.copy("", "odt", CLEAN).err().unwrap().to_string().contains(".docx, .pdf"));
}
