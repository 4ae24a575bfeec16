//! A hint: something on the board that tells the sound moves from the others, and then the move.

use super::best_play::plainest_first;
use super::motif::{Making, Motif, Squeeze};
use super::{Cause, Grade, recommend};
use crate::rules::{Cell, Cells, Position};
use crate::solver::{Analysis, Monitor, Score, Solver, Stopped};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// How many bad moves are tried for one with a cause.
const TEMPTATIONS_TRIED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    /// Of the move that it comes to.
    pub grade: Grade,
    /// That move, and best play after it.
    pub line: Vec<Cell>,
    /// What the move gets, or in a hopeless position what the other side does.
    pub motif: Option<Motif>,
    pub pointer: Option<Pointer>,
    /// In a lost position, how hard the move makes it for the other side.
    pub test: Option<Test>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pointer {
    /// At [`Advice::motif`].
    Motif,
    Block(Cell),
    /// The bad moves are just those under these threats.
    KeepOut(Cells),
    /// The most natural of the bad moves, and why it is one.
    Temptation(Cell, Cause),
}

/// Of the replies that do not lose at once, how many keep the win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    pub winning: usize,
    pub replies: usize,
}

impl Advice {
    /// The game is not over.
    pub fn new(
        position: Position,
        analysis: Analysis,
        solver: &mut Solver,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let mut grade = Grade { played: recommend(&position, &analysis), position, analysis, insight: None };
        let mut test = None;
        if grade.score() < Score::DRAW {
            (grade.played, test) = most_testing(&grade, solver, monitor)?;
        }
        let line = grade.line_from(grade.played, solver, monitor)?;
        let has_hope = test.is_some_and(|test| test.winning < test.replies);
        let motif = Motif::after(&grade, &line).filter(|motif| !motif.is_distant() && !has_hope);
        let pointer = point(&grade, motif.as_ref(), solver, monitor)?;
        Ok(Self { grade, line, motif, pointer, test })
    }
}

fn point(
    grade: &Grade,
    motif: Option<&Motif>,
    solver: &mut Solver,
    monitor: &Monitor,
) -> Result<Option<Pointer>, Stopped> {
    let (position, at_motif) = (&grade.position, motif.map(|_| Pointer::Motif));
    let bad = position.moves() - grade.analysis.sound_moves();
    // A threat that already stands is there after the bad moves too.
    let tells_apart = !matches!(motif, None | Some(Motif::Squeeze(Squeeze { making: Making::Standing, .. })));
    if position.wins().is_empty() && position.blocks() == grade.played.bit() {
        return Ok(Some(Pointer::Block(grade.played)));
    } else if tells_apart || bad.is_empty() {
        return Ok(at_motif);
    } else if bad == position.moves() - position.safe_moves() {
        return Ok(Some(Pointer::KeepOut(bad.iter().map(Cell::above).collect())));
    }
    let tempting = plainest_first(position, None, Score::DRAW).into_iter().filter(|&cell| bad.contains(cell));
    for played in tempting.take(TEMPTATIONS_TRIED) {
        let error = Grade { played, ..grade.clone() };
        let cause = Cause::of(&error, &error.line_from(played, solver, monitor)?, &[]);
        if let Some(cause) = cause.filter(Cause::is_in_sight) {
            return Ok(Some(Pointer::Temptation(played, cause)));
        }
    }
    Ok(at_motif)
}

/// The move after which the other side is likeliest to go wrong, and of those the slowest to lose.
fn most_testing(grade: &Grade, solver: &mut Solver, monitor: &Monitor) -> Result<(Cell, Option<Test>), Stopped> {
    let mut tests = Vec::new();
    for cell in grade.position.safe_moves().iter() {
        let after = grade.position.after(cell);
        let mut test = Test { winning: 0, replies: after.safe_moves().len() };
        for reply in after.safe_moves().iter() {
            test.winning += usize::from(!solver.reaches(&after.after(reply), Score::DRAW, monitor)?);
        }
        tests.push((cell, test));
    }
    let ease = |&&(cell, test): &&(Cell, Test)| {
        (1000 * test.winning / test.replies.max(1), Reverse(grade.analysis.score_of(cell)), cell != grade.played)
    };
    Ok(tests.iter().min_by_key(ease).map_or((grade.played, None), |&(cell, test)| (cell, Some(test))))
}
