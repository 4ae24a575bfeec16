//! A review as programs get it. docs/command-line.md lists the fields.

use serde_json::{Value, json};

use super::english::{self, Detail, Party};
use super::link::{Link, LinkError};
use crate::coach::{Cause, Grade, Guess, Review};
use crate::rules::{Cell, Contest, Game, Line, Reader, Side, link_field};
use crate::solver::Outlook;

/// `line` is what `text` was read as. A link also says who started, and whether the swap rule held.
pub fn game_to_review(text: &str, line: Line) -> Result<Contest, LinkError> {
    if link_field(text, "game").is_none() || text.trim_start().starts_with('{') {
        return Ok(Contest::of(line, Side::Red));
    }
    Ok(Link::read(text, Reader::new(line.game()))?.contest)
}

pub fn review_as_json(game: &Contest, review: &Review) -> Value {
    let describe = |ply| {
        let mover = Party::colour(game.first.after(ply));
        review.at(ply).map(|grade| proved(grade, mover)).or_else(|| Some(estimated(review.guess_at(ply)?, mover)))
    };
    (0..game.line.len()).filter_map(describe).collect()
}

fn proved(grade: &Grade, mover: Party) -> Value {
    let game = grade.position.game();
    let mut entry = json!({
        "move": game.move_name(grade.played),
        "score": grade.score(),
        "best_score": grade.best_score(),
        "best_moves": grade.analysis.best_moves().iter().map(|cell| game.move_name(cell)).collect::<Value>(),
        "verdict": grade.verdict(),
        "comment": english::comment(grade, mover, Detail::Full),
    });
    if let Some(insight) = &grade.insight {
        entry["line"] = insight.played.line[1..].iter().map(|&cell| game.move_name(cell)).collect();
        entry["difficulty"] = json!(insight.difficulty);
        entry["cause"] = json!(insight.cause.as_ref().map(|found| cause(game, found)));
    }
    entry
}

fn estimated(guess: &Guess, mover: Party) -> Value {
    let game = guess.position.game();
    let (score, percent) = match guess.outlook() {
        Outlook::Proved(score) => (Some(score), None),
        Outlook::Likely(percent) => (None, Some(percent)),
    };
    json!({
        "move": game.move_name(guess.played),
        "score": score,
        "verdict": null,
        "estimate": { "percent": percent, "best_move": game.move_name(guess.better()), "doubtful": guess.is_suspect() },
        "cause": guess.cause().map(|found| cause(game, &found)),
        "comment": english::comment_on_guess(guess, mover, Detail::Full),
    })
}

fn cause(game: Game, cause: &Cause) -> Value {
    let cells: Vec<_> = cause.sketch().cells().iter().map(Cell::to_string).collect();
    json!({ "kind": cause.id(game.rules().has_gravity()), "cells": cells })
}
