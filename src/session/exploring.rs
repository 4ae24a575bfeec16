//! The openings: browsing them on the board, and picking some to drill.

use super::{
    Activity, Changed, Context, Destination, Event, Handled, Need, Prompt, Refusal, Remark, Session, Step, going,
    suggesting,
};
use crate::archive::{Drill, Learning, OpeningResults, Players, Scene, Slot, now};
use crate::coach::{self, Branch, Goal, OPENING_LENGTH, Puzzle, Theme};
use crate::rules::{Cell, Contest, Game, Line, Side};
use crate::solver::{Analysis, Score};

pub const OPENINGS: Slot = Slot::Theme(Theme::Openings);

pub struct Explorer {
    pub shown: Scene,
    /// The line that stepping forward follows.
    furthest: Line,
    has_spoken: bool,
}

/// A move from the board on show, with the player's results after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub branch: Branch,
    pub results: OpeningResults,
}

impl Explorer {
    pub(super) fn new(contest: Contest) -> Self {
        Self {
            furthest: contest.line.clone(),
            shown: Scene { contest, players: Players::TWO_HUMANS },
            has_spoken: false,
        }
    }

    /// Every position on the way is scored, since any of them may be drilled.
    pub(super) fn needs(&self) -> Vec<Need> {
        self.shown
            .line
            .positions()
            .take(OPENING_LENGTH)
            .filter(|position| !position.is_over())
            .map(Need::Branches)
            .collect()
    }

    pub fn can_step(&self, step: Step) -> bool {
        self.length_after(step).is_ok()
    }

    fn length_after(&self, step: Step) -> Result<usize, Refusal> {
        let (length, furthest) = (self.shown.line.len(), self.furthest.len());
        match step {
            Step::Back => length.checked_sub(1).ok_or(Refusal::AtStart),
            Step::Forward if length == furthest => Err(Refusal::AtEnd),
            Step::Forward => Ok(length + 1),
            Step::To(length) if length > furthest => Err(Refusal::OnlyMoves(furthest)),
            Step::To(length) => Ok(length),
        }
    }

    pub(super) fn step(&mut self, context: &mut Context, step: Step) -> Handled {
        self.shown.contest.line = self.furthest.prefix(self.length_after(step)?);
        self.introduce(context);
        Ok(Changed::Board)
    }

    pub(super) fn play(&mut self, context: &mut Context, cell: Cell) {
        context.events.push(Event::Moved(cell, self.shown.side_to_move()));
        self.shown.contest.line.push(cell);
        if !self.furthest.starts_with(&self.shown.line) {
            self.furthest = self.shown.line.clone();
        }
        self.introduce(context);
    }

    pub(super) fn introduce(&mut self, context: &mut Context) {
        context.events.push(Event::Spoken(Remark::Exploring(self.shown.clone())));
        self.has_spoken = false;
    }

    pub fn is_at_limit(&self) -> bool {
        self.shown.line.len() >= OPENING_LENGTH || self.shown.is_over()
    }
}

/// Once the moves from here are known, says them.
pub fn speak(session: &mut Session) {
    if !matches!(session.activity(), Activity::Exploring(explorer) if !explorer.has_spoken) {
        return;
    }
    let (openings, fair_play) = (session.openings(), session.check_coach_is_on());
    let Session { context, activities, .. } = session;
    let Activity::Exploring(explorer) = activities.top_mut() else { return };
    match (fair_play, openings) {
        (Err(refusal), _) => context.refuse(refusal),
        (_, None) => return,
        (_, Some(openings)) => {
            context.events.push(Event::Spoken(Remark::Openings(explorer.shown.position(), openings)));
            if explorer.shown.line.is_empty() || explorer.is_at_limit() {
                context.prompt(Prompt::Exploring);
            }
        }
    }
    explorer.has_spoken = true;
}

/// At these moves, or else at the opening that the coach has just spoken of.
pub fn begin(session: &mut Session, line: Option<Line>) -> Handled {
    let (shown, is_named) = (session.shown(), line.is_some());
    let contest = match line {
        Some(line) if line.len() > OPENING_LENGTH => return Err(Refusal::OpeningEnds),
        Some(line) => Contest::of(line, Side::Red),
        None if let Some(line) = session.opening_on_show() => Contest::of(line, shown.first),
        None => Contest::new(Game::FourInARow, Side::Red),
    };
    session.check_fair_play(&contest.position())?;
    let mut explorer = Explorer::new(contest);
    explorer.introduce(&mut session.context);
    suggesting::survey(session, Game::FourInARow);
    if is_named {
        session.activities.return_to_game();
    }
    session.activities.push_aside(Activity::Exploring(explorer));
    Ok(Changed::Board)
}

/// In the openings, it adds that side's positions on the way to the board. Then it sets one that is due.
pub fn drill(session: &mut Session, side: Option<Side>) -> Handled {
    if let Activity::Exploring(explorer) = session.activity() {
        let shown = explorer.shown.clone();
        session.check_fair_play(&shown.position())?;
        let side = side.unwrap_or(shown.side_to_move());
        let own = (0..=shown.line.len().min(OPENING_LENGTH - 1)).filter(|&ply| shown.first.after(ply) == side);
        let lines = own.map(|ply| shown.line.prefix(ply));
        let puzzles: Vec<_> =
            lines.filter_map(|line| puzzle(session.coaching().analysis(&line.position())?, line)).collect();
        if puzzles.is_empty() {
            return Err(Refusal::NothingToDrill(side));
        }
        pick(&mut session.context.archive.learning, puzzles);
    }
    going::go(session, Destination::Theme(Game::FourInARow, Some(Theme::Openings)))
}

/// Those that the player asks for start afresh, and go before any that were waiting.
fn pick(learning: &mut Learning, puzzles: Vec<Puzzle>) {
    let first_due =
        learning.waiting_drills(Game::FourInARow, Theme::Openings).first().map_or(now(), |drill| drill.due());
    learning.puzzles.remove(&(Game::FourInARow, OPENINGS));
    for puzzle in puzzles {
        learning.add_drill(puzzle.clone());
        learning.drills.set(puzzle.line.clone(), Drill { since: first_due.saturating_sub(1), ..Drill::new(puzzle) });
    }
}

pub fn has_drilled_all(session: &Session) -> bool {
    let is_any_due = !session.archive().learning.waiting_drills(Game::FourInARow, Theme::Openings).is_empty();
    session.activities.puzzle_slot() == Some(OPENINGS) && !is_any_due
}

/// None if every move would do.
pub fn puzzle(analysis: Analysis, line: Line) -> Option<Puzzle> {
    let (position, best) = (line.position(), analysis.best_score()?);
    let answers = if best < Score::DRAW { analysis.best_moves() } else { analysis.sound_moves() };
    (answers != position.moves() && line.game() == Game::FourInARow).then(|| Puzzle {
        solution: coach::recommend(&position, &analysis),
        goal: Goal::Opening { outcome: best.outcome() },
        theme: Theme::Openings,
        line,
    })
}
