//! Lights every winning line or patch, and throws confetti for a player's win.

use super::shape::{Easel, Shape, ShapeKind};
use super::{LastLanding, depth, place_of};
use crate::app::{FramePhase, Play, theme::Look, turn::Happened};
use crate::rules::{Cell, Cells, Position};
use crate::session::{Ending, Event as GameEvent};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use std::f32::consts::PI;

/// Seconds.
const LIGHTING_UP: f32 = 0.25;
const CELEBRATION: f32 = 1.6;
const CONFETTI: u8 = 48;

#[derive(Resource, Default)]
pub struct Victory {
    position: Option<Position>,
    cells: Cells,
    since: f64,
    /// Seconds since the winning piece landed.
    age: f32,
}

impl Victory {
    /// How lit and how dimmed a piece is. The winning ones flash in turn.
    pub fn light_on(&self, cell: Cell) -> (f32, f32) {
        match self.cells.iter().position(|winning| winning == cell) {
            Some(order) => ((((self.age - 0.08 * order as f32) / 0.5).clamp(0.0, 2.0) * PI).sin().abs(), 0.0),
            None if self.cells.is_empty() => (0.0, 0.0),
            None => (0.0, self.brightness()),
        }
    }

    fn brightness(&self) -> f32 {
        (self.age / LIGHTING_UP).clamp(0.0, 1.0)
    }
}

#[derive(Component, Default)]
pub struct Decoration;

#[derive(Component)]
#[require(Decoration)]
struct Light(Shape);

#[derive(Component)]
#[require(Decoration)]
struct Confetto {
    from: Vec2,
    velocity: Vec2,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Victory>();
    app.add_systems(Update, (brighten_lights, move_confetti).in_set(FramePhase::Show).after(notice_victory));
}

pub fn notice_victory(
    (play, look, time, landing): (Res<Play>, Res<Look>, Res<Time<Real>>, Res<LastLanding>),
    mut happenings: MessageReader<Happened>,
    mut victory: ResMut<Victory>,
    old: Query<Entity, With<Decoration>>,
    mut easel: Easel,
) {
    let (position, now) = (play.shown().position(), time.elapsed_secs_f64());
    let is_celebrated = happenings.read().filter(|Happened(event)| *event == GameEvent::Ended(Ending::Win)).count() > 0;
    if victory.position.replace(position) != Some(position) {
        old.iter().for_each(|entity| easel.commands.entity(entity).despawn());
        victory.cells = position.winning_cells();
        victory.since = now.max(landing.0);
        let (game, winner) = (position.game(), !play.shown().side_to_move());
        for run in runs(&position) {
            let (half, place) = enclose(run);
            let radius = if half.x == half.y { 0.2 } else { half.y };
            let shape = Shape::new(
                ShapeKind::Light,
                game,
                2.0 * half + 0.5,
                [look.palette.on_frame, look.palette.side(winner)],
                half.extend(radius).extend(0.0),
            );
            easel.add(shape.clone(), place, Light(shape));
        }
        let sources = victory.cells.iter().cycle();
        for (index, cell) in (0..if is_celebrated && !look.is_still { CONFETTI } else { 0 }).map(f32::from).zip(sources)
        {
            // The golden angle spreads them evenly, with no pattern to the eye.
            let velocity = Vec2::from_angle(index * 2.4) * (1.5 + index * 0.07) + Vec2::Y * 4.5;
            easel.add(
                Shape::piece(game, winner, look.palette),
                Transform::default(),
                Confetto { from: place_of(cell), velocity },
            );
        }
    }
    victory.age = if look.is_still { CELEBRATION } else { (now - victory.since) as f32 };
}

/// The winning groups, with those along one line joined.
fn runs(position: &Position) -> Vec<Cells> {
    let mut runs: Vec<Cells> = Vec::new();
    for group in position.winning_groups() {
        match runs.iter_mut().find(|run| (**run & group).len() == 3) {
            Some(run) => *run = *run | group,
            None => runs.push(group),
        }
    }
    runs
}

/// The half size and the place of an outline around a line or a patch.
fn enclose(cells: Cells) -> (Vec2, Transform) {
    let places: Vec<_> = cells.iter().map(place_of).collect();
    let (span, centre) = (places[places.len() - 1] - places[0], places[0].midpoint(places[places.len() - 1]));
    let place = Transform::from_translation(centre.extend(depth::LIGHT));
    if span == Vec2::ONE {
        (Vec2::splat(1.0), place)
    } else {
        (Vec2::new(span.length() / 2.0 + 0.49, 0.49), place.with_rotation(Quat::from_rotation_z(span.to_angle())))
    }
}

fn brighten_lights(
    victory: Res<Victory>,
    lights: Query<(&Light, &MeshMaterial2d<Shape>)>,
    mut easel: Easel,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for (Light(shape), material) in &lights {
        easel.repaint(material, shape.clone().with_opacity(victory.brightness()));
        redraws.write_batch((victory.age < CELEBRATION).then_some(RequestRedraw));
    }
}

fn move_confetti(
    victory: Res<Victory>,
    mut confetti: Query<(Entity, &Confetto, &mut Transform)>,
    mut commands: Commands,
) {
    let age = victory.age;
    for (entity, confetto, mut transform) in &mut confetti {
        let place = confetto.from + confetto.velocity * age - Vec2::Y * 4.5 * age * age;
        let size = if age < 0.0 { 0.0 } else { 0.26 * (1.0 - (age / CELEBRATION).powi(3)) };
        let tumble = (age * 9.0 + confetto.velocity.x).cos();
        *transform = Transform::from_translation(place.extend(depth::LIGHT + 1.0))
            .with_rotation(Quat::from_rotation_z(confetto.velocity.x * age))
            .with_scale(Vec3::new(size, size * tumble.abs(), 1.0));
        if age >= CELEBRATION {
            commands.entity(entity).despawn();
        }
    }
}
