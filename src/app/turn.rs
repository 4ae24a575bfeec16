//! The only writer of the game.

use super::{OpponentMoved, Step, View, view::Warning};
use crate::session::{Answer, Event as GameEvent, Intent, Session, english};
use crate::store::Trouble;
use bevy::prelude::*;

/// The message line holds a move and its reply.
const MESSAGES_SHOWN: usize = 2;

#[derive(Resource, Deref, DerefMut)]
pub struct Play(pub Session);

#[derive(Message)]
pub struct Wanted(pub Intent);

/// A score or a puzzle, tagged with what it answers.
#[derive(Message)]
pub struct Answered(pub Answer);

#[derive(Message)]
pub struct Happened(pub GameEvent);

/// Words for a screen reader.
#[derive(Message)]
pub struct Announcement(pub String);

/// Another window may have changed what is stored.
#[derive(Message)]
pub struct StoreTouched;

pub fn plugin(app: &mut App) {
    app.add_message::<Wanted>().add_message::<Answered>().add_message::<StoreTouched>();
    app.add_message::<Happened>().add_message::<Announcement>();
    app.add_systems(Update, (follow_the_store, take_turns, report_events).chain().in_set(Step::Turn));
}

fn follow_the_store(mut play: ResMut<Play>, mut touches: MessageReader<StoreTouched>) {
    if touches.read().count() > 0 { play.refresh() } else { play.sync() }
}

/// Intents go first, so that an answer which they make stale is dropped.
fn take_turns(
    mut play: ResMut<Play>,
    mut intents: MessageReader<Wanted>,
    (mut moves, mut answers): (MessageReader<OpponentMoved>, MessageReader<Answered>),
    mut happenings: MessageWriter<Happened>,
    mut view: ResMut<View>,
) {
    for Wanted(intent) in intents.read() {
        view.messages.clear();
        play.handle(intent.clone());
    }
    for &OpponentMoved { order, cell } in moves.read() {
        play.accept(Answer::Move(order, cell));
    }
    for Answered(answer) in answers.read() {
        play.accept(answer.clone());
    }
    happenings.write_batch(play.take_events().into_iter().map(Happened));
}

fn report_events(
    mut happenings: MessageReader<Happened>,
    mut view: ResMut<View>,
    mut announcements: MessageWriter<Announcement>,
) {
    let mut words = Vec::new();
    for Happened(event) in happenings.read() {
        let text = english::words(event);
        words.extend(text.clone());
        match event {
            GameEvent::Said(_) | GameEvent::Refused(_) => {
                let is_refusal = matches!(event, GameEvent::Refused(_));
                if std::mem::replace(&mut view.is_refusal, is_refusal) || is_refusal {
                    view.messages.clear();
                } else if view.messages.len() == MESSAGES_SHOWN {
                    view.messages.remove(0);
                }
                view.messages.extend(text);
            }
            GameEvent::Warned(trouble) => {
                view.warnings.push(Warning::Store(trouble.clone()));
                view.scroll = 0.0;
            }
            GameEvent::Recovered => {
                view.warnings.retain(|warning| !matches!(warning, Warning::Store(Trouble::CannotSave(_))));
            }
            _ => {}
        }
    }
    if !words.is_empty() {
        announcements.write(Announcement(words.join(" ")));
    }
}
