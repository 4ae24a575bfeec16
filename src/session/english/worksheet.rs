//! A printed sheet of puzzles. Its reader has the black pieces.

use super::grammar::list;
use super::motifs::Party;
use super::{Detail, hints};
use crate::coach::{Advice, Goal};
use crate::rules::{Game, Position};
use crate::solver::Score;

pub fn sheet_title(game: Game) -> String {
    format!("{} puzzles", game.title())
}

pub fn sheet_rules(game: Game) -> String {
    format!(
        "{} You have the black pieces, and it is your move. Each puzzle has one right first move.",
        game.rules().aim()
    )
}

pub fn sheet_task(goal: Goal) -> String {
    if let Goal::WinIn(moves) = goal { format!("Win in {moves}.") } else { "Save the game.".into() }
}

pub fn sheet_diagram(position: &Position) -> String {
    format!("Black: {}. White: {}.", list(position.mover().iter()), list(position.waiter().iter()))
}

pub fn sheet_answer(advice: &Advice) -> String {
    let (answer, line) = (hints::hinted_move(advice, Party::ON_PAPER, Detail::Full), &advice.sequel.line);
    if advice.grade.score() > Score::DRAW && line.len() > 1 {
        format!("{answer} Best play is {}.", list(line))
    } else {
        answer
    }
}
