//! Carries out a model's call, and puts the outcome into words for it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use thalabus_library::Target;
use thalabus_models::ToolCall;
use thalabus_tools::{Caller, Effect, ToolError};

use super::Agent;
use super::context::{fenced, record};
use super::offers::{SUBAGENT, TURN_PAGE, USE_TOOLS};
use super::pages::pages;
use crate::Entry;
use crate::report::{field, named};

const LET_GO: &str = "you have let go of it";

type Outcome = Result<Output, ToolError>;

pub(super) enum Output {
    Result(Value),
    /// Of a long result.
    Page(Answer),
}

#[derive(Clone)]
pub(super) struct Answer {
    pub text: String,
    /// What it holds text of.
    pub quotes: Option<Target>,
}

#[derive(Deserialize)]
struct UseTools {
    label: String,
}

#[derive(Deserialize)]
struct TurnPage {
    of: String,
    page: usize,
}

#[derive(Deserialize)]
struct Subagent {
    doc_or_chapter_id: Target,
    task: String,
}

fn arguments<T: DeserializeOwned>(call: &ToolCall) -> Result<T, ToolError> {
    T::deserialize(&call.arguments).map_err(|error| ToolError::invalid(format!("{}: {error}.", call.name)))
}

impl Agent<'_, '_> {
    pub(super) fn carry_out(&mut self, call: &ToolCall) -> Outcome {
        let result = match call.name.as_str() {
            TURN_PAGE => return self.turn_page(arguments(call)?),
            USE_TOOLS if !self.is_subagent() => self.choose_label(&arguments::<UseTools>(call)?.label),
            SUBAGENT if !self.is_subagent() => self.delegate(arguments(call)?),
            name => {
                let result = self.work.call(name, call.arguments.clone())?;
                self.follow(thalabus_tools::find(name)?.name, result)
            }
        };
        result.map(Output::Result)
    }

    /// Makes the context follow what was loaded, unloaded or closed.
    fn follow(&mut self, tool: &str, mut result: Value) -> Result<Value, ToolError> {
        match tool {
            "DocumentLoader" | "DocumentCreator" => {
                let target: Target = field(&result, "doc_or_chapter_id");
                let (library, conversation) = (&mut *self.work.library, &self.work.caller.conversation);
                // The chapter takes the whole's place. Otherwise unloading it would load every other.
                if target.chapter.is_some() && library.loaded(conversation)?.contains(&target.document.into())
                {
                    library.unload(conversation, target.document.into())?;
                    library.load(conversation, target)?;
                }
                (self.focus, self.sent) = (Some(target), None);
                let (name, conflicts) = (&result["name"], &result["conflicts"]);
                return Ok(
                    json!({ "loaded": target, "name": name, "conflicts": conflicts, "see": "<documents>" }),
                );
            }
            "doc_open" => self.sent = None,
            "DocumentUnloader" => self.forget(field(&result, "doc_or_chapter_id"), LET_GO),
            "doc_close" => self.forget(field(&result, "document_id"), LET_GO),
            // The text of the changes follows in <changed>.
            _ if result["warnings"].is_array() => {
                let changes = result.get_mut("changes").and_then(Value::as_array_mut).into_iter().flatten();
                changes.for_each(|change| *change = json!({ "id": change["id"], "kind": change["kind"] }));
            }
            _ => {}
        }
        Ok(result)
    }

    /// Removes what was read of it, and has the context built anew.
    pub(super) fn forget(&mut self, gone: Target, reason: &str) {
        self.sent = None;
        let is_gone = |quoted: Target| quoted == gone || Target::from(quoted.document) == gone;
        let answers = self.steps.iter_mut().flat_map(|step| step.answers.iter_mut().chain(&mut step.updates));
        for answer in answers.chain(self.long_results.iter_mut().flatten()) {
            if answer.quotes.is_some_and(is_gone) {
                *answer = Answer { text: format!("Text of {gone} is left out: {reason}."), quotes: None };
            }
        }
    }

    fn turn_page(&mut self, TurnPage { of, page }: TurnPage) -> Outcome {
        let check = |count: usize| match page {
            _ if (1..=count).contains(&page) => Ok(()),
            _ => Err(ToolError::invalid(format!("The pages of {of} are 1 to {count}."))),
        };
        let number =
            of.strip_prefix("result-").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        if let Some(pages) = number.and_then(|number| self.long_results.get(number)) {
            check(pages.len())?;
            return Ok(Output::Page(pages[page - 1].clone()));
        }
        let loaded = self.work.library.loaded(&self.work.caller.conversation)?;
        let target = of.parse().ok().filter(|target| loaded.contains(target)).ok_or_else(|| {
            ToolError::invalid(format!("{of} is neither loaded nor a long result. DocumentLoader loads it."))
        })?;
        check(self.count_pages(target)?)?;
        self.bookmarks.insert(target, page);
        (self.focus, self.sent) = (Some(target), None);
        Ok(Output::Result(json!({ "page": page, "see": "<documents>" })))
    }

    fn delegate(
        &mut self,
        Subagent { doc_or_chapter_id: given, task }: Subagent,
    ) -> Result<Value, ToolError> {
        let work = &mut *self.work;
        let document = work.library.snapshot(given.document)?.document;
        given.chapter.map(|number| document.chapter(number)).transpose()?;
        let name = named(work.library, given)?;
        work.mention([given.document]);
        work.record(Entry::Note { text: format!("Gave {name} to a subagent.") });

        let conversation = format!("{}/subagent", work.caller.conversation);
        // A crash may have left the last one's memory behind.
        work.library.forget(&conversation)?;
        work.library.load(&conversation, given)?;
        let subagent = Caller { conversation, ..work.caller.clone() };
        let (main, first) = (std::mem::replace(&mut work.caller, subagent), work.entries.len());
        work.confined = Some(given);
        let report = Agent { window: self.window, ..Agent::new(work, self.model, task) }.run();
        work.confined = None;
        work.library.forget(&std::mem::replace(&mut work.caller, main).conversation)?;

        let done = record(&work.entries[first..]);
        match report {
            Ok(report) => Ok(json!({ "its_report": report, "what_it_did": done })),
            Err(error) => Err(ToolError::new("subagent_failed", format!("In {name}: {error} {done}"))),
        }
    }

    pub(super) fn answer(&mut self, call: &ToolCall, outcome: Outcome) -> Answer {
        let result = match outcome {
            Ok(Output::Page(page)) => return page,
            Ok(Output::Result(result)) => result,
            Err(error) => {
                if !["declined", "repeated_call"].contains(&error.code) {
                    self.work.note(format!("A step failed: {error}"));
                }
                json!({ "error": error })
            }
        };
        let reads = thalabus_tools::find(&call.name).is_ok_and(|tool| tool.effect == Effect::Reads);
        let quoted = [&call.arguments["doc_or_chapter_id"], &result["document_id"]];
        let quotes = quoted.into_iter().find_map(|id| id.as_str()?.parse().ok()).filter(|_| reads);
        let is_parting =
            ["DocumentUnloader", "doc_close"].iter().any(|it| it.eq_ignore_ascii_case(&call.name));
        let quotes = quotes.filter(|_| !is_parting);
        // One item of a list on each line, for pages to end at.
        let pages = pages(self.model, &result.to_string().replace("},{\"", "},\n{\""), self.page_size());
        if let [only] = pages.as_slice() {
            return Answer { text: fenced("result", only), quotes };
        }
        let (count, name) = (pages.len(), self.long_results.len() + 1);
        let numbered = |(page, text): (usize, &String)| {
            let place =
                format!("This is page {page} of {count} of result-{name}. {TURN_PAGE} shows the others.");
            Answer { text: format!("{}\n{place}", fenced("result", text)), quotes }
        };
        self.long_results.push((1..).zip(&pages).map(numbered).collect());
        self.long_results[name - 1][0].clone()
    }
}
