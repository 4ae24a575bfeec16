//! The rooms that somebody is in. A change is stored before anybody hears of it.

use super::attendance::{Attendance, VisitorId};
use super::database::Job;
use super::{Moment, Room, SecretHash, Server};
use crate::protocol::{Act, ActKind, Denial, Hello, Purpose, State, Token};
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use tokio::sync::watch;

/// Each open room, and how many connections have it.
#[derive(Default)]
pub struct OpenRooms(Mutex<HashMap<Token, (Arc<OpenRoom>, usize)>>);

#[derive(Default)]
struct OpenRoom {
    /// Held from reading the room until its change is stored.
    changing: tokio::sync::Mutex<()>,
    /// A slow reader only ever misses states that are already out of date.
    contents: watch::Sender<Contents>,
}

#[derive(Default)]
pub struct Contents {
    /// None until it has been read.
    room: Option<Room>,
    attendance: Attendance,
}

/// One connection's stay in a room.
pub struct Visit {
    server: Arc<Server>,
    name: Token,
    secret: SecretHash,
    open: Arc<OpenRoom>,
    /// None until it is let in.
    visitor: Option<VisitorId>,
    pub changes: watch::Receiver<Contents>,
}

impl Visit {
    pub async fn begin(server: Arc<Server>, name: Token, hello: Hello, address: IpAddr) -> Result<Self, Denial> {
        let open = {
            let mut rooms = server.rooms.0.lock().expect("nothing panics with it");
            let (open, connections) = rooms.entry(name.clone()).or_default();
            *connections += 1;
            open.clone()
        };
        let (secret, changes) = (SecretHash::of(&hello.secret), open.contents.subscribe());
        let mut visit = Self { server, name, secret, open, visitor: None, changes };
        visit.find_room(hello.purpose, address).await?;

        let (most_watchers, mut admitted) = (visit.server.limits.watchers, Err(Denial::NoSuchRoom));
        visit.edit_attendance(|attendance, room, now| {
            admitted = attendance.admit(room, secret, hello.at_board, most_watchers, now);
        });
        visit.visitor = Some(admitted?);

        // A visitor is let in to read even while nothing can be stored.
        let join = Act { id: None, round: 0, ply: 0, kind: ActKind::Join, thought: None };
        if hello.purpose != Purpose::Sit {
            visit.act(None).await.ok();
        } else if visit.act(Some(&join)).await == Err(Denial::Storage) {
            return Err(Denial::Storage);
        }
        visit.changes.mark_changed();
        Ok(visit)
    }

    async fn find_room(&self, purpose: Purpose, address: IpAddr) -> Result<(), Denial> {
        let _changing = self.open.changing.lock().await;
        if !self.has_room() {
            self.ask_database(Job::Load(self.name.clone())).await?;
        }
        if let Purpose::Invite(terms) = purpose
            && !self.has_room()
        {
            self.ask_database(Job::Make(self.name.clone(), Room::new(terms, self.secret)?, address)).await?;
        }
        Ok(())
    }

    fn has_room(&self) -> bool {
        self.open.contents.borrow().room.is_some()
    }

    async fn ask_database(&self, job: Job) -> Result<(), Denial> {
        let room = self.server.database.ask(job).await?;
        self.open.contents.send_modify(|contents| contents.room = room);
        Ok(())
    }

    /// The others hear of it only if it shows at a seat.
    fn edit_attendance(&self, edit: impl FnOnce(&mut Attendance, &Room, Moment)) {
        let now = self.server.database.now();
        self.open.contents.send_if_modified(|Contents { room, attendance }| {
            let Some(room) = room else { return false };
            let before = (attendance.present(room), attendance.at_board(room, now));
            edit(attendance, room, now);
            before != (attendance.present(room), attendance.at_board(room, now))
        });
    }

    pub fn note_ping(&self, at_board: bool) {
        if let Some(id) = self.visitor {
            self.edit_attendance(|attendance, _, now| attendance.note_ping(id, at_board, now));
        }
    }

    /// With no act, there is only the clock to see to.
    pub async fn act(&self, act: Option<&Act>) -> Result<(), Denial> {
        let now = self.server.database.now();
        let _changing = self.open.changing.lock().await;
        let (changed, outcome) = {
            let Contents { room, attendance } = &*self.open.contents.borrow();
            room.as_ref().ok_or(Denial::NoSuchRoom)?.after(act.map(|act| (self.secret, act)), attendance, now)
        };
        if let Some(room) = changed {
            self.ask_database(Job::Save(self.name.clone(), room)).await?;
        }
        outcome
    }

    /// Milliseconds until a flag falls.
    pub fn time_to_flag(&self) -> Option<u64> {
        let deadline = self.changes.borrow().room.as_ref()?.deadline()?;
        Some(deadline.saturating_sub(self.server.database.now().uptime))
    }

    pub fn state(&mut self) -> Result<State, Denial> {
        let Contents { room, attendance } = &*self.changes.borrow_and_update();
        Ok(room.as_ref().ok_or(Denial::NoSuchRoom)?.state(self.secret, attendance, self.server.database.now()))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        if let Some(id) = self.visitor {
            self.edit_attendance(|attendance, _, _| attendance.remove(id));
        }
        let mut rooms = self.server.rooms.0.lock().expect("nothing panics with it");
        let Some((_, connections)) = rooms.get_mut(&self.name) else { return };
        *connections -= 1;
        if *connections == 0 {
            rooms.remove(&self.name);
        }
    }
}
