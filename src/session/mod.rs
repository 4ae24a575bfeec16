//! A player's time with the game. The window, the web page and the terminal all drive this:
//! [`Intent`]s go in, [`Event`]s come out, and slow work is handed over as a [`Question`].

mod archive;
mod coaching;
mod command;
mod intent;
mod link;
mod players;
mod playing;
mod puzzling;
mod record;
mod retrying;
mod saved;
mod settings;
pub mod speech;
mod studying;
mod thinker;

pub use archive::{Archive, Results};
pub use command::COMMANDS;
pub use intent::{Ending, Event, Intent};
pub use link::{Link, LinkError};
pub use players::{Player, Players, Side};
pub use puzzling::Attempt;
pub use record::Record;
pub use retrying::Retry;
pub use saved::{PuzzleProgress, Tally};
pub use settings::{Motion, Settings, Theme};
pub use studying::Study;
pub use thinker::{Answer, MoveOrder, Question};

use crate::Random;
use crate::rules::{Cell, Game, Line};
use crate::store::Store;
use coaching::Coaching;
use intent::Refusal;
use rand::RngExt;
use saved::Saved;

/// What the board is being used for. The game in progress waits during the others.
pub enum Activity {
    Playing,
    Studying(Study),
    Retrying(Retry),
    Puzzling(Attempt),
}

/// What a launch asks for, in place of what was saved.
#[derive(Default)]
pub struct Launch {
    pub game: Option<Game>,
    pub opponent: Option<Player>,
    pub moves: Option<Link>,
}

pub struct Session {
    store: Store,
    settings: Settings,
    saved: [Saved; Game::ALL.len()],
    activity: Activity,
    coaching: Coaching,
    /// Read from the store when first needed.
    archive: Option<Archive>,
    random: Random,
    /// For the opponent's next move. It changes with the board.
    seed: u64,
    events: Vec<Event>,
    /// The address that links point to.
    pub page: String,
}

type Done = Result<(), Refusal>;

impl Session {
    pub fn new(mut store: Store, mut random: Random) -> Self {
        Self {
            settings: store.load(Settings::DOCUMENT, Settings::default()),
            saved: Game::ALL.map(|game| store.load(Saved::document(game), Saved::new(game))),
            store,
            activity: Activity::Playing,
            coaching: Coaching::default(),
            archive: None,
            seed: random.random(),
            random,
            events: Vec::new(),
            page: std::env::var("FOURFOLD_WEB_URL").unwrap_or_else(|_| "http://localhost:8080/".into()),
        }
    }

    /// Applies the launch's wishes, and greets the player. The opponent must play the game.
    pub fn launch(&mut self, Launch { game, opponent, moves }: Launch) {
        self.settings.game = game.unwrap_or(self.settings.game);
        let players = opponent.map_or(self.saved().current.players, Players::against);
        match moves {
            Some(link) => self.interrupt_with(Record::new(link.line, players, link.first)),
            None => self.seat(players),
        }
        self.events.clear();
        self.greet();
        self.settle();
    }

    pub fn handle(&mut self, intent: Intent) {
        let before = self.shown().line.clone();
        if let Err(Refusal(cause)) = self.carry_out(intent) {
            self.events.push(Event::Refused(cause));
        }
        self.notice_change_from(&before);
        self.settle();
    }

    /// The slow work that is wanted now. The opponent's move goes before analysis.
    pub fn question(&self) -> Option<Question> {
        if let Activity::Puzzling(attempt) = &self.activity
            && attempt.puzzle.is_none()
        {
            return Some(Question::Puzzle(attempt.order));
        }
        self.move_order().map(Question::Move).or_else(|| self.analysis_question())
    }

    /// Takes in an answer, unless it is to a question that has lapsed.
    pub fn accept(&mut self, answer: Answer) {
        let before = self.shown().line.clone();
        match answer {
            Answer::Move(order, cell) if self.move_order() == Some(order) => self.place(cell),
            Answer::Move(..) => {}
            Answer::Score(position, score) => self.coaching.learn(position, score),
            Answer::Puzzle(order, puzzle) => self.present(order, puzzle),
        }
        self.notice_change_from(&before);
        self.settle();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.extend(self.store.take_notices().into_iter().map(Event::Warned));
        std::mem::take(&mut self.events)
    }

    /// The game on the board.
    pub fn shown(&self) -> &Record {
        match &self.activity {
            Activity::Playing => &self.saved().current,
            Activity::Studying(study) => &study.shown,
            Activity::Retrying(retry) => &retry.shown,
            Activity::Puzzling(attempt) => &attempt.shown,
        }
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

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

    fn carry_out(&mut self, intent: Intent) -> Done {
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
            Intent::Rejoin => self.go_to(self.shown().line.shared_length(&self.studied().line))?,
            Intent::TryAgain => self.retry_next_error()?,
            Intent::Puzzle => self.order_puzzle(None),
            Intent::Daily => self.order_puzzle(Some(puzzling::today())),
            Intent::CopyLink => self.copy("Link", Link::to(self.shown(), &self.page)),
            Intent::CopyMoves => self.copy("Moves", self.shown().line.to_string()),
            Intent::Open(text) => self.open(Link::parse(&text, self.shown().game())?),
            Intent::Resume => self.resume()?,
            Intent::Games => self.list_games(),
            Intent::OpenGame(index) => self.open_stored_game(index)?,
            Intent::Export => self.export()?,
            Intent::Configure(settings) => self.settings = Settings { game: self.settings.game, ..settings },
        }
        Ok(())
    }

    /// A person's legal move. In an exercise it is judged before it is played.
    fn attempt(&mut self, cell: Cell) {
        if self.is_exercise() {
            self.coaching.attempt = Some(cell);
        } else {
            self.place(cell);
        }
    }

    fn place(&mut self, cell: Cell) {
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

    fn notice_change_from(&mut self, before: &Line) {
        if self.shown().line != *before {
            self.seed = self.random.random();
            self.coaching.forget_requests();
        }
    }

    /// Finishes whatever was waiting for scores, and saves.
    fn settle(&mut self) {
        let before = self.shown().line.clone();
        self.judge_attempt();
        self.notice_change_from(&before);
        self.coach();
        self.conclude_review();
        self.store.save(Settings::DOCUMENT, &self.settings);
        for saved in &self.saved {
            self.store.save(Saved::document(saved.current.game()), saved);
        }
    }

    fn shown_line(&mut self) -> &mut Line {
        match &mut self.activity {
            Activity::Playing => &mut self.saved[self.settings.game as usize].current.line,
            Activity::Studying(study) => &mut study.shown.line,
            Activity::Retrying(retry) => &mut retry.shown.line,
            Activity::Puzzling(attempt) => &mut attempt.shown.line,
        }
    }

    fn saved(&self) -> &Saved {
        &self.saved[self.settings.game as usize]
    }

    fn saved_mut(&mut self) -> &mut Saved {
        &mut self.saved[self.settings.game as usize]
    }

    fn copy(&mut self, what: &str, text: String) {
        self.say(format!("{what}: {text}"));
        self.events.push(Event::Copied(text));
    }

    fn say(&mut self, text: impl Into<String>) {
        self.events.push(Event::Said(text.into()));
    }
}
