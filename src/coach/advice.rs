//! A hint: something on the board that tells the sound moves from the others, and then the move.

use super::best_play::plainest_first;
use super::motif::Motif;
use super::weighing::if_quick;
use super::{Cause, Feature, Grade, Sequel, recommend};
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
    pub sequel: Sequel,
    pub pointer: Option<Pointer>,
    /// In a lost position, how hard the move makes it for the other side.
    pub test: Option<Test>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pointer {
    /// At what the move gets.
    Motif,
    Block(Cell),
    /// The bad moves are just those under these threats.
    KeepOut(Cells),
    /// What the other side threatens to do, which the move stops.
    Danger(Motif),
    /// The most natural of the bad moves, and why it is one.
    Temptation(Cell, Cause),
    /// In a lost position: a natural reply to the move, and what the player then gets.
    Trap(Cell, Motif),
    Feature(Feature),
    /// With nothing on the board to point at: the move and a bad one, from left to right.
    Choice([Cell; 2]),
}

impl Pointer {
    pub(super) fn choice(good: Cell, bad: Cell) -> Self {
        Self::Choice([good.min(bad), good.max(bad)])
    }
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
        let grade = Grade { played: recommend(&position, &analysis), position, analysis, insight: None };
        let advice = if_quick(position.game(), 1000, monitor, |part| Self::find(grade.clone(), solver, part))?;
        let sequel = Sequel { line: vec![grade.played], motif: None };
        Ok(advice.unwrap_or(Self { grade, sequel, pointer: None, test: None }))
    }

    fn find(mut grade: Grade, solver: &mut Solver, monitor: &Monitor) -> Result<Self, Stopped> {
        let mut test = None;
        if grade.score() < Score::DRAW
            && let Some(found) =
                if_quick(grade.position.game(), 200, monitor, |part| most_testing(&grade, solver, part))?
        {
            (grade.played, test) = found;
        }
        let mut sequel = grade.sequel(solver, monitor)?;
        // While the other side may well go wrong, only a threat that it has already is to the point.
        if test.is_some_and(|test| test.winning < test.replies) {
            sequel.motif.take_if(|motif| motif.first_move().is_some());
        }
        let pointer = point(&grade, sequel.motif.as_ref(), solver, monitor)?;
        Ok(Self { grade, sequel, pointer, test })
    }

    /// For a player who knows that this move is wrong, so that a choice with it would be none.
    #[must_use]
    pub fn knowing(mut self, wrong: Cell) -> Self {
        let others = self.grade.position.moves() - self.grade.analysis.sound_moves() - wrong.bit();
        if matches!(self.pointer, Some(Pointer::Choice(cells)) if cells.contains(&wrong)) {
            let tempting = others.iter().max_by_key(|&cell| self.grade.position.groups_through(cell));
            self.pointer = tempting.map(|other| Pointer::choice(self.grade.played, other));
        }
        self
    }
}

fn point(
    grade: &Grade,
    motif: Option<&Motif>,
    solver: &mut Solver,
    monitor: &Monitor,
) -> Result<Option<Pointer>, Stopped> {
    let position = &grade.position;
    let bad = position.moves() - grade.analysis.sound_moves();
    // A threat that already stands is there after the bad moves too.
    let tells_apart = motif.is_some_and(|motif| motif.first_move().is_some() && motif.is_plain());
    let is_lost = grade.score() < Score::DRAW;
    if position.wins().is_empty() && position.blocks() == grade.played.bit() {
        return Ok(Some(Pointer::Block(grade.played)));
    } else if tells_apart && !is_lost {
        return Ok(Some(Pointer::Motif));
    } else if let Some(attack) = danger(grade) {
        return Ok(Some(Pointer::Danger(attack)));
    } else if is_lost {
        let feature = Feature::of(position, grade.played, position.moves() - grade.faultless_moves());
        return Ok(trap(grade).or(feature.map(Pointer::Feature)));
    } else if bad.is_empty() {
        return Ok(motif.filter(|motif| motif.is_plain()).map(|_| Pointer::Motif));
    } else if bad == position.moves() - position.safe_moves() {
        return Ok(Some(Pointer::KeepOut(bad.iter().map(Cell::above).collect())));
    }
    let mut tempting = plainest_first(position, None, Score::DRAW);
    tempting.retain(|&cell| bad.contains(cell));
    for &played in tempting.iter().take(TEMPTATIONS_TRIED) {
        let error = grade.instead(played);
        let cause = Cause::find(&error, &error.sequel(solver, monitor)?, None, solver, monitor)?;
        if let Some(cause) = cause.filter(Cause::is_in_sight) {
            return Ok(Some(Pointer::Temptation(played, cause)));
        }
    }
    let feature = Feature::of(position, grade.played, bad).map(Pointer::Feature);
    Ok(feature.or(tempting.first().map(|&other| Pointer::choice(grade.played, other))))
}

fn trap(grade: &Grade) -> Option<Pointer> {
    let after = grade.position.after(grade.played);
    for reply in plainest_first(&after, None, Score::DRAW) {
        if after.safe_moves().contains(reply)
            && let Some(attack @ Motif::Attack { .. }) = Motif::threatened(&after.after(reply).passed())
        {
            return Some(Pointer::Trap(reply, attack));
        }
    }
    None
}

/// An attack that some moves allow, and the hint's does not.
fn danger(grade: &Grade) -> Option<Motif> {
    let attack = Motif::threatened(&grade.position).filter(|attack| matches!(attack, Motif::Attack { .. }))?;
    let allows = |cell| Motif::threatened(&grade.position.after(cell).passed());
    let is_real = grade.position.safe_moves().iter().any(|cell| allows(cell).as_ref() == Some(&attack));
    // A player who hears of it takes its first cell, so that must not be the error.
    let obvious = attack.first_move().filter(|&cell| grade.position.moves().contains(cell));
    let misleads = obvious.is_some_and(|cell| grade.instead(cell).is_fault());
    (is_real && !misleads && allows(grade.played).is_none()).then_some(attack)
}

/// Of the moves that are no fault, the one after which the other side is likeliest to go wrong, and then the
/// slowest to lose.
fn most_testing(grade: &Grade, solver: &mut Solver, monitor: &Monitor) -> Result<(Cell, Option<Test>), Stopped> {
    let mut tests = Vec::new();
    for cell in (grade.position.safe_moves() & grade.faultless_moves()).iter() {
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
