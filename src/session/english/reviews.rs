//! A whole game's review.

use super::grammar::{count, list, paragraph};
use super::{board, coach};
use crate::archive::Scene;
use crate::coach::{Grade, Review, Verdict};
use crate::rules::Side;
use crate::session::Study;

/// "80% accurate, with 1 blunder and 2 mistakes".
pub fn errors(game: &Scene, review: &Review, side: Side) -> String {
    let started = side == game.first;
    let made = Verdict::ERRORS.into_iter().filter(|&verdict| review.count(started, verdict) > 0);
    let made: Vec<_> = made.map(|verdict| count(review.count(started, verdict), &verdict.to_string())).collect();
    match review.accuracy(started) {
        None => "no error to make".into(),
        Some(percent) if made.is_empty() => format!("{percent}% accurate"),
        Some(percent) => format!("{percent}% accurate, with {}", list(made)),
    }
}

pub fn lost_from_the_start(game: &Scene, review: &Review) -> Option<String> {
    let (starter, other) = (board::side(game.first), board::side(!game.first));
    Some(match review.lost_from_the_start()? {
        true => format!("{starter} was lost from the first move, and {other} never let the win go."),
        false => format!(
            "{other} was lost from the first move: the side that starts can force a win, and {starter} never let it go."
        ),
    })
}

/// "move 7, by Red".
fn heading(game: &Scene, grade: &Grade) -> String {
    format!("move {}, by {}", grade.position.ply() + 1, board::side(game.first.after(grade.position.ply())))
}

/// A line for each key moment, and then the totals.
pub fn summary(study: &Study, review: &Review) -> String {
    let game = &study.game;
    let moment = |(number, grade)| {
        format!("Key moment {number}: {}. {}\n", heading(game, grade), coach::comment_in(game, grade))
    };
    let moments: String = (1..).zip(study.key_moments(review)).map(moment).collect();
    let turn = review.turning_point().map(|grade| format!("The turning point was {}.", heading(game, grade)));
    let totals = Side::BOTH.map(|side| format!("{}: {}.", board::name(game.players, side), errors(game, review, side)));
    let rest = paragraph([
        Some(turn.unwrap_or("No move changed the outcome.".into())),
        lost_from_the_start(game, review),
        Some(totals.join(" ")),
    ]);
    format!("Review. {moments}{rest}")
}

pub fn all_errors(game: &Scene, review: &Review) -> String {
    let describe = |grade: &Grade| format!("{}, {} at {}", heading(game, grade), grade.verdict(), grade.played);
    let errors: Vec<_> = review.errors().map(describe).collect();
    match errors.len() {
        0 => "Nobody made an error.".into(),
        number => format!(
            "{}: {}. Type next, previous, or jump and a move's number.",
            count(number, "error"),
            errors.join("; ")
        ),
    }
}

/// What stands beside the board at this point of a review.
pub fn note(study: &Study, review: &Review, grade: &Grade) -> String {
    let (moments, is_complete) = (study.key_moments(review), review.is_complete());
    let rank = moments.iter().position(|&moment| moment == grade).filter(|_| is_complete);
    let is_opening_view = rank == Some(0) || (moments.is_empty() && study.is_at_end());
    paragraph([
        lost_from_the_start(&study.game, review).filter(|_| is_complete && is_opening_view),
        rank.map(|rank| format!("Key moment {} of {}.", rank + 1, moments.len())),
        Some(coach::comment_in(&study.game, grade)),
    ])
}
