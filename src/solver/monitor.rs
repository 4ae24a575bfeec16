use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

/// A search was told to stop, or met a limit, before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped")]
pub struct Stopped;

/// How much all the searches under one [`Monitor`] may spend together.
///
/// A search notices within a few hundred nodes. Four-Patch, which takes milliseconds at most, looks only as it starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// From when the monitor is made.
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

/// A handle on running searches, for any thread: it stops them and counts their nodes.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    nodes: AtomicU64,
    node_limit: Option<u64>,
    deadline: Option<Instant>,
}

impl Monitor {
    /// ```
    /// use fourfold::rules::{Game, Line};
    /// use fourfold::solver::{Book, Limits, Monitor, Options, Solver, Stopped};
    ///
    /// let mut solver = Solver::new(Options { book: Book::default(), ..Options::default() })?;
    /// let monitor = Monitor::within(Limits { nodes: Some(1000), time: None });
    /// assert_eq!(solver.score(&Line::new(Game::FourInARow).position(), &monitor), Err(Stopped));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn within(limits: Limits) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self(Arc::new(Shared { node_limit: limits.nodes, deadline, ..Shared::default() }))
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let is_spent = self.0.node_limit.is_some_and(|limit| self.nodes() >= limit)
            || self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_spent || self.0.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}
