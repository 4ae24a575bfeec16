//! The rooms that somebody is in. A change is stored before anybody hears of it.

use super::Server;
use super::database::Job;
use super::room::Room;
use crate::protocol::{Act, Denial, State, Token, Wish};
use crate::rules::Side;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use tokio::sync::watch;

/// Each open room, and how many connections have it.
#[derive(Default)]
pub struct Hall(Mutex<HashMap<Token, (Arc<Table>, usize)>>);

#[derive(Default)]
struct Table {
    /// Held from reading the room until its change is stored.
    turn: tokio::sync::Mutex<()>,
    /// A slow reader only ever misses states that are already out of date.
    news: watch::Sender<Scene>,
}

#[derive(Default)]
pub struct Scene {
    room: Option<Room>,
    /// Connections for Red, for Yellow, and that watch.
    visitors: [usize; 3],
}

/// One connection's stay in a room.
pub struct Visit {
    server: Arc<Server>,
    name: Token,
    table: Arc<Table>,
    /// Which of [`Scene::visitors`] counts it, once it is let in.
    place: Option<usize>,
    pub news: watch::Receiver<Scene>,
}

fn hash(text: &str) -> String {
    Sha256::digest(text)[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Visit {
    pub async fn begin(
        server: Arc<Server>,
        name: Token,
        secret: &Token,
        wish: Wish,
        address: IpAddr,
    ) -> Result<Self, Denial> {
        let table = {
            let mut hall = server.hall.0.lock().expect("nothing panics with it");
            let (table, connections) = hall.entry(name.clone()).or_default();
            *connections += 1;
            table.clone()
        };
        let mut visit = Self { server, name, table: table.clone(), place: None, news: table.news.subscribe() };
        let (_turn, key) = (table.turn.lock().await, hash(secret.as_str()));
        if visit.room().is_none() {
            visit.keep(Job::Load(visit.name.clone())).await?;
        }
        let is_guest_present = table.news.borrow().visitors[Side::Yellow as usize] > 0;
        match (visit.room(), wish) {
            (None, Wish::Invite(terms)) if terms.clock.is_some_and(|clock| !clock.is_reasonable()) => {
                return Err(Denial::Malformed);
            }
            (None, Wish::Invite(terms)) => {
                visit
                    .keep(Job::Make(visit.name.clone(), Room::new(terms, key.clone()), hash(&address.to_string())))
                    .await?;
            }
            (Some(room), Wish::Sit) => visit.store(room.seated(&key, is_guest_present)).await?,
            _ => {}
        }
        let place = visit.room().ok_or(Denial::NoSuchRoom)?.seat_of(&key).map_or(2, |side| side as usize);
        if place == 2 && table.news.borrow().visitors[2] >= visit.server.limits.watchers {
            return Err(Denial::TooManyWatchers);
        }
        visit.place = Some(place);
        visit.count(|visitors| visitors + 1);
        visit.news.mark_changed();
        Ok(visit)
    }

    fn side(&self) -> Option<Side> {
        Side::BOTH.get(self.place?).copied()
    }

    fn room(&self) -> Option<Room> {
        self.table.news.borrow().room.clone()
    }

    /// The others hear only of a seat that empties or fills.
    fn count(&self, change: fn(usize) -> usize) {
        let Some(place) = self.place else { return };
        self.table.news.send_if_modified(|Scene { visitors, .. }| {
            let before = visitors[place];
            visitors[place] = change(before);
            place < 2 && (before == 0 || visitors[place] == 0)
        });
    }

    async fn keep(&self, job: Job) -> Result<(), Denial> {
        let room = self.server.database.ask(job).await?;
        self.table.news.send_modify(|scene| scene.room = room);
        Ok(())
    }

    async fn store(&self, changed: Option<Room>) -> Result<(), Denial> {
        match changed {
            Some(room) => self.keep(Job::Save(self.name.clone(), room)).await,
            None => Ok(()),
        }
    }

    /// A flag that had fallen when the act arrived comes first. With no act, there is only that to see to.
    pub async fn act(&self, act: Option<&Act>) -> Result<(), Denial> {
        let now = self.server.database.uptime.now();
        let _turn = self.table.turn.lock().await;
        let flagged = self.table.news.borrow().room.as_ref().and_then(|room| room.flagged(now));
        self.store(flagged).await?;
        let Some(act) = act else { return Ok(()) };
        let side = self.side().ok_or(Denial::NotSeated)?;
        let changed = self.table.news.borrow().room.as_ref().ok_or(Denial::NoSuchRoom)?.after(side, act, now)?;
        self.store(changed).await
    }

    /// Milliseconds until a flag falls.
    pub fn time_to_flag(&self) -> Option<u64> {
        Some(self.news.borrow().room.as_ref()?.deadline()?.saturating_sub(self.server.database.uptime.now()))
    }

    pub fn state(&mut self) -> Option<State> {
        let (side, scene) = (self.side(), self.news.borrow_and_update());
        let present = Side::BOTH.map(|side| scene.visitors[side as usize] > 0);
        Some(scene.room.as_ref()?.state(side, present, self.server.database.uptime.now()))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.count(|visitors| visitors - 1);
        let mut hall = self.server.hall.0.lock().expect("nothing panics with it");
        let connections = hall.get_mut(&self.name).map(|(_, connections)| {
            *connections -= 1;
            *connections
        });
        if connections == Some(0) {
            hall.remove(&self.name);
        }
    }
}
