//! How much the server gives to one visitor, and to all of them. docs/hosting.md lists the defaults.

use crate::protocol::Denial;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub const MESSAGE_BYTES: usize = 512;
const MESSAGES_AT_ONCE: u32 = 30;
const MESSAGE_INTERVAL: Duration = Duration::from_millis(100);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy, Debug)]
pub struct ServerLimits {
    pub connections: usize,
    pub connections_per_address: usize,
    /// In one room.
    pub watchers: usize,
    pub rooms: usize,
    /// Made within a day.
    pub rooms_per_address: usize,
    /// How long a room is kept after its last change, with both seats taken and before that.
    pub idle: Duration,
    pub unanswered: Duration,
    /// For a request's head, for the greeting, and for a message to be taken.
    pub patience: Duration,
}

impl Default for ServerLimits {
    fn default() -> Self {
        Self {
            connections: 20_000,
            // A school is one address, and each pupil's browser opens several at once.
            connections_per_address: 1000,
            watchers: 50,
            rooms: 1_000_000,
            rooms_per_address: 200,
            idle: 30 * DAY,
            unanswered: 7 * DAY,
            patience: Duration::from_secs(10),
        }
    }
}

/// One household has a whole IPv6 network.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// How many rooms each address has made today. It is only ever in memory, under a key that goes with the day.
pub struct RoomQuota {
    key: RandomState,
    counts: HashMap<u64, usize>,
    since: Instant,
}

impl RoomQuota {
    pub fn new() -> Self {
        Self { key: RandomState::new(), counts: HashMap::new(), since: Instant::now() }
    }

    pub fn forget_yesterday(&mut self) {
        if self.since.elapsed() >= DAY {
            *self = Self::new();
        }
    }

    pub fn count(&self, address: IpAddr) -> usize {
        self.counts.get(&self.key.hash_one(address)).copied().unwrap_or(0)
    }

    pub fn add(&mut self, address: IpAddr) {
        *self.counts.entry(self.key.hash_one(address)).or_default() += 1;
    }
}

/// Counts connections: in all, and by address.
#[derive(Clone, Default)]
pub struct ConnectionCounts(Arc<Mutex<(usize, HashMap<IpAddr, usize>)>>);

/// It counts for as long as it is held.
pub struct Pass(ConnectionCounts, IpAddr);

impl ConnectionCounts {
    pub fn admit(&self, address: IpAddr, per_address: usize, in_all: usize) -> Result<Pass, Denial> {
        let (total, counts) = &mut *self.0.lock().expect("nothing panics with it");
        if counts.get(&address).is_some_and(|&count| count >= per_address) {
            return Err(Denial::TooManyConnections);
        } else if *total >= in_all {
            return Err(Denial::ServerFull);
        }
        *total += 1;
        *counts.entry(address).or_default() += 1;
        Ok(Pass(self.clone(), address))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let (total, counts) = &mut *self.0.0.lock().expect("nothing panics with it");
        *total -= 1;
        if let Some(count @ 2..) = counts.remove(&self.1) {
            counts.insert(self.1, count - 1);
        }
    }
}

/// One connection's rate of messages.
pub struct Pace {
    /// When all that it has sent would have been due.
    paid_until: Instant,
}

impl Pace {
    pub fn new() -> Self {
        Self { paid_until: Instant::now() }
    }

    pub fn count(&mut self) -> Result<(), Denial> {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + MESSAGE_INTERVAL;
        if self.paid_until > now + MESSAGES_AT_ONCE * MESSAGE_INTERVAL { Err(Denial::TooFast) } else { Ok(()) }
    }
}
