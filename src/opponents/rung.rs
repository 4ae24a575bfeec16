//! The ladder's rungs, which err as people do. Each plays the move that it likes best, of those in
//! which it sees nothing wrong. It sees only so far, and may overlook a line: a diagonal first.

use super::pick;
use crate::Random;
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Effort, Monitor, Score, Stopped, sample};
use rand::RngExt;
use std::cmp::Reverse;

/// What a cell is worth for each group through it that one side alone has entered, by its pieces there.
const BUILDING: [u32; 4] = [2, 6, 16, 0];
const SPOILING: [u32; 4] = [0, 4, 14, 0];

#[derive(Clone, Copy)]
pub struct Rung {
    /// In thousandths, the chance of overlooking a three that lies across.
    pub lapse: u32,
    /// How many of each side's moves it looks ahead, drawn anew each turn.
    pub foresight: (usize, usize),
    /// The most that chance adds to its liking for a move.
    pub whim: u32,
    /// With any sample games, it likes the moves that do best in them.
    pub samples: u32,
}

/// Whether the mover scores at least so much: with this move, or with any.
pub type Reaches<'a> = &'a mut dyn FnMut(Option<Cell>, Score) -> Result<bool, Stopped>;

impl Rung {
    pub fn choose(&self, position: Position, random: &mut Random, reaches: Reaches) -> Result<Cell, Stopped> {
        let wins = notice(&position, random, position.mover(), self.lapse / 2) & position.moves();
        let dangers = notice(&position, random, position.waiter(), self.lapse);
        let blocks = dangers & position.moves();
        if let Some(cell) = pick(if wins.is_empty() { blocks } else { wins }, random) {
            return Ok(cell);
        }
        let mut moves: Vec<_> = position.moves().iter().collect();
        moves.sort_by_cached_key(|&cell| Reverse(liking(&position, cell) + random.random_range(0..=self.whim)));
        if self.samples > 0 {
            let samples =
                sample(&position, position.safe_moves(), Effort::BestMoves(self.samples), random, &Monitor::default());
            let promise = |cell: Cell| {
                samples.iter().find(|sample| sample.cell == cell).map_or(f32::MIN, |sample| sample.promise())
            };
            moves.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
        }
        let foresight = random.random_range(self.foresight.0..=self.foresight.1);
        if foresight == 0 {
            return Ok(moves[0]);
        }
        moves.sort_by_key(|&cell| !(position.after(cell).moves() & dangers).is_empty());
        // With a three overlooked, looking further would find it after all.
        let has_lapsed =
            !(position.wins() | position.blocks() | (position.after(moves[0]).wins() - dangers)).is_empty();
        if has_lapsed { Ok(moves[0]) } else { look_ahead(&position, &moves, foresight, reaches) }
    }
}

/// The threats of these pieces that a rung sees.
fn notice(position: &Position, random: &mut Random, pieces: Cells, lapse: u32) -> Cells {
    let mut seen = Cells::NONE;
    for &group in position.game().rules().groups() {
        if (group - pieces).len() == 1 && random.random_range(0..2000) >= lapse * obscurity(group) {
            seen = seen | (group - position.occupied());
        }
    }
    seen
}

/// 1 for a column, 2 for a row, 3 for a patch and 4 for a diagonal.
fn obscurity(group: Cells) -> u32 {
    let spread =
        |measure: fn(Cell) -> u8| group.iter().fold(0_u16, |seen, cell| seen | 1 << measure(cell)).count_ones();
    match (spread(Cell::column), spread(Cell::row)) {
        (1, _) => 1,
        (_, 1) => 2,
        (2, _) => 3,
        _ => 4,
    }
}

fn liking(position: &Position, cell: Cell) -> u32 {
    let worth = |&group: &Cells| match ((group & position.mover()).len(), (group & position.waiter()).len()) {
        (own, 0) => BUILDING[own],
        (0, other) => SPOILING[other],
        _ => 0,
    };
    position.game().rules().groups().iter().filter(|group| group.contains(cell)).map(worth).sum()
}

/// The first of `moves` that wins within `foresight` moves; else the first that does not lose within
/// them; else the first that lasts longest.
fn look_ahead(position: &Position, moves: &[Cell], foresight: usize, reaches: Reaches) -> Result<Cell, Stopped> {
    let cells = position.game().rules().cell_count();
    let win_on = |plies: usize| Score::win_on((position.ply() + plies).min(cells.into()), cells).0;
    let wins = [foresight.min(2), foresight].map(|moves| win_on(2 * moves - 1));
    for target in wins.into_iter().chain((1..=foresight).rev().map(|moves| 1 - win_on(2 * moves))) {
        if target > 0 && !reaches(None, Score(target))? {
            continue;
        }
        for &cell in moves {
            if reaches(Some(cell), Score(target))? {
                return Ok(cell);
            }
        }
    }
    Ok(moves[0])
}
