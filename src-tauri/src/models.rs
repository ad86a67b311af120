//! Choosing the agent's model: the catalogue, downloads and endpoints. No key is ever sent to the page.

use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, State, command};
use thalabus_agent::{AUTHOR, AgentSettings, chosen_model};
use thalabus_library::Library;
use thalabus_models::{
    CatalogueModel, Endpoint, Installing, ModelChoice, ModelError, Offer, Place, Provider, Stop, offers,
};
use thalabus_tools::ToolError;
use ts_rs::TS;

use crate::agent::Agent;
use crate::desk::{Desk, Result, at_desk, internal_error};
use crate::worker::Worker;

pub type Installer = Worker<()>;

#[derive(Serialize, TS)]
pub struct AgentSetup {
    settings: AgentSettings,
    model: Option<ModelInUse>,
    /// `THALABUS_MODEL` names the model, whatever the settings say.
    overridden: bool,
    /// Why it names none that exists.
    problem: Option<String>,
    offers: Vec<Offer>,
    providers: Vec<ProviderOffer>,
    /// The name on the agent's changes.
    author: &'static str,
}

#[derive(Serialize, TS)]
pub struct ModelInUse {
    choice: ModelChoice,
    label: String,
    place: Place,
    ready: bool,
}

#[derive(Serialize, TS)]
pub struct ProviderOffer {
    provider: Provider,
    title: &'static str,
    url: &'static str,
    wants_key: bool,
}

#[derive(Serialize, TS)]
pub struct EndpointFacts {
    place: Place,
    has_key: bool,
}

impl AgentSetup {
    pub fn read(library: &Library) -> Result<Self> {
        let in_use = |choice: ModelChoice| ModelInUse {
            label: choice.label(),
            place: choice.place(),
            ready: choice.is_ready(library.home()),
            choice,
        };
        let offer = |provider: Provider| ProviderOffer {
            provider,
            title: provider.title(),
            url: provider.default_url(),
            wants_key: provider.is_service(),
        };
        let chosen = chosen_model(library);
        Ok(Self {
            settings: AgentSettings::read(library)?,
            problem: chosen.as_ref().err().map(ToString::to_string),
            model: chosen.unwrap_or_default().map(in_use),
            overridden: std::env::var_os("THALABUS_MODEL").is_some_and(|name| !name.is_empty()),
            offers: offers(library.home()),
            providers: Provider::ALL.map(offer).into(),
            author: AUTHOR,
        })
    }
}

pub fn failure(error: ModelError) -> ToolError {
    let code = if matches!(error, ModelError::Stopped) { "stopped" } else { "model_failed" };
    ToolError::new(code, error.to_string())
}

/// Away from the desk, since a server or the keyring may take its time.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> thalabus_models::Result<T> + Send + 'static,
) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await.map_err(|_| internal_error())?.map_err(failure)
}

#[command]
pub async fn set_agent_settings(app: AppHandle, settings: AgentSettings) -> Result<()> {
    let write = move |desk: &mut Desk| {
        if let Some(ModelChoice::Endpoint(endpoint)) = &settings.model {
            endpoint.base().map_err(failure)?;
        }
        Ok(settings.write(&desk.library)?)
    };
    at_desk(app, write).await
}

/// Lets go of the model's memory, file and key.
#[command]
pub async fn unload_model(agent: State<'_, Agent>) -> Result<()> {
    agent.worker.clear().await
}

#[command]
pub async fn install_model(
    installer: State<'_, Installer>,
    name: String,
    progress: Channel<Installing>,
) -> Result<()> {
    let home = Library::default_home()?;
    let install = move |_: &mut (), stop: &Stop| {
        let model = CatalogueModel::named(&name).map_err(failure)?;
        model.install(&home, stop, &mut |step| drop(progress.send(step))).map(drop).map_err(failure)
    };
    installer.run(install).await
}

#[command]
pub fn stop_installing(installer: State<'_, Installer>) {
    installer.stop();
}

#[command]
pub async fn remove_model(name: String) -> Result<()> {
    let home = Library::default_home()?;
    aside(move || CatalogueModel::named(&name)?.remove(&home)).await
}

/// Sends nothing to it.
#[command]
pub async fn describe_endpoint(endpoint: Endpoint) -> Result<EndpointFacts> {
    let describe = move || {
        endpoint.base()?;
        Ok(EndpointFacts { place: endpoint.place(), has_key: endpoint.has_key() })
    };
    aside(describe).await
}

/// Tries `key` without saving it, or else the one that is saved.
#[command]
pub async fn list_models(endpoint: Endpoint, key: Option<String>) -> Result<Vec<String>> {
    aside(move || if key.is_some() { endpoint.list_models_with(key) } else { endpoint.list_models() }).await
}

/// With no key, forgets the one that is saved.
#[command]
pub async fn set_key(endpoint: Endpoint, key: Option<String>) -> Result<()> {
    aside(move || key.map_or_else(|| endpoint.forget_key(), |key| endpoint.set_key(&key))).await
}
