//! `review` and `puzzles`.

use super::{Done, arguments::read_moves};
use crate::coach::{Grade, PuzzleOrder, Review};
use crate::rules::{Base, Cell, Contest, Game};
use crate::session::english;
use crate::solver::{Monitor, Solver};
use rand::RngExt;
use serde_json::json;
use std::collections::HashSet;
use std::io::{self, Write};

/// Repeats are avoided among this many puzzles at a time.
const PUZZLES_REMEMBERED: usize = 100_000;
/// Four-Patch has few puzzles of some kinds, so in the end a repeat must do.
const TRIES_FOR_A_NEW_PUZZLE: usize = 20;

pub fn print_review(notation: (Option<Game>, Option<Base>), moves: &str, json: bool) -> Done {
    let Contest { line, first, .. } = read_moves(moves, notation)?.contest;
    let (game, review) = (line.game(), Review::of(&line, &mut Solver::default(), &Monitor::default()));
    let comment = |grade: &Grade| english::comment(grade, english::Party::colour(first.after(grade.position.ply())));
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
                entry["line"] = insight.line[1..].iter().map(|&cell| game.move_name(cell)).collect();
                entry["cause"] = json!(insight.cause.as_ref().map(|cause| {
                    let cells: Vec<_> = cause.sketch().cells().iter().map(Cell::to_string).collect();
                    json!({ "kind": cause.id(game.rules().has_gravity()), "cells": cells })
                }));
            }
            entry
        };
        return Ok(writeln!(output, "{}", review.0.iter().flatten().map(describe).collect::<serde_json::Value>())?);
    }
    writeln!(output, "move score best_score best_moves verdict")?;
    for grade in review.0.iter().flatten() {
        let (played, best) = (game.move_name(grade.played), best_moves(grade).join(","));
        writeln!(output, "{played:<4} {:>5} {:>10} {best:<10} {}", grade.score(), grade.best_score(), grade.verdict())?;
    }
    for grade in review.key_moments(|_| true).into_iter().filter(|&grade| Some(grade) != review.turning_point()) {
        writeln!(output, "Move {} was a key moment. {}", grade.position.ply() + 1, comment(grade))?;
    }
    if let Some(grade) = review.turning_point() {
        writeln!(output, "The turning point was move {}. {}", grade.position.ply() + 1, comment(grade))?;
    }
    Ok(())
}

pub fn print_puzzles(game: Game, count: u64, seed: Option<u64>) -> Done {
    let (mut solver, mut random, mut printed) = (Solver::default(), crate::random(seed), HashSet::new());
    for _ in 0..count {
        let mut candidates = std::iter::repeat_with(|| {
            let order = PuzzleOrder {
                game,
                rank: random.random_range(0..=PuzzleOrder::top_rank(game)),
                seed: random.random(),
                theme: None,
            };
            order.fill(&mut solver, &Monitor::default()).expect("nothing stops this search")
        });
        let fresh =
            candidates.by_ref().take(TRIES_FOR_A_NEW_PUZZLE).find(|puzzle| printed.insert(puzzle.line.position()));
        let puzzle = fresh.or_else(|| candidates.next()).expect("puzzles have no end");
        writeln!(io::stdout(), "{} {}", puzzle.line, game.move_name(puzzle.solution))?;
        if printed.len() >= PUZZLES_REMEMBERED {
            printed.clear();
        }
    }
    Ok(())
}
