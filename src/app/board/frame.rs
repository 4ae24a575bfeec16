//! The frame, the plate behind it, and the preview of the next piece.

use super::shape::{Easel, Shape, ShapeKind};
use super::{depth, place_of};
use crate::app::{FramePhase, Play, View, layout::BoardLayout, theme::Look};
use crate::rules::Game;
use bevy::prelude::*;

/// Room for the shadow, in cells.
const MARGIN: f32 = 0.4;

#[derive(Component)]
struct Furniture;

#[derive(Component)]
struct Preview;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (build_frame, show_preview).chain().in_set(FramePhase::Show));
}

fn build_frame(
    play: Res<Play>,
    look: Res<Look>,
    old: Query<Entity, With<Furniture>>,
    mut easel: Easel,
    mut built: Local<Option<Game>>,
) {
    let game = play.shown().game();
    if built.replace(game) == Some(game) && !look.is_changed() {
        return;
    }
    old.iter().for_each(|entity| easel.commands.entity(entity).despawn());
    let (rules, palette) = (game.rules(), look.palette);
    let (grid, rim, foot) =
        (Vec2::new(rules.columns().into(), rules.rows().into()), BoardLayout::RIM, BoardLayout::FOOT);
    let size = grid + Vec2::new(2.0 * rim, rim + foot) + 2.0 * MARGIN;
    let centre = (grid - Vec2::new(1.0, 1.0 + foot - rim)) / 2.0;
    // Discs fall behind the frame, and tiles are laid on top of it.
    let frame_depth = if rules.has_gravity() { depth::FRAME } else { depth::BACK + 0.5 };
    for (kind, color, z) in
        [(ShapeKind::Back, palette.socket, depth::BACK), (ShapeKind::Frame, palette.frame, frame_depth)]
    {
        let shape = Shape::new(kind, game, size, [color; 2], grid.extend(rim).extend(foot));
        easel.add(shape, Transform::from_translation(centre.extend(z)), Furniture);
    }
    // Unseen, so that the first win does not wait for its shader.
    let light = Shape::new(ShapeKind::Light, game, Vec2::splat(0.1), [palette.frame; 2], Vec4::ZERO);
    easel.add(light.with_opacity(0.0), Transform::default(), Furniture);
    easel.add(Shape::piece(game, play.shown().first, palette), Transform::default(), (Furniture, Preview));
}

fn show_preview(
    (play, look, view): (Res<Play>, Res<Look>, Res<View>),
    preview: Single<(&mut Transform, &mut Visibility, &MeshMaterial2d<Shape>), With<Preview>>,
    mut easel: Easel,
) {
    let (mut transform, mut visibility, material) = preview.into_inner();
    // A score is written where the preview would be.
    visibility.set_if_neq(if view.aim.is_some() && !play.shows_analysis() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    if let Some(cell) = view.aim {
        transform.translation = place_of(cell).extend(depth::PREVIEW);
        let piece = Shape::piece(play.shown().game(), play.shown().side_to_move(), look.palette);
        easel.repaint(material, piece.faded(0.62, look.palette));
    }
}
