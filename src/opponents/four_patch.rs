use super::{Level, Opponent, Style, Turn, best_of, rung};
use crate::rules::Cells;
use crate::solver::Stopped;

/// Only the second player's first move can lose, and 124 of its 240 cases do. At this rate,
/// 24% of Medium's games against itself are lost.
const MEDIUM_CARELESSNESS: f64 = 0.24 * 240.0 / 124.0;

pub const OPPONENTS: &[Opponent] = &[
    Opponent {
        level: Level::Easy,
        description: "Plays anywhere. Sees half of its wins, and few of yours.",
        style: Style::Rule(|turn| Ok(turn.easy_win_or_block().unwrap_or(turn.position.moves()))),
    },
    Opponent {
        level: Level::Aggressive,
        description: "Wins or blocks if it can, and otherwise races to finish a group.",
        style: Style::Rule(|turn| Ok(turn.win_or_block(1.0, 1.0).unwrap_or_else(|| furthest_along(turn)))),
    },
    Opponent {
        level: Level::Medium,
        description: "Often careless with its first move, and exact after that.",
        style: Style::Rule(|turn| exact_unless_careless(turn, MEDIUM_CARELESSNESS)),
    },
    Opponent {
        level: Level::Hard,
        description: "Rarely careless with its first move, and exact after that.",
        style: Style::Rule(|turn| exact_unless_careless(turn, 0.05)),
    },
    Opponent {
        level: Level::Perfect,
        description: "Never errs. A draw is the best that you can do.",
        style: Style::Rule(|turn| turn.exact()),
    },
];

pub const RUNGS: &[Opponent] = &[
    rung(1, 1100, (0, 0), 300, "Plays almost anywhere, and misses most patches."),
    rung(2, 620, (0, 0), 110, "Blocks most rows and columns."),
    rung(3, 380, (0, 1), 60, "Leans to the centre, and may miss a diagonal."),
    rung(4, 170, (0, 2), 40, "Now and then sees a fork coming."),
    rung(5, 10, (2, 4), 40, "Sees most forks and chains: just short of Perfect."),
];

fn exact_unless_careless(turn: &mut Turn, chance: f64) -> Result<Cells, Stopped> {
    let careless_moves = if turn.position.mover().is_empty() { turn.position.moves() } else { Cells::NONE };
    turn.notice(careless_moves, chance).map_or_else(|| turn.exact(), Ok)
}

fn furthest_along(turn: &Turn) -> Cells {
    let position = &turn.position;
    let open = position.game().rules().groups().iter().filter(|&&group| (group & position.waiter()).is_empty());
    let cells = best_of(open.map(|&group| (group & position.moves(), (group & position.mover()).len())));
    if cells.is_empty() { position.moves() } else { cells }
}
