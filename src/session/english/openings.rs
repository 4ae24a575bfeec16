//! The openings, and a position that is being set up.

use super::board;
use super::grammar::{list, paragraph};
use crate::archive::{Results, Scene};
use crate::coach::Branch;
use crate::rules::Position;
use crate::session::{Opening, SetUp};
use crate::solver::Forecast;

pub const OPENING_ENDS: &str = "The opening ends here.";

pub fn exploring(scene: &Scene) -> String {
    paragraph([
        Some(board::played(scene).unwrap_or("The openings of Four-in-a-Row.".into())),
        Some(board::turn_or_result(scene)),
    ])
}

/// The best first.
pub fn openings(position: &Position, openings: &[Opening]) -> String {
    if openings.is_empty() {
        return OPENING_ENDS.into();
    }
    let mut sorted = openings.to_vec();
    sorted.sort_by_key(|each| {
        std::cmp::Reverse((each.branch.score.outcome(), each.branch.forgiveness, each.branch.score))
    });
    let is_lost = sorted[0].branch.forgiveness.is_none();
    let (told, losing): (Vec<&Opening>, Vec<&Opening>) =
        sorted.iter().partition(|each| is_lost || each.branch.forgiveness.is_some());
    let losing = match losing.iter().map(|each| each.branch.cell.letter()).collect::<std::collections::BTreeSet<_>>() {
        letters if letters.is_empty() => None,
        letters if letters.len() == 1 => Some(format!("Column {} loses.", list(letters))),
        letters => Some(format!("Columns {} lose.", list(letters))),
    };
    let told = told.into_iter().map(|each| Some(opening(position, &each.branch)));
    paragraph(told.chain([losing, own_record(openings)]))
}

pub fn opening(position: &Position, branch: &Branch) -> String {
    let (letter, percent) = (branch.cell.letter(), branch.forgiveness.unwrap_or_default());
    match branch.score.forecast(position) {
        Forecast::WinsIn(_) => format!("Column {letter} wins, and is {percent}% forgiving."),
        Forecast::Draws => format!("Column {letter} draws, and is {percent}% forgiving."),
        Forecast::LosesIn(moves) => format!("Column {letter} loses in {moves}."),
    }
}

/// What the figures on the board mean.
pub fn openings_key(openings: &[Opening]) -> &'static str {
    match openings.iter().any(|each| each.branch.forgiveness.is_some()) {
        true => "The percentage is how forgiving a move is: how many of your next moves keep its outcome.",
        false => "Against best play every move loses. The higher its number, the longer it holds out.",
    }
}

/// None if the player has had none of these moves in a game.
pub fn own_record(openings: &[Opening]) -> Option<String> {
    let sentences = openings.iter().flat_map(|Opening { branch, results }| {
        let letter = branch.cell.letter();
        [("With", results.with), ("Against", results.against)].map(
            |(side, results @ Results { wins, draws, losses })| {
                (results != Results::default())
                    .then(|| format!("{side} column {letter}, you won {wins}, drew {draws} and lost {losses}."))
            },
        )
    });
    Some(paragraph(sentences)).filter(|words| !words.is_empty())
}

pub fn set_up(set_up: &SetUp) -> String {
    let (red, yellow) = (set_up.pieces.red.len(), set_up.pieces.yellow.len());
    let press = match set_up.colour {
        Some(side) => format!("You are placing {}'s pieces.", board::side(side)),
        None => "You are erasing pieces.".into(),
    };
    format!("{press} Red has {red}, and Yellow has {yellow}. {} is to move.", board::side(set_up.turn()))
}
