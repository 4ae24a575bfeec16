//! A player's time with the game. The window, the web page and the terminal all drive this:
//! [`Intent`]s go in, [`Event`]s come out, and slow work is handed over as a [`Question`].

mod activity;
mod aids;
mod boards;
mod coach_queries;
mod coaching;
mod command;
mod command_list;
mod context;
pub mod english;
mod event;
mod exercising;
mod exploring;
mod going;
mod intent;
mod launch;
mod lessons;
mod link;
mod live;
mod opening;
mod puzzling;
mod queries;
mod report;
mod retrying;
mod routing;
mod setting_up;
mod showing;
mod stepping;
mod studying;
mod suggesting;
mod thinker;
mod upkeep;

pub use crate::archive::Ending;
use crate::archive::Record;
use crate::opponents::Choice;
use crate::rules::Pieces;
pub use activity::{Activities, Activity};
pub use coaching::{Coaching, Hint, Need};
pub use command::is_command;
pub use command_list::{COMMANDS, Command, Topic};
pub use event::{CommandError, Event, Listing, Prompt, Refusal, Remark, Situation};
pub use exercising::{Aim, Brief, Exercise, ExercisePhase, Occasion, PastError, Source, Task};
pub use exploring::{Explorer, Opening};
pub use intent::{Aid, Destination, Intent, LiveIntent, Part, Pick, Reading, Retry, SetUpIntent, Step, Upkeep};
pub use launch::Launch;
pub use lessons::LessonPlace;
pub use link::{Link, LinkError, Origin};
pub use live::{
    Call, ClockReading, ConnectionState, Invitation, LiveGame, LiveGames, LiveNews, LiveSummary, Offer, SHORT_OF_TIME,
    Whereabouts,
};
pub use opening::LinkNote;
pub use puzzling::PuzzleSearch;
pub use report::{game_to_review, review_as_json};
pub use setting_up::SetUp;
pub use showing::{Chapter, Showcase, Showing};
pub use studying::{Bookmark, Study, StudyPhase};
use suggesting::Survey;
pub use suggesting::{Remedy, Suggestion};
pub use thinker::{Answer, MoveOrder, Question};

use crate::Random;
use crate::archive::{Archive, Change, Place, Resumed, Slot};
use crate::connection::{Report, Subscription};
use crate::rules::{Line, Side};
use crate::store::Store;
use boards::Boards;
use context::Context;
use rand::RngExt;
use showing::Subject;

/// Enough for all that one act leads to.
const EVENTS_REPEATED: usize = 5;

/// `queries.rs` and `coach_queries.rs` answer all that an interface may ask of it.
pub struct Session {
    context: Context,
    boards: Boards,
    activities: Activities,
    live: LiveGames,
    survey: Survey,
    /// The position that was set up last, which a detour must not lose.
    last_set_up: Option<Pieces>,
    /// What `repeat` says: the last words since the player acted.
    last_said: Vec<Event>,
    has_acted: bool,
    /// For the opponent's next move. It changes with the board.
    seed: u64,
    /// The page's own address, or the one in `FOURFOLD_WEB_URL`.
    given_page: Option<String>,
    /// Whether it goes with another window to that window's next game. That needs a board in view.
    pub follows: bool,
    /// Whether another screen has taken the board's place.
    pub is_board_hidden: bool,
}

/// What a handler did. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Changed {
    Nothing,
    /// Where the player is, or who plays, so that a restart must know.
    Place,
    /// The position too, in a way that a listener has been told.
    Board,
    /// The position, by more than a listener can follow.
    WholeBoard,
}

impl Changed {
    /// A listener can follow a move or two.
    fn by_going(from: &Line, to: &Line) -> Self {
        if from == to {
            Self::Place
        } else if (to.starts_with(from) || from.starts_with(to)) && from.len().abs_diff(to.len()) <= 2 {
            Self::Board
        } else {
            Self::WholeBoard
        }
    }
}

type Handled = Result<Changed, Refusal>;

impl Session {
    pub fn new(store: Store, mut random: Random) -> Self {
        let seed = random.random();
        let mut archive = Archive::open(store, seed);
        let mut session = Self {
            boards: Boards::resume(&mut archive),
            activities: Activities::default(),
            live: LiveGames::resume(&archive),
            survey: Survey::default(),
            last_set_up: None,
            last_said: Vec::new(),
            has_acted: false,
            context: Context { archive, coaching: Coaching::default(), random, events: Vec::new() },

            seed,
            given_page: std::env::var("FOURFOLD_WEB_URL").ok().filter(|page| !page.is_empty()),
            follows: false,
            is_board_hidden: false,
        };
        session.sync();
        session
    }

    /// Applies what the launch asks for, and greets the player.
    pub fn launch(&mut self, launch: Launch) {
        let (warnings, seed) = (self.take_events(), self.seed);
        let changed = launch::apply(self, launch);
        self.finish(Ok(changed));
        // `--seed` gives the same first move from any start.
        self.seed = seed;
        self.context.events.extend(warnings);
    }

    pub fn handle(&mut self, intent: Intent) {
        self.has_acted |= intent.is_by_player();
        let handled = routing::carry_out(self, intent);
        self.finish(handled);
    }

    /// Links lead here, whatever the player has set.
    pub fn set_page(&mut self, page: String) {
        self.given_page = Some(page);
    }

    /// Takes in what has happened to the [`Self::subscriptions`], and the time of [`crate::connection::now`].
    pub fn hear(&mut self, reports: impl IntoIterator<Item = Report>, now: u64) {
        self.live.set_time(now);
        for report in reports {
            let handled = live::hear(self, report);
            self.finish(handled);
        }
        let in_view = self.live_in_view();
        self.live.warn_of_time(&mut self.context, in_view);
    }

    /// The rooms that the platform is to keep in touch with.
    pub fn subscriptions(&self) -> Vec<Subscription> {
        self.live.subscriptions(self.activities.live(), self.live_in_view())
    }

    /// For a player who has not seen the board since they last acted: other windows' changes come
    /// first, and a move is refused if they changed the board.
    pub fn handle_unseen(&mut self, text: &str) {
        let before = self.shown().clone();
        self.refresh();
        match command::parse(self.game(), text) {
            Ok(Intent::Move(_) | Intent::Place(_)) if *self.shown() != before => {
                if self.live_on_board().is_some() {
                    self.context.say(Remark::Followed(self.shown().clone()));
                }
                self.finish(Err(Refusal::BoardChanged))
            }
            _ => self.handle(Intent::Command(text.into())),
        }
    }

    /// Takes in an answer, unless it is to a question that has lapsed.
    pub fn accept(&mut self, answer: Answer) {
        let mut handled = Ok(Changed::Nothing);
        match (answer, self.activities.top()) {
            (Answer::Move(order, choice), _) if self.move_order() == Some(order) => {
                handled = match choice {
                    Choice::Play(cell) => routing::play(self, cell),
                    Choice::Swap => self.boards.swap(&mut self.context),
                }
            }
            (Answer::Estimate(position, estimate), _) => self.context.coaching.learn_estimate(position, estimate),
            (Answer::Score(position, score), _) => self.context.coaching.learn_score(position, score),
            (Answer::Insight(position, played, insight), _) => {
                self.context.coaching.learn_insight(position, played, *insight)
            }
            (Answer::Line(position, sequel), _) => self.context.coaching.learn_line(position, sequel),
            (Answer::Advice(advice), _) => self.context.coaching.learn_advice(*advice),
            (Answer::Branches(position, branches), _) => self.context.coaching.learn_branches(position, branches),
            (Answer::Slips(game, slips), _) => self.survey.learn(&mut self.context.archive, game, slips),
            (Answer::Puzzle(order, puzzle), Activity::FindingPuzzle(search)) if search.order == order => {
                // The day's number is its puzzle's seed.
                let day = (search.slot == Slot::Daily).then_some(order.seed);
                let activity = puzzling::set(&mut self.context, search.slot, puzzle, day);
                handled = Ok(going::begin(self, activity));
            }
            (Answer::Move(..) | Answer::Puzzle(..), _) => {}
        }
        self.finish(handled);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let events = std::mem::take(&mut self.context.events);
        for event in events.iter().filter(|event| event.is_worth_repeating()) {
            if std::mem::take(&mut self.has_acted) {
                self.last_said.clear();
            }
            self.last_said.push(event.clone());
        }
        self.last_said.drain(..self.last_said.len().saturating_sub(EVENTS_REPEATED));
        events
    }

    /// From now on a thread does the saving, and calls `wake` when there is need of [`Self::sync`].
    pub fn save_in_background(&mut self, wake: impl Fn() + Send + 'static) {
        self.context.archive.store.work_in_background(wake);
    }

    /// Looks for what other windows have changed, and tries again any save that failed.
    pub fn refresh(&mut self) {
        self.context.archive.store.refresh();
        self.sync();
    }

    /// Hands changes to the store, and takes in whatever it has to tell. Other windows can change any game.
    pub fn sync(&mut self) {
        let (own_game, settings) = (self.record().scene().clone(), self.settings());
        self.context.archive.sync(false);
        for change in self.context.archive.take_changes() {
            self.take_change(change);
        }
        self.boards.clear_deleted(&mut self.context.archive);
        let has_followed = matches!(self.activity(), Activity::Playing) && *self.shown() != own_game;
        if has_followed {
            self.context.events.push(Event::Followed);
            self.context.say(Remark::Followed(self.shown().clone()));
            self.context.coaching.forget_requests();
            self.offer_reading(Changed::by_going(&own_game.line, &self.shown().line));
        }
        if has_followed || self.settings() != settings {
            self.coach();
        }
    }

    fn take_change(&mut self, change: Change) {
        let Self { context, boards, live, .. } = self;
        match change {
            Change::Seat { before, after } if self.follows => boards.follow(&mut context.archive, before, after),
            Change::Seat { .. } => {}
            Change::Forked { shared, own } => {
                boards.follow_fork(shared, own);
                context.say(Remark::Forked);
            }
            Change::Ticket(id) => live.adopt(&context.archive, id),
            Change::Trouble(trouble) => context.events.push(Event::Warned(trouble)),
            Change::Recovered => context.events.push(Event::Recovered),
            Change::Exported(Ok(place)) => context.say(Remark::Exported(place)),
            Change::Exported(Err(cause)) => context.refuse(Refusal::ExportFailed(cause.to_string())),
        }
    }

    /// Does whatever follows from a handler's work, and saves.
    fn finish(&mut self, handled: Handled) {
        let asked = handled.unwrap_or_else(|refusal| {
            self.context.refuse(refusal);
            Changed::Nothing
        });
        self.context.coaching.lesson = self.activities.lesson_place().map(|place| place.lesson);
        self.context.coaching.known_error = self.activities.exercise().and_then(Exercise::known_error);
        if matches!(self.activity(), Activity::Showing(showing) if showing.is_out_of_reach(self.coaching())) {
            self.activities.pop();
            self.context.refuse(Refusal::NotProved);
        }
        // What was waiting for the coach may now go on.
        let waited = match self.activities.top_mut() {
            Activity::Exercising(exercise) => exercise.judge(&mut self.context),
            Activity::Showing(showing) => showing.begin(&mut self.context),
            _ => Changed::Nothing,
        };
        let mut changed = asked.max(waited);
        if changed >= Changed::Board {
            self.seed = self.context.random.random();
            self.context.coaching.forget_requests();
        }
        if let Activity::Studying(study) = self.activities.top_mut() {
            changed = changed.max(study.conclude(&mut self.context));
        }
        if changed >= Changed::Place {
            self.save_place();
        }
        self.coach();
        self.offer_reading(changed);
        if changed >= Changed::Board && self.offers_swap() {
            self.context.prompt(Prompt::Swap);
        }
        self.sync();
    }

    fn save_place(&mut self) {
        let resumed = match (self.activities.lesson_place(), self.activities.over_game()) {
            (Some(place), _) => Some(Resumed::Lesson(place.game, place.lesson().id.clone(), place.step)),
            (_, Some(Activity::SettingUp(set_up))) => Some(Resumed::SetUp(set_up.pieces)),
            (_, Some(Activity::Exploring(explorer))) if !self.activities.is_puzzling() => {
                Some(Resumed::Opening(explorer.shown.contest.clone()))
            }
            _ => self.activities.puzzle_slot().map(|slot| Resumed::Puzzle(self.game(), slot)),
        };
        if let Some(Resumed::SetUp(pieces)) = resumed {
            self.last_set_up = Some(pieces);
        }
        // A window that has only left its game lying must not take other windows back to it.
        if matches!(self.activity(), Activity::Playing) {
            self.boards.note_seat(&mut self.context.archive);
        }
        let (game, left) = (self.boards.kind().standard(), self.boards.left().into());
        self.context.archive.place.replace(Place { game, resumed, left, live: self.activities.live() });
    }

    fn offer_reading(&mut self, changed: Changed) {
        let offer = Event::Spoken(Remark::Prompt(Prompt::Board));
        if changed == Changed::WholeBoard && !self.shown().line.is_empty() && !self.context.events.contains(&offer) {
            self.context.events.push(offer);
        }
    }

    /// Says what was asked for and is now known, and notes the help that is on show.
    fn coach(&mut self) {
        let (scene, shows_analysis, shows_threats) =
            (self.shown().clone(), self.shows_analysis(), self.shows_threats());
        let speaks_threats = shows_threats && self.awaits_person();
        let may_swap = self.offers_swap();
        let words = self.context.coaching.speak(&scene, may_swap, shows_analysis, speaks_threats);
        let gives_hint = words.iter().any(|event| matches!(event, Event::Said(Remark::Hint(..))));
        self.context.events.extend(words);
        if gives_hint && self.opening_on_show().is_some() {
            self.context.prompt(Prompt::Openings);
        }
        exploring::speak(self);
        suggesting::speak(self);
        // Looking up a game in progress among the openings, or setting it up, is a hint by another name.
        let own = self.boards.record_of(self.archive(), scene.game());
        let is_looked_up = self.openings().is_some() || self.activities.is_on_set_up();
        if is_looked_up && !scene.line.is_empty() && scene.position() == own.scene().position() {
            self.context.archive.games.edit(own.id(), Record::note_help);
        }
        if shows_analysis || (shows_threats && Side::BOTH.into_iter().any(|side| !scene.threats(side).is_empty())) {
            aids::note_help(self);
        }
    }
}
