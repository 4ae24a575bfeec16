//! The lines that are not vertical, as bits, for counting.

use super::shape::Shape;
use super::words::{Mask, Words};
use crate::rules::Size;
use crate::rules::bitboard::{ACROSS, Bitboard, Direction, FALLING, RISING, line_starts};

const DIRECTIONS: [Direction; 3] = [ACROSS, RISING, FALLING];

/// Their first cells, in each direction.
#[derive(Clone, Copy)]
pub struct Lines<const N: usize>([Mask<N>; 3]);

impl<const N: usize> Lines<N> {
    /// On the usual board they fit in one word, which is quicker to count. All start in the left half.
    /// Rising ones start low and falling ones high, so they share that half, and the level ones move to the other.
    #[inline(always)]
    const fn new(size: Size, [across, rising, falling]: [Mask<N>; 3]) -> Self {
        if N == 1 && size.index() == Size::STANDARD.index() {
            Self([Words([across.0[0] << 32 | rising.0[0] | falling.0[0]; N]), Mask::NONE, Mask::NONE])
        } else {
            Self([across, rising, falling])
        }
    }

    #[inline(always)]
    pub fn within(shape: &Shape<N>, room: Mask<N>) -> Self {
        Self::new(shape.size, [line_starts(room, ACROSS), line_starts(room, RISING), line_starts(room, FALLING)])
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0[0].len() + self.0[1].len() + self.0[2].len()
    }

    #[inline(always)]
    pub fn count_among(&self, other: &Self) -> u32 {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1], self.0[2] & other.0[2]]).len()
    }
}

pub const fn through_each_cell<const N: usize>(size: Size) -> [Lines<N>; 128] {
    let (mut all, mut bit) = ([Lines([Mask::NONE; 3]); 128], 0);
    while bit < 64 * N {
        let place = Mask::<N>::place_of(bit);
        let [across, rising, falling] = DIRECTIONS;
        all[bit] =
            Lines::new(size, [starts(size, place, across), starts(size, place, rising), starts(size, place, falling)]);
        bit += 1;
    }
    all
}

/// Those of the lines through one place.
const fn starts<const N: usize>(size: Size, (column, row): (usize, usize), (_, up): Direction) -> Mask<N> {
    let (mut starts, mut back) = (Mask::NONE, 0);
    while back < 4 && back <= column {
        let (first, rows) = (row as i32 - up * back as i32, size.rows() as i32);
        let last = first + 3 * up;
        if column - back + 3 < size.columns() as usize && first >= 0 && first < rows && last >= 0 && last < rows {
            starts = starts.with_column(column - back, 1 << first);
        }
        back += 1;
    }
    starts
}

/// One side's lines that the other has not entered, by how many pieces they hold.
pub struct OpenLines<const N: usize> {
    pub empty: Lines<N>,
    pub single: Lines<N>,
    /// Two pieces or three.
    pub double: Lines<N>,
}

impl<const N: usize> OpenLines<N> {
    #[inline(always)]
    pub fn new(shape: &Shape<N>, own: Mask<N>, other: Mask<N>) -> Self {
        let room = shape.board & !other;
        let (across, rising, falling) = (along(own, room, ACROSS), along(own, room, RISING), along(own, room, FALLING));
        Self {
            empty: Lines::new(shape.size, [across[0], rising[0], falling[0]]),
            single: Lines::new(shape.size, [across[1], rising[1], falling[1]]),
            double: Lines::new(shape.size, [across[2], rising[2], falling[2]]),
        }
    }
}

/// The lines within `room` that hold none, one, or more of `own`.
#[inline(always)]
fn along<const N: usize>(own: Mask<N>, room: Mask<N>, direction: Direction) -> [Mask<N>; 3] {
    let (open, next) = (line_starts(room, direction), own.moved(direction, -1));
    let (either, both) = (own | next, own & next);
    let at_least_one = either | either.moved(direction, -2);
    let at_least_two = both | both.moved(direction, -2) | (either & either.moved(direction, -2));
    [open & !at_least_one, open & at_least_one & !at_least_two, open & at_least_two]
}
