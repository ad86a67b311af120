//! The person at a terminal. The agent's words and changes go to standard output, and the rest to standard error.

use std::io::{IsTerminal, Write, stderr, stdin, stdout};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};
use thalabus_agent::{Asking, Card, Entry, Person, Progress, Turn};
use thalabus_library::{DocumentInfo, SelectionAnswer, SelectionRequest};
use thalabus_models::Stop;

use crate::counted;

const TICK: Duration = Duration::from_millis(100);

pub struct Terminal {
    approves_all: bool,
    /// Whether standard output is kept for JSON.
    is_quiet: bool,
    stop: Stop,
    spinner: Option<ProgressBar>,
    is_streaming: bool,
}

/// Spells out what could move the cursor, reorder the text or command the terminal.
pub fn harmless(text: &str) -> String {
    let spelled = |char: char| match char {
        '\n' | '\t' => char.to_string(),
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char.escape_unicode().to_string(),
        _ if char.is_control() => char.escape_unicode().to_string(),
        _ => char.to_string(),
    };
    text.chars().map(spelled).collect()
}

/// Each line gets the margin, so that none can pass for one of ours.
fn quoted(margin: &str, text: &str) -> String {
    text.lines().map(|line| format!("{margin}{line}\n")).collect()
}

fn card(card: &Card, document: &str) -> String {
    let place = card.label.as_ref().or(card.element_ids.first()).map_or("", String::as_str);
    let heading = format!("{}: {} at {place} in {document}", card.id, card.kind).replace('\n', " ");
    let texts = match card.before == card.after {
        true => quoted("    ", &card.after),
        false => quoted("  - ", &card.before) + &quoted("  + ", &card.after),
    };
    let links: String = card.links.iter().map(|address| quoted("    Links to ", address)).collect();
    format!("{heading}\n{texts}{}{links}", quoted("    ", &card.note))
}

impl Terminal {
    pub fn new(approves_all: bool, is_quiet: bool, stop: Stop) -> Self {
        Self { approves_all, is_quiet, stop, spinner: None, is_streaming: false }
    }

    pub fn finish(mut self, turn: &Turn) {
        self.print(&format!("{}\n", turn.summary));
    }

    /// A reader that has gone away does not end the turn.
    fn print(&mut self, text: &str) {
        self.spinner = None;
        if !self.is_quiet {
            let _ = write!(stdout(), "{}", harmless(text)).and_then(|()| stdout().flush());
        }
    }

    fn tell(&mut self, text: &str) {
        self.spinner = None;
        let _ = write!(stderr(), "{}", harmless(text));
    }

    fn show(&mut self, entry: Entry) {
        match entry {
            Entry::Words { .. } if std::mem::take(&mut self.is_streaming) => self.print("\n"),
            Entry::Words { text } => self.print(&format!("{text}\n")),
            Entry::Edit { document_name, changes, warnings, .. } => {
                changes.iter().for_each(|change| self.print(&card(change, &document_name)));
                warnings.iter().for_each(|warning| self.tell(&quoted("Warning: ", warning)));
            }
            Entry::Withdrawn { document_name, change_ids, .. } => {
                self.tell(&format!("· Took back {} in {document_name}.\n", change_ids.join(", ")));
            }
            Entry::Note { text } => self.tell(&quoted("· ", &text)),
            Entry::Approval { title, granted } => {
                self.tell(&quoted(if granted { "Approved: " } else { "Declined: " }, &title));
            }
            // The summary and the exit say these.
            Entry::Action { .. } | Entry::Saved { .. } | Entry::Failure { .. } | Entry::Stopped => {}
        }
    }

    /// `None` at the end of input, or after Ctrl+C, which does not interrupt a read.
    fn answer(&mut self, question: &str) -> Option<String> {
        self.tell(question);
        let reading = std::thread::spawn(|| stdin().lines().next()?.ok());
        while !reading.is_finished() && !self.stop.is_cancelled() {
            std::thread::sleep(TICK);
        }
        let answer = if reading.is_finished() { reading.join().ok().flatten() } else { None };
        if answer.is_none() {
            self.tell("\n");
        }
        answer.map(|answer| answer.trim().to_lowercase())
    }
}

fn can_ask() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

impl Person for Terminal {
    fn working_folder(&self) -> Option<std::path::PathBuf> {
        std::env::current_dir().ok()
    }

    fn see(&mut self, progress: Progress) {
        match progress {
            Progress::Status { .. } if self.is_streaming => {}
            Progress::Status { text } => {
                let spinner = self
                    .spinner
                    .get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
                spinner.set_message(harmless(&text));
                spinner.enable_steady_tick(TICK);
            }
            Progress::Text { piece } => {
                self.is_streaming = true;
                self.print(&piece);
            }
            Progress::Entry { entry } => self.show(entry),
        }
    }

    fn approve(&mut self, Asking { title, details, script, irreversible }: &Asking) -> bool {
        if self.approves_all {
            return true;
        }
        if !can_ask() {
            self.tell("The agent needs an approval. Run this in a terminal to be asked, or add --yes.\n");
            return false;
        }
        self.tell(&quoted("The agent asks: ", title));
        details.iter().for_each(|detail| self.tell(&quoted("  ", detail)));
        self.tell(&quoted("  | ", script.as_deref().unwrap_or_default()));
        let warning = if *irreversible { "This cannot be undone. " } else { "" };
        self.answer(&format!("{warning}Allow it? [y/N] ")).is_some_and(|it| it == "y" || it == "yes")
    }

    fn choose(&mut self, request: &SelectionRequest, offered: &[DocumentInfo]) -> Option<SelectionAnswer> {
        if !can_ask() {
            let among = counted(offered.len(), "document");
            self.tell(&format!(
                "The agent needs a choice among {among}. Run this in a terminal, or add --doc.\n"
            ));
            return Some(SelectionAnswer::Cancelled);
        }
        self.tell(&(quoted("The agent asks: ", &request.title) + &quoted("  ", &request.subtitle)));
        (1..).zip(offered).for_each(|(number, it)| self.tell(&quoted(&format!("  {number}. "), &it.name)));
        let numbered = |number: &str| Some(offered.get(number.parse::<usize>().ok()?.checked_sub(1)?)?.id);
        let question = "Their numbers, such as 1 3, or Enter for none: ";
        while let Some(answer) = self.answer(question).filter(|answer| !answer.is_empty()) {
            if let Some(chosen) = answer.replace(',', " ").split_whitespace().map(numbered).collect() {
                return Some(SelectionAnswer::Chosen(chosen));
            }
        }
        Some(SelectionAnswer::Cancelled)
    }
}
