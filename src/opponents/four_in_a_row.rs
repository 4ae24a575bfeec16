use super::{Level, Opponent, Style, Turn, best_of, minimax, rung};
use crate::rules::Cells;

pub const OPPONENTS: &[Opponent] = &[
    Opponent {
        level: Level::Easy,
        description: "Sticks to the middle. Sees half of its wins, and few of yours.",
        style: Style::Rule(|turn| Ok(turn.easy_win_or_block().unwrap_or_else(|| central(turn)))),
    },
    Opponent {
        level: Level::Medium,
        description: "Looks one move ahead for each side, and now and then misses a block.",
        style: Style::Rule(|turn| Ok(turn.win_or_block(1.0, 0.85).unwrap_or_else(|| medium(turn)))),
    },
    Opponent {
        level: Level::Hard,
        description: "Looks three moves ahead for each side, and never misses a block.",
        style: Style::Rule(|turn| {
            let position = turn.position;
            Ok(turn.win_or_block(1.0, 1.0).unwrap_or_else(|| minimax::best_moves(&position, position.moves(), 6)))
        }),
    },
    Opponent {
        level: Level::Perfect,
        description: "Never errs. It can be beaten only if you start, and never err either.",
        style: Style::Rule(|turn| turn.exact()),
    },
];

pub const RUNGS: &[Opponent] = &[
    rung(1, 1200, (0, 0), 350, "Plays almost anywhere, and misses most threes."),
    rung(2, 750, (0, 0), 150, "Blocks most columns, and misses most diagonals."),
    rung(3, 510, (0, 1), 100, "Leans to the centre, and often misses a three."),
    rung(4, 290, (0, 1), 70, "Blocks most threes, and may play under a threat."),
    rung(5, 160, (0, 2), 55, "Now and then sees two threats coming."),
    rung(6, 70, (1, 2), 40, "Seldom misses a three, and sees half of the traps."),
    rung(7, 10, (1, 4), 30, "Sees up to four moves ahead."),
    rung(8, 0, (3, 8), 30, "Never misses a three, and sees most forcing sequences."),
    rung(9, 0, (6, 12), 30, "Sees every short attack, and some endings."),
    rung(10, 0, (8, 16), 30, "Plays the ending exactly."),
    rung(11, 0, (10, 20), 30, "Errs only early in the game."),
    rung(12, 0, (13, 24), 30, "Errs only in the opening."),
    rung(13, 0, (16, 30), 30, "Just short of Perfect."),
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
