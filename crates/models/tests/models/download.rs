use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, mpsc};
use std::{fs, thread};

use sha2::{Digest, Sha256};
use tempfile::TempDir;
use thalabus_models::{
    CATALOGUE, CatalogueModel, HubFile, Installing, ModelChoice, ModelError, Result, Stage, Stop,
};

use crate::assert_fails;
use crate::mock::{Mock, Request, Response, respond};

const SIZE: usize = 100_000;
static WEIGHTS: LazyLock<Vec<u8>> = LazyLock::new(|| (0..SIZE).map(|at| (at % 251) as u8).collect());

struct Home {
    folder: TempDir,
    model: CatalogueModel,
}

impl Home {
    fn new() -> Self {
        let sha256 = format!("{:x}", Sha256::digest(&*WEIGHTS)).leak();
        let files = vec![HubFile { name: "a.gguf", bytes: SIZE as u64, sha256 }].leak();
        let model = CatalogueModel {
            name: "a-0.1b",
            repository: "maker/a",
            revision: "c0ffee",
            files,
            ..CATALOGUE[0]
        };
        Self { folder: TempDir::new().unwrap(), model }
    }

    fn install(&self, hub: &Mock) -> Result<PathBuf> {
        self.watch(hub, |_, _| {})
    }

    fn watch(&self, hub: &Mock, mut see: impl FnMut(Installing, &Stop)) -> Result<PathBuf> {
        let stop = Stop::new();
        self.model.install_from(&hub.url, self.folder.path(), &stop, &mut |step| see(step, &stop))
    }

    fn half_installed() -> Self {
        let (home, hub) =
            (Self::new(), Mock::new(|request, _| Response { hangs: true, ..serve(request, SIZE / 2) }));
        let outcome = home.watch(&hub, |step, stop| {
            if step.done == step.total / 2 {
                stop.cancel();
            }
        });
        assert!(matches!(outcome, Err(ModelError::Stopped)));
        assert_eq!(home.state(), (false, SIZE / 2));
        home
    }

    /// Whether it is installed, and how much of a download there is.
    fn state(&self) -> (bool, usize) {
        let offer = self.model.offer(self.folder.path());
        (offer.installed, offer.resumable_bytes as usize)
    }

    #[track_caller]
    fn assert_installs(&self, hub: &Mock) {
        assert!(fs::read(self.install(hub).unwrap()).unwrap() == *WEIGHTS);
        assert_eq!(self.state(), (true, 0));
    }
}

/// Promises the rest of the file, and sends up to `most` bytes of it.
fn serve(request: &Request, most: usize) -> Response {
    let rest = &WEIGHTS[start_of(request)..];
    respond(&format!("206 Partial Content\r\ncontent-length: {}", rest.len()), &rest[..most.min(rest.len())])
}

fn start_of(request: &Request) -> usize {
    request.header("range").unwrap().trim_matches(|letter: char| !letter.is_numeric()).parse().unwrap()
}

fn whole_hub() -> Mock {
    Mock::new(|request, _| serve(request, SIZE))
}

fn starts(hub: &Mock) -> Vec<usize> {
    hub.requests().iter().map(start_of).collect()
}

#[test]
fn a_model_is_fetched_once_at_its_revision_with_progress() {
    let (home, hub, mut steps) = (Home::new(), whole_hub(), Vec::new());
    home.watch(&hub, |step, _| steps.push((step.stage, step.done as usize))).unwrap();
    assert_eq!((steps[0], steps.last()), ((Stage::Downloading, 0), Some(&(Stage::Checking, SIZE))));
    home.assert_installs(&hub);
    assert_eq!(
        Vec::from_iter(hub.requests().into_iter().map(|it| it.path)),
        ["/maker/a/resolve/c0ffee/a.gguf"]
    );
}

#[test]
fn a_stopped_download_goes_on_where_it_was_even_through_a_redirect() {
    let store = whole_hub();
    let redirect = format!("302 Found\r\nlocation: {}/blob", store.url);
    Home::half_installed().assert_installs(&Mock::new(move |_, _| respond(&redirect, "")));
    assert_eq!(starts(&store), [SIZE / 2]);
}

#[test]
fn a_connection_that_keeps_breaking_is_taken_up_again() {
    let hub = Mock::new(|request, _| serve(request, 30_000));
    Home::new().assert_installs(&hub);
    assert_eq!(starts(&hub), [0, 30_000, 60_000, 90_000]);
}

#[test]
fn a_server_that_ignores_ranges_is_read_from_the_start() {
    Home::half_installed().assert_installs(&Mock::new(|_, _| respond("200 OK", &*WEIGHTS)));
}

#[test]
fn a_file_with_the_wrong_checksum_is_deleted_and_can_be_fetched_again() {
    let home = Home::new();
    assert_fails(
        home.install(&Mock::new(|_, _| respond("200 OK", [0; SIZE]))),
        "does not match its checksum",
    );
    assert_eq!(home.state(), (false, 0));
    home.assert_installs(&whole_hub());
}

#[test]
fn a_refusal_says_why_and_keeps_what_has_arrived() {
    let home = Home::half_installed();
    for (head, message, tries) in [
        ("404 Not Found", "answered 404", 1),
        ("200 OK\r\ncontent-length: 7", "another size", 1),
        ("503 Service Unavailable", "answered 503", 3),
    ] {
        let hub = Mock::new(move |_, _| respond(head, "Sign in"));
        assert_fails(home.install(&hub), message);
        assert_eq!((home.state(), hub.requests().len()), ((false, SIZE / 2), tries));
    }
}

#[test]
fn a_second_installer_waits_for_the_first_and_shares_its_result() {
    let (home, (go_on, may_go_on)) = (Home::new(), mpsc::channel());
    let (started, has_started) = mpsc::channel();
    let may_go_on = Mutex::new(may_go_on);
    let hub = Mock::new(move |request, _| {
        started.send(()).unwrap();
        may_go_on.lock().unwrap().recv().unwrap();
        serve(request, SIZE)
    });
    thread::scope(|scope| {
        scope.spawn(|| home.assert_installs(&hub));
        has_started.recv().unwrap();
        assert_fails(home.model.remove(home.folder.path()), "is being downloaded");
        home.watch(&hub, |_, _| go_on.send(()).unwrap()).unwrap();
    });
    assert_eq!((home.state(), hub.requests().len()), ((true, 0), 1));
}

#[test]
fn removing_deletes_a_model_or_its_unfinished_download() {
    let (whole, half) = (Home::new(), Home::half_installed());
    whole.assert_installs(&whole_hub());
    for home in [whole, half, Home::new()] {
        home.model.remove(home.folder.path()).unwrap();
        assert_eq!(home.state(), (false, 0));
    }
}

#[test]
fn a_choice_is_a_catalogue_name_or_a_file_and_opening_never_downloads() {
    let home = TempDir::new().unwrap();
    let choice: ModelChoice = "smollm2-1.7b".parse().unwrap();
    assert!(!choice.is_ready(home.path()));
    assert_fails(choice.open(home.path()), "SmolLM2 1.7B is not downloaded yet");
    let file = std::path::absolute("Cargo.toml").unwrap();
    assert_eq!("Cargo.toml".parse::<ModelChoice>().unwrap(), ModelChoice::File { path: file });
    assert_fails("smollm".parse::<ModelChoice>(), "which has qwen3-4b and smollm2-1.7b");
}

/// Copying needs the positions right, and so the order of the rows of the attention weights.
#[test]
fn the_real_model_is_converted_to_a_gguf_file_that_can_repeat_a_sentence() {
    use thalabus_models::{Chat, Message, Reply};
    let path = thalabus_models::test_model().unwrap();
    assert!(!path.with_extension("download").exists());
    let sentence = "The fee of 4,817 euros is due in March.";
    let user = |text: &str| Message::User { text: format!("Repeat this: {text}") };
    let example = Message::Assistant(Reply { text: "It rains today.".into(), calls: Vec::new() });
    let chat = Chat { messages: &[user("It rains today."), example, user(sentence)], ..Chat::default() };
    let mut model = ModelChoice::File { path }.open("".as_ref()).unwrap();
    let text = model.chat(chat, &Stop::new(), &mut |_| {}).unwrap().text;
    assert!(text.contains("4,817 euros"), "{text}");
}
