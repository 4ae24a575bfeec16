//! Stepping through a game, with or without verdicts, and trying other lines.

use super::{Changed, Coaching, Context, Event, Prompt, Record, Refusal, Remark, Step, puzzling};
use crate::archive::{Archive, GameId, Player, Players, Scene};
use crate::coach::{Grade, Idea, Review};
use crate::rules::{Cell, Line, Position, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    /// None for a puzzle's moves, which are nobody's game.
    pub source: Option<GameId>,
    pub game: Scene,
    /// How many of its moves only set the first position up. They are neither shown nor graded.
    pub start: usize,
    /// A start of the game, perhaps followed by a side line.
    pub shown: Scene,
    /// The whole of the last side line, which stepping forward follows until it is left.
    pub side_line: Option<Line>,
    pub phase: StudyPhase,
    /// Whose errors are tried again. Of a game from elsewhere, only the player can say.
    pub(super) own: Option<Vec<Side>>,
    /// The plies of the faults that Try again goes through.
    pub(super) retries: Vec<usize>,
    /// The one that matches the player, for picking what they can learn from.
    pub rung: u8,
    /// Whether analysis is on here, whatever the setting.
    pub(super) shows_scores: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyPhase {
    /// With no verdicts.
    Browsing,
    Grading,
    Graded,
    AskingSide,
}

/// Where in a game the board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bookmark {
    Move { number: usize, of: usize },
    SideLine { after: usize },
}

impl Study {
    pub fn new(archive: &Archive, source: Option<GameId>, game: Scene, phase: StudyPhase) -> Self {
        let players = source.and_then(|id| archive.games.get(id)).map_or(Some(game.players), |record| record.rivals());
        let own = players.map(|players| {
            Side::BOTH
                .into_iter()
                .filter(|&side| players[side] == Player::Human || !players.has(Player::Human))
                .collect()
        });
        let start = source.and_then(|id| archive.games.get(id)).map_or(0, Record::set_up).min(game.line.len());
        let rung = archive.games.own_rung(game.game());
        Self {
            source,
            start,
            shown: game.clone(),
            game,
            side_line: None,
            phase,
            own,
            retries: Vec::new(),
            rung,
            shows_scores: false,
        }
    }

    pub fn is_review(&self) -> bool {
        self.phase != StudyPhase::Browsing
    }

    pub fn strays_from_review(&self) -> bool {
        self.is_review() && self.side_line.is_some()
    }

    pub fn is_at_end(&self) -> bool {
        self.shown.line == self.game.line
    }

    /// The line that stepping goes along.
    pub fn followed(&self) -> &Line {
        self.side_line.as_ref().unwrap_or(&self.game.line)
    }

    /// After how many moves the side line leaves the game.
    pub fn branch(&self) -> usize {
        self.followed().shared_length(&self.game.line)
    }

    pub fn bookmark(&self) -> Bookmark {
        let shared = self.shown.line.shared_length(&self.game.line);
        match self.game.line.starts_with(&self.shown.line) {
            true if shared == self.start => Bookmark::Move { number: 0, of: self.game.line.len() },
            true => Bookmark::Move { number: shared, of: self.game.line.len() },
            false => Bookmark::SideLine { after: shared },
        }
    }

    /// The verdicts so far.
    pub fn review(&self, coaching: &Coaching) -> Option<Review> {
        if !self.is_review() {
            return None;
        }
        let graded = Review::new(&self.game.line, self.start, |position, played| coaching.grade(position, played));
        Some(graded.with_guesses(&self.game.line, |position| coaching.estimate(position).cloned()))
    }

    pub(super) fn finished_review(&self, coaching: &Coaching) -> Result<Review, Refusal> {
        Some(self.review(coaching).ok_or(Refusal::ReviewFirst)?)
            .filter(Review::is_complete)
            .ok_or(Refusal::ReviewUnfinished)
    }

    /// The verdict on the last move shown.
    pub fn grade(&self, coaching: &Coaching) -> Option<Grade> {
        let (position, played) = self.move_on_show()?;
        coaching.grade(position, played)
    }

    /// In a review, the last move shown, unless it is a side line's.
    pub fn move_on_show(&self) -> Option<(Position, Cell)> {
        if !self.is_review() || matches!(self.bookmark(), Bookmark::SideLine { .. }) {
            return None;
        }
        let (position, &played) = self.shown.line.positions().zip(self.shown.line.moves()).skip(self.start).last()?;
        (!position.is_swap_opening()).then_some((position, played))
    }

    /// As [`Self::grade`], from a review in hand.
    pub fn grade_in<'a>(&self, review: &'a Review) -> Option<&'a Grade> {
        let Bookmark::Move { number, .. } = self.bookmark() else { return None };
        review.at(number.checked_sub(1)?)
    }

    /// Whether the move may be the player's. In a game between computers, all are.
    pub fn is_own(&self, grade: &Grade) -> bool {
        self.own.as_ref().is_none_or(|own| own.contains(&self.game.first.after(grade.position.ply())))
    }

    pub fn key_moments<'a>(&self, review: &'a Review) -> Vec<&'a Grade> {
        review.key_moments(self.rung, |grade| self.is_own(grade))
    }

    /// The step to the next error or the one before, going round: key moments first, then the rest in order,
    /// and last the moves that only look like errors.
    pub(super) fn step_to_error(&self, review: &Review, forwards: bool) -> Result<Step, Refusal> {
        let moments = self.key_moments(review);
        let others = review.faults().filter(|grade| !moments.contains(grade));
        let mut tour: Vec<_> = moments.iter().copied().chain(others).map(|grade| grade.position.ply() + 1).collect();
        tour.extend(review.suspects().map(|guess| guess.position.ply() + 1));
        if !forwards {
            tour.reverse();
        }
        let after_this = tour.iter().skip_while(|&&number| number != self.shown.line.len()).nth(1);
        after_this.or(tour.first()).map(|&number| Step::To(number)).ok_or(if review.guesses.is_empty() {
            Refusal::Faultless
        } else {
            Refusal::NoProvedError
        })
    }

    /// Nobody played a side line, so its moves go by their colours.
    pub fn show(&mut self, line: Line) {
        self.shown.players = if self.game.line.starts_with(&line) { self.game.players } else { Players::TWO_HUMANS };
        self.shown.contest.ruling = if line == self.game.line { self.game.ruling } else { None };
        if !self.followed().starts_with(&line) {
            self.side_line = (!self.game.line.starts_with(&line)).then(|| line.clone());
        }
        // A swap took the game's own first piece, and no other.
        let shared = self.game.contest.prefix(line.shared_length(&self.game.line));
        (self.shown.contest.first, self.shown.contest.swapped) = (shared.first, shared.swapped);
        self.shown.contest.line = line;

        if self.phase == StudyPhase::AskingSide {
            self.phase = StudyPhase::Graded;
        }
    }

    pub fn step(&mut self, step: Step) -> Result<(), Refusal> {
        let (shown, game) = (self.shown.line.len(), self.game.line.len());
        let line = match step {
            Step::Back if shown <= self.start => return Err(Refusal::AtStart),
            Step::Back => self.shown.line.prefix(shown - 1),
            Step::Forward if shown < self.followed().len() => self.followed().prefix(shown + 1),
            Step::Forward if self.side_line.is_some() => return self.step(Step::To(self.branch())),
            Step::Forward => return Err(Refusal::AtEnd),
            Step::To(length) if length > game => return Err(Refusal::OnlyMoves(game)),
            Step::To(length) => {
                self.side_line = None;
                self.game.line.prefix(length.max(self.start))
            }
        };
        self.show(line);
        Ok(())
    }

    pub fn tell_place(&self, context: &mut Context) {
        context.events.push(Event::Spoken(Remark::Stepped(self.clone(), self.review(&context.coaching))));
        if let Some(idea) = self.grade(&context.coaching).as_ref().and_then(Idea::of_fault) {
            context.prompt(Prompt::Learn(idea.lesson(self.game.game())));
        }
    }

    /// The game's own next move is a step forward. Any other starts a side line.
    pub fn play(&mut self, context: &mut Context, cell: Cell) {
        let mut line = self.shown.line.clone();
        line.push(cell);
        self.show(line);
        match self.bookmark() {
            Bookmark::SideLine { .. } => context.report_move(self.shown.clone(), Remark::SideLine),
            Bookmark::Move { .. } => {
                context.events.push(Event::Moved(cell, !self.shown.side_to_move()));
                self.tell_place(context);
            }
        }
    }

    /// A watcher who has stepped back finds the later moves waiting.
    pub(super) fn extend(&mut self, game: &Scene) {
        if !self.is_review() && game.continues(&self.game) {
            self.game = game.clone();
        }
    }

    /// Once the last verdict is in, sums up the game. With no story to tell at its end, goes to its first key moment.
    pub(super) fn conclude(&mut self, context: &mut Context) -> Changed {
        if self.phase != StudyPhase::Grading {
            return Changed::Nothing;
        }
        let Some(review) = self.review(&context.coaching).filter(Review::is_complete) else { return Changed::Nothing };
        self.phase = StudyPhase::Graded;
        let from = self.shown.line.clone();
        let has_moments = !self.key_moments(&review).is_empty();
        let is_told = self.game.position().is_over() && self.game.winner().is_some();
        if self.is_at_end()
            && !is_told
            && let Some(grade) = self.key_moments(&review).first()
        {
            self.show(self.game.line.prefix(grade.position.ply() + 1));
        }
        puzzling::keep_errors(&mut context.archive, self, &review);
        context.coaching.forget_requests();
        context.events.push(Event::Spoken(Remark::Reviewed(self.clone(), review)));
        context.prompt(if is_told && has_moments { Prompt::FirstMoment } else { Prompt::Reviewing });
        Changed::by_going(&from, &self.shown.line)
    }
}
