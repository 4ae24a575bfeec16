//! What live games ask of the screen: the invitation, and a frame for each second of a clock.

use super::turn::Happened;
use super::{FramePhase, Play, Screen, Trail};
use crate::session::{Event as GameEvent, LiveNews, Remark, Session};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_the_room.after(FramePhase::Turn).before(FramePhase::Navigate));
    app.add_systems(Update, note_what_is_in_view.after(FramePhase::Interpret).before(FramePhase::Turn));
}

/// The invitation gives way to the board as soon as anybody joins.
fn note_what_is_in_view(mut play: ResMut<Play>, trail: Res<Trail>) {
    play.is_board_hidden = !trail.top().shows_board() && trail.top() != Screen::Invite;
}

fn follow_the_room(play: Res<Play>, mut happenings: MessageReader<Happened>, mut trail: ResMut<Trail>) {
    for Happened(event) in happenings.read() {
        match event {
            GameEvent::Said(Remark::Live(LiveNews::Invited(_))) if trail.top() == Screen::Board => {
                trail.open(Screen::Invite)
            }
            GameEvent::Said(Remark::Live(LiveNews::Joined)) if trail.top() == Screen::Invite => {
                trail.open(Screen::Board)
            }
            _ => {}
        }
    }
    let is_moot = match trail.top() {
        Screen::Invite => play.live_on_board().is_none(),
        Screen::Confirm(step) => play.live_on_board().is_none_or(|game| game.check_act(&step.act()).is_err()),
        _ => false,
    };
    if is_moot {
        trail.open(Screen::Board);
    }
}

/// Milliseconds until the clock on the board shows another second.
fn next_second(session: &Session) -> Option<u64> {
    let game = session.live_on_board()?;
    let left = game.time_left(game.state()?.running_clock()?, session.live_games().time())?;
    (left > 0).then_some(left % 1000)
}

/// Milliseconds until a live game needs a frame.
pub fn next_frame(session: &Session) -> Option<u64> {
    next_second(session).into_iter().chain(session.live_games().next_warning()).min()
}
