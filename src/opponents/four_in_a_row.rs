use super::{Game, Level, Opponent, Style, Turn, best_of, master, minimax, rung, sampling_rung};
use crate::rules::Cells;
use std::cmp::Reverse;

const EASY: Opponent = Opponent {
    level: Level::Easy,
    description: "Sticks to the middle. Sees half of its wins, and few of yours.",
    style: Style::Rule(|turn| Ok(turn.easy_win_or_block().unwrap_or_else(|| central(turn)))),
};

const MEDIUM: Opponent = Opponent {
    level: Level::Medium,
    description: "Looks one move ahead for each side, and now and then misses a block.",
    style: Style::Rule(|turn| Ok(turn.win_or_block(1.0, 0.85).unwrap_or_else(|| medium(turn)))),
};

const HARD: Opponent = Opponent {
    level: Level::Hard,
    description: "Looks three moves ahead for each side, and never misses a block.",
    style: Style::Rule(|turn| {
        let position = turn.position;
        Ok(turn.win_or_block(1.0, 1.0).unwrap_or_else(|| minimax::best_moves(&position, position.moves(), 6)))
    }),
};

const PERFECT: Opponent = Opponent {
    level: Level::Perfect,
    description: "Never errs. It can be beaten only if you start, and never err either.",
    style: Style::Rule(|turn| turn.exact()),
};

const PERFECT_ON_A_SMALL_BOARD: Opponent =
    Opponent { description: "Never errs: this board is small enough to solve.", ..PERFECT };

const MASTER: Opponent = Opponent {
    level: Level::Master,
    description: "Thinks for about a second, and never errs once it can see to the end.",
    style: Style::Rule(|turn| turn.win_or_block(1.0, 1.0).map_or_else(|| master::best_moves(turn), Ok)),
};

pub fn opponents(game: Game) -> &'static [Opponent] {
    match Level::strongest(game) {
        _ if game.has_standard_board() => &[EASY, MEDIUM, HARD, PERFECT],
        Level::Perfect => &[EASY, MEDIUM, HARD, PERFECT_ON_A_SMALL_BOARD],
        _ => &[EASY, MEDIUM, HARD, MASTER],
    }
}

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

/// Far sight costs too much on a large board, so the upper rungs judge a move by sample games instead.
pub const RUNGS_FOR_OTHER_SIZES: &[Opponent] = &[
    RUNGS[0],
    RUNGS[1],
    RUNGS[2],
    RUNGS[3],
    RUNGS[4],
    RUNGS[5],
    RUNGS[6],
    sampling_rung(8, 0, "Never misses a three, and sees most forcing sequences."),
    sampling_rung(9, 120, "Has some feeling for which threats will count."),
    sampling_rung(10, 280, "Plays for threats on the right rows."),
    sampling_rung(11, 700, "Plans for the ending from the middle of the game."),
    sampling_rung(12, 2000, "Seldom gives you a lasting threat."),
    sampling_rung(13, 8000, "The strongest that answers at once."),
];

/// The middle column and its neighbours count as equally central: c, d and e on the usual board.
fn central(turn: &Turn) -> Cells {
    best_of(
        turn.position
            .moves()
            .iter()
            .map(|cell| (cell.bit(), Reverse(turn.position.game().size().offset(cell.column()).max(2)))),
    )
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
