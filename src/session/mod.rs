//! A player's time with the game. The window, the web page and the terminal all drive this:
//! [`Intent`]s go in, [`Event`]s come out, and slow work is handed over as a [`Question`].

mod activity;
mod coaching;
mod command;
mod context;
pub mod english;
mod event;
mod exercising;
mod intent;
mod lessons;
mod link;
mod live;
mod opening;
mod playing;
mod puzzling;
mod retrying;
mod routing;
mod showing;
mod standpoint;
mod studying;
mod thinker;
mod upkeep;
mod visiting;

pub use crate::archive::Ending;
pub use activity::Activity;
pub use coaching::{Coaching, Hint, Need};
pub use command::{COMMANDS, Command, Topic};
pub use event::{CommandError, Event, Listing, Refusal, Remark, Situation};
pub use exercising::{Aim, Brief, Exercise, ExercisePhase, Occasion, PastError, Source, Task};
pub use intent::{Aid, Destination, Intent, LiveIntent, Part, Pick, Reading, Retry, Step, Upkeep};
pub use lessons::LessonPlace;
pub use link::{Link, LinkError, Origin};
pub use live::{Connection, Invitation, Live, LiveNews, Outage};
pub use puzzling::PuzzleSearch;
pub use showing::{Chapter, Showcase, Showing};
pub use standpoint::Standpoint;
pub use studying::{Bookmark, Study, StudyPhase};
pub use thinker::{Answer, MoveOrder, Question};

use crate::Random;
use crate::archive::{Archive, Change, Player, Seat};
use crate::protocol::Signal;
use crate::rules::{Game, Line, Side};
use crate::store::Store;
use context::Context;
use playing::Playing;
use rand::RngExt;
use showing::Subject;
use upkeep::Keeper;

/// What a launch asks for, in place of what was saved.
#[derive(Default)]
pub struct Launch {
    pub game: Option<Game>,
    /// It must play the game.
    pub opponent: Option<Player>,
    pub moves: Option<Link>,
    pub room: Option<Invitation>,
}

/// It derefs to its [`Standpoint`], which answers all questions about it.
pub struct Session {
    now: Standpoint,
    /// Whether it goes with another window to that window's next game. That needs a board in view.
    pub follows: bool,
}

type Done = Result<(), Refusal>;

impl std::ops::Deref for Session {
    type Target = Standpoint;
    fn deref(&self) -> &Standpoint {
        &self.now
    }
}

impl Session {
    pub fn new(store: Store, mut random: Random) -> Self {
        let seed = random.random();
        let mut archive = Archive::open(store, seed);
        let playing = Playing::resume(&mut archive);
        let context = Context { archive, coaching: Coaching::default(), random, events: Vec::new() };
        let given_page = std::env::var("FOURFOLD_WEB_URL").ok().filter(|page| !page.is_empty());
        let mut session = Self {
            now: Standpoint {
                context,
                playing,
                activity: Activity::Playing,
                keeper: Keeper::default(),
                seed,
                given_page,
            },
            follows: false,
        };
        session.sync();
        session
    }

    /// Applies the launch's wishes, and greets the player.
    pub fn launch(&mut self, Launch { game, opponent, moves, room }: Launch) {
        let (place, warnings) = (self.archive().place(), self.take_events());
        let resumes = game.is_none_or(|game| game == place.game) && (opponent, &moves, &room) == (None, &None, &None);
        let ticket = place.live.filter(|_| resumes).and_then(|id| self.archive().ticket(id)).cloned();
        let seed = self.seed;
        self.act(|now| {
            let Standpoint { context, playing, .. } = now;
            playing.switch_to(moves.as_ref().map(|link| link.contest.game()).or(game).unwrap_or(place.game));
            // A list of moves is played on against the usual opponent, and a link by two people.
            let usual = playing.record(&context.archive).scene().players;
            if let Some(link) = &moves {
                opening::open(playing, context, link);
            }
            match (opponent, &moves) {
                (_, Some(link)) if link.contest.is_over() => {}
                (Some(opponent), _) => playing.oppose(context, opponent),
                (None, Some(Link { origin: Origin::List, .. })) => playing.seat(context, usual),
                (None, _) => {}
            }
            context.events.clear();
            let resumes_puzzle = resumes && place.is_puzzling;
            match (room, ticket) {
                (Some(invitation), _) => visiting::follow(now, invitation),
                (None, Some(ticket)) => visiting::enter(now, ticket),
                (None, None) if !resumes_puzzle => playing.greet(context),
                (None, None) => {}
            }
            if resumes_puzzle {
                now.activity = Activity::puzzle(&mut now.context, &now.playing);
            }
            Ok(())
        });
        self.now.seed = seed;
        self.offer_reading(&Line::new(self.game()), 0);
        self.now.context.events.extend(warnings);
    }

    pub fn handle(&mut self, intent: Intent) {
        self.act(|now| routing::carry_out(now, intent));
    }

    /// Links lead here, whatever the player has set.
    pub fn set_page(&mut self, page: String) {
        self.now.given_page = Some(page);
    }

    /// Takes in what has happened on the connection to [`Standpoint::socket_url`].
    pub fn hear(&mut self, signal: Signal) {
        self.act(|now| visiting::hear(now, signal));
    }

    /// What is to be sent on it.
    pub fn take_outgoing(&mut self) -> Vec<String> {
        self.now.playing.live.as_mut().map(|live| live.take_outgoing()).unwrap_or_default()
    }

    /// For a player who has not seen the board since they last acted: other windows' changes come
    /// first, and a move is refused if they changed the board.
    pub fn handle_unseen(&mut self, text: &str) {
        let before = self.shown().clone();
        self.refresh();
        match command::parse(self.shown().game(), text) {
            Ok(Intent::Move(_) | Intent::Place(_)) if *self.shown() != before => {
                self.act(|_| Err(Refusal::BoardChanged))
            }
            _ => self.handle(Intent::Command(text.into())),
        }
    }

    /// Takes in an answer, unless it is to a question that has lapsed.
    pub fn accept(&mut self, answer: Answer) {
        self.act(|now| {
            match (answer, &now.activity) {
                (Answer::Move(order, cell), _) if now.move_order() == Some(order) => routing::play(now, cell)?,
                (Answer::Score(position, score), _) => now.context.coaching.learn_score(position, score),
                (Answer::Insight(position, played, insight), _) => {
                    now.context.coaching.learn_insight(position, played, insight)
                }
                (Answer::Advice(advice), _) => now.context.coaching.learn_advice(*advice),
                (Answer::Puzzle(order, puzzle), Activity::FindingPuzzle(search)) if search.order == order => {
                    now.activity = puzzling::set(&mut now.context, puzzle, search.day);
                }
                (Answer::Move(..) | Answer::Puzzle(..), _) => {}
            }
            Ok(())
        });
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.now.context.events)
    }

    /// From now on a thread does the saving, and calls `wake` when there is need of [`Self::sync`].
    pub fn save_in_background(&mut self, wake: impl Fn() + Send + 'static) {
        self.now.context.archive.work_in_background(wake);
    }

    /// Looks for what other windows have changed, and tries again any save that failed.
    pub fn refresh(&mut self) {
        self.now.context.archive.refresh();
        self.sync();
    }

    /// Hands changes to the store, and takes in whatever it has to tell.
    pub fn sync(&mut self) {
        let (before, settings, told) = (self.shown().clone(), self.settings(), self.context.events.len());
        let Standpoint { context, playing, .. } = &mut self.now;
        context.archive.sync(false);
        for change in context.archive.take_changes() {
            match change {
                Change::Seat { before, after } if self.follows => playing.follow(&mut context.archive, before, after),
                Change::Seat { .. } => {}
                Change::Forked { shared, own } => {
                    playing.follow_fork(shared, own);
                    context.say(Remark::Forked);
                }
                Change::Trouble(trouble) => context.events.push(Event::Warned(trouble)),
                Change::Recovered => context.events.push(Event::Recovered),
                Change::Exported(Ok(place)) => context.say(Remark::Exported(place)),
                Change::Exported(Err(cause)) => {
                    context.events.push(Event::Refused(Refusal::ExportFailed(cause.to_string())))
                }
            }
        }
        playing.clear_deleted(&mut context.archive);
        if *self.shown() != before {
            let remark = Remark::Followed(self.shown().clone());
            self.now.context.events.extend([Event::Followed, Event::Said(remark)]);
            self.now.context.coaching.forget_requests();
            self.offer_reading(&before.line, told);
        }
        if *self.shown() != before || self.settings() != settings {
            self.coach();
        }
    }

    /// Makes a change, then does whatever follows from it, and saves.
    fn act(&mut self, change: impl FnOnce(&mut Standpoint) -> Done) {
        let whereabouts = |now: &Standpoint| {
            (Seat::of(now.record()), now.playing.place(now.activity.is_puzzling()), now.record().scene().line.len())
        };
        let (before, seen, told) = (whereabouts(self), self.shown().line.clone(), self.context.events.len());
        self.watch_board(|now| {
            if let Err(refusal) = change(now) {
                now.context.events.push(Event::Refused(refusal));
            }
        });
        self.watch_board(|now| match &mut now.activity {
            Activity::Exercising(exercise) => exercise.judge(&mut now.context),
            Activity::Showing(showing) => showing.begin(&mut now.context),
            _ => {}
        });
        self.coach();
        if let Activity::Studying(study) = &mut self.now.activity {
            study.conclude(&mut self.now.context);
        }
        self.offer_reading(&seen, told);
        // A window that merely looks on must not undo where another one is.
        let after = whereabouts(self);
        if after != before {
            self.now.context.archive.set_place(after.0, after.1);
        }
        self.sync();
    }

    /// A listener can follow a move or two. Any other new position is offered for reading.
    fn offer_reading(&mut self, before: &Line, told: usize) {
        let line = &self.shown().line;
        let is_near = (line.starts_with(before) || before.starts_with(line)) && line.len().abs_diff(before.len()) <= 2;
        let mut events = self.context.events.iter().skip(told);
        if !is_near
            && !matches!(self.activity, Activity::Showing(_))
            && !line.is_empty()
            && !events.any(|event| matches!(event, Event::Spoken(Remark::Board(_) | Remark::BoardOffered)))
        {
            self.now.context.events.push(Event::Spoken(Remark::BoardOffered));
        }
    }

    fn watch_board(&mut self, change: impl FnOnce(&mut Standpoint)) {
        let board = |now: &Standpoint| now.activity.beneath().shown(now.archive(), &now.playing).line.clone();
        let before = board(self);
        change(&mut self.now);
        if board(self) != before {
            self.now.seed = self.now.context.random.random();
            self.now.context.coaching.forget_requests();
        }
    }

    /// Says what was asked for and is now known, and notes the help that is on show.
    fn coach(&mut self) {
        let (scene, shows_analysis, shows_threats) =
            (self.shown().clone(), self.shows_analysis(), self.shows_threats());
        let speaks_threats = shows_threats && self.awaits_person();
        let words = self.now.context.coaching.speak(&scene, shows_analysis, speaks_threats);
        self.now.context.events.extend(words);
        if shows_analysis || (shows_threats && Side::BOTH.into_iter().any(|side| !scene.threats(side).is_empty())) {
            routing::note_help(&mut self.now);
        }
    }
}
