//! Four-in-a-Row, on a board of any size.

use super::bitboard::{ACROSS, FALLING, RISING, UP, completing, line_starts};
use super::{Cell, Cells, Rules, Size};
use std::sync::OnceLock;

pub struct FourInARow {
    size: Size,
    bottom: Cells,
    cells: Cells,
}

static BOARDS: [FourInARow; Size::COUNT] = {
    let (mut boards, mut index) = ([const { FourInARow::new(Size::STANDARD) }; Size::COUNT], 0);
    while index < Size::COUNT {
        boards[index] = FourInARow::new(Size::from_index(index));
        index += 1;
    }
    boards
};

impl FourInARow {
    const fn new(size: Size) -> Self {
        Self { size, bottom: size.bottom(), cells: size.cells() }
    }

    #[inline]
    pub fn of(size: Size) -> &'static Self {
        &BOARDS[size.index()]
    }
}

impl Rules for FourInARow {
    fn id(&self) -> &'static str {
        "four-in-a-row"
    }

    fn title(&self) -> &'static str {
        "Four-in-a-Row"
    }

    fn aim(&self) -> &'static str {
        "Line up four: across, up or diagonally."
    }

    fn explanation(&self) -> &'static str {
        static TEXTS: [OnceLock<String>; Size::COUNT] = [const { OnceLock::new() }; Size::COUNT];
        TEXTS[self.size.index()].get_or_init(|| {
            format!(
                "Take turns dropping a piece into one of the columns a to {}. It falls to the lowest free \
                 cell. Four of your pieces in a line, across, up or diagonally, win. A full board with no \
                 line is a draw. Rows are numbered 1 to {} from the bottom.",
                Cell::at(self.columns() - 1, 0).letter(),
                self.rows()
            )
        })
    }

    fn size(&self) -> Size {
        self.size
    }

    fn cells(&self) -> Cells {
        self.cells
    }

    fn has_gravity(&self) -> bool {
        true
    }

    fn groups(&self) -> &'static [Cells] {
        static LINES: [OnceLock<Vec<Cells>>; Size::COUNT] = [const { OnceLock::new() }; Size::COUNT];
        let along = |(across, up)| {
            let starts = line_starts(self.cells, (across, up)).iter();
            starts.map(move |start| Cells::run(start, (across as i8, up as i8), 4))
        };
        LINES[self.size.index()].get_or_init(|| [ACROSS, UP, RISING, FALLING].into_iter().flat_map(along).collect())
    }

    #[inline]
    fn playable(&self, occupied: Cells) -> Cells {
        Cells((occupied & self.cells).0 + self.bottom.0) & self.cells
    }

    #[inline]
    fn completing(&self, pieces: Cells) -> Cells {
        completing(pieces) & self.cells
    }

    #[inline]
    fn has_group(&self, pieces: Cells) -> bool {
        let level = line_starts(pieces, ACROSS) | line_starts(pieces, UP);
        !(level | line_starts(pieces, RISING) | line_starts(pieces, FALLING)).is_empty()
    }
}
