//! One WebSocket, from its greeting to its end.

use super::limits::Pace;
use super::open_rooms::Visit;
use super::{LastTold, Server};
use crate::protocol::{Denial, OLDEST_VERSION, Reply, Request, Token, VERSION, to_text};
use axum::extract::ws::{Message, WebSocket};
use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, interval_at, sleep_until, timeout};
use tokio_tungstenite::tungstenite;

const BEAT: Duration = Duration::from_secs(15);
/// Between looks at a flag that is due, but cannot be stored or waits for a clock that stands.
const FLAG_RETRY: Duration = Duration::from_millis(500);
const FAREWELL: Duration = Duration::from_millis(200);

/// Why a connection ends. With no denial, the other end has gone.
type End = Option<Denial>;

struct Peer {
    socket: WebSocket,
    patience: Duration,
    pace: Pace,
    last_heard: Instant,
    told: LastTold,
}

pub async fn attend(socket: WebSocket, server: Arc<Server>, room: Token, address: IpAddr) {
    let mut peer = Peer {
        socket,
        patience: server.limits.patience,
        pace: Pace::new(),
        last_heard: Instant::now(),
        told: LastTold::default(),
    };
    if let Err(Some(reason)) = peer.converse(server, room, address).await {
        peer.say(&Reply::Denied { reason, act: None }).await.ok();
        peer.send(Message::Close(None)).await.ok();
        // To hang up on unread bytes resets the connection, and the denial may be lost with it.
        timeout(FAREWELL, async { while let Some(Ok(_)) = peer.socket.recv().await {} }).await.ok();
    }
}

impl Peer {
    /// Its larger steps are boxed, so that thousands of idle connections do not each hold room for them.
    async fn converse(&mut self, server: Arc<Server>, room: Token, address: IpAddr) -> Result<(), End> {
        let _pass = server.sockets.admit(address, server.limits.connections_per_address, server.limits.connections)?;
        let Request::Hello(hello) = timeout(self.patience, self.next_request()).await.map_err(|_| None)?? else {
            return Err(Some(Denial::Malformed));
        };
        let mut visit = Box::pin(Visit::begin(server, room, hello, address)).await?;
        let mut beats = interval_at(Instant::now() + BEAT, BEAT);
        let mut next_look = Instant::now();
        loop {
            let flag = visit.time_to_flag().map(|left| next_look.max(Instant::now() + Duration::from_millis(left)));
            tokio::select! {
                biased;
                _ = visit.changes.changed() => self.tell_news(&mut visit).await?,
                request = self.next_request() => Box::pin(self.answer(request?, &mut visit)).await?,
                () = async { sleep_until(flag.unwrap_or(next_look)).await }, if flag.is_some() => {
                    Box::pin(visit.act(None)).await.ok();
                    next_look = Instant::now() + FLAG_RETRY;
                }
                _ = beats.tick() => self.beat().await?,
            }
        }
    }

    async fn answer(&mut self, request: Request, visit: &mut Visit) -> Result<(), End> {
        match request {
            Request::Hello(_) => return Err(Some(Denial::Malformed)),
            Request::Act(act) => {
                if let Err(reason) = visit.act(Some(&act)).await {
                    return self.say(&Reply::Denied { reason, act: act.id }).await;
                }
                // Even a repeat gets the whole state, which is its acknowledgement.
                self.told = LastTold::default();
            }
            Request::Ping { at_board } => {
                visit.note_ping(at_board);
                self.say(&Reply::Pong).await?;
                visit.act(None).await.ok();
            }
        }
        self.tell_news(visit).await
    }

    async fn tell_news(&mut self, visit: &mut Visit) -> Result<(), End> {
        let news = self.told.news(visit.state()?).map(|reply| Message::text(to_text(&reply)));
        match news {
            Some(message) => self.send(message).await,
            None => Ok(()),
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
    let is_spoken = |version: u64| (OLDEST_VERSION.into()..=VERSION.into()).contains(&version);
    match serde_json::from_str(text) {
        Ok(Request::Hello(hello)) if !is_spoken(hello.version.into()) => Err(Denial::Version),
        Ok(request) => Ok(request),
        Err(_) => {
            let message: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
            Err(if message["version"].as_u64().is_none_or(is_spoken) { Denial::Malformed } else { Denial::Version })
        }
    }
}
