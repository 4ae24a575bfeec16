//! What a puzzle is about: the coach's causes, in the groups that a player would practise.

use super::{Idea, Motif};
use crate::rules::{Game, GameKind};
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
    /// Positions from the openings that the player meets or picks.
    Openings,
}

impl Theme {
    pub fn all(game: Game) -> &'static [Self] {
        use Theme::*;
        match game.kind() {
            GameKind::FourInARow if !game.has_standard_board() => {
                Self::all(game.standard()).strip_suffix(&[Openings]).expect("they come last")
            }
            GameKind::FourInARow => &[
                Win,
                OpenThree,
                TwoThreats,
                StackedThreats,
                ForcingSequence,
                BuildUp,
                Zugzwang,
                Plan,
                Defence,
                Errors,
                Openings,
            ],
            GameKind::FourPatch => &[Win, TwoThreats, ForcingSequence, BuildUp, Defence, Errors],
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
            Self::Openings => "openings",
        }
    }

    pub fn of(motif: &Motif) -> Self {
        Idea::of_motif(motif).theme().expect("every way to win has its puzzles")
    }

    /// Whether its puzzles come from the player's own play, and return at growing intervals.
    pub fn is_drill(self) -> bool {
        matches!(self, Self::Errors | Self::Openings)
    }

    /// Every length of win that its puzzles can have.
    pub fn lengths(self, game: Game) -> RangeInclusive<u8> {
        self.depths(super::PuzzleOrder::longest_win(game))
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
