//! The game in progress: undo, new games, who plays, and games that arrive as links.

use super::{Activity, Done, Event, Link, Player, Players, Record, Session, Tally, speech};
use crate::rules::{Game, Line};

impl Session {
    /// The running score, with the game on the board if it is over.
    pub fn tally(&self) -> Tally {
        self.saved().tally.with(&self.saved().current)
    }

    pub fn can_undo(&self) -> bool {
        self.undo_length().is_some()
    }

    pub fn can_redo(&self) -> bool {
        matches!(self.activity, Activity::Playing) && self.saved().redoable().is_some()
    }

    pub fn has_interrupted_game(&self) -> bool {
        self.saved().interrupted.is_some()
    }

    /// How many moves are left once a person's last one is taken back.
    fn undo_length(&self) -> Option<usize> {
        let shown = self.shown();
        let floor = match &self.activity {
            Activity::Retrying(retry) => retry.ply,
            Activity::Puzzling(_) => return None,
            _ => 0,
        };
        (floor..shown.line.len()).rev().find(|&ply| shown.players[shown.first.after(ply)] == Player::Human)
    }

    pub(super) fn undo(&mut self) -> Done {
        let length = self.undo_length().ok_or("there is nothing to undo")?;
        let line = self.shown().line.clone();
        if matches!(self.activity, Activity::Playing) {
            let saved = self.saved_mut();
            saved.undone = Some(saved.redoable().unwrap_or(&line).clone());
            saved.current.assisted = true;
        }
        *self.shown_line() = line.prefix(length);
        let cells = speech::list(&line.moves()[length..]);
        self.say(format!("Took back {cells}. {}", speech::turn_or_result(self.shown())));
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Done {
        let line = self.saved().redoable().filter(|_| self.can_redo()).ok_or("there is nothing to redo")?.clone();
        for &cell in &line.moves()[self.shown().line.len()..] {
            self.place(cell);
            if self.move_order().is_none() {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn new_game(&mut self) {
        let Record { players, first, .. } = self.saved().current;
        self.replace_game(Record::new(Line::new(self.settings.game), players, !first));
        self.events.push(Event::Cleared);
        self.say(format!("New game. {}.", players.does(!first, "start")));
    }

    pub(super) fn change_players(&mut self, players: Players) -> Done {
        if !players.can_play(self.settings.game) {
            return Err("this game has no such level".into());
        }
        self.seat(players);
        self.greet();
        Ok(())
    }

    /// The new players take over an unfinished game. After a finished one, they start afresh.
    pub(super) fn seat(&mut self, players: Players) {
        self.activity = Activity::Playing;
        if players != self.saved().current.players {
            if self.saved().current.is_over() {
                self.new_game();
            }
            let saved = self.saved_mut();
            saved.current.assisted |= saved.current.line.len() > 1;
            saved.current.players = players;
            saved.tally = Tally::default();
        }
    }

    pub(super) fn switch(&mut self, game: Game) {
        self.settings.game = game;
        match self.activity {
            Activity::Puzzling(_) => self.order_puzzle(None),
            _ => self.return_to_game(),
        }
    }

    pub(super) fn return_to_game(&mut self) {
        self.activity = Activity::Playing;
        self.greet();
    }

    pub(super) fn greet(&mut self) {
        let shown = self.shown();
        let title = shown.game().rules().title();
        self.say(format!("{title}. {}. {}", shown.players, speech::turn_or_result(shown)));
    }

    /// A link is a game for two people, each of whom may be at the other end of a chat.
    pub(super) fn open(&mut self, link: Link) {
        self.interrupt_with(Record::new(link.line, Players::TWO_HUMANS, link.first));
        let shown = self.shown();
        let kept = if self.has_interrupted_game() { " Your own game is kept: type continue." } else { "" };
        let (title, length) = (shown.game().rules().title(), speech::count(shown.line.len(), "move"));
        self.say(format!(
            "Opened {title} after {length}. {} {}{kept}",
            speech::last_move(shown),
            speech::turn_or_result(shown)
        ));
    }

    pub(super) fn interrupt_with(&mut self, mut record: Record) {
        self.settings.game = record.game();
        let current = self.saved().current.clone();
        let is_same_match = (record.players, record.first) == (current.players, current.first);
        record.assisted = record.players != Players::TWO_HUMANS && !record.line.is_empty();
        if is_same_match && current.is_under_way() && record.line.starts_with(&current.line) {
            record.started = current.started;
        } else if current.is_under_way() {
            self.saved_mut().interrupted.get_or_insert(current);
        }
        self.replace_game(record);
    }

    pub(super) fn resume(&mut self) -> Done {
        let record = match &self.activity {
            Activity::Studying(study) if !study.game.is_over() => study.game.clone(),
            _ => self.saved_mut().interrupted.take().ok_or("there is no interrupted game")?,
        };
        self.replace_game(record);
        self.greet();
        Ok(())
    }

    /// The score runs on only between the same players.
    fn replace_game(&mut self, record: Record) {
        let is_same_match = record.players == self.saved().current.players;
        self.saved_mut().tally = if is_same_match { self.tally() } else { Tally::default() };
        self.coaching.make_room();
        let saved = self.saved_mut();
        saved.undone = None;
        let old = std::mem::replace(&mut saved.current, record);
        let goes_on = old.started == saved.current.started && saved.current.line.starts_with(&old.line);
        if goes_on {
            saved.current.assisted |= old.assisted;
        } else {
            self.keep_if_unfinished(old);
        }
        self.activity = Activity::Playing;
    }
}
