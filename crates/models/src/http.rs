//! What downloads and endpoints share: a client, and a way to wait for it that Stop ends at once.

use std::error::Error;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use url::{Host, Url};

use crate::error::Doing;
use crate::{ModelError, Result, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    ThisMachine,
    Private,
    Public,
}

impl Network {
    /// Judged by the address as written, so that no name server has a say.
    pub fn of(url: &Url) -> Self {
        let address = match url.host() {
            Some(Host::Ipv4(address)) => IpAddr::V4(address),
            Some(Host::Ipv6(address)) => address.to_canonical(),
            Some(Host::Domain("localhost")) => return Self::ThisMachine,
            Some(Host::Domain(name)) => {
                let private =
                    name.rsplit_once('.').is_none_or(|(_, end)| matches!(end, "local" | "internal"));
                return if private { Self::Private } else { Self::Public };
            }
            None => return Self::Public,
        };
        match address {
            _ if address.is_loopback() || address.is_unspecified() => Self::ThisMachine,
            IpAddr::V4(address) if address.is_private() => Self::Private,
            IpAddr::V6(address) if address.is_unique_local() => Self::Private,
            _ => Self::Public,
        }
    }
}

/// A client for `url` that gives up on a server which stays silent for `stall`.
pub fn client(url: &Url, stall: Duration) -> reqwest::ClientBuilder {
    let loopback = [SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), SocketAddr::from((Ipv6Addr::LOCALHOST, 0))];
    let client = reqwest::Client::builder()
        .user_agent(concat!("thalabus/", env!("CARGO_PKG_VERSION")))
        .resolve_to_addrs("localhost", &loopback)
        .connect_timeout(Duration::from_secs(15))
        .read_timeout(stall)
        // No connection outlives the runtime of its `wait`.
        .pool_max_idle_per_host(0);
    if Network::of(url) == Network::Public { client } else { client.no_proxy() }
}

/// Connections close when it returns, which is what makes a server stop generating.
pub fn wait<T>(stop: &Stop, work: impl Future<Output = T>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().doing("No network")?;
    let outcome = runtime.block_on(stop.run_until_cancelled(work));
    // Dropping it would wait for a name lookup.
    runtime.shutdown_background();
    outcome.ok_or(ModelError::Stopped)
}

/// The outer errors only say that a request failed.
pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
