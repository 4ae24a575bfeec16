//! The 48 lines that are not vertical, as the bits of one word, for counting.

use crate::rules::four_in_a_row::{ACROSS, BOARD, FALLING, RISING, line_starts};

/// All lines start in the left half. Rising ones start low and falling ones high, so they share
/// that half, and the level ones move to the other.
const fn pack(across: u64, rising: u64, falling: u64) -> u64 {
    across << 32 | rising | falling
}

/// The lines through each cell. The entry past the last cell is empty.
pub static THROUGH: [u64; 66] = {
    const fn starts(cell: u32, step: u32) -> u64 {
        let (mut starts, mut start) = (0, 0);
        while start < 32 {
            let line = (1 | 1 << step | 1 << (2 * step) | 1 << (3 * step)) << start;
            if line & !BOARD == 0 && line >> cell & 1 == 1 {
                starts |= 1 << start;
            }
            start += 1;
        }
        starts
    }
    let (mut through, mut cell) = ([0; 66], 0);
    while cell < 56 {
        through[cell as usize] = pack(starts(cell, ACROSS), starts(cell, RISING), starts(cell, FALLING));
        cell += 1;
    }
    through
};

/// One side's lines that the other has not entered, by how many pieces they hold.
pub struct OpenLines {
    pub empty: u64,
    pub single: u64,
    /// Two pieces or three.
    pub double: u64,
}

impl OpenLines {
    #[inline(always)]
    pub fn new(own: u64, other: u64) -> Self {
        let along = |step: u32| {
            let open = line_starts(BOARD & !other, step);
            let (either, both) = (own | own >> step, own & own >> step);
            let at_least_one = either | either >> (2 * step);
            let at_least_two = both | both >> (2 * step) | (either & either >> (2 * step));
            [open & !at_least_one, open & at_least_one & !at_least_two, open & at_least_two]
        };
        let (across, rising, falling) = (along(ACROSS), along(RISING), along(FALLING));
        let packed = |count: usize| pack(across[count], rising[count], falling[count]);
        Self { empty: packed(0), single: packed(1), double: packed(2) }
    }
}
