//! `thalabus mcp`: the tools, for one client on standard input and output.

mod listing;
mod server;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use self::server::Server;

/// What the main thread has. Tools recurse as deeply as a document nests.
const STACK_BYTES: usize = 8 << 20;

pub fn serve(folders: Vec<PathBuf>, author: Option<String>) -> Result<()> {
    for folder in &folders {
        ensure!(folder.is_dir(), "{} is not a folder. Give --folder one that exists.", folder.display());
    }
    let folders = folders.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    let server = Arc::new(Server::new(crate::library::open()?, folders, author));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
    let ended = runtime.block_on(async {
        let served = tokio::select! {
            served = converse(server.clone()) => served,
            signalled = termination() => signalled,
        };
        server.forget_conversation().await?;
        served
    });
    // A read of standard input cannot be interrupted, and must not be waited for.
    runtime.shutdown_background();
    ended
}

async fn converse(server: Arc<Server>) -> Result<()> {
    match server.serve(rmcp::transport::stdio()).await {
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        service => Ok(service?.waiting().await.map(drop)?),
    }
}

#[cfg(unix)]
async fn termination() -> Result<()> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => Ok(interrupted?),
    }
}

#[cfg(not(unix))]
async fn termination() -> Result<()> {
    Ok(tokio::signal::ctrl_c().await?)
}
