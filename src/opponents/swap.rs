//! How the levels play under the swap rule: they open with a fair move, and take an unfair one.

use super::{Level, Opponent, Turn, best_of, pick};
use crate::rules::{Cell, Position};
use crate::solver::{Effort, Stopped, sample};
use serde::{Deserialize, Serialize};

/// Sample games for each first move.
const GAMES: u32 = 1500;
const MASTERS_GAMES: u32 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Play(Cell),
    Swap,
}

impl Opponent {
    /// [`Self::choose`], in a game that may have the swap rule.
    pub fn take_turn(&self, mut turn: Turn, may_swap: bool) -> Result<Choice, Stopped> {
        if may_swap && self.wants_swap(&mut turn)? {
            Ok(Choice::Swap)
        } else if turn.position.is_swap_opening() {
            self.open_fairly(turn).map(Choice::Play)
        } else {
            self.choose(turn).map(Choice::Play)
        }
    }

    /// The first move that leaves the other side least to gain by choosing.
    fn open_fairly(&self, mut turn: Turn) -> Result<Cell, Stopped> {
        let fairest = best_of(self.advantages(&mut turn)?.into_iter().map(|(cell, lead)| (cell.bit(), -lead.abs())));
        Ok(pick(fairest, turn.random).expect("an empty board has moves"))
    }

    /// The board has one piece.
    fn wants_swap(&self, turn: &mut Turn) -> Result<bool, Stopped> {
        let played = turn.position.waiter();
        Ok(self.advantages(turn)?.into_iter().any(|(cell, lead)| played.contains(cell) && lead > 0))
    }

    /// How far each first move puts its player ahead, as this level sees it.
    fn advantages(&self, turn: &mut Turn) -> Result<Vec<(Cell, i32)>, Stopped> {
        let empty = Position::new(turn.position.game());
        if self.level == Level::Perfect {
            let scores = turn.solver.analyze(&empty, turn.monitor)?.0;
            return Ok(scores.into_iter().map(|(cell, score)| (cell, score.0.into())).collect());
        }
        let effort = Effort::EachMove(if self.level == Level::Master { MASTERS_GAMES } else { GAMES });
        let samples = sample(&empty, empty.moves(), effort, turn.random, turn.monitor);
        turn.monitor.check()?;
        Ok(samples.into_iter().map(|sample| (sample.cell, (100.0 * sample.share).round() as i32 - 50)).collect())
    }
}
