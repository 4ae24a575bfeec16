//! What a live game asks of the screen: its invitation, and a frame for each second of its clock.

use super::turn::Happened;
use super::{FramePhase, Play, Screen, Trail};
use crate::session::{Event as GameEvent, LiveNews, Remark};
use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use std::time::Duration;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            show_the_invitation.after(FramePhase::Turn).before(FramePhase::Navigate),
            wake_for_the_clock.in_set(FramePhase::Show),
        ),
    );
}

fn show_the_invitation(play: Res<Play>, mut happenings: MessageReader<Happened>, mut trail: ResMut<Trail>) {
    for Happened(event) in happenings.read() {
        match event {
            GameEvent::Said(Remark::Live(LiveNews::Invited(_))) if play.shown().line.is_empty() => {
                trail.open(Screen::Invite)
            }
            GameEvent::Said(Remark::Live(LiveNews::Joined)) if trail.top() == Screen::Invite => {
                trail.open(Screen::Board)
            }
            _ => {}
        }
    }
    if trail.top() == Screen::Invite && play.live().is_none() {
        trail.open(Screen::Board);
    }
}

fn wake_for_the_clock(play: Res<Play>, mut settings: ResMut<WinitSettings>) {
    let left = play.live().and_then(|live| live.time_left(live.running_clock()?));
    let mode = UpdateMode::reactive_low_power(
        left.map_or(super::pacing::SLEEP, |left| Duration::from_millis(left % 1000 + 20)),
    );
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
