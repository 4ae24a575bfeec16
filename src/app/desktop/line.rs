use crate::app::pacing::Waker;
use crate::session::Session;
use crate::wire::Wire;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

/// The connection to a live game.
#[derive(Resource)]
pub struct Line(SyncCell<Wire>);

impl FromWorld for Line {
    fn from_world(world: &mut World) -> Self {
        let waker = world.resource::<Waker>().clone();
        Self(SyncCell::new(Wire::new(move || waker.wake())))
    }
}

impl Line {
    pub fn exchange(&mut self, session: &mut Session) {
        self.0.get().exchange(session);
    }
}
