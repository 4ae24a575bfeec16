//! The clock that plays a line of best play on the board.

use super::turn::Wanted;
use super::{FramePhase, Play, Screen};
use crate::session::{Activity, Intent};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

/// Seconds for a move, and for the first and the last of a line, which come with words to read.
const MOVE: f64 = 0.75;
const READING: f64 = 2.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tick.in_set(FramePhase::Think).run_if(in_state(Screen::Board)));
}

/// `due` is when the next step comes, and from which board.
fn tick(
    (play, time): (Res<Play>, Res<Time<Real>>),
    (mut intents, mut redraws): (MessageWriter<Wanted>, MessageWriter<RequestRedraw>),
    mut due: Local<Option<(usize, f64)>>,
) {
    let playing = match play.activity() {
        Activity::Showing(showing) if showing.is_playing() => showing.chapter(),
        _ => None,
    };
    let (now, Some((chapter, moves))) = (time.elapsed_secs_f64(), playing) else {
        *due = None;
        return;
    };
    let wait = if moves == 1 || moves == chapter.line.len() { READING } else { MOVE };
    let (_, time) = due.filter(|&(from, _)| from == moves).unwrap_or((moves, now + wait));
    *due = Some((moves, time));
    if now >= time {
        intents.write(Wanted(Intent::Tick));
        *due = None;
    }
    redraws.write(RequestRedraw);
}
