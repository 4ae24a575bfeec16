//! A board in one word or two, for one position or for a vector of them.
//!
//! In one word, each column has a byte. That holds up to 8 columns of 7 rows. In two, each column has 11
//! bits, and the columns go to the words in turn. So no shift or carry ever passes from one word to the other:
//!
//! ```text
//! word 0 | a | c | e | g | i |
//! word 1 | b | d | f | h | j |
//! ```

use crate::rules::bitboard::{Bitboard, Direction};
use fearless_simd::{prelude::*, u64x8};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// Operators between lanes and `Other`.
pub trait Operators<Other>:
    BitAnd<Other, Output = Self>
    + BitOr<Other, Output = Self>
    + BitXor<Other, Output = Self>
    + Add<Other, Output = Self>
    + Sub<Other, Output = Self>
    + Sized
{
}

impl<T, Other> Operators<Other> for T where
    T: BitAnd<Other, Output = T>
        + BitOr<Other, Output = T>
        + BitXor<Other, Output = T>
        + Add<Other, Output = T>
        + Sub<Other, Output = T>
{
}

/// A `u64`, or a vector of them.
pub trait Lanes:
    Copy + Operators<Self> + Operators<u64> + Not<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    /// One less, but only in the lanes where `other` is 0.
    fn less_one_without(self, other: Self) -> Self;
}

impl Lanes for u64 {
    #[inline(always)]
    fn less_one_without(self, other: Self) -> Self {
        self.wrapping_sub(u64::from(other == 0))
    }
}

impl<S: Simd> Lanes for u64x8<S> {
    #[inline(always)]
    fn less_one_without(self, other: Self) -> Self {
        self + other.simd_eq(0).to_vector().bitcast::<Self>()
    }
}

/// `N` is 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words<L, const N: usize>(pub [L; N]);

/// The cells of one board.
pub type Mask<const N: usize> = Words<u64, N>;

/// Those of eight boards.
pub type Masks<S, const N: usize> = Words<u64x8<S>, N>;

/// Evaluates the expression for each word's index. A closure would not share its caller's vector instructions.
macro_rules! each_word {
    ($index:ident => $value:expr) => {{
        let $index = 0;
        let mut words = [$value; N];
        if N == 2 {
            let $index = N - 1;
            words[$index] = $value;
        }
        Words(words)
    }};
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<L: Copy + $name<R, Output = L>, R: Copy, const N: usize> $name<Words<R, N>> for Words<L, N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Words<R, N>) -> Self {
                each_word!(index => self.0[index].$method(other.0[index]))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor, Add add, Sub sub);

impl<L: Lanes, const N: usize> Not for Words<L, N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        each_word!(index => !self.0[index])
    }
}

/// The bits of a column.
pub const fn stride(words: usize) -> u32 {
    if words == 1 { 8 } else { 11 }
}

impl<L: Lanes, const N: usize> Bitboard for Words<L, N> {
    #[inline(always)]
    fn moved(self, (across, up): Direction, steps: i32) -> Self {
        each_word!(index => {
            let from = index as i32 - across * steps;
            let word = self.0[from.rem_euclid(N as i32) as usize];
            let bits = up * steps - from.div_euclid(N as i32) * stride(N) as i32;
            if bits < 0 { word >> bits.unsigned_abs() } else { word << bits.unsigned_abs() }
        })
    }
}

impl<L: Lanes, const N: usize> Words<L, N> {
    /// A word that is 0 just where there are no cells.
    #[inline(always)]
    pub fn merged(self) -> L {
        if N == 1 { self.0[0] } else { self.0[0] | self.0[N - 1] }
    }

    /// Without the first cell, if there is one.
    #[inline(always)]
    pub fn but_one(self) -> Self {
        self & each_word!(index => self.0[index].less_one_without(self.0[0] & if index == 0 { 0 } else { u64::MAX }))
    }

    #[inline(always)]
    pub fn first(self) -> Self {
        self ^ self.but_one()
    }
}

impl<const N: usize> Mask<N> {
    pub const NONE: Self = Self([0; N]);

    /// `rows` has a bit for each row.
    #[inline(always)]
    pub const fn with_column(mut self, column: usize, rows: u64) -> Self {
        self.0[column % N] |= rows << (column / N * stride(N) as usize);
        self
    }

    /// A bit for each row, the one above the top too.
    #[inline(always)]
    pub const fn in_column(self, column: usize) -> u64 {
        self.0[column % N] >> (column / N * stride(N) as usize) & ((1 << stride(N)) - 1)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.merged() == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0[0].count_ones() + if N == 2 { self.0[N - 1].count_ones() } else { 0 }
    }

    /// The first cell's bit, counted through both words. With no cell, it is the bit after the last.
    #[inline(always)]
    pub fn first_bit(self) -> usize {
        let further = if N == 2 && self.0[0] == 0 { self.0[N - 1].trailing_zeros() } else { 0 };
        (self.0[0].trailing_zeros() + further) as usize
    }

    /// The column and the row of a bit.
    #[inline(always)]
    pub const fn place_of(bit: usize) -> (usize, usize) {
        let stride = stride(N) as usize;
        (bit % 64 / stride * N + bit / 64, bit % 64 % stride)
    }

    #[inline(always)]
    pub fn splat<S: Simd>(self, simd: S) -> Masks<S, N> {
        each_word!(index => u64x8::splat(simd, self.0[index]))
    }
}

impl<S: Simd, const N: usize> Masks<S, N> {
    #[inline(always)]
    pub fn load(simd: S, words: &[&[u64; 8]; N]) -> Self {
        each_word!(index => u64x8::load_array_ref(simd, words[index]))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Mask<N> {
        each_word!(index => self.0[index][lane])
    }

    /// A bit for each lane that has no cell.
    #[inline(always)]
    pub fn empty_lanes(self) -> u32 {
        self.merged().simd_eq(0).to_bitmask() as u32
    }

    /// `empty` in the lanes where this has no cell, and `other` in the rest.
    #[inline(always)]
    pub fn if_empty(self, empty: Self, other: Self) -> Self {
        let is_empty = self.merged().simd_eq(0);
        each_word!(index => is_empty.select(empty.0[index], other.0[index]))
    }

    #[inline(always)]
    pub fn counts(self) -> u64x8<S> {
        if N == 1 { self.0[0].count_ones() } else { self.0[0].count_ones() + self.0[N - 1].count_ones() }
    }
}

/// The lanes whose bits are set.
#[inline(always)]
pub fn lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % 8);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
