//! Telling a second press that is meant from one that is only the first one's echo.

use crate::app::{Action, Control};
use bevy::math::Vec2;

/// The longest gap within a double click, in seconds, as Windows and macOS have it.
const DOUBLE_CLICK: f64 = 0.5;
/// How far a finger strays between two taps, in pixels.
const STRAY: f32 = 24.0;

#[derive(Default)]
pub struct Echoes {
    last: Option<Press>,
}

struct Press {
    control: Control,
    /// None for a key or a pad's button, which presses wherever the focus is.
    place: Option<Vec2>,
    time: f64,
}

impl Echoes {
    /// The player has moved the focus, so their next press is meant for where it now is.
    pub fn forget(&mut self) {
        self.last = None;
    }

    pub fn is_meant(&mut self, control: &Control, place: Option<Vec2>, time: f64) -> bool {
        if let Some(last) = self.last.as_mut().filter(|last| time - last.time <= DOUBLE_CLICK) {
            let is_same = last.control.id == control.id;
            let is_same_move = control.aim().is_some() && control.aim() == last.control.aim();
            let is_echo = match (last.place, place) {
                (None, None) => !is_same,
                (Some(first), Some(second)) => {
                    let repeats = is_same && control.action.as_ref().is_some_and(Action::repeats);
                    is_same_move || (first.distance(second) <= STRAY && !repeats)
                }
                _ => false,
            };
            if is_echo {
                // However long the presses go on, none reaches what has taken the first one's place.
                last.time = if is_same || is_same_move { last.time } else { time };
                return false;
            }
        }
        self.last = Some(Press { control: control.clone(), place, time });
        true
    }
}
