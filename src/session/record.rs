use super::{Players, Side};
use crate::rules::{Cell, Game, Line, Outcome, Position};
use crate::store::Stored;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use web_time::SystemTime;

/// A game as far as it has been played, and who played it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub line: Line,
    #[serde(flatten)]
    pub players: Players,
    pub first: Side,
    /// Whether hints, analysis, undo or a change of opponent had a part in it.
    pub assisted: bool,
    /// Milliseconds since 1970. It also tells one game from another with the same moves.
    pub started: u64,
}

impl Stored for Record {
    fn belongs_in(&self, _: &str) -> bool {
        self.players.can_play(self.game())
    }
}

pub fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
}

impl Record {
    pub fn new(line: Line, players: Players, first: Side) -> Self {
        // Fast games between computers can start within the same millisecond.
        static LATEST: AtomicU64 = AtomicU64::new(0);
        LATEST.fetch_max(now(), Relaxed);
        Self { line, players, first, assisted: false, started: LATEST.fetch_add(1, Relaxed) }
    }

    pub fn game(&self) -> Game {
        self.line.game()
    }

    pub fn position(&self) -> Position {
        self.line.position()
    }

    pub fn is_over(&self) -> bool {
        self.position().is_over()
    }

    pub fn is_under_way(&self) -> bool {
        !self.line.is_empty() && !self.is_over()
    }

    pub fn side_to_move(&self) -> Side {
        self.first.after(self.line.len())
    }

    pub fn winner(&self) -> Option<Side> {
        (self.position().outcome() == Some(Outcome::Won)).then(|| !self.side_to_move())
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Side)> {
        self.line.moves().iter().enumerate().map(|(ply, &cell)| (cell, self.first.after(ply)))
    }

    pub fn side_at(&self, cell: Cell) -> Option<Side> {
        self.pieces().find(|&(taken, _)| taken == cell).map(|(_, side)| side)
    }

    /// The same game after its first `length` moves.
    #[must_use]
    pub fn prefix(&self, length: usize) -> Self {
        Self { line: self.line.prefix(length), ..*self }
    }
}
