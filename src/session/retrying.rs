//! "Try again": back to an error in a reviewed game, then on against Perfect.

use super::{Activity, Done, Event, Player, Players, Record, Session, Side, Study, speech};
use crate::coach::{self, Review};
use crate::opponents::Level;
use crate::rules::Cell;
use crate::solver::Analysis;

pub struct Retry {
    pub study: Study,
    pub shown: Record,
    /// How many moves came before the error.
    pub ply: usize,
    /// Which of how many errors this is, from 1.
    pub number: (usize, usize),
    could_win: bool,
}

impl Retry {
    pub fn is_at_error(&self) -> bool {
        self.shown.line.len() == self.ply
    }

    pub fn task(&self) -> String {
        if !self.is_at_error() {
            return "Play on against Perfect.".into();
        }
        let (game, aim) = (&self.study.game, if self.could_win { "keeps the win" } else { "holds the draw" });
        let played = game.game().place_name(game.line.moves()[self.ply]);
        format!("At move {}, {} chose {played}. Find a move that {aim}.", self.ply + 1, self.shown.side_to_move())
    }
}

/// Red or Yellow is a person, and the other side is Perfect.
pub(super) fn against_perfect(side: Side) -> Players {
    let seat = |seated| if seated == side { Player::Human } else { Player::Computer(Level::Perfect) };
    Players { red: seat(Side::Red), yellow: seat(Side::Yellow) }
}

impl Session {
    /// The plies of the errors that a person made, or of all errors in a game between computers.
    pub fn own_errors(&self, review: &Review) -> Vec<usize> {
        let game = self.studied();
        let is_own = |&ply: &usize| game.players[game.first.after(ply)] == Player::Human || !game.players.has_human();
        review.errors().map(|grade| grade.position.ply()).filter(is_own).collect()
    }

    pub(super) fn retry_next_error(&mut self) -> Done {
        let (study, from) = match &self.activity {
            Activity::Studying(study) if study.is_review => (study.clone(), 0),
            Activity::Retrying(retry) => (retry.study.clone(), retry.ply + 1),
            _ => return Err("review a game first".into()),
        };
        let review = Review::new(&study.game.line, |position| self.coaching.analysis(position));
        let errors = self.own_errors(&review);
        match errors.iter().position(|&ply| ply >= from).filter(|_| review.is_complete()) {
            Some(index) => {
                let ply = errors[index];
                let could_win = review.0[ply].as_ref().is_some_and(|grade| grade.best_score().outcome() > 0);
                let shown = Record { players: against_perfect(study.game.first.after(ply)), ..study.game.prefix(ply) };
                let retry = Retry { study, shown, ply, number: (index + 1, errors.len()), could_win };
                self.say(format!("Error {} of {}. {}", index + 1, errors.len(), retry.task()));
                self.activity = Activity::Retrying(retry);
            }
            None if from > 0 => {
                self.activity = Activity::Studying(study);
                self.say("That was your last error. Back to the review.");
            }
            None if review.is_complete() => return Err("you made no errors in this game".into()),
            None => return Err("the review is not finished yet".into()),
        }
        self.coaching.forget_requests();
        Ok(())
    }

    pub(super) fn judge_retry(&mut self, cell: Cell, analysis: &Analysis) {
        let Activity::Retrying(retry) = &self.activity else { return };
        let why = speech::sentence(&coach::explain(&retry.shown.position(), cell, analysis));
        if analysis.sound_moves().contains(cell) {
            self.place(cell);
            self.say(format!("Yes. {why}"));
        } else {
            self.events.push(Event::Refused(format!("Not that one. {why}")));
        }
    }
}
