//! Working through a puzzle.

use super::{
    Activity, Ending, Event, PuzzleProgress, Record, Session, Side, record::now, retrying::against_perfect, speech,
};
use crate::coach::{self, Goal, Puzzle, PuzzleOrder};
use crate::rules::{Cell, Line};
use crate::solver::Analysis;
use rand::RngExt;

pub struct Attempt {
    pub order: PuzzleOrder,
    /// The day, if this is that day's puzzle.
    pub day: Option<u64>,
    /// None until it has been found.
    pub puzzle: Option<Puzzle>,
    pub shown: Record,
    pub is_solved: bool,
    has_erred: bool,
}

pub(super) fn today() -> u64 {
    now() / (24 * 60 * 60 * 1000)
}

impl Attempt {
    pub fn is_open(&self) -> bool {
        self.puzzle.is_some() && !self.is_solved
    }

    pub fn task(&self) -> String {
        let Some(puzzle) = &self.puzzle else { return "Finding a puzzle.".into() };
        let side = self.shown.first.after(puzzle.line.len());
        match puzzle.goal {
            _ if self.is_solved => "Solved.".into(),
            Goal::WinIn(moves) => format!("{side} to play and win in {moves}."),
            Goal::Save => format!("{side} to play: find the only move that saves the game."),
        }
    }
}

impl Session {
    pub fn puzzle_progress(&self) -> PuzzleProgress {
        self.saved().puzzles
    }

    pub fn has_solved_daily(&self) -> bool {
        self.saved().puzzles.last_daily == Some(today())
    }

    pub(super) fn order_puzzle(&mut self, day: Option<u64>) {
        let game = self.settings.game;
        let order = match day {
            Some(day) => PuzzleOrder::daily(game, day),
            None => PuzzleOrder { game, rank: self.saved().puzzles.rank, seed: self.random.random() },
        };
        let shown = Record::new(Line::new(game), against_perfect(Side::Red), Side::Red);
        self.activity =
            Activity::Puzzling(Attempt { order, day, puzzle: None, shown, is_solved: false, has_erred: false });
        self.coaching.forget_requests();
        self.coaching.make_room();
    }

    /// The player is Red in every puzzle.
    pub(super) fn present(&mut self, order: PuzzleOrder, puzzle: Puzzle) {
        let Activity::Puzzling(attempt) = &mut self.activity else { return };
        if attempt.order == order && attempt.puzzle.is_none() {
            attempt.shown.first = Side::Red.after(puzzle.line.len());
            attempt.shown.line = puzzle.line.clone();
            attempt.puzzle = Some(puzzle);
            let (task, board) = (attempt.task(), speech::board(&attempt.shown));
            self.say(task);
            self.events.push(Event::Spoken(board));
        }
    }

    pub(super) fn judge_puzzle_move(&mut self, cell: Cell, analysis: &Analysis) {
        let Activity::Puzzling(attempt) = &mut self.activity else { return };
        let progress = &mut self.saved[self.settings.game as usize].puzzles;
        let position = attempt.shown.position();
        let why = speech::sentence(&coach::explain(&position, cell, analysis));
        if !analysis.sound_moves().contains(cell) {
            if !std::mem::replace(&mut attempt.has_erred, true) && attempt.day.is_none() {
                progress.rank = progress.rank.saturating_sub(1);
            }
            return self.events.push(Event::Refused(format!("Not that one. {why}")));
        } else if !analysis.best_moves().contains(cell) {
            return self.events.push(Event::Refused(format!("There is a faster win. {why}")));
        }
        let is_save = attempt.puzzle.as_ref().is_some_and(|puzzle| puzzle.goal == Goal::Save);
        attempt.is_solved = is_save || position.wins().contains(cell);
        if !attempt.is_solved {
            return self.place(cell);
        }
        let is_repeat = attempt.day.is_some() && attempt.day == progress.last_daily;
        progress.solved = progress.solved.saturating_add((!is_repeat).into());
        progress.last_daily = attempt.day.or(progress.last_daily);
        if attempt.day.is_none() && !attempt.has_erred && !attempt.shown.assisted {
            progress.rank = progress.rank.saturating_add(1).min(PuzzleOrder::top_rank(self.settings.game));
        }
        self.place(cell);
        if is_save {
            self.events.push(Event::Ended(Ending::Win));
        }
        self.say(format!("Solved. {why}"));
    }
}
