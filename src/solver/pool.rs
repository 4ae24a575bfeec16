//! The table and the threads that several solvers can share.

use super::patch::PatchSolver;
use super::row::table::{Memory, Table, TableError};
use super::{Book, Options};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const NEAR_TABLE_BYTES: usize = 128 << 10;
/// The first touch of a large table's pages takes up to 200 ms, so these come before it.
const SMALL_TABLE_BYTES: [usize; 2] = [128 << 10, 4 << 20];
/// A table is outgrown by one search of this many nodes for each entry, or by as many in all as the second number.
const NODES_IN_A_SEARCH: u64 = 4;
const NODES_IN_ALL: u64 = 64;

pub struct Pool {
    pub book: Book,
    pub threads: usize,
    /// The smallest first. Only one is in use.
    tables: Vec<Memory>,
    in_use: AtomicUsize,
    nodes_so_far: AtomicU64,
    /// One for each thread that is not at work.
    idle: Mutex<Vec<OwnTables>>,
}

/// The shared table as one search has it.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub table: Table<'a, 4>,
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
    pub near: Memory,
    pub patch: PatchSolver,
}

impl Pool {
    pub fn new(options: Options) -> Result<Arc<Self>, TableError> {
        let threads = options.threads.clamp(1, Options::MAX_THREADS);
        let bytes = options.table_mb.saturating_mul(1 << 20);
        let own_tables = |_| Memory::new(NEAR_TABLE_BYTES).map(|near| OwnTables { near, ..OwnTables::default() });
        let sizes = SMALL_TABLE_BYTES.into_iter().filter(|&small| small < bytes / 2).chain([bytes]);
        Ok(Arc::new(Self {
            book: options.book,
            threads,
            tables: sizes.map(Memory::new).collect::<Result<_, _>>()?,
            in_use: AtomicUsize::new(0),
            nodes_so_far: AtomicU64::new(0),
            idle: Mutex::new((0..threads).map(own_tables).collect::<Result<_, _>>()?),
        }))
    }

    pub fn stage(&self) -> Stage<'_> {
        let index = self.in_use.load(Relaxed);
        let memory = &self.tables[index];
        let node_limit = if index + 1 < self.tables.len() { memory.entries() * NODES_IN_A_SEARCH } else { u64::MAX };
        Stage { table: memory.table(self.nodes_so_far.load(Relaxed)), node_limit, index }
    }

    pub fn outgrow(&self, stage: Stage) {
        self.in_use.fetch_max((stage.index + 1).min(self.tables.len() - 1), Relaxed);
    }

    pub fn count(&self, nodes: u64) {
        let stage = self.stage();
        if self.nodes_so_far.fetch_add(nodes, Relaxed) > self.tables[stage.index].entries() * NODES_IN_ALL {
            self.outgrow(stage);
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

impl Drop for Place {
    fn drop(&mut self) {
        self.pool.idle().push(std::mem::take(&mut self.own));
    }
}
