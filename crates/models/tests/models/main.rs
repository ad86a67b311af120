//! Downloads and endpoints, against servers on loopback.

mod download;
mod endpoint;
mod mock;
mod privacy;
#[cfg(unix)]
mod real_servers;
mod streams;

#[track_caller]
fn assert_fails<T>(outcome: thalabus_models::Result<T>, expected: &str) {
    let message = outcome.err().expect("it should have failed").to_string();
    assert!(message.contains(expected), "{message}");
}
