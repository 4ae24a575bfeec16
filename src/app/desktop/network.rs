use crate::app::pacing::Waker;
use crate::session::Session;
use crate::wire::Wire;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

/// The connections to live games.
#[derive(Resource)]
pub struct Network(SyncCell<Wire>);

impl FromWorld for Network {
    fn from_world(world: &mut World) -> Self {
        let waker = world.resource::<Waker>().clone();
        Self(SyncCell::new(Wire::new(move || waker.wake())))
    }
}

impl Network {
    pub fn exchange(&mut self, session: &mut Session) {
        self.0.get().exchange(session);
    }
}
