//! API keys, kept in the system's keyring under the one address that each may be sent to.

use keyring::{Entry, Error};

use super::Endpoint;
use crate::error::Doing;
use crate::http::Network;
use crate::{ModelError, Result};

impl Endpoint {
    pub fn set_key(&self, key: &str) -> Result<()> {
        let key = self.sendable(key)?;
        self.entry()?.set_password(key).doing("The system's keyring did not take the key")
    }

    pub fn forget_key(&self) -> Result<()> {
        match self.entry()?.delete_credential() {
            Err(Error::NoEntry) => Ok(()),
            outcome => outcome.doing("The system's keyring did not delete the key"),
        }
    }

    pub fn has_key(&self) -> bool {
        self.key().is_some()
    }

    /// `None` without a keyring too: most servers need no key, and the others say so.
    pub(super) fn key(&self) -> Option<String> {
        self.entry().ok()?.get_password().ok()
    }

    pub(super) fn sendable<'a>(&self, key: &'a str) -> Result<&'a str> {
        let (key, url) = (key.trim(), self.base()?);
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(ModelError::Failed("A key is one word of plain characters. Copy it again.".into()));
        }
        if url.scheme() == "http" && Network::of(&url) == Network::Public {
            return Err(ModelError::Failed(format!(
                "A key would go to {url} unencrypted. Use an https address."
            )));
        }
        Ok(key)
    }

    fn entry(&self) -> Result<Entry> {
        let address = self.base()?;
        if let Err(error) = Entry::store_status() {
            return Err(ModelError::Failed(format!(
                "Keys are kept only in the system's keyring, and none answers ({error}). On Linux, start \
                 GNOME Keyring, KWallet or KeePassXC, and then Thalabus."
            )));
        }
        Entry::new("Thalabus", address.as_str()).doing("The system's keyring failed")
    }
}
