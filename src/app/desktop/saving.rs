//! The disk, kept out of the frame: a thread saves, and another picks and reads a file to import.

use crate::app::turn::{Happened, StoreTouched, Wanted};
use crate::app::{FramePhase, Play, pacing::Waker};
use crate::archive::MAX_IMPORT_BYTES;
use crate::session::{Event as GameEvent, Upkeep};
use crate::store::read_up_to;
use bevy::prelude::*;
use bevy::window::{CursorEntered, FileDragAndDrop, WindowFocused};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// Files that have been read, and wait for a frame.
#[derive(Resource, Clone, Default)]
struct Imports(Arc<Mutex<Vec<Upkeep>>>);

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    app.world_mut().resource_mut::<Play>().save_in_background(move || waker.wake());
    app.init_resource::<Imports>();
    app.add_systems(Update, (look_when_attended, deliver_imports).in_set(FramePhase::ReadDevices));
    app.add_systems(Update, fetch_imports.in_set(FramePhase::Show));
}

/// Nobody acts in this window without first coming to it, so that is soon enough to catch up.
fn look_when_attended(
    (mut focus, mut pointer): (MessageReader<WindowFocused>, MessageReader<CursorEntered>),
    mut touches: MessageWriter<StoreTouched>,
) {
    touches.write_batch((focus.read().count() + pointer.read().count() > 0).then_some(StoreTouched));
}

fn fetch_imports(
    (mut happenings, mut drops): (MessageReader<Happened>, MessageReader<FileDragAndDrop>),
    (imports, waker): (Res<Imports>, Res<Waker>),
) {
    let asked = happenings.read().filter_map(|Happened(event)| match event {
        GameEvent::FileWanted(path) => Some(path.clone().map(PathBuf::from)),
        _ => None,
    });
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Some(path_buf.clone())),
        _ => None,
    });
    for path in asked.chain(dropped) {
        let (imports, waker) = (imports.clone(), waker.clone());
        std::thread::spawn(move || {
            let picked = path.or_else(|| rfd::FileDialog::new().add_filter("Fourfold's games", &["csv"]).pick_file());
            // A desktop with no file dialog looks the same as a dialog that was cancelled.
            let advice = "no file was chosen. You can also drop one on the window, or type import and its name";
            let file = picked.ok_or(advice.into()).and_then(|path| read_up_to(&path, MAX_IMPORT_BYTES));
            imports.0.lock().expect("nothing panics with it").push(Upkeep::Import(file));
            waker.wake();
        });
    }
}

fn deliver_imports(imports: Res<Imports>, mut intents: MessageWriter<Wanted>) {
    intents.write_batch(imports.0.lock().expect("nothing panics with it").drain(..).map(|job| Wanted(job.into())));
}
