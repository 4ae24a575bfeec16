//! Telling a second press that is meant from one that is only the first one's echo.

use crate::app::{Action, Control, Presser};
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
    by: Presser,
    time: f64,
}

impl Echoes {
    /// The player has done something else since, so their next press is meant.
    pub fn forget(&mut self) {
        self.last = None;
    }

    pub fn is_meant(&mut self, control: &Control, by: Presser, time: f64) -> bool {
        let press = Press { control: control.clone(), by, time };
        let Some(last) = self.last.as_mut().filter(|last| press.echoes(last)) else {
            self.last = Some(press);
            return true;
        };
        // However long the presses go on, none reaches what has taken the first one's place.
        if control.id != last.control.id && control.aim().and(last.control.aim()).is_none() {
            last.time = time;
        }
        false
    }
}

impl Press {
    fn echoes(&self, first: &Self) -> bool {
        let is_by_the_same = match (&first.by, &self.by) {
            (&Presser::Pointer(one), &Presser::Pointer(other)) => Vec2::from(one).distance(other.into()) <= STRAY,
            (one, other) => one == other,
        };
        let is_other_move = first.control.aim().zip(self.control.aim()).is_some_and(|(one, other)| one != other);
        let repeats = self.control.id == first.control.id && self.control.action.as_ref().is_some_and(Action::repeats);
        is_by_the_same && self.time - first.time <= DOUBLE_CLICK && !is_other_move && !repeats
    }
}
