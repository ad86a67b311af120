//! `thalabus models`: choosing, downloading and connecting the agent's model.

use std::io::{IsTerminal, Write, stderr, stdin, stdout};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, value_parser};
use indicatif::{DecimalBytes, ProgressBar, ProgressFinish, ProgressStyle};
use thalabus_agent::{AgentSettings, chosen_model};
use thalabus_library::Library;
use thalabus_models::{
    CATALOGUE, CatalogueModel, Endpoint, Installing, Model, ModelChoice, Offer, Place, Provider, Stage, Stop,
    offers,
};

const HOW_TO_CHOOSE: &str = "Run `thalabus models use NAME` for one of the catalogue or a GGUF file, or \
                             `thalabus models connect PROVIDER MODEL` for a server.";

#[derive(Subcommand)]
pub enum ModelsCommand {
    /// Show the catalogue, and which model is in use
    List,
    /// Download a model of the catalogue, or go on with its download
    Download { name: String },
    /// Use a model of the catalogue, downloading it if need be, or a GGUF file
    Use {
        #[arg(value_name = "NAME|FILE.gguf")]
        model: String,
    },
    /// Use a model on a server
    Connect(Connection),
    /// Delete a model of the catalogue from this computer
    Remove { name: String },
    /// Delete a server's key from the system's keyring
    ForgetKey(Server),
}

#[derive(Args)]
pub struct Server {
    #[arg(value_parser = provider())]
    provider: Provider,
    /// The server's address, if it is not the provider's usual one
    #[arg(long)]
    url: Option<String>,
}

#[derive(Args)]
pub struct Connection {
    #[command(flatten)]
    server: Server,
    /// The model's name on the server
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    model: String,
    /// How many tokens the model reads at once
    #[arg(long, value_name = "TOKENS", value_parser = value_parser!(u32).range(1024..))]
    context_size: Option<u32>,
    /// Read a key from standard input or a hidden prompt, as happens anyway for a service that has none yet
    #[arg(long)]
    key: bool,
    /// Do not try the server first
    #[arg(long)]
    no_check: bool,
}

fn provider() -> impl TypedValueParser<Value = Provider> {
    PossibleValuesParser::new(["ollama", "lm-studio", "llama-server", "vllm", "openai", "anthropic"])
        .try_map(|name| serde_json::from_value::<Provider>(name.into()))
}

impl Server {
    fn endpoint(self, model: String, context_size: Option<u32>) -> Result<Endpoint> {
        let url = self.url.unwrap_or_else(|| self.provider.default_url().into());
        let endpoint = Endpoint { provider: self.provider, url, model, context_size };
        endpoint.base()?;
        Ok(endpoint)
    }
}

pub fn run(command: Option<ModelsCommand>) -> Result<()> {
    let library = crate::library::open()?;
    let home = library.home();
    match command.unwrap_or(ModelsCommand::List) {
        ModelsCommand::List => list(&library),
        ModelsCommand::Download { name } => {
            let model = CatalogueModel::named(&name)?;
            download(model, home, &Stop::new())?;
            if AgentSettings::read(&library)?.model.is_none() {
                return choose(&library, Some(ModelChoice::Catalogue { name }));
            }
            Ok(writeln!(stderr(), "{} is in {}", model.title, model.path(home).display())?)
        }
        ModelsCommand::Use { model } => {
            let choice = model.parse()?;
            // Only a model that loads takes the place of the one in use.
            open(&choice, home, &Stop::new())?;
            choose(&library, Some(choice))
        }
        ModelsCommand::Connect(connection) => {
            choose(&library, Some(ModelChoice::Endpoint(connect(connection)?)))
        }
        ModelsCommand::Remove { name } => {
            CatalogueModel::named(&name)?.remove(home)?;
            let was_chosen = AgentSettings::read(&library)?.model == Some(ModelChoice::Catalogue { name });
            if was_chosen { choose(&library, None) } else { Ok(()) }
        }
        ModelsCommand::ForgetKey(server) => Ok(server.endpoint(String::new(), None)?.forget_key()?),
    }
}

/// The chosen model, downloaded if need be. With none chosen, a person at a terminal is offered the catalogue.
pub fn ready(library: &Library, stop: &Stop) -> Result<(ModelChoice, Box<dyn Model>)> {
    let chosen = chosen_model(library)?;
    let choice = chosen.clone().map_or_else(|| ask_which(library.home()), Ok)?;
    let model = open(&choice, library.home(), stop)?;
    if chosen.is_none() {
        choose(library, Some(choice.clone()))?;
    }
    Ok((choice, model))
}

/// The model, and where the person's text goes with it.
pub fn describe(choice: &ModelChoice) -> String {
    let place = match choice.place() {
        Place::Embedded => "runs inside Thalabus, on this computer".into(),
        Place::Loopback => "runs on a server on this computer".into(),
        Place::Remote { host } => format!("is remote: your text is sent to {host}"),
    };
    format!("{}, which {place}", choice.label())
}

fn open(choice: &ModelChoice, home: &Path, stop: &Stop) -> Result<Box<dyn Model>> {
    if let ModelChoice::Catalogue { name } = choice {
        download(CatalogueModel::named(name)?, home, stop)?;
    }
    Ok(choice.open(home)?)
}

fn choose(library: &Library, model: Option<ModelChoice>) -> Result<()> {
    let settings = AgentSettings { model, ..AgentSettings::read(library)? };
    settings.write(library)?;
    eprintln!("{}", in_use(settings.model.as_ref(), library.home()));
    Ok(())
}

fn in_use(choice: Option<&ModelChoice>, home: &Path) -> String {
    match choice {
        Some(choice) if choice.is_ready(home) => format!("In use: {}.", describe(choice)),
        Some(choice) => format!("Chosen: {}, whose file is not on this computer.", choice.label()),
        None => format!("No model is chosen. {HOW_TO_CHOOSE}"),
    }
}

fn list(library: &Library) -> Result<()> {
    let in_use = in_use(chosen_model(library)?.as_ref(), library.home());
    Ok(writeln!(stdout(), "{}\n{in_use}", catalogue(library.home()))?)
}

fn catalogue(home: &Path) -> String {
    let entry = |offer: Offer| {
        let (download, disk) = (DecimalBytes(offer.download_bytes), DecimalBytes(offer.disk_bytes));
        let state = match offer.resumable_bytes {
            _ if offer.installed => "downloaded".into(),
            0 => format!("{download} to download"),
            fetched => format!("{} of {download} downloaded", DecimalBytes(fetched)),
        };
        let Offer { name, title, licence, description, .. } = offer;
        let advice = if offer.recommended { " (recommended)" } else { "" };
        format!("{name:<14}{title}{advice}: {state}, {disk} on disk, {licence}\n{:<14}{description}\n", "")
    };
    offers(home).into_iter().map(entry).collect()
}

fn ask_which(home: &Path) -> Result<ModelChoice> {
    let offer = format!("No model is chosen yet. These run on this computer:\n\n{}", catalogue(home));
    ensure!(stdin().is_terminal() && stderr().is_terminal(), "{offer}\n{HOW_TO_CHOOSE}");
    let recommended = CATALOGUE.iter().find(|model| model.recommended).map_or("", |model| model.name);
    eprint!("{offer}\nType a name or a GGUF file's path, Enter for {recommended}, or Ctrl-D for none: ");
    let answer = stdin().lines().next().context(HOW_TO_CHOOSE)??;
    Ok(if answer.trim().is_empty() { recommended } else { answer.trim() }.parse()?)
}

fn download(model: &CatalogueModel, home: &Path, stop: &Stop) -> Result<()> {
    let style = ProgressStyle::with_template(
        "{msg} {wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left",
    )?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    let mut shown = None;
    model.install(home, stop, &mut |Installing { stage, done, total }| {
        if shown.replace(stage) != Some(stage) {
            let doing = match stage {
                Stage::Downloading => "Downloading",
                Stage::Checking => "Checking",
                Stage::Converting => "Converting",
            };
            bar.set_message(format!("{doing} {}", model.title));
            bar.set_length(total);
            bar.set_position(done);
            bar.reset_eta();
            if bar.is_hidden() {
                eprintln!("{} ({})", bar.message(), DecimalBytes(total));
            }
        }
        bar.set_position(done);
    })?;
    Ok(())
}

/// A new key is saved only once the server has taken it, so that a slip does not replace one that works.
fn connect(Connection { server, model, context_size, key, no_check }: Connection) -> Result<Endpoint> {
    let endpoint = server.endpoint(model, context_size)?;
    let wants_key = key || (endpoint.provider.is_service() && !endpoint.has_key());
    let key = if wants_key { read_key(&endpoint)? } else { None };
    if !no_check {
        let listed =
            key.clone().map_or_else(|| endpoint.list_models(), |key| endpoint.list_models_with(Some(key)));
        let listed = listed.map_err(|error| {
            anyhow!("{error}\nNothing was changed. --key gives a key, and --no-check leaves out this check.")
        })?;
        // Servers know their models by more names than they list.
        if !listed.iter().any(|name| [name, name.trim_end_matches(":latest")].contains(&&*endpoint.model)) {
            eprintln!("The server does not list \"{}\". It lists: {}", endpoint.model, listed.join(", "));
        }
    }
    key.map(|key| endpoint.set_key(&key)).transpose()?;
    Ok(endpoint)
}

fn read_key(endpoint: &Endpoint) -> Result<Option<String>> {
    let key = if stdin().is_terminal() {
        eprint!("The key for {} (not shown; Enter for none): ", endpoint.url);
        console::Term::stderr().read_secure_line()?
    } else {
        stdin().lines().next().transpose()?.unwrap_or_default()
    };
    Ok(Some(key).filter(|key| !key.trim().is_empty()))
}
