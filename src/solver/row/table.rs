//! The transposition table. An entry is one atomic word, so threads share it without locks:
//!
//! ```text
//! | rest of the hash: 45 | age: 2 | work: 5 | upper bound: 6 | lower bound: 6 |
//! ```
//!
//! The hash is a bijection on 55-bit keys, and the bucket's index fixes its top ten bits or more.
//! So an entry that matches is the same key: no collision can give a wrong score.

use std::ops::{BitAnd, Neg, Shr, Sub};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use zerocopy::FromZeros;

/// At least 1,024 buckets of four.
const MIN_WORDS: usize = 1 << 12;
/// The bucket's index is worked out in 32 bits.
const MAX_BYTES: u64 = 64 << 30;
const DATA_BITS: u32 = 19;
const HUGE_PAGE: usize = 2 << 20;
/// Stored bounds are offset by this, so that a word of zeros says nothing.
const UNBOUNDED: i32 = 32;

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("a table of {0} MiB does not fit in this machine's memory")]
pub struct TableError(pub usize);

/// What a table is kept in.
#[derive(Default)]
pub struct Memory {
    words: Box<[AtomicU64]>,
    /// From the first aligned address.
    used: std::ops::Range<usize>,
}

/// A key can be in any of the `WAYS` words of its bucket.
#[derive(Clone, Copy)]
pub struct Table<'a, const WAYS: usize> {
    buckets: &'a [[AtomicU64; WAYS]],
    age: u64,
}

/// Where a key lives.
#[derive(Clone, Copy)]
pub struct Slot<'a, const WAYS: usize> {
    bucket: &'a [AtomicU64; WAYS],
    check: u64,
    age: u64,
}

impl Memory {
    /// Pages are only claimed from the system as they are first used.
    pub fn new(bytes: usize) -> Result<Self, TableError> {
        if bytes as u64 > MAX_BYTES {
            return Err(TableError(bytes >> 20));
        }
        let length = (bytes / 8).max(MIN_WORDS);
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 64 };
        let words =
            <[AtomicU64]>::new_box_zeroed_with_elems(length + alignment / 8).map_err(|_| TableError(bytes >> 20))?;
        let start = words.as_ptr().align_offset(alignment);
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE {
            // SAFETY: the range lies within `words`, and the advice changes no contents.
            // docs/performance.md has the gain.
            unsafe { libc::madvise(words[start..].as_ptr().cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
        }
        Ok(Self { words, used: start..start + length })
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn clear(&mut self) {
        self.words.zero();
    }

    pub fn entries(&self) -> u64 {
        self.used.len() as u64
    }

    /// Entries from before the table last had time to fill are the first to be replaced.
    pub fn table<const WAYS: usize>(&self, nodes_so_far: u64) -> Table<'_, WAYS> {
        let age = nodes_so_far >> (self.entries().ilog2() + 2) & 3;
        Table { buckets: self.words[self.used.clone()].as_chunks().0, age }
    }
}

impl<'a, const WAYS: usize> Table<'a, WAYS> {
    #[inline(always)]
    pub fn slot(self, key: u64) -> Slot<'a, WAYS> {
        let hash = (key << 9).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize;
        Slot { bucket: &self.buckets[index], check: hash << 10, age: self.age }
    }
}

impl<const WAYS: usize> Slot<'_, WAYS> {
    #[inline(always)]
    pub fn prefetch(self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads and writes nothing.
        // docs/performance.md has the gain.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.bucket.as_ptr().cast());
        }
    }

    /// What is stored for the key, for [`bounds`].
    #[inline(always)]
    pub fn entry(self) -> i32 {
        let nearest = self.bucket.iter().fold(u64::MAX, |least, word| least.min(word.load(Relaxed) ^ self.check));
        std::hint::select_unpredictable(nearest >> DATA_BITS == 0, nearest, 0) as i32
    }

    /// Replaces the key's own entry, or else an old one, or else the one that took the least work.
    #[inline(always)]
    pub fn store(self, lower: i32, upper: i32, nodes: u64) {
        let mut victim = u64::MAX;
        for (way, word) in self.bucket.iter().enumerate() {
            let word = word.load(Relaxed);
            let worth = (word >> 12 & 31) + if word >> 17 & 3 == self.age { 8 } else { 1 };
            let is_own = (word ^ self.check) >> DATA_BITS == 0;
            victim = victim.min(std::hint::select_unpredictable(is_own, 0, worth) << 2 | way as u64);
        }
        let work = if WAYS == 1 { 0 } else { u64::from((nodes + 1).ilog2().min(31)) };
        let bounds = ((lower + UNBOUNDED) | (UNBOUNDED - upper) << 6) as u64;
        self.bucket[victim as usize % WAYS].store(self.check | self.age << 17 | work << 12 | bounds, Relaxed);
    }
}

/// The lower and upper bound on the mover's score, in one entry or a vector of them.
#[inline(always)]
pub fn bounds<T>(entry: T) -> (T, T)
where
    T: Copy + BitAnd<i32, Output = T> + Sub<i32, Output = T> + Shr<u32, Output = T> + Neg<Output = T>,
{
    ((entry & 63) - UNBOUNDED, -((entry >> 6 & 63) - UNBOUNDED))
}
