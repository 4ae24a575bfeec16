//! The rooms on disk. One thread has SQLite, and commits together whatever has come meanwhile.

use super::Limits;
use super::room::Room;
use crate::archive::now;
use crate::protocol::{Denial, Token, to_text};
use rusqlite::{Connection, OptionalExtension, params};
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// The lock is held for good, since a second server would judge the same games differently.
/// Each move rewrites a whole page, so pages are small.
const SCHEMA: &str = "
    PRAGMA page_size = 1024; PRAGMA wal_autocheckpoint = 16384;
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE IF NOT EXISTS rooms (number INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, maker TEXT NOT NULL,
        made INTEGER NOT NULL, expires INTEGER NOT NULL, room TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS makers ON rooms (maker, made);
    CREATE TABLE IF NOT EXISTS clock (uptime INTEGER NOT NULL);
    INSERT INTO clock SELECT 0 WHERE NOT EXISTS (SELECT * FROM clock);
    PRAGMA user_version = 1;";
const DAY: i64 = 24 * 60 * 60 * 1000;
/// How often the clock is noted. A crash gives a player back at most this much.
const TICK: Duration = Duration::from_millis(500);
/// No clock can hold more milliseconds than this.
const LONGEST_TURN: u64 = 20 * 60 * 1000;
const SWEEP: Duration = Duration::from_secs(3600);

/// Milliseconds for which servers have run on this database. It stands still while none does.
#[derive(Clone, Copy)]
pub struct Uptime {
    at_start: u64,
    start: Instant,
}

impl Uptime {
    pub fn now(self) -> u64 {
        self.at_start + self.start.elapsed().as_millis() as u64
    }
}

pub enum Job {
    Load(Token),
    /// With the address that asks for it.
    Make(Token, Room, String),
    Save(Token, Room),
    Check,
}

type Outcome = Result<Option<Room>, Denial>;

pub struct Database {
    jobs: mpsc::Sender<(Job, oneshot::Sender<Outcome>)>,
    pub uptime: Uptime,
}

struct Keeper {
    connection: Connection,
    limits: Limits,
    uptime: Uptime,
    rooms: usize,
    /// No game's clock runs after this.
    last_deadline: u64,
    is_failing: bool,
}

impl Database {
    pub fn open(path: &Path, limits: Limits) -> rusqlite::Result<Self> {
        let connection = Connection::open(path)?;
        connection.execute_batch(SCHEMA)?;
        let at_start = connection.query_one("SELECT uptime FROM clock", [], |row| row.get::<_, i64>(0))? as u64;
        let uptime = Uptime { at_start, start: Instant::now() };
        let last_deadline = at_start + LONGEST_TURN;
        let mut keeper = Keeper { connection, limits, uptime, rooms: 0, last_deadline, is_failing: false };
        keeper.sweep()?;
        let (jobs, queue) = mpsc::channel();
        std::thread::spawn(move || keeper.work(&queue));
        Ok(Self { jobs, uptime })
    }

    /// It returns once the job is on the disk.
    pub async fn ask(&self, job: Job) -> Outcome {
        let (reply, outcome) = oneshot::channel();
        self.jobs.send((job, reply)).map_err(|_| Denial::Storage)?;
        outcome.await.unwrap_or(Err(Denial::Storage))
    }
}

impl Keeper {
    fn work(&mut self, queue: &mpsc::Receiver<(Job, oneshot::Sender<Outcome>)>) {
        let (mut swept, mut ticked) = (Instant::now(), Instant::now());
        loop {
            let first = match queue.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let (mut jobs, mut replies) = (Vec::new(), Vec::new());
            for (job, reply) in first.into_iter().chain(queue.try_iter()) {
                // Reading must go on while nothing can be written.
                match job {
                    Job::Load(name) => drop(reply.send(self.load(&name).map_err(|_| Denial::Storage))),
                    job => {
                        jobs.push(job);
                        replies.push(reply);
                    }
                }
            }
            if !jobs.is_empty()
                || (ticked.elapsed() >= TICK && self.uptime.now() <= self.last_deadline + 2 * TICK.as_millis() as u64)
            {
                let outcomes = self.commit(jobs);
                self.note(outcomes.as_ref().err());
                replies
                    .into_iter()
                    .zip(outcomes.unwrap_or_default())
                    .for_each(|(reply, outcome)| drop(reply.send(outcome)));
                ticked = Instant::now();
            }
            if swept.elapsed() > SWEEP {
                let outcome = self.sweep();
                self.note(outcome.as_ref().err());
                swept = Instant::now();
            }
        }
    }

    fn note(&mut self, error: Option<&rusqlite::Error>) {
        if let Some(error) = error.filter(|_| !self.is_failing) {
            writeln!(io::stderr(), "fourfold: moves cannot be stored: {error}").ok();
        }
        self.is_failing = error.is_some();
    }

    fn sweep(&mut self) -> rusqlite::Result<()> {
        self.connection.execute("DELETE FROM rooms WHERE expires <= ?", [now() as i64])?;
        self.rooms = self.connection.query_one("SELECT count(*) FROM rooms", [], |row| row.get::<_, i64>(0))? as usize;
        Ok(())
    }

    fn load(&self, name: &Token) -> rusqlite::Result<Option<Room>> {
        let mut select = self.connection.prepare_cached("SELECT room FROM rooms WHERE name = ? AND expires > ?")?;
        let text: Option<String> =
            select.query_one(params![name.as_str(), now() as i64], |row| row.get(0)).optional()?;
        text.map(|text| serde_json::from_str(&text).map_err(|_| rusqlite::Error::InvalidQuery)).transpose()
    }

    fn commit(&mut self, jobs: Vec<Job>) -> rusqlite::Result<Vec<Outcome>> {
        let (transaction, now, mut rooms) = (self.connection.transaction()?, now() as i64, self.rooms);
        let mut outcomes = Vec::with_capacity(jobs.len());
        for job in jobs {
            let expiry = |room: &Room| {
                now + if room.has_guest() { self.limits.idle } else { self.limits.unanswered }.as_millis() as i64
            };
            outcomes.push(match job {
                Job::Make(..) if rooms >= self.limits.rooms => Err(Denial::ServerFull),
                Job::Make(name, room, maker) => {
                    let mut count =
                        transaction.prepare_cached("SELECT count(*) FROM rooms WHERE maker = ? AND made > ?")?;
                    if count.query_one(params![maker, now - DAY], |row| row.get::<_, i64>(0))? as usize
                        >= self.limits.rooms_per_address
                    {
                        Err(Denial::TooManyRooms)
                    } else {
                        let insert =
                            "INSERT OR REPLACE INTO rooms (name, maker, made, expires, room) VALUES (?, ?, ?, ?, ?)";
                        rooms += transaction.prepare_cached(insert)?.execute(params![
                            name.as_str(),
                            maker,
                            now,
                            expiry(&room),
                            to_text(&room)
                        ])?;
                        Ok(Some(room))
                    }
                }
                Job::Save(name, room) => {
                    self.last_deadline = self.last_deadline.max(room.deadline().unwrap_or(0));
                    let mut update =
                        transaction.prepare_cached("UPDATE rooms SET room = ?, expires = ? WHERE name = ?")?;
                    match update.execute(params![to_text(&room), expiry(&room), name.as_str()])? {
                        0 => Err(Denial::NoSuchRoom),
                        _ => Ok(Some(room)),
                    }
                }
                Job::Load(_) | Job::Check => Ok(None),
            });
        }
        transaction.prepare_cached("UPDATE clock SET uptime = ?")?.execute([self.uptime.now() as i64])?;
        transaction.commit()?;
        self.rooms = rooms;
        Ok(outcomes)
    }
}
