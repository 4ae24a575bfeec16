//! The only writer of the game.

use super::{Page, Step, View};
use crate::session::{Answer, Event as GameEvent, Intent, Session};
use bevy::prelude::*;

/// The message line holds a move and its reply.
const MESSAGES_SHOWN: usize = 2;

#[derive(Resource, Deref, DerefMut)]
pub struct Play(pub Session);

#[derive(Message)]
pub struct Wanted(pub Intent);

/// The opponent's move, a score or a puzzle, tagged with what it answers.
#[derive(Message)]
pub struct Answered(pub Answer);

#[derive(Message)]
pub struct Happened(pub GameEvent);

/// Words for a screen reader.
#[derive(Message)]
pub struct Announcement(pub String);

pub fn plugin(app: &mut App) {
    app.add_message::<Wanted>().add_message::<Answered>().add_message::<Happened>().add_message::<Announcement>();
    app.add_systems(Update, (take_turns, read_archive_for_its_page, report_events).chain().in_set(Step::Turn));
}

/// Intents go first, so that an answer which they make stale is dropped.
fn take_turns(
    mut play: ResMut<Play>,
    mut intents: MessageReader<Wanted>,
    mut answers: MessageReader<Answered>,
    mut happenings: MessageWriter<Happened>,
    mut view: ResMut<View>,
) {
    for Wanted(intent) in intents.read() {
        view.messages.clear();
        play.handle(intent.clone());
    }
    for Answered(answer) in answers.read() {
        play.accept(answer.clone());
    }
    happenings.write_batch(play.take_events().into_iter().map(Happened));
}

fn read_archive_for_its_page(mut play: ResMut<Play>, view: Res<View>, mut was_open: Local<bool>) {
    let is_open = matches!(view.page, Page::Games(_));
    if is_open && (!*was_open || play.archive().is_none()) {
        play.read_archive();
    }
    *was_open = is_open;
}

fn report_events(
    mut happenings: MessageReader<Happened>,
    mut view: ResMut<View>,
    mut announcements: MessageWriter<Announcement>,
) {
    let mut words = Vec::new();
    for Happened(event) in happenings.read() {
        words.extend(event.words());
        match event {
            GameEvent::Said(text) | GameEvent::Refused(text) => {
                let is_refusal = matches!(event, GameEvent::Refused(_));
                if std::mem::replace(&mut view.is_refusal, is_refusal) || is_refusal {
                    view.messages.clear();
                } else if view.messages.len() == MESSAGES_SHOWN {
                    view.messages.remove(0);
                }
                view.messages.push(text.clone());
            }
            GameEvent::Warned(text) if !view.warnings.contains(text) => {
                view.warnings.push(text.clone());
                view.scroll = 0.0;
            }
            _ => {}
        }
    }
    if !words.is_empty() {
        announcements.write(Announcement(words.join(" ")));
    }
}
