//! An entity for each piece. They follow the game, and the game never waits for them.

use super::animation::{Animation, Pose, fall_seconds};
use super::shape::{Easel, Shape};
use super::{
    depth, place_of,
    victory::{Victory, notice_victory},
};
use crate::app::{FramePhase, Play, theme::Look, turn::Happened};
use crate::rules::{Cell, Cells, Game, Side};
use crate::session::Event as GameEvent;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

#[derive(Component)]
pub struct Piece {
    pub game: Game,
    pub cell: Cell,
    pub side: Side,
    /// It is no longer part of the game, and will be gone in a moment.
    pub is_leaving: bool,
    animation: Animation,
    since: f64,
}

/// When the last piece played touches down, on the real clock.
#[derive(Resource, Default)]
pub struct LastLanding(pub f64);

pub fn plugin(app: &mut App) {
    app.init_resource::<LastLanding>();
    app.add_systems(Update, (match_pieces_to_game, notice_victory, animate_pieces).chain().in_set(FramePhase::Show));
}

fn match_pieces_to_game(
    (play, look, time): (Res<Play>, Res<Look>, Res<Time<Real>>),
    mut happenings: MessageReader<Happened>,
    mut pieces: Query<(Entity, &mut Piece)>,
    mut landing: ResMut<LastLanding>,
    mut easel: Easel,
) {
    let (shown, game, now) = (play.pieces(), play.game(), time.elapsed_secs_f64());
    let (mut played, mut was_cleared, mut present) = (Cells::NONE, false, Cells::NONE);
    for Happened(event) in happenings.read() {
        match *event {
            GameEvent::Moved(cell, _) => played = played | cell.bit(),
            GameEvent::Cleared => (was_cleared, landing.0) = (true, now + 0.3),
            _ => {}
        }
    }
    for (entity, mut piece) in &mut pieces {
        let belongs = shown.side_at(piece.cell) == Some(piece.side) && !played.contains(piece.cell);
        if piece.game != game || (look.is_still && !belongs) {
            easel.commands.entity(entity).despawn();
        } else if !piece.is_leaving && belongs {
            present = present | piece.cell.bit();
        } else if !piece.is_leaving {
            let falls = was_cleared && game.rules().has_gravity();
            piece.animation =
                if falls { Animation::FallOut(0.025 * f32::from(piece.cell.column())) } else { Animation::FadeOut };
            piece.is_leaving = true;
            piece.since = now;
        }
    }
    for (cell, side) in shown.iter().filter(|&(cell, _)| !present.contains(cell)) {
        let animation = match (look.is_still, played.contains(cell)) {
            (true, _) => Animation::Rest,
            (false, true) => Animation::played(game, cell),
            (false, false) => Animation::FadeIn,
        };
        if played.contains(cell) {
            landing.0 = now + if look.is_still { 0.1 } else { fall_seconds(game, cell).into() };
        }
        let piece = Piece { game, cell, side, is_leaving: false, animation, since: now };
        easel.add(Shape::piece(game, side, look.palette), Transform::default(), piece);
    }
}

fn animate_pieces(
    (play, look, time, victory): (Res<Play>, Res<Look>, Res<Time<Real>>, Res<Victory>),
    mut pieces: Query<(Entity, &Piece, &mut Transform, &MeshMaterial2d<Shape>)>,
    mut easel: Easel,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let (last_move, now) = (play.last_move(), time.elapsed_secs_f64());
    for (entity, piece, mut transform, material) in &mut pieces {
        let pose = piece.animation.pose((now - piece.since) as f32);
        if pose.is_some() {
            redraws.write(RequestRedraw);
        } else if piece.is_leaving {
            easel.commands.entity(entity).despawn();
        }
        // Most moves are acknowledged while they fall.
        let is_unsent = play.live_on_board().is_some_and(|game| game.unsent_move() == Some(piece.cell));
        let pose = pose.unwrap_or(Pose { opacity: if is_unsent { 0.62 } else { 1.0 }, ..Pose::RESTING });
        let place = (place_of(piece.cell) + Vec2::Y * pose.lift).extend(depth::PIECE);
        transform.set_if_neq(
            Transform::from_translation(place).with_scale(Vec2::splat(Shape::PIECE_SIZE * pose.scale).extend(1.0)),
        );

        let mut shape = Shape::piece(piece.game, piece.side, look.palette);
        let (lit, dimmed) = victory.light_on(piece.cell);
        let is_last = last_move == Some(piece.cell) && !piece.is_leaving;
        shape.detail = Vec4::new(shape.detail.x, is_last.into(), lit, 0.0);
        easel.repaint(material, shape.faded(0.45 * dimmed, look.palette).with_opacity(pose.opacity));
    }
}
