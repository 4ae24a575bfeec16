//! What tells one game from another, and when things happened.

use crate::Random;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use web_time::SystemTime;

/// Twelve letters. With no digits, a spreadsheet cannot take one for a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct GameId([u8; 12]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game's id is 12 letters")]
pub struct BadId;

impl GameId {
    pub fn new(random: &mut Random) -> Self {
        Self(std::array::from_fn(|_| random.random_range(b'a'..=b'z')))
    }

    /// The same bytes give the same id in every window.
    pub(super) fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        Self::seeded(0, bytes)
    }

    pub(super) fn seeded(seed: u64, bytes: impl IntoIterator<Item = u8>) -> Self {
        let hash = bytes.into_iter().fold(seed, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Self::new(&mut crate::random(Some(hash)))
    }
}

impl FromStr for GameId {
    type Err = BadId;
    fn from_str(text: &str) -> Result<Self, BadId> {
        let letters: [u8; 12] = text.as_bytes().try_into().map_err(|_| BadId)?;
        letters.iter().all(u8::is_ascii_alphabetic).then(|| Self(letters.map(|c| c.to_ascii_lowercase()))).ok_or(BadId)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Debug for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<String> for GameId {
    type Error = BadId;
    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl From<GameId> for String {
    fn from(id: GameId) -> Self {
        id.to_string()
    }
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
}

/// As [`now`], but never the same twice, so that things in one millisecond keep their order.
pub(super) fn stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_max(now(), Relaxed);
    NEXT.fetch_add(1, Relaxed)
}
