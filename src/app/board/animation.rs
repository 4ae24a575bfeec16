//! How pieces move, as functions of time. Lengths are in cells.

use crate::rules::{Cell, Game};

const GRAVITY: f32 = 100.0;
/// The share of its speed that a disc keeps at each bounce.
const BOUNCE: f32 = 0.2;
const SETTLING: f32 = 0.16;
const FADING: f32 = 0.12;

#[derive(Clone, Copy, PartialEq)]
pub enum Animation {
    /// From this height above its cell.
    Drop(f32),
    /// A tile pressed into place.
    Lay,
    FadeIn,
    FadeOut,
    /// Out through the foot of the frame, after this delay.
    FallOut(f32),
    Rest,
}

pub struct Pose {
    pub lift: f32,
    pub scale: f32,
    pub opacity: f32,
}

fn drop_height(game: Game, cell: Cell) -> f32 {
    f32::from(game.rules().rows() - cell.row())
}

/// How long a played piece takes to touch down.
pub fn fall_seconds(game: Game, cell: Cell) -> f32 {
    if game.rules().has_gravity() { (2.0 * drop_height(game, cell) / GRAVITY).sqrt() } else { SETTLING / 2.0 }
}

impl Animation {
    pub fn played(game: Game, cell: Cell) -> Self {
        if game.rules().has_gravity() { Self::Drop(drop_height(game, cell)) } else { Self::Lay }
    }

    /// None once the animation is over.
    pub fn pose(self, seconds: f32) -> Option<Pose> {
        let within = |duration: f32| (seconds < duration).then_some(seconds / duration);
        match self {
            Self::Drop(height) => bouncing(height, seconds).map(|lift| Pose { lift, ..Pose::RESTING }),
            Self::Lay => within(SETTLING).map(|t| Pose {
                lift: 0.0,
                scale: 1.0 + 0.3 * (1.0 - t).powi(3),
                opacity: (0.4 + 3.0 * t).min(1.0),
            }),
            Self::FadeIn => within(FADING).map(|t| Pose { opacity: t, ..Pose::RESTING }),
            Self::FadeOut => within(FADING).map(|t| Pose { opacity: 1.0 - t, ..Pose::RESTING }),
            Self::FallOut(delay) => within(delay + 0.55).map(|t| {
                let lift = -0.3 * GRAVITY * (seconds - delay).max(0.0).powi(2);
                Pose { lift, scale: 1.0, opacity: (3.0 * (1.0 - t)).min(1.0) }
            }),
            Self::Rest => None,
        }
    }
}

impl Pose {
    pub const RESTING: Self = Self { lift: 0.0, scale: 1.0, opacity: 1.0 };
}

/// The fall is the second half of a first arc, and two smaller arcs follow it.
fn bouncing(height: f32, seconds: f32) -> Option<f32> {
    let mut speed = (2.0 * GRAVITY * height).sqrt();
    let mut time = seconds + speed / GRAVITY;
    for _ in 0..3 {
        let arc = 2.0 * speed / GRAVITY;
        if time < arc {
            return Some(speed * time - GRAVITY * time * time / 2.0);
        }
        time -= arc;
        speed *= BOUNCE;
    }
    None
}
