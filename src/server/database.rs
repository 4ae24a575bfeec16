//! The rooms on disk. One thread has SQLite, and commits together whatever has come meanwhile.

use super::limits::RoomQuota;
use super::schema::{self, OpenError};
use super::{Moment, Room, ServerLimits, Uptime};
use crate::protocol::{Denial, Token, to_text};
use crate::{archive, connection};
use rusqlite::{Connection, OptionalExtension, params};
use std::io::{self, Write};
use std::net::IpAddr;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// How often the uptime is stored while any game's clock may be running.
const TICK: Duration = Duration::from_millis(400);
/// No turn that was under way at a start can last longer than this, in milliseconds.
const LONGEST_TURN: u64 = 25 * 60 * 1000;
/// So that a stored uptime is surely past a deadline, in milliseconds.
const AFTER_DEADLINE: u64 = 2000;
const SWEEP: Duration = Duration::from_secs(3600);
const STARTS_KEPT: i64 = 1000;

pub enum Job {
    Load(Token),
    /// With the address that asks for it, which is counted and not stored.
    Make(Token, Room, IpAddr),
    Save(Token, Room),
    Check,
    /// Leaves everything in the one file, and ends the thread.
    Close,
}

type JobResult = Result<Option<Room>, Denial>;
type Letter = (Job, oneshot::Sender<JobResult>);

pub struct Database {
    jobs: mpsc::Sender<Letter>,
    uptime: Arc<Mutex<Uptime>>,
}

struct Writer {
    connection: Connection,
    limits: ServerLimits,
    quota: RoomQuota,
    uptime: Arc<Mutex<Uptime>>,
    /// The uptime at each start of the server, this one last.
    starts: Vec<u64>,
    /// Whether the tables are this version's, and this start is noted in them.
    is_prepared: bool,
    rooms: usize,
    /// No game's clock runs after this.
    last_deadline: u64,
    is_failing: bool,
}

fn read_uptime(uptime: &Mutex<Uptime>) -> Moment {
    uptime.lock().expect("nothing panics with it").at(connection::now(), archive::now())
}

/// The uptimes in a table, in order. A table that is not there yet has none.
fn uptimes(connection: &Connection, table: &str) -> rusqlite::Result<Vec<u64>> {
    if !schema::has_table(connection, table)? {
        return Ok(Vec::new());
    }
    let mut select = connection.prepare(&format!("SELECT uptime FROM {table} ORDER BY uptime"))?;
    select.query_map([], |row| Ok(row.get::<_, i64>(0)? as u64))?.collect()
}

impl Database {
    /// On a full disk it opens for reading, and starts to write once it can.
    pub fn open(path: &Path, limits: ServerLimits) -> Result<Self, OpenError> {
        let connection = Connection::open(path)?;
        schema::check(&connection)?;
        let start = uptimes(&connection, "clock")?.first().map_or(0, |stored| stored + 1);
        let mut starts = uptimes(&connection, "starts")?;
        starts.push(start);
        let uptime = Arc::new(Mutex::new(Uptime::new(start, connection::now())));
        let mut writer = Writer {
            connection,
            limits,
            quota: RoomQuota::new(),
            uptime: uptime.clone(),
            starts,
            is_prepared: false,
            rooms: 0,
            last_deadline: start + LONGEST_TURN,
            is_failing: false,
        };
        match writer.prepare() {
            Err(error) if !schema::is_lack_of_room(&error) => return Err(error.into()),
            outcome => writer.note(&outcome),
        }
        let (jobs, queue) = mpsc::channel();
        std::thread::spawn(move || writer.work(&queue));
        Ok(Self { jobs, uptime })
    }

    pub fn now(&self) -> Moment {
        read_uptime(&self.uptime)
    }

    /// It returns once the job is on the disk.
    pub async fn ask(&self, job: Job) -> JobResult {
        let (reply, outcome) = oneshot::channel();
        self.jobs.send((job, reply)).map_err(|_| Denial::Storage)?;
        outcome.await.unwrap_or(Err(Denial::Storage))
    }
}

impl Writer {
    fn work(mut self, queue: &mpsc::Receiver<Letter>) {
        let (mut swept, mut ticked) = (Instant::now(), Instant::now());
        loop {
            let first = match queue.recv_timeout(TICK.saturating_sub(ticked.elapsed())) {
                Err(RecvTimeoutError::Disconnected) => return,
                first => first.ok(),
            };
            let (mut jobs, mut replies) = (Vec::new(), Vec::new());
            for (job, reply) in first.into_iter().chain(queue.try_iter()) {
                match job {
                    // Reading must go on while nothing can be written.
                    Job::Load(name) => drop(reply.send(self.load(&name))),
                    Job::Close => return drop(reply.send(self.close())),
                    job => {
                        jobs.push(job);
                        replies.push(reply);
                    }
                }
            }
            if jobs.is_empty() && ticked.elapsed() < TICK {
                continue;
            }
            ticked = Instant::now();
            if !jobs.is_empty() || read_uptime(&self.uptime).uptime <= self.last_deadline {
                let outcomes = self.commit(jobs);
                self.note(&outcomes);
                for (reply, outcome) in replies.into_iter().zip(outcomes.unwrap_or_default()) {
                    reply.send(outcome).ok();
                }
            }
            if swept.elapsed() > SWEEP {
                let outcome = self.sweep();
                self.note(&outcome);
                swept = Instant::now();
            }
        }
    }

    fn note<T>(&mut self, outcome: &rusqlite::Result<T>) {
        if let Err(error) = outcome
            && !self.is_failing
        {
            writeln!(io::stderr(), "fourfold: moves cannot be stored: {error}").ok();
        }
        self.is_failing = outcome.is_err();
    }

    fn prepare(&mut self) -> rusqlite::Result<()> {
        schema::prepare(&mut self.connection)?;
        self.sweep()?;
        let start = self.starts.last().map(|&start| start as i64);
        self.connection.execute("INSERT OR IGNORE INTO starts VALUES (?)", [start])?;
        self.is_prepared = true;
        Ok(())
    }

    fn sweep(&mut self) -> rusqlite::Result<()> {
        self.quota.forget_yesterday();
        self.connection.execute("DELETE FROM rooms WHERE expires <= ?", [archive::now() as i64])?;
        let old_starts = "SELECT uptime FROM starts ORDER BY uptime DESC LIMIT -1 OFFSET ?";
        self.connection.execute(&format!("DELETE FROM starts WHERE uptime IN ({old_starts})"), [STARTS_KEPT])?;
        self.rooms = self.connection.query_one("SELECT count(*) FROM rooms", [], |row| row.get::<_, i64>(0))? as usize;
        Ok(())
    }

    /// SQLite moves its log into the database as the last connection closes.
    fn close(mut self) -> JobResult {
        self.commit(Vec::new()).ok();
        self.connection.close().map(|()| None).map_err(|_| Denial::Storage)
    }

    fn load(&mut self, name: &Token) -> JobResult {
        if !self.is_prepared {
            // Even if this fails again, the rooms of version 1 can be read.
            self.prepare().ok();
        }
        let select = self.connection.prepare_cached("SELECT room FROM rooms WHERE name = ? AND expires > ?");
        let found = select.and_then(|mut select| {
            select.query_one(params![name.as_str(), archive::now() as i64], |row| row.get::<_, String>(0)).optional()
        });
        let Some(text) = found.map_err(|_| Denial::Storage)? else { return Ok(None) };
        let mut room = Room::read(&text).ok_or(Denial::Version)?;
        room.note_restarts(&self.starts);
        Ok(Some(room))
    }

    fn commit(&mut self, jobs: Vec<Job>) -> rusqlite::Result<Vec<JobResult>> {
        if !self.is_prepared {
            self.prepare()?;
        }
        let now = read_uptime(&self.uptime);
        let expiry = |room: &Room| {
            let life = if room.has_guest() { self.limits.idle } else { self.limits.unanswered };
            now.date as i64 + life.as_millis() as i64
        };
        let transaction = self.connection.transaction()?;
        let mut update = transaction.prepare_cached("UPDATE rooms SET room = ?, expires = ? WHERE name = ?")?;
        let (mut outcomes, mut makers) = (Vec::with_capacity(jobs.len()), Vec::new());
        for job in jobs {
            let made_by =
                |address| self.quota.count(address) + makers.iter().filter(|&&maker| maker == address).count();
            outcomes.push(match job {
                Job::Make(..) if self.rooms + makers.len() >= self.limits.rooms => Err(Denial::ServerFull),
                Job::Make(.., address) if made_by(address) >= self.limits.rooms_per_address => {
                    Err(Denial::TooManyRooms)
                }
                Job::Make(name, room, address) => {
                    let insert = "INSERT OR REPLACE INTO rooms (room, expires, name) VALUES (?, ?, ?)";
                    transaction.prepare_cached(insert)?.execute(params![
                        to_text(&room),
                        expiry(&room),
                        name.as_str()
                    ])?;
                    makers.push(address);
                    Ok(Some(room))
                }
                Job::Save(name, room) => {
                    self.last_deadline = self.last_deadline.max(room.deadline().map_or(0, |due| due + AFTER_DEADLINE));
                    match update.execute(params![to_text(&room), expiry(&room), name.as_str()])? {
                        0 => Err(Denial::NoSuchRoom),
                        _ => Ok(Some(room)),
                    }
                }
                Job::Load(_) | Job::Check | Job::Close => Ok(None),
            });
        }
        drop(update);
        transaction.prepare_cached("UPDATE clock SET uptime = ?")?.execute([now.uptime as i64])?;
        transaction.commit()?;
        *self.uptime.lock().expect("nothing panics with it") = Uptime::new(now.uptime, now.real);
        self.rooms += makers.len();
        for address in makers {
            self.quota.add(address);
        }
        Ok(outcomes)
    }
}
