//! Show why: best play from a move to the end, and then from the better one, a step at a time.

use super::{Changed, Coaching, Context, Event, Need, Prompt, Question, Refusal, Remark, Step};
use crate::archive::Scene;
use crate::coach::{Cause, Finding, Grade, Guess, Insight, Motif, Sequel, Sketch};
use crate::rules::Cell;
use crate::solver::Score;

pub struct Showing {
    subject: Subject,
    /// Empty until the lines are known.
    chapters: Vec<Chapter>,
    /// Which chapter is on the board, and how many of its moves.
    place: (usize, usize),
    /// Where there is a clock, it plays on by itself until it is stepped or paused.
    pub is_paused: bool,
    pub shown: Scene,
}

/// What is asked about, on the board before it.
#[derive(Clone)]
pub struct Subject {
    pub start: Scene,
    /// None for whatever a hint would give.
    pub played: Option<Cell>,
    /// False while the better move is still to be found.
    pub tells: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    pub start: Scene,
    /// Of the line's first move.
    pub grade: Grade,
    pub line: Vec<Cell>,
    pub showcase: Showcase,
    /// How the line is won.
    pub motif: Option<Motif>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showcase {
    Error { tells: bool },
    Better,
    Plain,
}

impl Chapter {
    fn new(start: &Scene, grade: Grade, Sequel { line, motif }: Sequel, showcase: Showcase) -> Self {
        Self { start: start.clone(), grade, line, motif, showcase }
    }

    /// The board after this many of its moves.
    pub fn after(&self, moves: usize) -> Scene {
        let mut scene = self.start.clone();
        scene.contest.ruling = None;
        self.line[..moves].iter().for_each(|&cell| scene.contest.line.push(cell));
        scene
    }

    pub fn sketch(&self) -> Sketch {
        match (self.grade.cause(), &self.motif) {
            (Some(cause), _) if !matches!(cause, Cause::Misses(_) | Cause::OffCentre { .. }) => cause.sketch(),
            (_, Some(motif)) => motif.sketch(self.grade.score() >= Score::DRAW),
            _ => Sketch::default(),
        }
    }
}

impl Subject {
    pub fn need(&self) -> Need {
        self.played.map_or(Need::Advice(self.start.position()), |played| Need::Insight(self.start.position(), played))
    }

    fn quick_end(&self, coaching: &Coaching) -> Option<Guess> {
        coaching.quick_end(&self.start.position(), self.played)
    }

    fn chapters(&self, coaching: &Coaching) -> Option<Vec<Chapter>> {
        if let Some(guess) = self.quick_end(coaching) {
            let (mut grade, sequel) = (guess.proved_part()?, coaching.quick_line(&guess)?.clone());
            let showcase = match guess.finding() {
                Finding::Loses(_) => Showcase::Error { tells: true },
                Finding::MissesWin(_) => Showcase::Better,
                _ => Showcase::Plain,
            };
            grade.insight =
                Some(Insight { played: sequel.clone(), better: None, cause: guess.cause(), difficulty: None });
            return Some(vec![Chapter::new(&self.start, grade, sequel, showcase)]);
        }
        let Some(played) = self.played else {
            let advice = coaching.advice(&self.start.position())?;
            return Some(vec![Chapter::new(&self.start, advice.grade, advice.sequel, Showcase::Plain)]);
        };
        let grade = coaching.grade(self.start.position(), played)?;
        let insight = grade.insight.clone()?;
        let better = if self.tells && grade.has_better() { insight.better } else { None };
        let better = better.map(|sequel| Chapter::new(&self.start, grade.better(), sequel, Showcase::Better));
        let showcase = if grade.is_fault() { Showcase::Error { tells: self.tells } } else { Showcase::Plain };
        Some([Chapter::new(&self.start, grade, insight.played, showcase)].into_iter().chain(better).collect())
    }
}

impl Showing {
    pub(super) fn new(subject: Subject, shown: Scene, is_paused: bool) -> Self {
        Self { subject, chapters: Vec::new(), place: (0, 0), is_paused, shown }
    }

    pub fn need(&self) -> Option<Need> {
        self.chapters.is_empty().then(|| self.subject.need())
    }

    pub(super) fn is_out_of_reach(&self, coaching: &Coaching) -> bool {
        self.chapters.is_empty()
            && coaching.estimate(&self.subject.start.position()).is_some()
            && self.subject.quick_end(coaching).is_none()
    }

    /// Where only the line's own move is proved.
    pub(super) fn question(&self, coaching: &Coaching) -> Option<Question> {
        let guess = self.subject.quick_end(coaching).filter(|_| self.chapters.is_empty())?;
        Some(Question::Follow(Box::new(guess.proved_part()?)))
    }

    /// Starts, once the lines are known. The board under the line is as it was.
    pub(super) fn begin(&mut self, context: &mut Context) -> Changed {
        if self.chapters.is_empty()
            && let Some(chapters) = self.subject.chapters(&context.coaching)
        {
            self.chapters = chapters;
            self.go_to(context, (0, 1));
            self.tell_step(context);
            context.prompt(self.prompt());
        }
        Changed::Nothing
    }

    /// With how many of its moves are on the board.
    pub fn chapter(&self) -> Option<(&Chapter, usize)> {
        Some((self.chapters.get(self.place.0)?, self.place.1))
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.chapters
            .iter()
            .enumerate()
            .flat_map(|(index, chapter)| (1..=chapter.line.len()).map(move |moves| (index, moves)))
    }

    fn neighbour(&self, step: Step) -> Result<(usize, usize), Refusal> {
        match step {
            Step::Back => self.places().take_while(|&place| place < self.place).last().ok_or(Refusal::LineStarts),
            Step::Forward => self.places().find(|&place| place > self.place).ok_or(Refusal::AtEnd),
            Step::To(_) => Err(Refusal::AtEnd),
        }
    }

    pub fn can_step(&self, step: Step) -> bool {
        self.neighbour(step).is_ok()
    }

    pub fn is_playing(&self) -> bool {
        !self.is_paused && self.can_step(Step::Forward)
    }

    pub(super) fn step(&mut self, context: &mut Context, step: Step) -> Result<(), Refusal> {
        self.go_to(context, self.neighbour(step)?);
        self.is_paused = true;
        self.tell_step(context);
        Ok(())
    }

    pub(super) fn prompt(&self) -> Prompt {
        Prompt::Line { has_better: self.has_next_line() }
    }

    pub(super) fn has_next_line(&self) -> bool {
        self.place.0 + 1 < self.chapters.len()
    }

    pub(super) fn skip_to_next_line(&mut self, context: &mut Context) {
        self.go_to(context, (self.place.0 + 1, 1));
        self.tell_step(context);
    }

    fn tell_step(&self, context: &mut Context) {
        if let Some((chapter, moves)) = self.chapter() {
            context.events.push(Event::Spoken(Remark::LineStep(chapter.clone(), moves)));
        }
    }

    /// A step of its own, which says nothing.
    pub(super) fn tick(&mut self, context: &mut Context) {
        if let (true, Ok(place)) = (self.is_playing(), self.neighbour(Step::Forward)) {
            self.go_to(context, place);
        }
    }

    /// At the end, it plays again from the start.
    pub(super) fn pause_or_play(&mut self, context: &mut Context) {
        self.is_paused = self.is_playing();
        if !self.chapters.is_empty() && !self.can_step(Step::Forward) {
            self.go_to(context, (0, 1));
        }
    }

    fn go_to(&mut self, context: &mut Context, (index, moves): (usize, usize)) {
        let scene = self.chapters[index].after(moves);
        if !self.shown.line.starts_with(&scene.line) {
            context.events.extend(scene.pieces().last().map(|(cell, side)| Event::Moved(cell, side)));
        }
        self.place = (index, moves);
        self.shown = scene;
    }
}
