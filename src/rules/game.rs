use super::{Cell, Cells, four_in_a_row::FourInARow, four_patch::FourPatch};
use serde::{Deserialize, Serialize};

/// What sets one game apart from another.
pub trait Rules: Sync {
    /// The name on the command line and in links.
    fn id(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// How to win, in a line.
    fn aim(&self) -> &'static str;
    /// The rules as a player reads or hears them.
    fn explanation(&self) -> &'static str;
    fn columns(&self) -> u8;
    fn rows(&self) -> u8;
    /// Whether a move names a column, and the piece falls.
    fn has_gravity(&self) -> bool;
    /// Every set of cells that wins.
    fn groups(&self) -> &'static [Cells];
    /// The cells where the next piece can come to rest.
    #[doc(hidden)]
    fn playable(&self, occupied: Cells) -> Cells;
    /// The cells, free or not, that would complete a group of these pieces.
    #[doc(hidden)]
    fn completing(&self, pieces: Cells) -> Cells;

    fn cell_count(&self) -> u8 {
        self.columns() * self.rows()
    }

    fn cells(&self) -> Cells {
        (0..self.columns())
            .fold(Cells::NONE, |cells, column| cells | Cells::run(Cell::at(column, 0), (0, 1), self.rows() as i8))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Game {
    #[default]
    FourInARow,
    FourPatch,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::FourInARow, Self::FourPatch];

    #[inline]
    pub fn rules(self) -> &'static dyn Rules {
        match self {
            Self::FourInARow => &FourInARow,
            Self::FourPatch => &FourPatch,
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.rules().id().eq_ignore_ascii_case(id))
    }
}
