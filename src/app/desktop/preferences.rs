//! The system's choice of light or dark, contrast and motion.

use crate::app::theme::SystemPreferences;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowThemeChanged};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow_window_theme);
    #[cfg(target_os = "linux")]
    app.add_plugins(super::portal::plugin);
}

fn follow_window_theme(
    (mut created, mut changed): (MessageReader<WindowCreated>, MessageReader<WindowThemeChanged>),
    mut preferences: ResMut<SystemPreferences>,
    _: NonSendMarker,
) {
    for entity in created.read().map(|created| created.window).chain(changed.read().map(|changed| changed.window)) {
        if let Some(theme) = bevy::winit::WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.theme()) {
            preferences.light = theme == winit::window::Theme::Light;
        }
    }
}
