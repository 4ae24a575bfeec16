//! What only the desktop has: a window of its own, threads, AccessKit and the clipboard.

mod assistive;
mod brain;
#[cfg(target_os = "linux")]
mod portal;
mod saving;
mod taste;

pub use brain::Brain;

use super::{Step, input::FullScreenToggled, pacing::Waker, turn::Happened};
use crate::session::{Event as GameEvent, Session};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowMode, WindowResizeConstraints};
use bevy_egui::EguiClipboard;
use std::panic;

pub fn run(session: Session) -> Result<(), String> {
    let advice = "To play in the terminal, run: fourfold play";
    let resize_constraints = WindowResizeConstraints { min_width: 320.0, min_height: 320.0, ..default() };
    let window = Window { name: Some("fourfold".into()), resize_constraints, ..default() };

    // Bevy panics when there is no display or no GPU.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let app = panic::catch_unwind(panic::AssertUnwindSafe(|| super::assemble(session, window)));
    panic::set_hook(usual_hook);
    let mut app = app.map_err(|cause| {
        let cause = cause.downcast_ref::<String>().map_or("", String::as_str);
        let lack = [("event loop", "there is no display"), ("GPU", "there is no usable GPU")]
            .into_iter()
            .find(|(sign, _)| cause.contains(sign));
        format!("cannot open a window: {}. {advice}", lack.map_or(cause, |(_, lack)| lack))
    })?;

    app.add_plugins((assistive::plugin, saving::plugin, taste::plugin)).add_systems(Startup, wake_for_gamepads);
    app.add_systems(Update, (set_icon, toggle_full_screen, copy_to_clipboard).in_set(Step::Show));
    if app.run().is_success() { Ok(()) } else { Err(format!("the GPU could not draw the window. {advice}")) }
}

fn set_icon(mut windows: MessageReader<WindowCreated>, _: NonSendMarker) -> Result {
    for created in windows.read() {
        let image = image::load_from_memory(include_bytes!("../../../assets/web/icon-192.png"))?.into_rgba8();
        let icon = winit::window::Icon::from_rgba(image.to_vec(), image.width(), image.height())?;
        bevy::winit::WINIT_WINDOWS
            .with_borrow(|all| all.get_window(created.window).map(|window| window.set_window_icon(Some(icon))));
    }
    Ok(())
}

fn toggle_full_screen(mut toggles: MessageReader<FullScreenToggled>, mut window: Single<&mut Window>) {
    for _ in toggles.read() {
        let is_windowed = window.mode == WindowMode::Windowed;
        window.mode = if is_windowed {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

fn copy_to_clipboard(mut happenings: MessageReader<Happened>, mut clipboard: ResMut<EguiClipboard>) {
    for Happened(event) in happenings.read() {
        if let GameEvent::Copied(text) = event {
            clipboard.set_text(text);
        }
    }
}

/// Bevy polls pads only during a frame. A second listener, which blocks, says when to draw one.
fn wake_for_gamepads(waker: Res<Waker>) {
    let waker = waker.clone();
    std::thread::spawn(move || {
        let Ok(mut pads) = gilrs::GilrsBuilder::new().with_force_feedback(false).build() else { return };
        let mut patience = None;
        loop {
            // Bevy's listener may hear an event a moment after this one, so a last frame follows.
            patience = pads.next_event_blocking(patience).map(|_| std::time::Duration::from_millis(20));
            waker.wake();
        }
    });
}
