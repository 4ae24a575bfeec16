//! The connections to live games. A hidden tab gets no frames, so the page's own events drive them.

use super::host;
use crate::app::pacing::Waker;
use crate::connection::{Connections, Order, Report, Signal, SocketId, Subscription, now};
use crate::protocol::State;
use crate::session::{SHORT_OF_TIME, Session};
use bevy::prelude::{FromWorld, Resource, World};
use std::sync::{Arc, Mutex};
use wasm_bindgen::closure::Closure;

#[derive(Resource)]
pub struct Network {
    driver: Arc<Mutex<Driver>>,
    subscribed: Vec<Subscription>,
}

struct Driver {
    connections: Connections,
    /// They wait for a frame.
    reports: Vec<Report>,
    waker: Waker,
    /// Of the chime with which a hidden tab calls, in percent.
    volume: u8,
}

impl FromWorld for Network {
    fn from_world(world: &mut World) -> Self {
        let (connections, waker) = (Connections::new(crate::random(None)), world.resource::<Waker>().clone());
        let driver = Arc::new(Mutex::new(Driver { connections, reports: Vec::new(), waker, volume: 0 }));
        let shared = driver.clone();
        let tell = Closure::<dyn Fn(String, SocketId, String)>::new(move |event: String, socket, text| {
            shared.lock().expect("nothing panics with it").take_event(&event, socket, text);
        });
        host::listen_to_network(tell.into_js_value());
        Self { driver, subscribed: Vec::new() }
    }
}

impl Network {
    pub fn exchange(&mut self, session: &mut Session) {
        let mut driver = self.driver.lock().expect("nothing panics with it");
        session.hear(driver.reports.drain(..), now());
        driver.volume = if session.settings().muted { 0 } else { session.settings().volume };
        let wanted = session.subscriptions();
        if wanted != self.subscribed {
            driver.connections.subscribe(wanted.clone(), now());
            driver.carry_out();
            self.subscribed = wanted;
        }
    }
}

impl Driver {
    /// As assets/web/socket.js names them.
    fn take_event(&mut self, event: &str, socket: SocketId, text: String) {
        match event {
            "opened" => self.connections.signal(socket, Signal::Opened, now()),
            "heard" => self.connections.signal(socket, Signal::Heard(text), now()),
            "closed" => self.connections.signal(socket, Signal::Closed, now()),
            "hidden" | "visible" => self.connections.set_hidden(event == "hidden", now()),
            _ => self.connections.tick(now()),
        }
        self.carry_out();
    }

    fn carry_out(&mut self) {
        for order in self.connections.take_orders() {
            match order {
                Order::Open(socket, url) => host::open_socket(socket, &url),
                Order::Send(socket, text) => host::send_on_socket(socket, &text),
                Order::Close(socket) => host::close_socket(socket),
            }
        }
        host::set_timer(self.connections.next_tick().map(|due| due.saturating_sub(now()) as u32));
        let call = self.connections.states().filter_map(|(state, heard_at)| call(state, *heard_at)).min();
        host::set_call(call.map(|(_, words)| words), self.volume);
        let reports = self.connections.take_reports();
        if !reports.is_empty() {
            self.reports.extend(reports);
            self.waker.wake();
        }
    }
}

/// What the tab's title says of a game, after its rank in urgency.
fn call(state: &State, heard_at: u64) -> Option<(u8, &'static str)> {
    let own = state.you?;
    let left = state.clock.filter(|clock| clock.running == Some(own)).map(|clock| clock.left[own as usize]);
    if left.is_some_and(|left| left <= SHORT_OF_TIME + now() - heard_at) {
        Some((0, "Time is short"))
    } else if state.is_your_turn && state.has_guest {
        Some((1, "Your move"))
    } else if state.offer == Some(!own) {
        Some((2, "Your friend has an offer"))
    } else if state.waits_for(own) {
        Some((3, "Your friend is waiting"))
    } else {
        None
    }
}
