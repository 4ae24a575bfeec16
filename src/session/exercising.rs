//! A position with something to find in it. Puzzles, retries and lessons differ only in their [`Task`].

use super::{Changed, Context, Ending, Event, Handled, LessonPlace, Prompt, Refusal, Remark, Subject};
use crate::archive::{Player, Players, PuzzleInHand, Scene, Slot};
use crate::coach::{Goal, Grade, Puzzle, Theme, Verdict};
use crate::opponents::Level;
use crate::rules::{Cell, Contest, Game, Side};

/// The person has the side to move, and the strongest level the other.
#[derive(Clone)]
pub struct Task {
    pub start: Contest,
    pub aim: Aim,
    /// Whether the game goes on, unjudged, once the aim is met.
    pub plays_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Each move must be the fastest, up to the win.
    WinIn(u8),
    /// These are met by one move that keeps the outcome.
    Save,
    KeepWin,
    HoldDraw,
    /// And these by one that is no fault of any kind.
    WinQuickly,
    HoldOut,
    NoError,
    /// The same, where the player once made this error.
    Mend(Cell),
    /// In a lost opening, by one of the moves that lose slowest.
    Resist,
    /// Each move must keep the outcome, up to the end of the game.
    WinOut,
    DrawOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExercisePhase {
    /// There is only something to look at.
    Reading,
    Solving,
    /// This attempt waits for the scores.
    Judging(Cell),
    PlayingOn,
    Over,
}

pub enum Source {
    Puzzle(Slot, Puzzle),
    Lesson(LessonPlace),
    Retry(PastError),
}

pub struct Exercise {
    pub task: Task,
    pub source: Source,
    pub shown: Scene,
    pub phase: ExercisePhase,
    /// The last wrong move on this board.
    pub refused: Option<Cell>,
}

/// All that is said of an exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brief {
    pub game: Game,
    pub side: Side,
    pub aim: Aim,
    pub phase: ExercisePhase,
    pub occasion: Occasion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Puzzle(Theme),
    Lesson(LessonPlace),
    Retry(PastError),
}

/// Error `number` of `count`, which was the game's move `ply + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastError {
    pub number: usize,
    pub count: usize,
    pub ply: usize,
    pub played: Cell,
}

impl Exercise {
    pub(super) fn new(task: Task, source: Source) -> Self {
        let players =
            Players::against(task.start.side_to_move(), Player::Computer(Level::strongest(task.start.game())));
        Self {
            shown: Scene { contest: task.start.clone(), players },
            task,
            source,
            phase: ExercisePhase::Solving,
            refused: None,
        }
    }

    /// The player is Red, but in an opening it is Red that starts.
    pub fn puzzle(slot: Slot, in_hand: &PuzzleInHand) -> Self {
        let (line, played) = (in_hand.puzzle.line.clone(), in_hand.line.clone());
        let aim = match in_hand.puzzle.goal {
            Goal::WinIn(moves) => Aim::WinIn(moves),
            Goal::Save => Aim::Save,
            Goal::Mend(played) => Aim::Mend(played),
            Goal::Opening { outcome: 0 } => Aim::HoldDraw,
            Goal::Opening { outcome: 1.. } => Aim::KeepWin,
            Goal::Opening { .. } => Aim::Resist,
        };
        let first = if in_hand.puzzle.theme == Theme::Openings { Side::Red } else { Side::Red.after(line.len()) };
        let start = Contest::of(line, first);
        let mut exercise =
            Self::new(Task { start, aim, plays_on: false }, Source::Puzzle(slot, in_hand.puzzle.clone()));
        exercise.shown.contest.line = played;
        exercise
    }

    pub fn brief(&self) -> Brief {
        let (start, ply) = (&self.task.start, self.task.start.line.len());
        let occasion = match &self.source {
            Source::Puzzle(_, puzzle) => Occasion::Puzzle(puzzle.theme),
            Source::Lesson(place) => Occasion::Lesson(*place),
            &Source::Retry(error) => Occasion::Retry(error),
        };
        let aim = match self.task.aim {
            Aim::WinIn(moves) => {
                Aim::WinIn(moves.saturating_sub((self.shown.line.len() - ply).div_ceil(2) as u8).max(1))
            }
            aim => aim,
        };
        Brief { game: start.game(), side: start.side_to_move(), aim, phase: self.phase, occasion }
    }

    pub fn present(&self, context: &mut Context) {
        context.say(Remark::Set(self.brief()));
        match self.source {
            Source::Puzzle(..) | Source::Lesson(_) => {
                context.events.push(Event::Spoken(Remark::Board(self.shown.board())))
            }
            Source::Retry(_) => context.prompt(Prompt::Board),
        }
        if let Source::Lesson(_) = self.source {
            context.prompt(self.prompt());
        }
    }

    pub(super) fn prompt(&self) -> Prompt {
        match self.source {
            _ if self.is_open() => Prompt::Solving,
            Source::Lesson(_) => Prompt::NextStep,
            Source::Puzzle(..) => Prompt::NextPuzzle,
            Source::Retry(_) => Prompt::NextError,
        }
    }

    pub(super) fn known_error(&self) -> Option<Cell> {
        match (&self.source, self.task.aim) {
            _ if self.refused.is_some() || self.shown.line != self.task.start.line => self.refused,
            (Source::Retry(error), _) => Some(error.played),
            (_, Aim::Mend(played)) => Some(played),
            _ => None,
        }
    }

    /// Whether moves are judged, so that scores and threats would give the answer away.
    pub fn is_open(&self) -> bool {
        matches!(self.phase, ExercisePhase::Solving | ExercisePhase::Judging(_))
    }

    /// A person's legal move.
    pub(super) fn attempt(&mut self, context: &mut Context, cell: Cell) -> Changed {
        if self.is_open() {
            self.phase = ExercisePhase::Judging(cell);
            return Changed::Nothing;
        }
        self.play(context, cell);
        Changed::Board
    }

    pub fn play(&mut self, context: &mut Context, cell: Cell) {
        self.shown.contest.line.push(cell);
        self.refused = None;
        context.report_move(self.shown.clone(), Remark::Played);
        if self.shown.is_over() && self.is_open() {
            // The computer has filled the board, and so the draw is held.
            context.say(Remark::Held);
            self.note_success(context);
        } else if let (Aim::WinIn(moves), None) = (self.brief().aim, self.shown.computer_to_move())
            && self.is_open()
        {
            context.say(Remark::WinsIn(moves));
        }
        if self.shown.is_over() {
            self.phase = ExercisePhase::Over;
        }
        let line = self.shown.line.clone();
        self.update_puzzle(context, |in_hand| in_hand.line = line);
    }

    /// Passes or refuses the attempt, once its scores are known.
    pub(super) fn judge(&mut self, context: &mut Context) -> Changed {
        let ExercisePhase::Judging(cell) = self.phase else { return Changed::Nothing };
        let Some(grade) = context.coaching.grade(self.shown.position(), cell) else { return Changed::Nothing };
        let is_race = matches!(self.task.aim, Aim::WinIn(_) | Aim::WinOut | Aim::DrawOut);
        self.phase = ExercisePhase::Solving;
        let is_wrong = match self.task.aim {
            Aim::WinIn(_) | Aim::Resist => grade.verdict() != Verdict::Best,
            Aim::WinQuickly | Aim::HoldOut | Aim::NoError | Aim::Mend(_) => grade.is_fault(),
            Aim::Save | Aim::KeepWin | Aim::HoldDraw | Aim::WinOut | Aim::DrawOut => grade.verdict().changes_outcome(),
        };
        if is_wrong {
            // A slower win is no slip.
            let is_slip = !matches!(self.task.aim, Aim::WinIn(_)) || grade.verdict().changes_outcome();
            if is_slip {
                self.update_puzzle(context, |in_hand| in_hand.has_slipped = true);
            }
            self.refused = Some(cell);
            context.coaching.forget_requests();
            context.refuse(Refusal::WrongMove(self.shown.side_to_move(), Box::new(grade)));
            return Changed::Nothing;
        }
        if is_race && !grade.position.after(cell).is_over() {
            self.play(context, cell);
        } else {
            self.succeed(context, grade);
        }
        Changed::Board
    }

    fn succeed(&mut self, context: &mut Context, grade: Grade) {
        self.phase = if self.task.plays_on { ExercisePhase::PlayingOn } else { ExercisePhase::Over };
        self.play(context, grade.played);
        if !self.task.plays_on && !self.shown.is_over() {
            context.events.push(Event::Ended(Ending::Win));
        }
        context.say(if self.task.plays_on { Remark::Correct(grade) } else { Remark::Solved(grade) });
        self.note_success(context);
    }

    fn note_success(&self, context: &mut Context) {
        match &self.source {
            Source::Puzzle(slot, puzzle) => context.archive.learning.note_solved(*slot, puzzle),
            Source::Lesson(place) => {
                place.note_done(&mut context.archive);
                let is_done = context.archive.learning.progress(place.game).steps_done(place.lesson())
                    == place.lesson().steps.len();
                if is_done && place.is_last_step() {
                    context.say(Remark::LessonDone(*place));
                }
                context.prompt(Prompt::NextStep);
            }
            Source::Retry(_) => context.prompt(Prompt::NextError),
        }
    }

    /// What `why` is about. Only after a hint does it give the answer to an open exercise away.
    pub(super) fn subject(&self, is_hinted: bool) -> Option<Subject> {
        let here = |played| Subject { start: self.shown.clone(), played, tells: false };
        let ply = self.task.start.line.len();
        Some(match (self.refused, self.brief().occasion) {
            _ if is_hinted => here(None),
            (Some(played), _) => here(Some(played)),
            (None, Occasion::Retry(error)) if self.is_open() => here(Some(error.played)),
            (None, _) if self.is_open() => here(None),
            _ => {
                Subject { start: self.shown.prefix(ply), played: Some(*self.shown.line.moves().get(ply)?), tells: true }
            }
        })
    }

    /// How many moves an undo would leave.
    pub fn undo_length(&self) -> Option<usize> {
        if self.task.plays_on { self.shown.before_last_human_move(self.task.start.line.len()) } else { None }
    }

    pub(super) fn undo(&mut self, context: &mut Context) -> Handled {
        let length = self.undo_length().ok_or(Refusal::NothingToUndo)?;
        let cells = self.shown.line.moves()[length..].into();
        self.shown = self.shown.prefix(length);
        self.phase =
            if length == self.task.start.line.len() { ExercisePhase::Solving } else { ExercisePhase::PlayingOn };
        context.say(Remark::TookBack(cells, self.shown.clone()));
        Ok(Changed::Board)
    }

    pub fn note_help(&self, context: &mut Context) {
        self.update_puzzle(context, |in_hand| in_hand.is_helped = true);
    }

    /// An open puzzle is saved as it stands, so that a reload finds it again.
    fn update_puzzle(&self, context: &mut Context, change: impl FnOnce(&mut PuzzleInHand)) {
        if self.is_open()
            && let Source::Puzzle(slot, puzzle) = &self.source
        {
            context.archive.learning.edit_attempt(*slot, puzzle, change);
        }
    }
}
