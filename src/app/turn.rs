//! The only writer of the game.

use super::{FramePhase, OpponentMoved, platform::Network};
use crate::session::{Answer, Event as GameEvent, Intent, Session};
use bevy::prelude::*;

#[derive(Resource, Deref, DerefMut)]
pub struct Play(pub Session);

#[derive(Message)]
pub struct Wanted(pub Intent);

/// A score or a puzzle, tagged with what it answers.
#[derive(Message)]
pub struct Answered(pub Answer);

/// Another window may have changed what is stored.
#[derive(Message)]
pub struct StoreTouched;

#[derive(Message)]
pub struct Happened(pub GameEvent);

pub fn plugin(app: &mut App) {
    app.add_message::<Wanted>().add_message::<Answered>().add_message::<StoreTouched>().add_message::<Happened>();
    app.add_systems(Update, (follow_the_store, take_turns).chain().in_set(FramePhase::Turn));
}

fn follow_the_store(mut play: ResMut<Play>, mut touches: MessageReader<StoreTouched>) {
    if touches.read().count() > 0 { play.refresh() } else { play.sync() }
}

/// Intents go first, so that an answer which they make stale is dropped.
fn take_turns(
    mut play: ResMut<Play>,
    mut intents: MessageReader<Wanted>,
    (mut moves, mut answers): (MessageReader<OpponentMoved>, MessageReader<Answered>),
    (mut network, mut happenings): (Option<ResMut<Network>>, MessageWriter<Happened>),
) {
    // Without a real window there is no network.
    let mut exchange = |session: &mut Session| network.iter_mut().for_each(|network| network.exchange(session));
    // A move is timed by the clock that this sets.
    exchange(&mut play);
    for Wanted(intent) in intents.read() {
        play.handle(intent.clone());
    }
    for &OpponentMoved { order, choice } in moves.read() {
        play.accept(Answer::Move(order, choice));
    }
    for Answered(answer) in answers.read() {
        play.accept(answer.clone());
    }
    exchange(&mut play);
    happenings.write_batch(play.take_events().into_iter().map(Happened));
}
