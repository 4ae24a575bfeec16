//! What threads on the same question tell each other, beside the table that they share.

use crate::solver::Stopped;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1024;

/// Claims are hints: one that is lost or overwritten only costs repeated work.
pub struct Team {
    claims: [AtomicU64; SLOTS],
    done: AtomicBool,
}

pub struct Claim<'a>(&'a AtomicU64);

impl Team {
    pub fn new() -> Self {
        Self { claims: [const { AtomicU64::new(0) }; SLOTS], done: AtomicBool::new(false) }
    }

    /// Runs `search` once for each member, until one of them has the answer. A helper whose thread
    /// cannot start is done without.
    pub fn race<'a, M: Sync, T: Send>(
        &self,
        leader: &'a M,
        helpers: &'a [M],
        search: impl Fn(&'a M) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let run = |member| {
            let answer = search(member);
            self.done.store(true, Relaxed);
            answer
        };
        std::thread::scope(|scope| {
            let start = |helper| std::thread::Builder::new().spawn_scoped(scope, move || run(helper)).ok();
            let helpers: Vec<_> = helpers.iter().map_while(start).collect();
            let own = run(leader);
            helpers.into_iter().fold(own, |answer, helper| answer.or(helper.join().expect("a search does not panic")))
        })
    }

    pub fn is_done(&self) -> bool {
        self.done.load(Relaxed)
    }

    pub fn is_on(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    pub fn claim(&self, key: u64) -> Claim<'_> {
        self.slot(key).store(key, Relaxed);
        Claim(self.slot(key))
    }

    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[(key % (SLOTS as u64 - 3)) as usize]
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
