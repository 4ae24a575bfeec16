//! What only the web page has. Its JavaScript is in assets/web, behind `host`.

mod brain;
mod host;
mod mirror;
mod network;
mod shelf;

pub use brain::Brain;
pub use network::Network;

use super::turn::{Happened, StoreTouched, Wanted};
use super::{FramePhase, Gesture, Machine, bindings::BINDINGS, input::PlatformRequest, notices::Notice};
use super::{layout::PageSize, pacing::Waker, theme::SystemPreferences};
use crate::archive::MAX_IMPORT_BYTES;
use crate::session::{Event as GameEvent, Launch, Session, Upkeep};
use crate::store::Store;
use bevy::prelude::*;
use bevy_egui::egui::vec2;
use serde::Deserialize;
use wasm_bindgen::closure::Closure;

/// What the page sends.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum PageReport {
    Size(f32, f32),
    Preferences(SystemPreferences),
    Machine(Machine),
    Notice(Notice),
    /// Another tab has written to the browser's storage.
    Stored,
    /// The player has picked a file to import.
    Picked,
    #[serde(untagged)]
    Gesture(Gesture),
}

pub fn run() {
    let mut session = Session::new(Store::new(shelf::BrowserShelf), crate::random(None));
    session.set_page(host::address());
    let own_game = host::own_game().and_then(|id| id.parse().ok());
    session.launch(Launch { address: host::take_link(), own_game, ..Launch::default() });
    let window = Window {
        canvas: Some("#canvas".into()),
        prevent_default_event_handling: false,
        focused: false,
        // The usual size, times a phone's pixel ratio, can pass its GPU's limit before the page's own arrives.
        resolution: (64, 64).into(),
        ..default()
    };
    let mut app = super::assemble(session, window);

    let waker = app.world().resource::<Waker>().clone();
    let bindings = serde_json::to_string(&BINDINGS).expect("plain data");
    host::connect(Closure::<dyn Fn()>::new(move || waker.wake()).into_js_value(), &bindings);
    app.add_plugins(mirror::plugin)
        .add_systems(Update, (read_reports.in_set(FramePhase::ReadDevices), serve_requests.in_set(FramePhase::Show)));
    app.run();
}

fn read_reports(
    mut commands: Commands,
    (mut gestures, mut intents): (MessageWriter<Gesture>, MessageWriter<Wanted>),
    (mut touches, mut notices): (MessageWriter<StoreTouched>, MessageWriter<Notice>),
) -> Result {
    for report in serde_json::from_str::<Vec<PageReport>>(&host::take_reports())? {
        match report {
            PageReport::Size(width, height) => commands.insert_resource(PageSize(vec2(width, height))),
            PageReport::Preferences(preferences) => commands.insert_resource(preferences),
            PageReport::Machine(machine) => commands.insert_resource(machine),
            PageReport::Notice(notice) => drop(notices.write(notice)),

            PageReport::Stored => drop(touches.write(StoreTouched)),
            PageReport::Picked => {
                let file = host::take_file().map_err(|cause| String::from(cause.message()));
                intents.write(Wanted(Upkeep::Import(file).into()));
            }
            PageReport::Gesture(gesture) => drop(gestures.write(gesture)),
        }
    }
    Ok(())
}

fn serve_requests(mut happenings: MessageReader<Happened>, mut requests: MessageReader<PlatformRequest>) {
    let requests: Vec<_> = requests.read().copied().collect();
    if requests.contains(&PlatformRequest::FullScreen) {
        host::toggle_full_screen();
    }
    for Happened(event) in happenings.read() {
        match event {
            GameEvent::Copied(link) if requests.contains(&PlatformRequest::Share) => host::share(link),
            GameEvent::Copied(text) => host::copy(text),
            GameEvent::FileWanted(_) => host::pick_file(MAX_IMPORT_BYTES),
            _ => {}
        }
    }
}
