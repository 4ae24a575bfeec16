//! Stepping through a game, with or without verdicts, and trying other lines.

use super::{Activity, Done, Event, Record, Session, Side, speech};
use crate::coach::{Grade, Review, Verdict};

#[derive(Clone)]
pub struct Study {
    pub game: Record,
    /// A start of the game, perhaps followed by a side line.
    pub shown: Record,
    pub is_review: bool,
    has_summary: bool,
}

impl Study {
    pub fn is_on_side_line(&self) -> bool {
        !self.game.line.starts_with(&self.shown.line)
    }

    /// Where in the game the board is.
    pub fn place(&self) -> String {
        let shared = self.shown.line.shared_length(&self.game.line);
        match (self.is_on_side_line(), shared) {
            (true, 0) => "Side line from the start.".into(),
            (true, _) => format!("Side line after move {shared}."),
            (false, 0) => "Start of the game.".into(),
            (false, _) => format!("Move {shared} of {}.", self.game.line.len()),
        }
    }
}

impl Session {
    /// The whole game, of which the board may show only a part.
    pub fn studied(&self) -> &Record {
        match &self.activity {
            Activity::Studying(study) => &study.game,
            Activity::Retrying(retry) => &retry.study.game,
            _ => self.shown(),
        }
    }

    /// The verdicts so far on the game under review.
    pub fn review(&self) -> Option<Review> {
        let Activity::Studying(Study { is_review: true, game, .. }) = &self.activity else { return None };
        Some(Review::new(&game.line, |position| self.coaching.analysis(position)))
    }

    pub(super) fn start_review(&mut self, game: Record) -> Done {
        self.refuse_during_puzzle()?;
        if game.line.is_empty() {
            return Err("there are no moves to review".into());
        }
        self.coaching.make_room();
        self.settings.game = game.game();
        self.activity = Activity::Studying(Study { shown: game.clone(), game, is_review: true, has_summary: false });
        self.note_help();
        Ok(())
    }

    /// Once the last verdict is in, sums up the game and goes to its turning point.
    pub(super) fn conclude_review(&mut self) {
        let Activity::Studying(Study { has_summary: false, .. }) = self.activity else { return };
        let Some(review) = self.review().filter(Review::is_complete) else { return };
        let Activity::Studying(study) = &mut self.activity else { return };
        study.has_summary = true;
        let game = &study.game;
        let counts = Side::BOTH.map(|side| {
            let own = || review.errors().filter(|grade| game.first.after(grade.position.ply()) == side);
            let count = |verdict: Verdict| {
                speech::count(own().filter(|grade| grade.verdict() == verdict).count(), &verdict.to_string())
            };
            format!("{}: {}, {}.", game.players.name(side), count(Verdict::Blunder), count(Verdict::Mistake))
        });
        let turning_point = review.turning_point().map_or("No move changed the outcome.".into(), |grade| {
            let ply = grade.position.ply();
            if study.shown.line == game.line {
                study.shown = game.prefix(ply + 1);
            }
            format!("The turning point was move {}, by {}. {}", ply + 1, game.first.after(ply), grade.comment())
        });
        self.coaching.forget_requests();
        self.events.push(Event::Spoken(format!("Review. {} {turning_point}", counts.join(" "))));
    }

    pub(super) fn step_back(&mut self) -> Done {
        let length = self.shown().line.len().checked_sub(1).ok_or("this is the start of the game")?;
        self.show(self.shown().prefix(length))
    }

    pub(super) fn step_forward(&mut self) -> Done {
        let (shown, game) = (&self.shown().line, &self.studied().line);
        match (game.starts_with(shown), shown == game) {
            (_, true) => Err("this is the last move".into()),
            (true, _) => self.go_to(shown.len() + 1),
            (false, _) => self.go_to(shown.shared_length(game)),
        }
    }

    pub(super) fn go_to(&mut self, length: usize) -> Done {
        let game = self.studied();
        if length > game.line.len() {
            return Err(format!("the game has only {}", speech::count(game.line.len(), "move")).into());
        }
        self.show(game.prefix(length))
    }

    fn show(&mut self, shown: Record) -> Done {
        self.refuse_during_puzzle()?;
        let game = self.studied().clone();
        let is_review =
            matches!(self.activity, Activity::Studying(Study { is_review: true, .. }) | Activity::Retrying(_));
        let has_summary =
            !matches!(self.activity, Activity::Studying(Study { has_summary: false, is_review: true, .. }));
        let shown = Record { line: shown.line, ..game };
        if !is_review && shown == self.saved().current {
            self.return_to_game();
            return Ok(());
        }
        let study = Study { game, shown, is_review, has_summary };
        let mut words = study.place();
        if !study.shown.line.is_empty() {
            words = format!("{words} {}", speech::played(&study.shown));
        }
        self.activity = Activity::Studying(study);
        words.extend(self.comment().map(|comment| format!(" {comment}")));
        self.events.push(Event::Spoken(words));
        Ok(())
    }

    /// The review's words on the last move shown.
    pub fn comment(&self) -> Option<String> {
        let Activity::Studying(study @ Study { is_review: true, .. }) = &self.activity else { return None };
        let (position, &played) =
            study.shown.line.positions().zip(study.shown.line.moves()).last().filter(|_| !study.is_on_side_line())?;
        Some(Grade { position, played, analysis: self.coaching.analysis(&position)? }.comment())
    }

    fn refuse_during_puzzle(&self) -> Done {
        match &self.activity {
            Activity::Puzzling(attempt) if !attempt.is_solved => {
                Err("solve the puzzle first, or ask for a hint".into())
            }
            _ => Ok(()),
        }
    }
}
