//! The board, drawn by Bevy: a frame, the pieces behind it, and the light on a win.

mod animation;
mod frame;
mod pieces;
mod shape;
mod victory;

pub use animation::fall_seconds;
pub use pieces::{LastLanding, Piece};

use super::{FramePhase, Screen, layout::Layout};
use bevy::camera::ScalingMode;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;

/// The parent of all the board's entities. Within it a cell is one unit, and a1 is the origin.
#[derive(Component)]
struct Stage;

/// Depths, from the back.
mod depth {
    pub const BACK: f32 = 0.0;
    pub const PREVIEW: f32 = 1.0;
    pub const PIECE: f32 = 2.0;
    pub const FRAME: f32 = 3.0;
    pub const LIGHT: f32 = 4.0;
}

pub fn plugin(app: &mut App) {
    app.add_plugins((shape::plugin, frame::plugin, pieces::plugin, victory::plugin));
    app.add_systems(Startup, set_the_stage).add_systems(Update, fit_the_stage.in_set(FramePhase::Show));
}

fn set_the_stage(mut commands: Commands) {
    // The shader smooths its own edges.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    commands.spawn((Stage, Transform::default(), Visibility::default()));
}

fn fit_the_stage(
    layout: Res<Layout>,
    screen: Res<State<Screen>>,
    mut projection: Single<&mut Projection>,
    mut stage: Single<(&mut Transform, &mut Visibility), With<Stage>>,
) {
    stage.1.set_if_neq(if screen.shows_board() { Visibility::Visible } else { Visibility::Hidden });
    if layout.is_changed() {
        **projection = Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: layout.size.x, height: layout.size.y },
            viewport_origin: Vec2::Y,
            ..OrthographicProjection::default_2d()
        });
        let (origin, cell) = (layout.board.centre(crate::rules::Cell::at(0, 0)), layout.board.cell);
        *stage.0 = Transform::from_xyz(origin.x, -origin.y, 0.0).with_scale(Vec3::new(cell, cell, 1.0));
    }
}

fn place_of(cell: crate::rules::Cell) -> Vec2 {
    Vec2::new(cell.column().into(), cell.row().into())
}
