//! `review`: a verdict on each move of a game.

use super::Done;
use super::arguments::read_moves;
use crate::archive::{Players, Scene};
use crate::coach::{Grade, Review};
use crate::opponents;
use crate::rules::{Base, Cell, Contest, Game};
use crate::session::english;
use crate::solver::{Monitor, Solver};
use serde_json::json;
use std::io::{self, Write};

pub fn print(notation: (Option<Game>, Option<Base>), moves: &str, json: bool) -> Done {
    let scene = Scene { contest: read_moves(moves, notation)?.contest, players: Players::TWO_HUMANS };
    let Contest { line, first, .. } = &scene.contest;
    let (game, review) = (line.game(), Review::of(line, &mut Solver::default(), &Monitor::default()));
    let comment = |grade: &Grade| {
        english::comment(grade, english::Party::colour(first.after(grade.position.ply())), english::Detail::Full)
    };
    let best_moves =
        |grade: &Grade| grade.analysis.best_moves().iter().map(|cell| game.move_name(cell)).collect::<Vec<_>>();
    let mut output = io::stdout().lock();
    if json {
        let describe = |grade: &Grade| {
            let mut entry = json!({
                "move": game.move_name(grade.played),
                "score": grade.score(),
                "best_score": grade.best_score(),
                "best_moves": best_moves(grade),
                "verdict": grade.verdict(),
                "comment": comment(grade),
            });
            if let Some(insight) = &grade.insight {
                entry["line"] = insight.played.line[1..].iter().map(|&cell| game.move_name(cell)).collect();
                entry["difficulty"] = json!(insight.difficulty);
                entry["cause"] = json!(insight.cause.as_ref().map(|cause| {
                    let cells: Vec<_> = cause.sketch().cells().iter().map(Cell::to_string).collect();
                    json!({ "kind": cause.id(game.rules().has_gravity()), "cells": cells })
                }));
            }
            entry
        };
        return Ok(writeln!(
            output,
            "{}",
            review.grades.iter().flatten().map(describe).collect::<serde_json::Value>()
        )?);
    }
    writeln!(output, "move score best_score best_moves verdict")?;
    for grade in review.grades.iter().flatten() {
        let (played, best) = (game.move_name(grade.played), best_moves(grade).join(","));
        writeln!(output, "{played:<4} {:>5} {:>10} {best:<10} {}", grade.score(), grade.best_score(), grade.verdict())?;
    }
    if let Some(story) = english::story(&scene, &review, english::Detail::Full) {
        writeln!(output, "{story}")?;
    }
    let moments = review.key_moments(opponents::rung_for(game, opponents::NEWCOMER), |_| true);
    for grade in moments.into_iter().filter(|&grade| Some(grade) != review.turning_point()) {
        writeln!(output, "Move {} was a key moment. {}", grade.position.ply() + 1, comment(grade))?;
    }
    if let Some(grade) = review.turning_point() {
        writeln!(output, "The turning point was move {}. {}", grade.position.ply() + 1, comment(grade))?;
    }
    Ok(())
}
