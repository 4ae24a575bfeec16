//! What a puzzle is about: the coach's causes, in the groups that a player would practise.

use super::{Blow, BlowShape, Motif};
use crate::rules::Game;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Win,
    OpenThree,
    TwoThreats,
    StackedThreats,
    ForcingSequence,
    BuildUp,
    Zugzwang,
    Plan,
    Defence,
    /// The player's own errors.
    Errors,
}

impl Theme {
    pub fn all(game: Game) -> &'static [Self] {
        use Theme::*;
        match game {
            Game::FourInARow => {
                &[Win, OpenThree, TwoThreats, StackedThreats, ForcingSequence, BuildUp, Zugzwang, Plan, Defence, Errors]
            }
            Game::FourPatch => &[Win, TwoThreats, ForcingSequence, BuildUp, Defence, Errors],
        }
    }

    /// The name in commands.
    pub fn id(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::OpenThree => "open-three",
            Self::TwoThreats => "two-threats",
            Self::StackedThreats => "stacked-threats",
            Self::ForcingSequence => "forcing-sequence",
            Self::BuildUp => "build-up",
            Self::Zugzwang => "zugzwang",
            Self::Plan => "plan",
            Self::Defence => "defence",
            Self::Errors => "errors",
        }
    }

    pub fn of(motif: &Motif) -> Self {
        match motif {
            Motif::Win(_) => Self::Win,
            Motif::Attack { threats, .. } if !threats.is_empty() => Self::ForcingSequence,
            Motif::Attack { blow: Blow { shape: BlowShape::OpenThree, .. }, .. } => Self::OpenThree,
            Motif::Attack { blow: Blow { shape: BlowShape::Fork, .. }, .. } => Self::TwoThreats,
            Motif::Attack { blow: Blow { shape: BlowShape::Stacked, .. }, .. } => Self::StackedThreats,
            Motif::Plan { .. } => Self::Plan,
            Motif::Squeeze(_) | Motif::GiveWay { .. } => Self::Zugzwang,
            Motif::Buildup { .. } => Self::BuildUp,
        }
    }

    /// The lengths of win that suit it, for a player who is up to wins in `depth`.
    pub(super) fn depths(self, depth: u8) -> RangeInclusive<u8> {
        match self {
            Self::Win => 1..=1,
            Self::OpenThree | Self::TwoThreats | Self::StackedThreats => 2..=2,
            Self::Plan => 5..=7,
            _ => 3..=depth.max(4),
        }
    }
}
