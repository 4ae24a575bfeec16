//! Bevy polls pads only during a frame. A second listener, which blocks, says when to draw one.

use crate::app::pacing::Waker;
use bevy::prelude::*;
use gilrs::{Axis, EventType};
use std::collections::HashMap;
use std::time::Duration;

/// Bevy's listener may hear an event a moment after this one, so a last frame follows this much later.
const AFTERTHOUGHT: Duration = Duration::from_millis(20);
/// A worn stick wanders this far from the middle by itself.
const DRIFT: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    std::thread::spawn(move || {
        let Ok(mut pads) = gilrs::GilrsBuilder::new().with_force_feedback(false).build() else { return };
        let mut listener = Listener::default();
        loop {
            let event = pads.next_event_blocking(listener.owes_frame.then_some(AFTERTHOUGHT));
            if listener.wants_frame(event.map(|event| Heard::from(event.event))) {
                waker.wake();
            }
        }
    });
}

enum Heard {
    Stick(Axis, f32),
    /// A trigger's pressure, which the game does not use.
    Pressure,
    Other,
}

impl From<EventType> for Heard {
    fn from(event: EventType) -> Self {
        match event {
            EventType::AxisChanged(axis, value, _) => Self::Stick(axis, value),
            EventType::ButtonChanged(..) => Self::Pressure,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
struct Listener {
    pushed: HashMap<Axis, bool>,
    owes_frame: bool,
}

impl Listener {
    /// gilrs gives `None` when the wait is over, but also for an event that it has filtered out.
    fn wants_frame(&mut self, heard: Option<Heard>) -> bool {
        let matters = match heard {
            None => return std::mem::take(&mut self.owes_frame),
            Some(Heard::Stick(axis, value)) => {
                let is_pushed = value.abs() > DRIFT;
                let was_pushed = self.pushed.insert(axis, is_pushed).unwrap_or(false);
                matches!(axis, Axis::LeftStickX | Axis::LeftStickY) && (is_pushed || was_pushed)
            }
            Some(Heard::Pressure) => false,
            Some(Heard::Other) => true,
        };
        self.owes_frame |= matters;
        matters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_noisy_stick_asks_for_no_frame_and_a_pushed_one_does() {
        let (mut listener, stick) = (Listener::default(), |value| Some(Heard::Stick(Axis::LeftStickX, value)));
        assert!(
            [None, stick(0.1), None, stick(-0.2), Some(Heard::Pressure)]
                .into_iter()
                .all(|heard| !listener.wants_frame(heard))
        );
        let frames = [stick(0.9), stick(0.1), None, None, stick(0.05)].map(|heard| listener.wants_frame(heard));
        assert_eq!(frames, [true, true, true, false, false]);
    }
}
