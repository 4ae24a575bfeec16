//! The ideas that the course teaches. Each cause comes down to one, which leads to its lesson and its puzzles.

use super::{Advice, BlowShape, Cause, Grade, Motif, Pointer, Theme, course};
use crate::rules::Game;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Idea {
    Winning,
    Blocking,
    NeverUnder,
    Centre,
    OpenThree,
    TwoThreats,
    StackedThreats,
    Forcing,
    QuietMove,
    UselessThreats,
    OddAndEven,
    Zugzwang,
    AnsweringOnTop,
    Openings,
}

impl Idea {
    pub fn of_motif(motif: &Motif) -> Self {
        match motif {
            Motif::Win(_) => Self::Winning,
            Motif::Attack { threats, .. } if !threats.is_empty() => Self::Forcing,
            Motif::Attack { blow, .. } => match blow.shape {
                BlowShape::OpenThree => Self::OpenThree,
                BlowShape::Fork => Self::TwoThreats,
                BlowShape::Stacked => Self::StackedThreats,
            },
            Motif::Stack { .. } => Self::StackedThreats,
            Motif::Buildup(_) => Self::QuietMove,
            Motif::Squeeze(squeeze) if squeeze.undercuts.is_some() => Self::UselessThreats,
            Motif::Squeeze(squeeze) if squeeze.good_rows.is_none() => Self::Zugzwang,
            Motif::Squeeze(_) | Motif::GoodRow { .. } => Self::OddAndEven,
            Motif::GiveWay { .. } => Self::Zugzwang,
            Motif::Plan { .. } => Self::AnsweringOnTop,
        }
    }

    pub fn of_cause(cause: &Cause) -> Option<Self> {
        Some(match cause {
            Cause::MissedBlock(_) => Self::Blocking,
            Cause::UnderThreat(_) => Self::NeverUnder,
            Cause::Wasted(_) | Cause::Undercut { .. } => Self::UselessThreats,
            Cause::SpareMove(squeeze) => Self::of_motif(&Motif::Squeeze(*squeeze)),
            Cause::OffCentre { .. } => Self::Centre,
            Cause::Allows(motif) | Cause::Misses(motif) => Self::of_motif(motif),
            Cause::KeyCell { .. } => return None,
        })
    }

    /// An early error with no cause to see is a matter of knowing the opening.
    pub fn of_fault(grade: &Grade) -> Option<Self> {
        let is_early = grade.is_fault() && grade.is_in_opening();
        grade.cause().and_then(Self::of_cause).or(is_early.then_some(Self::Openings))
    }

    /// The lesson's place in the game's course, counted from 0.
    pub fn lesson(self, game: Game) -> usize {
        let id = match (game.standard(), self) {
            (Game::FourPatch, Self::Winning | Self::Blocking) => "patches",
            (Game::FourPatch, Self::Centre | Self::Openings) => "replies",
            (Game::FourPatch, _) => "forks",
            (_, Self::Winning | Self::Blocking) => "win-and-block",
            (_, Self::NeverUnder) => "never-under",
            (_, Self::Centre) => "centre",
            (_, Self::OpenThree) => "open-three",
            (_, Self::TwoThreats) => "two-threats",
            (_, Self::StackedThreats) => "stacked-threats",
            (_, Self::Forcing | Self::QuietMove) => "forcing",
            (_, Self::UselessThreats) => "useless-threats",
            (_, Self::OddAndEven) => "odd-and-even",
            (_, Self::Zugzwang | Self::AnsweringOnTop) => "zugzwang",
            (_, Self::Openings) => "openings",
        };
        course(game).iter().position(|lesson| lesson.id == id).expect("a test follows every idea to its lesson")
    }

    /// The puzzles that practise it.
    pub fn theme(self) -> Option<Theme> {
        Some(match self {
            Self::Winning => Theme::Win,
            Self::Blocking | Self::NeverUnder => Theme::Defence,
            Self::OpenThree => Theme::OpenThree,
            Self::TwoThreats => Theme::TwoThreats,
            Self::StackedThreats => Theme::StackedThreats,
            Self::Forcing => Theme::ForcingSequence,
            Self::QuietMove => Theme::BuildUp,
            Self::UselessThreats | Self::OddAndEven | Self::Zugzwang => Theme::Zugzwang,
            Self::AnsweringOnTop => Theme::Plan,
            Self::Centre | Self::Openings => return None,
        })
    }

    /// Whether a pupil in this lesson can follow it. An attack explains itself, and strategy must be taught first.
    fn is_known_in(self, game: Game, lesson: usize) -> bool {
        self < Self::UselessThreats || self.lesson(game) <= lesson
    }
}

fn forget_untaught(motif: &mut Option<Motif>, game: Game, lesson: usize) {
    motif.take_if(|motif| !Idea::of_motif(motif).is_known_in(game, lesson));
}

fn is_untaught(cause: &Cause, game: Game, lesson: usize) -> bool {
    Idea::of_cause(cause).is_some_and(|idea| !idea.is_known_in(game, lesson))
}

impl Grade {
    /// Without what later lessons teach.
    #[must_use]
    pub fn as_taught_in(mut self, lesson: usize) -> Self {
        let (game, by_centre) = (self.position.game(), Cause::off_centre(&self));
        if let Some(insight) = &mut self.insight {
            if insight.cause.as_ref().is_some_and(|cause| is_untaught(cause, game, lesson)) {
                insight.cause = by_centre;
            }
            for sequel in [&mut insight.played].into_iter().chain(&mut insight.better) {
                forget_untaught(&mut sequel.motif, game, lesson);
            }
        }
        self
    }
}

impl Advice {
    /// Without what later lessons teach.
    #[must_use]
    pub fn as_taught_in(mut self, lesson: usize) -> Self {
        let (game, played) = (self.grade.position.game(), self.grade.played);
        forget_untaught(&mut self.sequel.motif, game, lesson);
        let bad = self.grade.position.moves() - self.grade.analysis.sound_moves();
        let other = match &self.pointer {
            Some(Pointer::Temptation(other, cause)) if is_untaught(cause, game, lesson) => Some(*other),
            Some(Pointer::Motif) if self.sequel.motif.is_none() => bad.first(),
            _ => return self,
        };
        self.pointer = other.map(|other| Pointer::choice(played, other));
        self
    }
}
