//! One WebSocket, from its greeting to its end.

use super::Server;
use super::hall::Visit;
use super::limits::Pace;
use crate::protocol::{BEAT_SECONDS, Denial, Reply, Request, Token, VERSION, to_text};
use axum::extract::ws::{Message, WebSocket};
use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, interval_at, sleep, timeout};
use tokio_tungstenite::tungstenite;

const BEAT: Duration = Duration::from_secs(BEAT_SECONDS);
/// After a flag could not be stored.
const RETRY: Duration = Duration::from_secs(1);
const FAREWELL: Duration = Duration::from_millis(200);

/// Why a connection ends. With no denial, the other end has gone.
type End = Option<Denial>;

struct Peer {
    socket: WebSocket,
    patience: Duration,
    pace: Pace,
    last_heard: Instant,
}

pub async fn attend(socket: WebSocket, server: Arc<Server>, room: Token, address: IpAddr) {
    let mut peer = Peer { socket, patience: server.limits.patience, pace: Pace::new(), last_heard: Instant::now() };
    if let Err(Some(reason)) = peer.converse(server, room, address).await {
        peer.say(&Reply::Denied { reason }).await.ok();
        peer.send(Message::Close(None)).await.ok();
        // To hang up on unread bytes resets the connection, and the denial may be lost with it.
        timeout(FAREWELL, async { while let Some(Ok(_)) = peer.socket.recv().await {} }).await.ok();
    }
}

impl Peer {
    async fn converse(&mut self, server: Arc<Server>, room: Token, address: IpAddr) -> Result<(), End> {
        let _pass = server.sockets.admit(address, server.limits.connections_per_address, server.limits.connections)?;
        let Request::Hello { secret, wish, .. } =
            timeout(self.patience, self.next_request()).await.map_err(|_| None)??
        else {
            return Err(Some(Denial::Malformed));
        };
        let mut visit = Visit::begin(server, room, &secret, wish, address).await?;
        let (mut beats, mut rest) = (interval_at(Instant::now() + BEAT, BEAT), Duration::ZERO);
        loop {
            let flag = visit.time_to_flag().map(|left| Duration::from_millis(left).max(rest));
            tokio::select! {
                biased;
                _ = visit.news.changed() => self.say(&Reply::State(visit.state().ok_or(Denial::NoSuchRoom)?)).await?,
                request = self.next_request() => {
                    let Request::Act(act) = request? else { return Err(Some(Denial::Malformed)) };
                    match visit.act(Some(&act)).await {
                        Ok(()) => visit.news.mark_changed(),
                        Err(reason) => self.say(&Reply::Denied { reason }).await?,
                    }
                }
                () = async { sleep(flag.unwrap_or_default()).await }, if flag.is_some() => {
                    rest = visit.act(None).await.map_or(RETRY, |()| Duration::ZERO);
                }
                _ = beats.tick() => self.beat().await?,
            }
        }
    }

    /// A page cannot see a ping, and cannot be relied on to answer anything else while it is hidden.
    async fn beat(&mut self) -> Result<(), End> {
        if self.last_heard.elapsed() > BEAT + self.patience {
            return Err(None);
        }
        self.send(Message::Ping(Default::default())).await?;
        self.say(&Reply::Beat).await
    }

    async fn next_request(&mut self) -> Result<Request, End> {
        loop {
            let message = self.socket.recv().await.ok_or(None)?.map_err(|error| {
                let cause = error.source().and_then(|cause| cause.downcast_ref());
                matches!(cause, Some(tungstenite::Error::Capacity(_))).then_some(Denial::TooLarge)
            })?;
            self.last_heard = Instant::now();
            self.pace.count()?;
            match message {
                Message::Text(text) => return Ok(read(&text)?),
                Message::Binary(_) => return Err(Some(Denial::Malformed)),
                Message::Close(_) => return Err(None),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    async fn say(&mut self, reply: &Reply) -> Result<(), End> {
        self.send(Message::text(to_text(reply))).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        timeout(self.patience, self.socket.send(message)).await.map_err(|_| None)?.map_err(|_| None)
    }
}

/// Another version's greeting need not have this one's shape.
fn read(text: &str) -> Result<Request, Denial> {
    match serde_json::from_str(text) {
        Ok(request @ (Request::Act(_) | Request::Hello { version: VERSION, .. })) => Ok(request),
        _ => match serde_json::from_str::<serde_json::Value>(text).ok().and_then(|message| message["version"].as_u64())
        {
            Some(version) if version != u64::from(VERSION) => Err(Denial::Version),
            _ => Err(Denial::Malformed),
        },
    }
}
