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
    /// It stops this one too, and counts its nodes.
    outer: Option<Monitor>,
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
        Self::new(limits, None)
    }

    /// For a part of the work, with limits of its own.
    pub fn part(&self, limits: Limits) -> Self {
        Self::new(limits, Some(self.clone()))
    }

    /// None if the work takes longer than `time`.
    pub(crate) fn try_for<T>(
        &self,
        time: Duration,
        work: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        match work(&self.part(Limits { time: Some(time), nodes: None })) {
            Ok(outcome) => Ok(Some(outcome)),
            Err(Stopped) => self.check().map(|()| None),
        }
    }

    fn new(limits: Limits, outer: Option<Self>) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self(Arc::new(Shared { node_limit: limits.nodes, deadline, outer, ..Shared::default() }))
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let is_spent = self.0.node_limit.is_some_and(|limit| self.nodes() >= limit)
            || self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_spent || self.0.stopped.load(Relaxed) {
            Err(Stopped)
        } else {
            self.0.outer.as_ref().map_or(Ok(()), Self::check)
        }
    }

    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
        if let Some(outer) = &self.0.outer {
            outer.count(nodes);
        }
    }
}
