//! Carries the window's and the terminal's live games, on a thread of its own.

#[cfg(feature = "server")]
mod dialling;
#[cfg(feature = "server")]
mod sockets;

#[cfg(feature = "server")]
pub use dialling::connect;

use crate::connection::{self, Report, Subscription};
use crate::session::Session;
use std::sync::{Arc, mpsc};

type Deliver = Arc<dyn Fn(Report) + Send + Sync>;

pub struct Wire {
    deliver: Deliver,
    reports: mpsc::Receiver<Report>,
    subscribed: Vec<Subscription>,
    /// It starts with the first subscription, and ends when it is dropped.
    thread: Option<sockets::Thread>,
}

impl Wire {
    /// `wake` is called, from another thread, when there is need of [`Self::exchange`].
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        let deliver = Arc::new(move |report| {
            sender.send(report).ok();
            wake();
        });
        Self { deliver, reports, subscribed: Vec::new(), thread: None }
    }

    /// Tells the session the time and the news, and takes what it wants sent.
    pub fn exchange(&mut self, session: &mut Session) {
        session.hear(self.reports.try_iter(), connection::now());
        let wanted = session.subscriptions();
        if wanted != self.subscribed {
            self.thread.get_or_insert_with(|| sockets::Thread::start(self.deliver.clone())).subscribe(wanted.clone());
            self.subscribed = wanted;
        }
    }
}

#[cfg(not(feature = "server"))]
mod sockets {
    use super::Deliver;
    use crate::connection::{Outage, Report, Subscription, Update, now};

    /// This build has no network, so no server ever answers.
    pub struct Thread(Deliver);

    impl Thread {
        pub fn start(deliver: Deliver) -> Self {
            Self(deliver)
        }

        pub fn subscribe(&self, subscriptions: Vec<Subscription>) {
            for Subscription { url, .. } in subscriptions {
                self.0(Report { url, time: now(), update: Update::Failed(Outage::Silent) });
            }
        }
    }
}
