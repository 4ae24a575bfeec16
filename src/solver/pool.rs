//! The table and the threads that several solvers can share.

use super::patch::PatchSolver;
use super::row::table::{Memory, TableError};
use super::{Book, Options};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// For the usual board, and for all others.
const NEAR_TABLE_BYTES: [usize; 2] = [128 << 10, 512 << 10];
/// The first touch of a large table's pages takes up to 200 ms, so these come before it.
const SMALL_TABLE_BYTES: [usize; 2] = [256 << 10, 4 << 20];
/// A table is outgrown by one search of this many nodes for each word, or by as many in all as the second number.
const NODES_IN_A_SEARCH: u64 = 4;
const NODES_IN_ALL: u64 = 64;

pub struct Pool {
    pub book: Book,
    pub threads: usize,
    bytes: usize,
    standard: Tables,
    /// For all other sizes, whose entries are twice as long. It is made when first needed.
    other: OnceLock<Tables>,
    /// One for each thread that is not at work.
    idle: Mutex<Vec<OwnTables>>,
}

/// A table that grows with the work.
pub struct Tables {
    /// The smallest first. Only one is in use.
    stages: Vec<Memory>,
    in_use: AtomicUsize,
    nodes_so_far: AtomicU64,
}

/// The shared table as one search has it.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub memory: &'a Memory,
    pub nodes_so_far: u64,
    /// A longer search has outgrown it.
    pub node_limit: u64,
    index: usize,
}

/// The right to run one of a pool's threads, until it is dropped.
pub struct Place {
    pub pool: Arc<Pool>,
    pub own: OwnTables,
}

#[derive(Default)]
pub struct OwnTables {
    /// For the usual board, and for all others.
    pub near: [Memory; 2],
    pub patch: PatchSolver,
}

impl Pool {
    pub fn new(options: Options) -> Result<Arc<Self>, TableError> {
        let threads = options.threads.clamp(1, Options::MAX_THREADS);
        let bytes = options.table_mb.saturating_mul(1 << 20);
        let near = |index: usize| Memory::new(NEAR_TABLE_BYTES[index]);
        let own_tables = |_| Ok(OwnTables { near: [near(0)?, near(1)?], patch: PatchSolver::default() });
        Ok(Arc::new(Self {
            book: options.book,
            threads,
            bytes,
            standard: Tables::new(bytes)?,
            other: OnceLock::new(),
            idle: Mutex::new((0..threads).map(own_tables).collect::<Result<_, _>>()?),
        }))
    }

    pub fn tables(&self, is_standard: bool) -> &Tables {
        // A smaller table is slower, and as exact.
        let as_large_as_fits = || (0..usize::BITS).find_map(|halvings| Tables::new(self.bytes >> halvings).ok());
        if is_standard {
            &self.standard
        } else {
            self.other.get_or_init(|| as_large_as_fits().expect("there is some memory"))
        }
    }

    pub fn take_place(self: &Arc<Self>) -> Option<Place> {
        let own = self.idle().pop()?;
        Some(Place { pool: self.clone(), own })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<OwnTables>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tables {
    fn new(bytes: usize) -> Result<Self, TableError> {
        let sizes = SMALL_TABLE_BYTES.into_iter().filter(|&small| small < bytes / 2).chain([bytes]);
        let stages = sizes.map(|bytes| Memory::new(bytes.max(SMALL_TABLE_BYTES[0]))).collect::<Result<_, _>>()?;
        Ok(Self { stages, in_use: AtomicUsize::new(0), nodes_so_far: AtomicU64::new(0) })
    }

    pub fn stage(&self) -> Stage<'_> {
        let index = self.in_use.load(Relaxed);
        let memory = &self.stages[index];
        let node_limit = if index + 1 < self.stages.len() { memory.words() * NODES_IN_A_SEARCH } else { u64::MAX };
        Stage { memory, nodes_so_far: self.nodes_so_far.load(Relaxed), node_limit, index }
    }

    pub fn outgrow(&self, stage: Stage) {
        self.in_use.fetch_max((stage.index + 1).min(self.stages.len() - 1), Relaxed);
    }

    pub fn count(&self, nodes: u64) {
        let stage = self.stage();
        if self.nodes_so_far.fetch_add(nodes, Relaxed) > stage.memory.words() * NODES_IN_ALL {
            self.outgrow(stage);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.pool.idle().push(std::mem::take(&mut self.own));
    }
}
