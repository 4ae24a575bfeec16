use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A search was told to stop before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

/// A handle on running searches, for any thread: it stops them and counts their nodes.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    nodes: AtomicU64,
}

impl Monitor {
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.0.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}
