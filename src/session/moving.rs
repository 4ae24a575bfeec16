//! Whose move it is, and making it.

use super::{Activity, Ending, Event, MoveOrder, Player, Session, speech};
use crate::rules::Cell;

impl Session {
    /// The move that the computer is to make, if it is its turn.
    pub fn move_order(&self) -> Option<MoveOrder> {
        let shown = self.shown();
        let is_paused = match &self.activity {
            Activity::Studying(_) => true,
            Activity::Puzzling(attempt) => !attempt.is_open(),
            _ => false,
        };
        match shown.players[shown.side_to_move()] {
            Player::Computer(level) if !is_paused && !shown.is_over() => {
                Some(MoveOrder { position: shown.position(), level, seed: self.seed })
            }
            _ => None,
        }
    }

    /// The move that aiming at a cell would make now, or why it would make none.
    pub fn resolve(&self, aim: Cell) -> Result<Cell, String> {
        match (&self.activity, self.move_order()) {
            (Activity::Puzzling(attempt), _) if attempt.is_solved => Err("this puzzle is solved".into()),
            (Activity::Puzzling(attempt), _) if !attempt.is_open() => Err("the puzzle is on its way".into()),
            (_, Some(order)) => Err(format!("it is {}'s turn", order.level)),
            _ => self.shown().position().resolve(aim).map_err(|cause| cause.to_string()),
        }
    }

    /// A person's legal move. In an exercise it is judged before it is played.
    pub(super) fn attempt(&mut self, cell: Cell) {
        if self.is_exercise() {
            self.coaching.attempt = Some(cell);
        } else {
            self.place(cell);
        }
    }

    pub(super) fn place(&mut self, cell: Cell) {
        let side = self.shown().side_to_move();
        self.shown_line().push(cell);
        self.events.push(Event::Moved(cell, side));
        let shown = self.shown().clone();
        let prefix = if matches!(self.activity, Activity::Studying(_)) { "Side line. " } else { "" };
        if !shown.is_over() {
            return self.say(format!("{prefix}{}", speech::played(&shown)));
        }
        self.say(format!("{prefix}{} {}", speech::played(&shown), speech::turn_or_result(&shown)));
        self.events.push(Event::Ended(match shown.winner() {
            None => Ending::Draw,
            Some(winner) if shown.players.lone_human() == Some(!winner) => Ending::Loss,
            Some(_) => Ending::Win,
        }));
        if matches!(self.activity, Activity::Playing) {
            self.file_away(shown);
        }
    }
}
