//! All that the search must know of a board's size, and how moves go into the lanes of a vector.

use super::open_lines::{self, Lines};
use super::words::{Lanes, Mask, Masks, Words, stride};
use crate::rules::bitboard::{Bitboard, completing};
use crate::rules::{Cells, Size};
use fearless_simd::{prelude::*, u64x8};
use std::sync::OnceLock;

pub const LANES: usize = 8;

pub struct Shape<const N: usize> {
    pub size: Size,
    pub columns: usize,
    pub rows: usize,
    pub bottom: Mask<N>,
    pub board: Mask<N>,
    /// The top row, and every second one below it.
    pub closers_rows: Mask<N>,
    /// The columns that are not among the outer two, and those not among the outer six.
    pub inner: [Mask<N>; 2],
    /// In one word, each lane has a column. It gets 4 for each step from the edge.
    lane_columns: [u64; LANES],
    pub lane_centrality: [i32; LANES],
    /// The lines through each cell, by its bit.
    pub through: [Lines<N>; 128],
}

/// Whether a board fits in one word.
pub const fn is_narrow(size: Size) -> bool {
    size.columns() as usize <= LANES && (size.rows() as u32) < stride(1)
}

pub fn narrow(size: Size) -> &'static Shape<1> {
    static SHAPES: [OnceLock<Box<Shape<1>>>; Size::COUNT] = [const { OnceLock::new() }; Size::COUNT];
    SHAPES[size.index()].get_or_init(|| Box::new(Shape::new(size)))
}

pub fn wide(size: Size) -> &'static Shape<2> {
    static SHAPES: [OnceLock<Box<Shape<2>>>; Size::COUNT] = [const { OnceLock::new() }; Size::COUNT];
    SHAPES[size.index()].get_or_init(|| Box::new(Shape::new(size)))
}

/// These rows, in the columns that are at least `margin` from both edges.
const fn in_columns<const N: usize>(size: Size, margin: usize, rows: u64) -> Mask<N> {
    let (mut mask, mut column) = (Mask::NONE, margin);
    while column + margin < size.columns() as usize {
        mask = mask.with_column(column, rows);
        column += 1;
    }
    mask
}

impl<const N: usize> Shape<N> {
    pub const STANDARD: &Self = &Self::new(Size::STANDARD);

    const fn new(size: Size) -> Self {
        let (columns, rows) = (size.columns() as usize, size.rows() as usize);
        let all_rows = (1 << rows) - 1;
        let (mut lane_columns, mut lane_centrality, mut lane) = ([0; LANES], [0; LANES], 0);
        while N == 1 && lane < columns {
            lane_columns[lane] = 0xff << (8 * lane);
            lane_centrality[lane] = 2 * (columns as i32 - 1 - size.offset(lane as u8) as i32);
            lane += 1;
        }
        Self {
            size,
            columns,
            rows,
            bottom: in_columns(size, 0, 1),
            board: in_columns(size, 0, all_rows),
            closers_rows: in_columns(size, 0, 0xaaaa >> (16 - rows)),
            inner: [in_columns(size, 1, all_rows), in_columns(size, 3, all_rows)],
            lane_columns,
            lane_centrality,
            through: open_lines::through_each_cell(size),
        }
    }

    #[inline(always)]
    pub fn mask(&self, cells: Cells) -> Mask<N> {
        (0..self.columns).fold(Mask::NONE, |mask, column| mask.with_column(column, cells.in_column(column as u8)))
    }

    pub fn cells(&self, mask: Mask<N>) -> Cells {
        let column = |column| Cells::of_column(column as u8, mask.in_column(column));
        (0..self.columns).map(column).fold(Cells::NONE, |all, cells| all | cells)
    }

    /// The lowest free cell of each column.
    #[inline(always)]
    pub fn playable<L: Lanes>(&self, occupied: Words<L, N>) -> Words<L, N> {
        (occupied + self.bottom) & self.board
    }

    /// The free cells that would complete a line.
    #[inline(always)]
    pub fn threats<L: Lanes>(&self, pieces: Words<L, N>, occupied: Words<L, N>) -> Words<L, N> {
        completing(pieces) & self.board & !occupied
    }

    /// One side's pieces, under a marker bit at each column's height. No two positions have the same.
    #[inline(always)]
    pub fn encode<L: Lanes>(&self, pieces: Words<L, N>, occupied: Words<L, N>) -> Words<L, N> {
        pieces | (occupied + self.bottom)
    }

    /// These moves, in as few sets as fit in a vector each. Of nine or ten, the outermost wait.
    #[inline(always)]
    pub fn batches(&self, moves: Mask<N>) -> impl Iterator<Item = Mask<N>> + use<N> {
        let first = if N == 2 && moves.len() as usize > LANES { moves & self.inner[0] } else { moves };
        let mut batches = [first, moves ^ first];
        std::iter::from_fn(move || {
            let batch = batches[0];
            batches = [batches[1], Mask::NONE];
            (!batch.is_empty()).then_some(batch)
        })
    }

    /// One move of a batch in each lane. Some lanes stay empty.
    #[inline(always)]
    pub fn spread<S: Simd>(&self, simd: S, moves: Mask<N>) -> Masks<S, N> {
        if N == 1 {
            return Words([u64x8::load_array(simd, self.lane_columns); N]) & moves;
        }
        let (mut cells, mut start) = ([[0; 2 * LANES]; N], 0);
        for (cells, mut word) in cells.iter_mut().zip(moves.0) {
            let count = word.count_ones() as usize;
            for cell in &mut cells[start % LANES..][..usize::from(Size::MOST) / 2] {
                *cell = word & word.wrapping_neg();
                word ^= *cell;
            }
            start = count;
        }
        Masks::load(simd, &cells.each_ref().map(|cells| cells.first_chunk().expect("there are twice as many")))
    }

    /// No lane from this one on holds one of these moves.
    #[inline(always)]
    pub fn lanes_used(&self, moves: Mask<N>) -> usize {
        if N == 1 { self.columns } else { moves.len() as usize }.min(LANES)
    }

    /// Each column, with the bit above its top, goes to the other side.
    #[inline(always)]
    pub fn mirrored<S: Simd>(&self, masks: Masks<S, N>) -> Masks<S, N> {
        if N == 1 {
            return Words([masks.0[0].swap_bytes() >> (64 - 8 * self.columns as u32); N]);
        }
        let mut mirrored = masks & Mask::NONE;
        for column in 0..self.columns {
            let other = self.columns - 1 - column;
            let bits = masks.0[column % N] >> ((column / N) as u32 * stride(N)) & ((1 << stride(N)) - 1);
            mirrored.0[other % N] |= bits << ((other / N) as u32 * stride(N));
        }
        mirrored
    }

    /// The bit above each column.
    #[inline(always)]
    pub fn roof(&self) -> Mask<N> {
        self.board + self.bottom
    }

    /// All the cells of the column that each lane's one cell is in.
    #[inline(always)]
    pub fn column_of<L: Lanes>(&self, cell: Words<L, N>) -> Words<L, N> {
        let flag = (cell + self.board) & self.roof();
        flag - flag.moved((0, self.rows as i32), -1)
    }
}
