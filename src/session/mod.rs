//! A player's time with the game. The window, the web page and the terminal all drive this:
//! [`Intent`]s go in, [`Event`]s come out, and slow work is handed over as a [`Question`].

mod archive;
mod coaching;
mod command;
mod dispatch;
mod intent;
mod link;
mod moving;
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
use crate::rules::{Game, Line};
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
        for index in 0..self.saved.len() {
            let saved = &self.saved[index];
            if let Some(Saved { current, .. }) = self.store.save(Saved::document(saved.current.game()), saved) {
                self.keep_if_unfinished(current);
            }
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

    fn say(&mut self, text: impl Into<String>) {
        self.events.push(Event::Said(text.into()));
    }
}
