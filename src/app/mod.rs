//! The Bevy application. Data takes one way: a device makes a [`Gesture`], that becomes an
//! intent, the turn system plays it, and what happened goes to the board, the ears and the screen.

mod bindings;
mod board;
mod choices;
mod controls;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod feedback;
mod gesture;
mod input;
mod layout;
mod live;
mod notices;
mod pacing;
mod screen;
mod showing;
mod theme;
mod thinking;
mod turn;
mod ui;
mod view;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use desktop as platform;
#[cfg(target_family = "wasm")]
use web as platform;

pub use board::Piece;
pub use controls::{Action, COMMAND_BOX, Control, Controls, Role};
pub use gesture::{Device, Direction, Gesture, Presser, Shortcut};
pub use layout::Layout;
pub use notices::{Announcement, Notices};
pub use platform::{Brain, run};
pub use screen::{FinalAct, Screen, Trail};
pub use thinking::{OpponentMoved, Thinking};
pub use turn::Play;
pub use view::{Machine, View};

use crate::session::Session;
use bevy::prelude::*;

/// The steps of a frame, in order. The interface is drawn after them, in egui's pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FramePhase {
    ReadDevices,
    Interpret,
    Turn,
    Navigate,
    Tell,
    Think,
    Arrange,
    Show,
}

/// The game, on top of Bevy's default plugins, with or without a real window.
pub fn add_game(app: &mut App, mut session: Session) {
    session.follows = true;
    let steps = (
        FramePhase::ReadDevices,
        FramePhase::Interpret,
        FramePhase::Turn,
        FramePhase::Navigate,
        FramePhase::Tell,
        FramePhase::Think,
        FramePhase::Arrange,
        FramePhase::Show,
    );
    app.insert_resource(Play(session)).configure_sets(Update, steps.chain()).add_plugins((
        pacing::plugin,
        view::plugin,
        screen::plugin,
        choices::plugin,
        notices::plugin,
        input::plugin,
        turn::plugin,
        thinking::plugin,
        showing::plugin,
        live::plugin,
        layout::plugin,
        theme::plugin,
        board::plugin,
        ui::plugin,
    ));
}

/// The whole application but for what only one platform has.
fn assemble(session: Session, window: Window) -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(Window { title: "Fourfold".into(), ..window }), ..default() })
        // Shaders would otherwise wait behind a search, for the same thread.
        .set(bevy::render::RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // A machine with no sound card or no fast GPU is nothing to warn a player about.
        .set(bevy::log::LogPlugin { level: bevy::log::Level::ERROR, ..default() });
    // Rendering a frame behind would show each input a frame late.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    add_game(&mut app, session);
    app.add_plugins(feedback::plugin).init_resource::<platform::Network>();
    app
}
