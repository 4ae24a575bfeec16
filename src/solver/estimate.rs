//! What can be told of each move when the position is too hard to solve.

use super::{Analysis, Effort, Limits, Monitor, Score, Solver, Stopped, sample};
use crate::rules::{Cell, Cells, Position};
use serde::{Deserialize, Serialize};

/// Wins within so many of the winner's moves are always found. That takes a few thousand nodes.
const SURE_FORESIGHT: usize = 4;
const NODES_FOR_QUICK_ENDS: u64 = 100_000;
const GAMES_FOR_EACH_MOVE: u32 = 2500;

/// For the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outlook {
    Proved(Score),
    /// The percentage of the points in sample games.
    Likely(u8),
}

/// The outlook after each legal move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate(pub Vec<(Cell, Outlook)>);

impl Outlook {
    pub fn is_behind(self) -> bool {
        self.rank() < 50
    }

    /// For a first move, when the other side may then pick either colour.
    #[must_use]
    pub fn if_swappable(self) -> Self {
        match self {
            Self::Proved(score) => Self::Proved(score.min(-score)),
            Self::Likely(percent) => Self::Likely(percent.min(100 - percent)),
        }
    }

    /// Higher is better. A guess never counts for as much as a proof.
    pub fn rank(self) -> i32 {
        match self {
            Self::Proved(score) => 50 + 50 * i32::from(score.outcome()) + i32::from(score.0),
            Self::Likely(percent) => percent.into(),
        }
    }
}

impl Estimate {
    pub fn outlook_of(&self, cell: Cell) -> Option<Outlook> {
        self.0.iter().find(|(candidate, _)| *candidate == cell).map(|&(_, outlook)| outlook)
    }

    /// None unless every move is proved.
    pub fn analysis(&self) -> Option<Analysis> {
        let proved = |&(cell, outlook): &(Cell, Outlook)| {
            if let Outlook::Proved(score) = outlook { Some((cell, score)) } else { None }
        };
        self.0.iter().map(proved).collect::<Option<_>>().map(Analysis)
    }

    /// None once the game is over.
    pub fn best(&self) -> Option<(Cell, Outlook)> {
        self.0.iter().copied().max_by_key(|(_, outlook)| outlook.rank())
    }
}

impl Solver {
    /// For Four-in-a-Row. It takes some tens of milliseconds on any board.
    pub(crate) fn estimate(&mut self, position: &Position, monitor: &Monitor) -> Result<Estimate, Stopped> {
        let mut ends = Vec::new();
        self.find_quick_ends(position, 1..=SURE_FORESIGHT, &mut ends, monitor)?;
        let further = monitor.part(Limits { nodes: Some(NODES_FOR_QUICK_ENDS), time: None });
        self.find_quick_ends(position, SURE_FORESIGHT + 1..=position.free_cells(), &mut ends, &further).ok();

        let open = position.moves() - ends.iter().map(|&(cell, _)| cell).collect();
        let mut outlooks: Vec<_> = ends.into_iter().map(|(cell, score)| (cell, Outlook::Proved(score))).collect();
        for cell in open.iter() {
            let after = position.after(cell);
            let effort = Effort::BestMoves(GAMES_FOR_EACH_MOVE);
            let replies = sample(&after, after.safe_moves(), effort, &mut crate::random(Some(0)), monitor);
            let reply = replies.iter().max_by(|a, b| a.promise().total_cmp(&b.promise()));
            let percent = reply.map_or(50.0, |reply| 100.0 * (1.0 - reply.share));
            outlooks.push((cell, Outlook::Likely((percent.round() as u8).clamp(1, 99))));
        }
        outlooks.sort_by_key(|&(cell, _)| cell);
        monitor.check().map(|()| Estimate(outlooks))
    }

    /// Adds the moves that win or lose with just so many of the winner's moves. `ends` has all that do so sooner,
    /// and keeps what was found if the search is stopped.
    pub(crate) fn find_quick_ends(
        &mut self,
        position: &Position,
        lengths: std::ops::RangeInclusive<usize>,
        ends: &mut Vec<(Cell, Score)>,
        monitor: &Monitor,
    ) -> Result<(), Stopped> {
        let cells = position.game().rules().cell_count();
        for moves in lengths.take_while(|moves| 2 * moves - 1 <= position.free_cells()) {
            let [win, loss] = [2 * moves - 1, 2 * moves].map(|plies| Score::win_on(position.ply() + plies, cells));
            let known: Cells = ends.iter().map(|&(cell, _)| cell).collect();
            for cell in (position.moves() - known).iter() {
                if self.move_reaches((position, cell), win, monitor)? {
                    ends.push((cell, win));
                } else if loss > Score::DRAW && !self.move_reaches((position, cell), Score(1 - loss.0), monitor)? {
                    ends.push((cell, -loss));
                }
            }
        }
        Ok(())
    }
}
