use super::{Level, Opponent, Turn, best_of, minimax};
use crate::rules::Cells;

pub const OPPONENTS: &[Opponent] = &[
    Opponent {
        level: Level::Easy,
        description: "Sticks to the middle. Sees half of its wins, and few of yours.",
        candidates: |turn| Ok(turn.easy_win_or_block().unwrap_or_else(|| central(turn))),
    },
    Opponent {
        level: Level::Medium,
        description: "Looks one move ahead for each side, and now and then misses a block.",
        candidates: |turn| Ok(turn.win_or_block(1.0, 0.85).unwrap_or_else(|| medium(turn))),
    },
    Opponent {
        level: Level::Hard,
        description: "Looks three moves ahead for each side, and never misses a block.",
        candidates: |turn| {
            let position = turn.position;
            Ok(turn.win_or_block(1.0, 1.0).unwrap_or_else(|| minimax::best_moves(&position, position.moves(), 6)))
        },
    },
    Opponent {
        level: Level::Perfect,
        description: "Never errs. It can be beaten only if you start, and never err either.",
        candidates: |turn| turn.exact(),
    },
];

/// Columns c, d and e count as equally central.
fn central(turn: &Turn) -> Cells {
    best_of(turn.position.moves().iter().map(|cell| (cell.bit(), 3 - cell.column().abs_diff(3).max(1))))
}

/// A block that is still open here was missed on purpose. The search would find it, so skip both.
fn medium(turn: &Turn) -> Cells {
    let position = &turn.position;
    let others = position.moves() - position.blocks();
    if others.is_empty() {
        position.moves()
    } else {
        minimax::best_moves(position, others, if position.blocks().is_empty() { 2 } else { 1 })
    }
}
