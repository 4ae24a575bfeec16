//! A whole game's review.

use super::grammar::{count, list, paragraph};
use super::{Detail, Party, board, capital, coach, estimates, motifs, swapping};
use crate::archive::Scene;
use crate::coach::{Chance, Finish, Grade, Guess, Rescue, Review, Story, Verdict, WinningThreat};
use crate::rules::Side;
use crate::session::{Bookmark, Study};

/// "80% accurate, with 1 blunder and 2 mistakes".
pub fn errors(game: &Scene, review: &Review, side: Side) -> String {
    let started = side == game.first;
    let made = Verdict::ERRORS.into_iter().filter(|&verdict| review.count(started, verdict) > 0);
    let made: Vec<_> = made.map(|verdict| count(review.count(started, verdict), &verdict.to_string())).collect();
    let slips = review.suspects().filter(|guess| guess.is_slip() && game.first.after(guess.position.ply()) == side);
    let slips = slips.count();
    match review.accuracy(started) {
        None if made.is_empty() && slips > 0 => format!("{} allowed or missed", count(slips, "forced win")),

        None if !review.guesses.is_empty() && made.is_empty() => "no proved error".into(),
        None if !review.guesses.is_empty() => format!("{} among the proved moves", list(made)),
        None => "no error to make".into(),
        Some(percent) if made.is_empty() => format!("{percent}% accurate"),
        Some(percent) => format!("{percent}% accurate, with {}", list(made)),
    }
}

/// How the game was decided, if it was.
pub fn story(game: &Scene, review: &Review, detail: Detail) -> Option<String> {
    let story = Story::of(game, review)?;
    let winner = Party::mover(game, usize::from(story.winner != game.first));
    let loser = winner.other();
    let ending = match story.threat {
        Some(threat) => winning_threat(threat, winner, review),
        None if story.was_lost != Some(false) => board::turn_or_result(game),
        None => format!("{} The position was not lost yet.", board::turn_or_result(game)),
    };
    let chance = match story.last_chance {
        Some(Chance { number, cell, rescue }) => Some(capital(match rescue {
            Rescue::Wins => format!("{} could still have won with {cell}, at move {number}.", loser.name()),
            Rescue::Draws => format!("{} last chance to save the game was {cell}, at move {number}.", loser.owns()),
            Rescue::Avoids => format!("{} could have avoided that with {cell}, at move {number}.", loser.name()),
            Rescue::HoldsOut => format!("{} could have held out longer with {cell}, at move {number}.", loser.name()),
        })),
        None if story.was_lost == Some(true) && review.grades.len() > 1 && review.guesses.is_empty() => {
            Some(capital(format!("{} had no way to save this game against best play.", loser.name())))
        }
        None => None,
    };
    Some(paragraph([Some(ending), detail.extra(chance)]))
}

fn winning_threat(
    WinningThreat { cell, made_at, finish, good_rows }: WinningThreat,
    winner: Party,
    review: &Review,
) -> String {
    let loser = winner.other().name();
    let finish = match finish {
        Finish::NotBlocked => format!("{loser} did not block it."),
        Finish::TwoThreats(other) => format!("{loser} could not block both it and {other}."),
        Finish::Stacked(under) => format!("{loser} had to block at {under}, just under it."),
        Finish::PlayedUnder => format!("{loser} played under it."),
        Finish::Zugzwang if let Some(rows) = good_rows => {
            format!(
                "its {} row suits {}, so {loser} ran out of safe moves.",
                motifs::parity(rows),
                motifs::suited(rows)
            )
        }
        Finish::Zugzwang => format!("{loser} ran out of safe moves, and had to play under it."),
    };
    let win = match made_at > review.start {
        true => format!("{} won with the threat at {cell}, made at move {made_at}.", winner.name()),
        false => format!("{} won with the threat at {cell}, which was there from the start.", winner.name()),
    };
    // After a set-up, the loser may never have moved.
    if review.grades.len() > 1 { format!("{} {}", capital(win), capital(finish)) } else { capital(win) }
}

/// Where the key moments are, and the rest of the player's errors in one line.
fn overview(study: &Study, review: &Review) -> String {
    let moments = study.key_moments(review);
    let numbers = list(moments.iter().map(|grade| grade.position.ply() + 1));
    let key = match moments.len() {
        0 => None,
        1 => Some(format!("The key moment is move {numbers}.")),
        _ => Some(format!("The key moments are moves {numbers}.")),
    };
    let others: Vec<_> = review.errors().filter(|grade| study.is_own(grade) && !moments.contains(grade)).collect();
    let rest = match (others.len(), moments.is_empty()) {
        (0, _) if review.faults().next().is_none() && review.guesses.is_empty() => Some(no_errors(&study.game).into()),
        (0, _) => None,
        (1, true) => Some("There was 1 error, and no key moment.".into()),
        (errors, true) => Some(format!("There were {errors} errors, and no key moment.")),
        (1, false) => Some("There was 1 more error.".into()),
        (errors, false) => Some(format!("There were {errors} more errors.")),
    };
    paragraph([
        swapping::comment(&study.game, review),
        key,
        rest,
        estimates::reach(review),
        estimates::suspects(review),
    ])
}

/// As a review opens.
pub fn summary(study: &Study, review: &Review, detail: Detail) -> String {
    let moment = study
        .grade_in(review)
        .filter(|grade| grade.is_fault())
        .map(|grade| format!("Move {}. {}", grade.position.ply() + 1, comment_on(study, grade, detail)));
    paragraph([Some("Review.".into()), story(&study.game, review, detail), Some(overview(study, review)), moment])
}

/// "move 7, by Red".
fn heading(game: &Scene, grade: &Grade) -> String {
    format!("move {}, by {}", grade.position.ply() + 1, board::side(game.first.after(grade.position.ply())))
}

pub fn all_errors(game: &Scene, review: &Review) -> String {
    let describe = |grade: &Grade| format!("{}, {} at {}", heading(game, grade), grade.verdict(), grade.played);
    let all: Vec<_> = review.errors().map(describe).collect();
    let unproved = [estimates::reach(review), estimates::suspects(review)];
    if all.is_empty() {
        let none = if review.guesses.is_empty() { no_errors(game) } else { "No error is proved." };
        let none = (!review.suspects().any(Guess::is_slip)).then(|| none.into());
        return paragraph([none].into_iter().chain(unproved));
    }
    let totals = Side::BOTH.map(|side| format!("{}: {}.", board::name(game.players, side), errors(game, review, side)));
    paragraph([
        Some(format!("{}: {}.", count(all.len(), "error"), all.join("; "))),
        review.turning_point().map(|grade| format!("The turning point was {}.", heading(game, grade))),
        Some(totals.join(" ")),
        Some(paragraph(unproved)).filter(|words| !words.is_empty()),
        Some("Type next, previous, or jump and a move's number.".into()),
    ])
}

fn comment_on(study: &Study, grade: &Grade, detail: Detail) -> String {
    coach::comment(grade, Party::mover(&study.game, grade.position.ply()), detail)
}

/// What stands beside the board at this point of a review. At the end of the game, that is its story.
pub fn note(study: &Study, review: &Review, detail: Detail) -> Option<String> {
    let grade = study.grade_in(review);
    if study.is_at_end()
        && !grade.is_some_and(Grade::is_fault)
        && let Some(story) = story(&study.game, review, detail)
    {
        return Some(paragraph([Some(story), estimates::reach(review)]));
    }
    let Some(grade) = grade else {
        if study.bookmark() == (Bookmark::Move { number: 1, of: study.game.line.len() })
            && let Some(words) = swapping::comment(&study.game, review)
        {
            return Some(words);
        }
        let guess = review.guess_at(study.move_on_show()?.0.ply())?;
        return Some(estimates::comment(guess, Party::mover(&study.game, guess.position.ply()), detail));
    };
    let moments = if review.is_complete() { study.key_moments(review) } else { Vec::new() };
    let rank = moments.iter().position(|&moment| moment == grade);
    Some(paragraph([
        rank.map(|rank| format!("Key moment {} of {}.", rank + 1, moments.len())),
        Some(comment_on(study, grade, detail)),
    ]))
}

fn no_errors(game: &Scene) -> &'static str {
    if game.game().has_swap() { "After the opening, nobody made an error." } else { "Nobody made an error." }
}
