//! Turns of the agent. They run on a thread that keeps the model loaded, and has its own library connection.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{State, command};
use thalabus_agent::{Asking, Person, Progress, Request, chosen_model, run_turn};
use thalabus_library::Library;
use thalabus_models::{Model, ModelChoice, Place, Stop};
use thalabus_tools::ToolError;
use ts_rs::TS;

use crate::desk::Result;
use crate::models::failure;
use crate::worker::Worker;

const POLL: Duration = Duration::from_millis(50);

/// Where the answer to the open question goes.
type Answer = Arc<Mutex<Option<mpsc::Sender<bool>>>>;

pub struct Agent {
    pub worker: Worker<Option<Loaded>>,
    answer: Answer,
}

pub struct Loaded {
    choice: ModelChoice,
    model: Box<dyn Model>,
    warm: bool,
}

#[derive(Serialize, TS)]
#[serde(untagged)]
pub enum TurnReport {
    Progress(Progress),
    Question { asking: Asking },
}

impl Agent {
    pub fn start() -> Self {
        Self { worker: Worker::start(), answer: Answer::default() }
    }
}

fn open_library() -> Result<Library> {
    Ok(Library::open(&Library::default_home()?)?)
}

fn chosen(library: &Library) -> Result<ModelChoice> {
    chosen_model(library)?.ok_or_else(|| ToolError::new("no_model", "Choose a model first."))
}

/// The pane says where the text goes, so a turn runs on no model but the one that it showed.
fn confirmed(chosen: ModelChoice, shown: &ModelChoice) -> Result<ModelChoice> {
    let message = "The model has been changed meanwhile, so nothing was sent. Check it, and ask again.";
    if chosen == *shown { Ok(chosen) } else { Err(ToolError::new("model_changed", message)) }
}

/// Another model is dropped first, since two may not fit in memory.
fn load<'a>(slot: &'a mut Option<Loaded>, library: &Library, choice: ModelChoice) -> Result<&'a mut Loaded> {
    let kept = slot.take().filter(|loaded| loaded.choice == choice);
    Ok(slot.insert(match kept {
        Some(loaded) => loaded,
        None => Loaded { model: choice.open(library.home()).map_err(failure)?, choice, warm: false },
    }))
}

/// Loads the model and has it read its fixed prompts, while the person is still typing.
#[command]
pub async fn warm_up(agent: State<'_, Agent>) -> Result<()> {
    let warm_up = |slot: &mut Option<Loaded>, stop: &Stop| {
        let library = open_library()?;
        let loaded = load(slot, &library, chosen(&library)?)?;
        if !loaded.warm {
            thalabus_agent::warm_up(&mut *loaded.model, stop).map_err(failure)?;
            loaded.warm = true;
        }
        Ok(())
    };
    agent.worker.run(warm_up).await
}

/// Returns when the turn is over and stored. It fails only if the turn could not be begun or kept.
#[command]
pub async fn ask(
    agent: State<'_, Agent>,
    request: Request,
    shown: ModelChoice,
    reports: Channel<TurnReport>,
) -> Result<()> {
    let answer = agent.answer.clone();
    let ask = move |slot: &mut Option<Loaded>, stop: &Stop| {
        let mut library = open_library()?;
        let Loaded { model, choice, .. } = load(slot, &library, confirmed(chosen(&library)?, &shown)?)?;
        let mut pane = Pane { reports, answer, stop };
        pane.see(Progress::Status { text: "Working…".into() });
        let turn = run_turn(&mut library, &mut **model, request, &mut pane, stop)?;
        // The person may mend the server or the key before they try again.
        if turn.failure().is_some() && choice.place() != Place::Embedded {
            *slot = None;
        }
        Ok(())
    };
    agent.worker.run(ask).await
}

#[command]
pub fn stop_turn(agent: State<'_, Agent>) {
    agent.worker.stop();
}

#[command]
pub fn answer_agent(agent: State<'_, Agent>, granted: bool) {
    if let Some(answer) = agent.answer.lock().unwrap_or_else(PoisonError::into_inner).take() {
        answer.send(granted).ok();
    }
}

struct Pane<'a> {
    reports: Channel<TurnReport>,
    answer: Answer,
    stop: &'a Stop,
}

impl Person for Pane<'_> {
    /// A report is lost only if the window has closed, which stops the turn too.
    fn see(&mut self, progress: Progress) {
        self.reports.send(TurnReport::Progress(progress)).ok();
    }

    fn approve(&mut self, asking: &Asking) -> bool {
        let (answer, answered) = mpsc::channel();
        *self.answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        self.reports.send(TurnReport::Question { asking: asking.clone() }).ok();
        loop {
            match answered.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !self.stop.is_cancelled() => {}
                answer => return answer == Ok(true),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_runs_only_on_the_model_that_was_shown() {
        let file = |path: &str| ModelChoice::File { path: path.into() };
        assert_eq!(confirmed(file("a.gguf"), &file("a.gguf")), Ok(file("a.gguf")));
        assert_eq!(confirmed(file("b.gguf"), &file("a.gguf")).unwrap_err().code, "model_changed");
    }
}
