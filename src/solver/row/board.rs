use super::shape::{self, Shape};
use super::words::Mask;
use crate::rules::bitboard::{Bitboard, UP};
use crate::rules::{Position, Size};

/// A position as the search carries it. The mover never has an immediate win.
#[derive(Clone, Copy, Debug)]
pub struct Board<const N: usize> {
    pub mover: Mask<N>,
    pub waiter: Mask<N>,
    /// The free cells that would complete a line.
    pub mover_threats: Mask<N>,
    pub waiter_threats: Mask<N>,
    pub free: FreeCells,
}

/// How many cells are free. That is all that a score depends on.
#[derive(Clone, Copy, Debug)]
pub struct FreeCells(pub i32);

/// A position in the layout that is fastest for its size.
#[derive(Clone, Copy)]
pub enum Root {
    Standard(Board<1>),
    Narrow(&'static Shape<1>, Board<1>),
    Wide(&'static Shape<2>, Board<2>),
}

impl From<&Position> for Root {
    #[inline]
    fn from(position: &Position) -> Self {
        match position.game().size() {
            Size::STANDARD => Self::Standard(Board::new(Shape::STANDARD, position)),
            size if shape::is_narrow(size) => {
                Self::Narrow(shape::narrow(size), Board::new(shape::narrow(size), position))
            }
            size => Self::Wide(shape::wide(size), Board::new(shape::wide(size), position)),
        }
    }
}

impl FreeCells {
    pub fn of(position: &Position) -> Self {
        Self(position.free_cells() as i32)
    }

    /// Whether the mover would fill the last cell.
    #[inline(always)]
    pub fn mover_closes(self) -> bool {
        self.0 & 1 == 1
    }

    /// The score of whoever makes the `moves`-th move from here, if it wins. Past the end, a draw.
    #[inline(always)]
    pub fn win_after(self, moves: i32) -> i32 {
        ((self.0 + 2 - moves) >> 1).max(0)
    }

    /// How many more moves can bear on whether the mover reaches `target`.
    #[inline(always)]
    pub fn horizon(self, target: i32) -> i32 {
        self.0 - 2 * (target - 1).max(-target)
    }
}

impl<const N: usize> Board<N> {
    #[inline(always)]
    pub fn new(shape: &Shape<N>, position: &Position) -> Self {
        let (mover, waiter) = (shape.mask(position.mover()), shape.mask(position.waiter()));
        let (mover_threats, waiter_threats) =
            (shape.threats(mover, mover | waiter), shape.threats(waiter, mover | waiter));
        Self { mover, waiter, mover_threats, waiter_threats, free: FreeCells::of(position) }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Mask<N> {
        self.mover | self.waiter
    }

    /// The moves that do not let the other side win at once.
    #[inline(always)]
    pub fn safe_moves(&self, shape: &Shape<N>) -> Mask<N> {
        let playable = shape.playable(self.occupied());
        let blocks = playable & self.waiter_threats;
        let candidates = if blocks.is_empty() { playable } else { blocks };
        if blocks.but_one().is_empty() { candidates & !self.waiter_threats.moved(UP, -1) } else { Mask::NONE }
    }

    #[inline(always)]
    pub fn after(&self, shape: &Shape<N>, cell: Mask<N>) -> Self {
        self.after_with_threats(cell, shape.threats(self.mover | cell, self.occupied() | cell))
    }

    #[inline(always)]
    pub fn after_with_threats(&self, cell: Mask<N>, threats: Mask<N>) -> Self {
        Self {
            mover: self.waiter,
            waiter: self.mover | cell,
            mover_threats: self.waiter_threats & !cell,
            waiter_threats: threats,
            free: FreeCells(self.free.0 - 1),
        }
    }
}
