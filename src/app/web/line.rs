use super::host;
use crate::protocol::Signal;
use crate::session::{Live, Session};
use bevy::prelude::Resource;

/// The connection to a live game, which assets/web/socket.js keeps.
#[derive(Resource, Default)]
pub struct Line {
    url: Option<String>,
    /// Each with the address that it came from.
    pub(super) signals: Vec<(String, Signal)>,
}

impl Line {
    pub fn exchange(&mut self, session: &mut Session) {
        for (url, signal) in self.signals.drain(..) {
            if session.socket_url() == Some(url) {
                session.hear(signal);
            }
        }
        host::set_greeting(session.live().map(Live::greeting).as_deref());
        if self.url != session.socket_url() {
            self.url = session.socket_url();
            host::dial(self.url.as_deref());
        }
        session.take_outgoing().iter().for_each(|text| host::send(text));
    }
}
