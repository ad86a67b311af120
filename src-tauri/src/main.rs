//! The desktop window: a thin shell of commands and events over the tools and the library.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod agent;
mod commands;
mod conversations;
mod desk;
mod models;
mod sample;
mod saved;
#[cfg(test)]
mod wire;
mod worker;

use std::thread;
use std::time::Duration;

use tauri::plugin::{self, TauriPlugin};
use tauri::{AppHandle, Emitter, Manager, RunEvent, Url, Webview, Wry};

use crate::agent::Agent;
use crate::desk::{Desk, SharedDesk};
use crate::models::Installer;

const POLL: Duration = Duration::from_millis(100);

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(stay_on_the_page())
        .manage(SharedDesk::default())
        .manage(Agent::start())
        .manage(Installer::start())
        .invoke_handler(commands::handler())
        .setup(|app| {
            let app = app.handle().clone();
            thread::spawn(move || watch(&app));
            Ok(())
        })
        .build(tauri::generate_context!())?
        .run(|app, event| {
            if let RunEvent::Exit = event {
                app.state::<Agent>().worker.finish();
                app.state::<Installer>().finish();
            }
        });
    Ok(())
}

/// The page makes no links. Should one ever slip in, the window still goes nowhere.
fn stay_on_the_page() -> TauriPlugin<Wry> {
    let is_ours = |webview: &Webview, url: &Url| {
        let development = webview.config().build.dev_url.as_ref();
        url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost") || development == Some(url)
    };
    plugin::Builder::new("navigation").on_navigation(is_ours).build()
}

/// Tells the window when another process has edited the library, or another program an open file.
fn watch(app: &AppHandle) -> tauri::Result<()> {
    loop {
        thread::sleep(POLL);
        let desk = app.state::<SharedDesk>();
        // The window's own commands meet the same errors, and show them.
        if desk.with(Desk::has_news).unwrap_or(false) {
            app.emit("library-changed", ())?;
        }
        for event in desk.with(Desk::take_events).unwrap_or_default() {
            app.emit("library-event", event)?;
        }
    }
}
