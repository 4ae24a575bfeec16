//! Opens, feeds and closes WebSockets, as [`Connections`] orders.

use super::{Deliver, connect};
use crate::connection::{Connections, Order, Signal, SocketId, Subscription, now};
use futures_util::{SinkExt, StreamExt};
use hyper_util::client::legacy::connect::dns::GaiResolver;
use std::collections::HashMap;
use std::time::Duration;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::task::AbortHandle;
use tokio_tungstenite::tungstenite::Message;

/// A server that floods us waits, once this many of its messages do.
const SIGNALS_QUEUED: usize = 64;

pub struct Thread(UnboundedSender<Vec<Subscription>>);

impl Thread {
    pub fn start(deliver: Deliver) -> Self {
        let (sender, subscriptions) = mpsc::unbounded_channel();
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.map(|runtime| runtime.block_on(carry(subscriptions, deliver)))
        });
        Self(sender)
    }

    pub fn subscribe(&self, subscriptions: Vec<Subscription>) {
        self.0.send(subscriptions).ok();
    }
}

async fn carry(mut subscriptions: UnboundedReceiver<Vec<Subscription>>, deliver: Deliver) {
    let mut connections = Connections::new(crate::random(None));
    let mut sockets = HashMap::<SocketId, (UnboundedSender<String>, AbortHandle)>::new();
    let (signaller, mut signals) = mpsc::channel(SIGNALS_QUEUED);
    loop {
        let wait =
            connections.next_tick().map_or(Duration::MAX, |due| Duration::from_millis(due.saturating_sub(now())));
        tokio::select! {
            // An answer that is here already must come before the timeout that waits for it.
            biased;
            wanted = subscriptions.recv() => match wanted {
                Some(wanted) => connections.subscribe(wanted, now()),
                None => return,
            },
            Some((socket, signal)) = signals.recv() => connections.signal(socket, signal, now()),
            () = tokio::time::sleep(wait) => connections.tick(now()),
        }
        for order in connections.take_orders() {
            match order {
                Order::Open(id, url) => {
                    let (sender, outgoing) = mpsc::unbounded_channel();
                    let task = tokio::spawn(run_socket(id, url, outgoing, signaller.clone()));
                    sockets.insert(id, (sender, task.abort_handle()));
                }
                Order::Send(id, text) => {
                    sockets[&id].0.send(text).ok();
                }
                Order::Close(id) => {
                    if let Some((_, task)) = sockets.remove(&id) {
                        task.abort();
                    }
                }
            }
        }
        connections.take_reports().into_iter().for_each(&*deliver);
    }
}

async fn run_socket(
    id: SocketId,
    url: String,
    mut outgoing: UnboundedReceiver<String>,
    signals: mpsc::Sender<(SocketId, Signal)>,
) -> Option<()> {
    let mut socket = match connect(&url, GaiResolver::new()).await {
        Ok(socket) => socket,
        Err(failure) => return signals.send((id, failure)).await.ok(),
    };
    signals.send((id, Signal::Opened)).await.ok()?;
    loop {
        tokio::select! {
            text = outgoing.recv() => if socket.send(Message::text(text?)).await.is_err() {
                break;
            },
            message = socket.next() => match message {
                Some(Ok(Message::Text(text))) => signals.send((id, Signal::Heard(text.to_string()))).await.ok()?,
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
        }
    }
    signals.send((id, Signal::Closed)).await.ok()
}
