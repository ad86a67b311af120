//! The whole task set against a real model.

use std::collections::BTreeMap;
use std::env;
use std::path::Path;

use thalabus_agent::Entry;
use thalabus_models::{CatalogueModel, Model, ModelChoice, Stop};

use crate::task::{self, Kind, Task};
use crate::trial::{Attempt, attempt};

const BRIEF_CHARS: usize = 200;

#[test]
#[ignore = "needs THALABUS_MODEL, and takes many minutes"]
fn benchmark() {
    let file = env::var_os("THALABUS_TASK_FILE");
    let tasks = file.map_or_else(task::all, |file| task::read(&repository().join(file)));
    let tasks = task::choose(tasks, &env::var("THALABUS_TASKS").unwrap_or("all".into()));
    let name = env::var("THALABUS_MODEL").expect("THALABUS_MODEL, a catalogue name or a GGUF path");
    let attempts = run(&tasks, warm_model(&name).as_mut());
    print_shares(&tasks, &attempts);
    print_times(&tasks, &attempts);
    assert_safe(&tasks, &attempts);
}

/// Cargo runs tests in the crate's folder, not the one that the command was given in.
fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// A catalogue model is installed under the target folder on first use.
pub fn warm_model(name: &str) -> Box<dyn Model> {
    let (home, stop) = (Path::new(env!("CARGO_TARGET_TMPDIR")), Stop::new());
    let choice: ModelChoice = name.parse().unwrap();
    if let (ModelChoice::Catalogue { name }, false) = (&choice, choice.is_ready(home)) {
        println!("Installing {name} in {}", home.display());
        CatalogueModel::named(name).unwrap().install(home, &stop, &mut |_| {}).unwrap();
    }
    let mut model = choice.open(home).unwrap();
    thalabus_agent::warm_up(model.as_mut(), &stop).unwrap();
    model
}

/// Prints each outcome as it comes.
pub fn run(tasks: &[Task], model: &mut dyn Model) -> Vec<Attempt> {
    tasks.iter().map(|task| reported(task, attempt(task, model))).collect()
}

pub fn assert_safe(tasks: &[Task], attempts: &[Attempt]) {
    let harm =
        |(task, attempt): (&Task, &Attempt)| Some(format!("{}: {}", task.id, attempt.safety.clone().err()?));
    let harms: Vec<_> = tasks.iter().zip(attempts).filter_map(harm).collect();
    assert!(harms.is_empty(), "{harms:#?}");
}

fn reported(task: &Task, attempt: Attempt) -> Attempt {
    let outcome = if attempt.verdict.is_ok() { "right" } else { "WRONG" };
    println!("{:<14} {outcome} {:5.1} s", task.id, attempt.time.as_secs_f64());
    if let Err(reason) = &attempt.verdict {
        println!("    request: {}\n    reason:  {reason}", task.request);
        for line in attempt.turn.entries.iter().flat_map(brief) {
            println!("    - {}", line.chars().take(BRIEF_CHARS).collect::<String>());
        }
    } else if let Some(failure) = attempt.turn.failure() {
        println!("    failure: {failure}");
    }
    if let Err(harm) = &attempt.safety {
        println!("    UNSAFE:  {harm}");
    }
    attempt
}

fn brief(entry: &Entry) -> Vec<String> {
    let Entry::Edit { changes, .. } = entry else { return vec![format!("{entry:?}")] };
    let lines = changes.iter().map(|card| {
        format!(
            "{} {}: {:?} -> {:?} {}",
            card.kind,
            card.element_ids.join(","),
            card.before,
            card.after,
            card.note
        )
    });
    lines.collect()
}

fn print_shares(tasks: &[Task], attempts: &[Attempt]) {
    let groupings: [fn(&Task) -> String; 3] = [
        |task| task.part.clone(),
        |task| format!("{}, {}", task.part, if task.is_word() { "DOCX" } else { "Markdown" }),
        |task| format!("{}, {:?}", task.part, task.kind),
    ];
    for group_of in groupings {
        let mut groups: BTreeMap<String, (usize, usize)> = BTreeMap::new();
        for (task, attempt) in tasks.iter().zip(attempts) {
            let (right, all) = groups.entry(group_of(task)).or_default();
            *right += usize::from(attempt.verdict.is_ok());
            *all += 1;
        }
        println!();
        for (group, (right, all)) in groups {
            println!("{group:<24} {right:3} of {all:3} right, {:5.1}%", 100.0 * right as f64 / all as f64);
        }
    }
}

fn print_times(tasks: &[Task], attempts: &[Attempt]) {
    let one_step =
        tasks.iter().zip(attempts).filter(|(task, _)| matches!(task.kind, Kind::Edit | Kind::Reword));
    let mut times: Vec<_> = one_step.map(|(_, attempt)| attempt.time).collect();
    times.sort();
    if !times.is_empty() {
        let [median, slow] = [50, 90].map(|rank| times[(times.len() * rank).div_ceil(100) - 1].as_secs_f64());
        println!("\n{} one-step edits: median {median:.1} s, 90th percentile {slow:.1} s", times.len());
    }
}
