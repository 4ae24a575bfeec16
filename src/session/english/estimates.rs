//! Positions that are too large to solve. What is proved is said plainly, and all else is called an estimate.

use super::grammar::{capital, list, paragraph};
use super::{Detail, Party, board, motifs};
use crate::coach::{Cause, Finding, Guess, Review};
use crate::rules::{Cell, Position, Side};
use crate::session::Hint;
use crate::solver::{Estimate, Forecast, Outlook};

/// "Red wins in 5", or "about 40% for Red, by estimate".
pub fn outlook(mover: Side, position: &Position, outlook: Outlook) -> String {
    match outlook {
        Outlook::Proved(score) => board::prospect(mover, score.forecast(position)),
        Outlook::Likely(percent) => format!("about {percent}% for {}, by estimate", board::side(mover)),
    }
}

pub fn estimates(mover: Side, position: &Position, estimate: &Estimate) -> String {
    let describe = |&(cell, outlook): &(Cell, Outlook)| match outlook {
        Outlook::Proved(score) => format!("{} {}", cell.letter(), score.forecast(position)),
        Outlook::Likely(percent) => format!("{} about {percent}%", cell.letter()),
    };
    let moves: Vec<_> = estimate.0.iter().map(describe).collect();
    let caveat = if estimate.analysis().is_some() { "" } else { ", with percentages as estimates" };
    format!("Analysis for {}{caveat}: {}.", board::side(mover), moves.join("; "))
}

pub fn hint(hint: Hint, you: Party, position: &Position, estimate: &Estimate) -> String {
    let (best, outlook) = estimate.best().expect("the game is not over");
    let place = position.game().place_name(best);
    let Outlook::Proved(score) = outlook else {
        if position.blocks().contains(best) {
            return format!("You must block at {best}, or {} wins there.", you.other().name());
        }
        let is_lost = |&&(_, outlook): &&(Cell, Outlook)| matches!(outlook, Outlook::Proved(_));
        let losing = match estimate.0.iter().filter(is_lost).map(|(cell, _)| cell.letter()).collect::<Vec<_>>()[..] {
            [] => None,
            [letter] => Some(format!("Column {letter} loses.")),
            ref letters => Some(format!("Columns {} lose.", list(letters))),
        };
        return paragraph([Some(format!("By estimate, {place} looks best. That is not proved.")), losing]);
    };
    match (hint, score.forecast(position)) {
        (Hint::Move, forecast) => capital(format!("{place} {forecast}.")),
        (_, Forecast::WinsIn(moves @ 2..)) => format!("You can win in {moves}."),
        _ => "You can win right now.".into(),
    }
}

pub fn comment(guess: &Guess, mover: Party, detail: Detail) -> String {
    let [place, better] = [guess.played, guess.better()].map(|cell| guess.position.game().place_name(cell));
    let other = mover.other();
    let why = match guess.cause() {
        Some(Cause::MissedBlock(threat)) => {
            return capital(format!("{place} does not block {} threat at {threat}.", other.owns()));
        }
        Some(Cause::UnderThreat(above)) => Some(capital(format!("{} can win on top of it, at {above}.", other.name()))),
        Some(Cause::Allows(motif)) => Some(motifs::reply(&motif, other, detail)),
        Some(Cause::Misses(motif)) if guess.finding() != Finding::MissesWin(1) => {
            Some(motifs::effect(&motif, mover, detail))
        }
        _ => None,
    };
    let (verdict, remedy) = match (guess.finding(), guess.estimate.outlook_of(guess.better())) {
        (Finding::Wins(1), _) => (format!("{place} wins the game."), None),
        (Finding::Wins(moves), _) => (format!("{place} wins in {moves}."), None),
        (Finding::MissesWin(1), _) => (format!("{place} misses the win at {}.", guess.better()), None),
        (Finding::MissesWin(moves), _) => (format!("{place} misses a win in {moves}, with {better}."), None),
        (Finding::Loses(moves), Some(Outlook::Proved(_))) => {
            (format!("{place} loses in {moves}."), Some(format!("Better: {better}, which wins.")))
        }
        (Finding::Loses(moves), _) => {
            (format!("{place} loses in {moves}."), Some(format!("By estimate, {better} was best.")))
        }
        (Finding::Doubtful { played, better: share }, _) => {
            (format!("Estimate: {place} looks doubtful, at about {played}% against {share}% for {better}."), None)
        }
        (Finding::Plausible(percent), _) => {
            (format!("Estimate: {place} leaves {} about {percent}%.", mover.name()), None)
        }
    };
    paragraph([Some(capital(verdict)), why, remedy])
}

/// How much of a review is proved, unless all is.
pub fn reach(review: &Review) -> Option<String> {
    let from = review.proved_from()?;
    Some(match from < review.start + review.grades.len() {
        true => format!("Verdicts are proved from move {}; before that, only quick wins are.", from + 1),
        false => "Here only quick wins are proved, and the rest is estimated.".into(),
    })
}

pub fn suspects(review: &Review) -> Option<String> {
    let numbers = |is_estimate: bool| -> Vec<_> {
        let alike = review.suspects().filter(|guess| guess.is_slip() != is_estimate);
        alike.map(|guess| guess.position.ply() + 1).collect()
    };
    let proved = match numbers(false)[..] {
        [] => None,
        [number] => Some(format!("Move {number} allows or misses a forced win.")),
        ref numbers => Some(format!("Moves {} allow or miss a forced win.", list(numbers))),
    };
    let estimated = match numbers(true)[..] {
        [] => None,
        [number] => Some(format!("Move {number} looks doubtful.")),
        ref numbers => Some(format!("Moves {} look doubtful.", list(numbers))),
    };
    Some(paragraph([proved, estimated])).filter(|words| !words.is_empty())
}
