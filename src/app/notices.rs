//! What the game has to tell: on the message line, as a long answer, as a warning, and by ear.

use super::turn::{Happened, Wanted};
use super::{FramePhase, Play, Screen};
use crate::connection::Outage;
use crate::rules::MoveError;
use crate::session::{Event as GameEvent, Intent, LiveNews, Refusal, Remark, Session, english};
use crate::store::Trouble;
use bevy::prelude::*;
use serde::Deserialize;

/// How long a message floats over a page, in seconds.
const FLOATING_TIME: f64 = 8.0;
/// The message line holds a move and its reply.
const MESSAGES_SHOWN: usize = 2;

#[derive(Resource, Default)]
pub struct Notices {
    /// The words of a friend's offer, which whatever happens next outdates.
    offer: Option<String>,
    /// Whether the answer describes the board, and so must follow it.
    is_status: bool,
    /// The last things said since the player last acted.
    pub line: Vec<String>,
    pub tone: Tone,
    /// When the line goes, if it floats over a page.
    pub expires: Option<f64>,
    /// It stays until it is dismissed, or the player does something else.
    pub answer: Option<String>,
    /// Each stays as long as its cause, or if that is past, until it has been read.
    pub warnings: Vec<Warning>,
    /// The last thing that the player tried was an invitation, and no server answered.
    pub lacks_server: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// It tells of moves, which the board shows too.
    #[default]
    Narration,
    Reply,
    Complaint,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    Store(Trouble),
    Missing(Download),
}

/// A part of the web page that has yet to load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Download {
    Engine,
    Book,
}

/// News from the platform, beside the game's own.
#[derive(Message, Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notice {
    Copied,
    Shared,
    /// Here is the text, to copy by hand.
    NotCopied(String),
    NoFullScreen,
    Missing(Download),
    Loaded(Download),
}

/// Words for a screen reader.
#[derive(Message)]
pub struct Announcement(pub String);

impl Warning {
    pub fn words(&self) -> String {
        match self {
            Self::Store(trouble) => english::trouble(trouble),
            Self::Missing(Download::Engine) => "The computer player failed to load. Fourfold is trying again.".into(),
            Self::Missing(Download::Book) => {
                "The opening book failed to load, so Perfect and the coach are slow early in a game. Fourfold is trying again.".into()
            }
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Store(Trouble::CannotSave(_)) => "Not saving",
            Self::Store(_) => "Stored data",
            Self::Missing(_) => "Still loading",
        }
    }

    fn lasts(&self) -> bool {
        matches!(self, Self::Store(Trouble::CannotSave(_)) | Self::Missing(_))
    }
}

impl Notices {
    pub fn all_warnings(&self) -> String {
        self.warnings.iter().map(Warning::words).collect::<Vec<_>>().join("\n")
    }

    pub fn show_answer(&mut self, text: String) {
        self.answer = Some(text);
        self.is_status = false;
    }

    pub fn dismiss(&mut self) {
        self.is_status = false;
        let read = self.answer.take().unwrap_or_default();
        self.warnings.retain(|warning| warning.lasts() || !read.contains(&warning.words()));
    }

    fn say(&mut self, words: String, tone: Tone) {
        if tone == Tone::Complaint || self.tone == Tone::Complaint {
            self.line.clear();
        }
        self.tone = if self.line.is_empty() || tone != Tone::Narration { tone } else { self.tone };
        self.expires = None;
        self.line.push(words);
        self.line.drain(..self.line.len().saturating_sub(MESSAGES_SHOWN));
    }

    fn warn(&mut self, warning: Warning) {
        self.say(warning.words(), Tone::Complaint);
        self.warnings.push(warning);
    }

    fn withdraw(&mut self, is_past: impl Fn(&Warning) -> bool) {
        for words in self.warnings.extract_if(.., |warning| is_past(warning)).map(|warning| warning.words()) {
            self.line.retain(|message| *message != words);
            self.answer.take_if(|answer| answer.contains(&words));
        }
    }

    fn take_event(&mut self, event: &GameEvent, words: String) {
        self.lacks_server |= matches!(event, GameEvent::Refused(Refusal::NoServer(..)));
        if let Some(offer) = self.offer.take() {
            self.line.retain(|message| *message != offer);
        }
        match event {
            GameEvent::Said(
                Remark::Status { .. }
                | Remark::SetUpStatus(_)
                | Remark::Glossary
                | Remark::Rules(_)
                | Remark::Help(None)
                | Remark::Games { .. }
                | Remark::Errors(..)
                | Remark::Lessons(..)
                | Remark::Themes(..)
                | Remark::Rating(..)
                | Remark::LiveGames(_),
            ) => {
                self.answer = Some(words);
                self.is_status = matches!(event, GameEvent::Said(Remark::Status { .. } | Remark::SetUpStatus(_)));
            }
            // A lesson's words stay, and its Next button is already lit.
            GameEvent::Refused(Refusal::OnlyToLookAt) => {}
            // It stands beside the board for as long as the exercise does.
            GameEvent::Said(Remark::Set(_)) => self.line.clear(),
            // It outdates any word that the review is not finished yet.
            GameEvent::Spoken(Remark::Reviewed(..)) => self.line.clear(),
            // The invitation's own screen has these.
            GameEvent::Said(Remark::Live(LiveNews::Invited(_)) | Remark::RoomIsLocal) => self.line.clear(),
            GameEvent::Said(Remark::Live(LiveNews::FriendOffers(_))) => {
                self.offer = Some(words.clone());
                self.say(words, Tone::Reply);
            }
            GameEvent::Said(Remark::Live(
                LiveNews::Entered(_)
                | LiveNews::Unreachable(Outage::Refused(_), _)
                | LiveNews::Joined
                | LiveNews::Sent
                | LiveNews::Reconnected
                | LiveNews::Presence(..),
            )) => {
                self.line.clear();
                self.say(words, Tone::Narration);
            }
            GameEvent::Said(Remark::Result(_)) => {
                self.line.clear();
                self.say(words, Tone::Narration);
            }
            GameEvent::Said(Remark::LiveElsewhere(..)) => {
                self.line.clear();
                self.say(words, Tone::Reply);
            }
            // The platform says whether they reached the clipboard.
            GameEvent::Said(Remark::Link(_) | Remark::MoveList(_)) => {}
            GameEvent::Said(
                Remark::Played(_)
                | Remark::PlayedUnsent(_)
                | Remark::Connecting
                | Remark::Greeting(_)
                | Remark::Opened { .. },
            )
            | GameEvent::Refused(Refusal::Illegal(MoveError::GameOver)) => self.say(words, Tone::Narration),
            GameEvent::Said(_) | GameEvent::Refused(Refusal::WhichSide) => self.say(words, Tone::Reply),
            GameEvent::Refused(_) => self.say(words, Tone::Complaint),
            GameEvent::Warned(trouble) => self.warn(Warning::Store(trouble.clone())),
            GameEvent::Recovered => self.withdraw(|warning| matches!(warning, Warning::Store(Trouble::CannotSave(_)))),
            _ => {}
        }
    }

    /// Returns its words, if it has any.
    fn take_notice(&mut self, notice: &Notice) -> Option<String> {
        let (words, tone) = match notice {
            Notice::Copied => ("Copied.".into(), Tone::Reply),
            Notice::Shared => ("Sent.".into(), Tone::Reply),
            Notice::NotCopied(text) => {
                (format!("The browser did not allow copying. Here it is: {text}"), Tone::Complaint)
            }
            Notice::NoFullScreen => ("The browser did not allow full screen.".into(), Tone::Complaint),
            &Notice::Missing(download) => {
                self.warn(Warning::Missing(download));
                return self.line.last().cloned();
            }
            &Notice::Loaded(download) => {
                self.withdraw(|warning| *warning == Warning::Missing(download));
                return None;
            }
        };
        self.say(words.clone(), tone);
        Some(words)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_message::<Notice>().add_message::<Announcement>();
    app.add_systems(Update, (take_notice, expire_on_pages).chain().in_set(FramePhase::Tell));
}

fn take_notice(
    (mut intents, mut happenings): (MessageReader<Wanted>, MessageReader<Happened>),
    (mut news, mut transitions): (MessageReader<Notice>, MessageReader<StateTransitionEvent<Screen>>),
    (play, screen, mut notices): (Res<Play>, Res<State<Screen>>, ResMut<Notices>),
    mut announcements: MessageWriter<Announcement>,
) {
    let has_acted = intents
        .read()
        .filter(|Wanted(intent)| intent.is_by_player() && !matches!(intent, Intent::Configure(_)))
        .count()
        > 0;
    let is_new_page = |change: &&StateTransitionEvent<Screen>| {
        change.exited.is_some() && change.entered.is_some_and(|screen| !screen.shows_board())
    };
    if transitions.read().filter(is_new_page).count() > 0 || has_acted {
        notices.dismiss();
        notices.line.clear();
        notices.lacks_server = false;
    }
    let mut heard = Vec::new();
    for Happened(event) in happenings.read() {
        // The way back to a list passes over the player's own board.
        let is_out_of_sight = !screen.shows_board() && matches!(event, GameEvent::Said(Remark::Greeting(_)));
        if !is_out_of_sight && let Some(words) = english::words(event, play.detail()) {
            if !is_in_the_header(event, &play) {
                notices.take_event(event, words.clone());
            }
            heard.push(words);
        }
    }
    heard.extend(news.read().filter_map(|notice| notices.take_notice(notice)));
    if heard.is_empty() {
        return;
    }
    if notices.is_status {
        notices.answer = english::words(&GameEvent::Said(play.status()), play.detail());
    }
    announcements.write(Announcement(heard.join(" ")));
}

/// Such news need not take the place of a lesson's or a review's words.
fn is_in_the_header(event: &GameEvent, session: &Session) -> bool {
    let GameEvent::Said(Remark::LiveElsewhere(_, news)) = event else { return false };
    !session.activity().is_game() && news[..] == [LiveNews::YourMove]
}

fn expire_on_pages(screen: Res<State<Screen>>, time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    let now = time.elapsed_secs_f64();
    if screen.shows_board() || notices.line.is_empty() {
        notices.expires = None;
    } else if now >= *notices.expires.get_or_insert(now + FLOATING_TIME) {
        notices.line.clear();
        notices.expires = None;
    }
}
