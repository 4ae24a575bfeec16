use super::{Cell, Cells, Rules, Size};

const SIZE: Size = Size::of(4, 4);
const BOARD: Cells = SIZE.cells();
const CORNER_PATCH: Cells = Cells(Cells::of_column(0, 3).0 | Cells::of_column(1, 3).0);

/// Two diagonals, four rows, four columns and nine 2×2 patches.
pub const GROUPS: [Cells; 19] = {
    let mut groups = [Cells::NONE; 19];
    groups[0] = Cells::run(Cell::at(0, 0), (1, 1), 4);
    groups[1] = Cells::run(Cell::at(0, 3), (1, -1), 4);
    let mut index = 0;
    while index < 9 {
        if index < 4 {
            groups[2 + index as usize] = Cells::run(Cell::at(0, index), (1, 0), 4);
            groups[6 + index as usize] = Cells::run(Cell::at(index, 0), (0, 1), 4);
        }
        groups[10 + index as usize] = Cells(Cell::at(index / 3, index % 3).bit().0 * CORNER_PATCH.0);
        index += 1;
    }
    groups
};

pub struct FourPatch;

impl Rules for FourPatch {
    fn id(&self) -> &'static str {
        "four-patch"
    }

    fn title(&self) -> &'static str {
        "Four-Patch"
    }

    fn aim(&self) -> &'static str {
        "Fill a row, a column, a long diagonal or a 2 by 2 patch."
    }

    fn explanation(&self) -> &'static str {
        "Take turns placing a piece on any free square. A full row, a full column, a long \
         diagonal or a 2 by 2 patch of your pieces wins. A full board with none of these is a \
         draw. Columns run a to d from the left, rows 1 to 4 from the bottom."
    }

    fn size(&self) -> Size {
        SIZE
    }

    fn cells(&self) -> Cells {
        BOARD
    }

    fn has_gravity(&self) -> bool {
        false
    }

    fn groups(&self) -> &'static [Cells] {
        &GROUPS
    }

    fn playable(&self, occupied: Cells) -> Cells {
        BOARD - occupied
    }

    #[inline]
    fn completing(&self, pieces: Cells) -> Cells {
        // The board lies in the low half, where the compiler can test several groups at a time.
        let completing = GROUPS.iter().fold(0, |cells, &group| {
            let missing = (group - pieces).0 as u64;
            cells | if missing & missing.wrapping_sub(1) == 0 { missing } else { 0 }
        });
        Cells(completing.into())
    }

    fn has_group(&self, pieces: Cells) -> bool {
        GROUPS.iter().any(|&group| (group - pieces).is_empty())
    }
}
