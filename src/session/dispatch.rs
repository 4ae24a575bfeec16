//! Sends each intent to the part of the session that carries it out.

use super::{Activity, Done, Event, Intent, Link, Session, Settings, command, puzzling, speech};

impl Session {
    pub(super) fn carry_out(&mut self, intent: Intent) -> Done {
        let is_studying = matches!(self.activity, Activity::Studying(_));
        match intent {
            Intent::Command(text) => return self.carry_out(command::parse(self.shown().game(), &text)?),
            Intent::Move(aim) => self.attempt(self.resolve(aim)?),
            Intent::Undo if is_studying => self.step_back()?,
            Intent::Redo if is_studying => self.step_forward()?,
            Intent::Undo => self.undo()?,
            Intent::Redo => self.redo()?,
            Intent::New if matches!(self.activity, Activity::Puzzling(_)) => self.order_puzzle(None),
            Intent::New => self.new_game(),
            Intent::Seat(players) => self.change_players(players)?,
            Intent::Switch(game) => self.switch(game),
            Intent::Play => self.return_to_game(),
            Intent::Status => self.say(speech::status(self.shown()) + &self.status_notes()),
            Intent::Last => self.say(speech::last_move(self.shown())),
            Intent::Moves => self.say(speech::moves(self.shown())),
            Intent::Rules => self.say(self.shown().game().rules().explanation()),
            Intent::Help => self.say(speech::help()),
            Intent::Hint => self.ask_for_hint()?,
            Intent::ToggleAnalysis => self.toggle_analysis(),
            Intent::ToggleThreats => self.toggle_threats(),
            Intent::Review => self.start_review(self.studied().clone())?,
            Intent::Back => self.step_back()?,
            Intent::Forward => self.step_forward()?,
            Intent::Goto(length) => self.go_to(length)?,

            Intent::TryAgain => self.retry_next_error()?,
            Intent::Puzzle => self.order_puzzle(None),
            Intent::Daily => self.order_puzzle(Some(puzzling::today())),
            Intent::CopyLink => self.copy("Link", Link::to(self.shown(), &self.page)),
            Intent::CopyMoves => {
                // Wherever a review stands, this is the whole game, unless a side line is on the board.
                let (game, shown) = (&self.studied().line, &self.shown().line);
                self.copy("Moves", if game.starts_with(shown) { game } else { shown }.to_string());
            }
            Intent::Open(text) => self.open(Link::parse(&text, self.shown().game())?),
            Intent::Resume => self.resume()?,
            Intent::Games => self.list_games(),
            Intent::OpenGame(index) => self.open_stored_game(index)?,
            Intent::Export => self.export()?,
            Intent::Configure(settings) => self.settings = Settings { game: self.settings.game, ..settings },
        }
        Ok(())
    }

    fn copy(&mut self, what: &str, text: String) {
        self.say(format!("{what}: {text}"));
        self.events.push(Event::Copied(text));
    }
}
