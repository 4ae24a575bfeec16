//! The transposition table. On the usual board an entry is one atomic word, so threads share it without locks:
//!
//! ```text
//! | rest of the hash: 43 | age: 2 | work: 5 | upper bound: 7 | lower bound: 7 |
//! ```
//!
//! The hash is a bijection on 55-bit keys, and the bucket's index fixes its top twelve bits or more.
//! So an entry that matches is the same key: no collision can give a wrong score.
//!
//! On other boards a key has a second word. That is mixed into the hash, and stored after the entry, XORed with
//! it. So a pair that two threads wrote a half of each does not match.

use super::words::Mask;
use std::ops::{BitAnd, Neg, Shr, Sub};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use zerocopy::FromZeros;

const FEWEST_BUCKETS: usize = 1 << 12;
/// The bucket's index is worked out in 32 bits.
const MAX_BYTES: u64 = 64 << 30;
const DATA_BITS: u32 = 21;
const HUGE_PAGE: usize = 2 << 20;
/// Stored bounds are offset by this, so that a word of zeros says nothing.
const UNBOUNDED: i32 = 64;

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

/// A key of `K` words can be in any of the `WAYS` entries of its bucket.
#[derive(Clone, Copy)]
pub struct Table<'a, const WAYS: usize, const K: usize> {
    buckets: &'a [[[AtomicU64; K]; WAYS]],
    age: u64,
}

/// Where a key lives.
#[derive(Clone, Copy)]
pub struct Slot<'a, const WAYS: usize, const K: usize> {
    bucket: &'a [[AtomicU64; K]; WAYS],
    check: u64,
    second_word: u64,
    age: u64,
}

impl Memory {
    /// Pages are only claimed from the system as they are first used.
    pub fn new(bytes: usize) -> Result<Self, TableError> {
        if bytes as u64 > MAX_BYTES {
            return Err(TableError(bytes >> 20));
        }
        let length = bytes / 8;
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

    #[cfg(all(feature = "cli", not(target_family = "wasm")))]
    pub fn clear(&mut self) {
        self.words.zero();
    }

    pub fn words(&self) -> u64 {
        self.used.len() as u64
    }

    /// Entries from before the table last had time to fill are the first to be replaced.
    #[inline(always)]
    pub fn table<const WAYS: usize, const K: usize>(&self, nodes_so_far: u64) -> Table<'_, WAYS, K> {
        let buckets = self.words[self.used.clone()].as_chunks().0.as_chunks().0;
        assert!(buckets.len() >= FEWEST_BUCKETS);
        Table { buckets, age: nodes_so_far >> ((self.words() / K as u64).ilog2() + 2) & 3 }
    }
}

impl<'a, const WAYS: usize, const K: usize> Table<'a, WAYS, K> {
    /// The key's first word has 55 bits at most.
    #[inline(always)]
    pub fn slot(self, key: Mask<K>) -> Slot<'a, WAYS, K> {
        let second_word = if K == 2 { key.0[K - 1] } else { 0 };
        let mixed = key.0[0] ^ (second_word ^ second_word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 9;
        let hash = (mixed << 9).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize;
        Slot { bucket: &self.buckets[index], check: hash << 12, second_word, age: self.age }
    }
}

impl<const WAYS: usize, const K: usize> Slot<'_, WAYS, K> {
    /// It tells nearly all keys apart.
    #[inline(always)]
    pub fn digest(self) -> u64 {
        self.check
    }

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
        let nearest = self.bucket.iter().fold(u64::MAX, |least, entry| {
            let word = entry[0].load(Relaxed);
            let differs = K == 2 && entry[K - 1].load(Relaxed) ^ word != self.second_word;
            least.min((word ^ self.check) | u64::from(differs) << 63)
        });
        std::hint::select_unpredictable(nearest >> DATA_BITS == 0, nearest, 0) as i32
    }

    /// Replaces the key's own entry, or else an old one, or else the one that took the least work.
    #[inline(always)]
    pub fn store(self, lower: i32, upper: i32, nodes: u64) {
        let mut victim = u64::MAX;
        for (way, entry) in self.bucket.iter().enumerate() {
            let word = entry[0].load(Relaxed);
            let worth = (word >> 14 & 31) + if word >> 19 & 3 == self.age { 8 } else { 1 };
            let is_own = (word ^ self.check) >> DATA_BITS == 0;
            victim = victim.min(std::hint::select_unpredictable(is_own, 0, worth) << 2 | way as u64);
        }
        let work = if WAYS == 1 { 0 } else { u64::from((nodes + 1).ilog2().min(31)) };
        let bounds = ((lower + UNBOUNDED) | (UNBOUNDED - upper) << 7) as u64;
        let (entry, word) = (&self.bucket[victim as usize % WAYS], self.check | self.age << 19 | work << 14 | bounds);
        entry[0].store(word, Relaxed);
        if K == 2 {
            entry[K - 1].store(word ^ self.second_word, Relaxed);
        }
    }
}

/// The lower and upper bound on the mover's score, in one entry or a vector of them.
#[inline(always)]
pub fn bounds<T>(entry: T) -> (T, T)
where
    T: Copy + BitAnd<i32, Output = T> + Sub<i32, Output = T> + Shr<u32, Output = T> + Neg<Output = T>,
{
    ((entry & 127) - UNBOUNDED, -((entry >> 7 & 127) - UNBOUNDED))
}
