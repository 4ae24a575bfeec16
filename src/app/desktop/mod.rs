//! What only the desktop has: a window of its own, threads, AccessKit and the clipboard.

mod assistive;
mod brain;
mod network;
mod pads;
#[cfg(target_os = "linux")]
mod portal;
mod preferences;
mod saving;

pub use brain::Brain;
pub use network::Network;

use super::FramePhase;
use super::input::PlatformRequest;
use super::notices::Notice;
use super::turn::Happened;
use crate::session::{Event as GameEvent, Session};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{Monitor, WindowCreated, WindowMode, WindowResizeConstraints};
use bevy_egui::EguiClipboard;
use std::panic;

/// In logical pixels.
const SMALLEST_SIDE: f32 = 320.0;
const SCREEN_FURNITURE: f32 = 80.0;

pub fn run(session: Session) -> Result<(), String> {
    let advice = "To play in the terminal, run: fourfold play";
    let resize_constraints =
        WindowResizeConstraints { min_width: SMALLEST_SIDE, min_height: SMALLEST_SIDE, ..default() };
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

    app.add_plugins((assistive::plugin, pads::plugin, saving::plugin, preferences::plugin));
    app.add_systems(Update, (set_icon, fit_the_screen, toggle_full_screen).in_set(FramePhase::Show));
    app.add_systems(Update, copy_to_clipboard.in_set(FramePhase::Navigate));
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

/// The screen's height has to hold a title bar and a task bar too.
fn fit_the_screen(monitors: Query<&Monitor>, mut window: Single<&mut Window>, mut has_fitted: Local<bool>) {
    if *has_fitted {
        return;
    }
    let Some(monitor) = monitors.iter().min_by_key(|monitor| monitor.physical_height) else {
        return;
    };
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32 - Vec2::new(0.0, SCREEN_FURNITURE);
    let size = window.size().min(room.max(Vec2::splat(SMALLEST_SIDE)));
    window.resolution.set(size.x, size.y);
    *has_fitted = true;
}

fn toggle_full_screen(mut requests: MessageReader<PlatformRequest>, mut window: Single<&mut Window>) {
    for _ in requests.read().filter(|&&request| request == PlatformRequest::FullScreen) {
        let is_windowed = window.mode == WindowMode::Windowed;
        window.mode = if is_windowed {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

fn copy_to_clipboard(
    mut happenings: MessageReader<Happened>,
    mut clipboard: ResMut<EguiClipboard>,
    mut notices: MessageWriter<Notice>,
) {
    for Happened(event) in happenings.read() {
        if let GameEvent::Copied(text) = event {
            clipboard.set_text(text);
            notices.write(Notice::Copied);
        }
    }
}
