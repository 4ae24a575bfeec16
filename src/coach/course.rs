//! The lessons, which are data in assets/lessons. A test proves all that they claim.

use crate::rules::{Cell, Contest, Game, Line, Side};
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Progress is kept under this, and under each step's own id.
    pub id: String,
    pub title: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// From 0 to 31. It stays the same wherever the step moves.
    pub id: u8,
    /// Red made the first of them.
    moves: String,
    pub say: String,
    /// None for a step that only shows something.
    pub ask: Option<Ask>,
    /// The moves that are accepted at the start.
    #[serde(default)]
    pub answers: String,
    /// What the words say of the position, such as `threat red d1`. docs/architecture.md lists the kinds.
    #[serde(default)]
    pub claims: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    /// The fastest win, move by move.
    WinIn(u8),
    /// One move that is no error.
    Sound,
    /// The rest of the game against Perfect, without letting the outcome go.
    Win,
    Hold,
}

static COURSES: LazyLock<[Vec<Lesson>; 2]> = LazyLock::new(|| {
    [include_str!("../../assets/lessons/four-in-a-row.json"), include_str!("../../assets/lessons/four-patch.json")]
        .map(|text| serde_json::from_str(text).expect("a test reads every lesson"))
});

pub fn course(game: Game) -> &'static [Lesson] {
    &COURSES[game.kind() as usize]
}

impl LessonStep {
    pub fn board(&self, game: Game) -> Contest {
        Contest::of(Line::parse(game, &self.moves).expect("a test reads every lesson"), Side::Red)
    }

    /// The threats that a step which only shows something points out.
    pub fn threats(&self, game: Game) -> impl Iterator<Item = (Side, Cell)> {
        let claims = if self.ask.is_none() { &self.claims[..] } else { &[] };
        claims.iter().filter_map(move |claim| {
            let (side, cell) = claim.strip_prefix("threat ")?.split_once(' ')?;
            Some((Side::from_id(side)?, game.parse_cell(cell)?))
        })
    }
}
