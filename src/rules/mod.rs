//! Boards, moves, wins and notation: one [`Rules`] trait, two games.

mod arrangement;
pub(crate) mod bitboard;
mod cell;
mod contest;
pub(crate) mod forms;
pub(crate) mod four_in_a_row;
pub(crate) mod four_patch;
mod game;
mod line;
mod notation;
mod pieces;
mod position;
mod size;
mod stored_cells;

pub use arrangement::BoardError;
pub use cell::{Cell, Cells};
pub use contest::{Contest, EndReason, Ruling, Side, Status, SwapState};
pub(crate) use forms::link_field;
pub use forms::{Array, Base, Form, Reader};
pub use game::{Game, GameKind, Rules};
pub use line::Line;
pub use notation::{MAX_JSON_BYTES, MAX_TEXT_BYTES, MoveError, NotationError};
pub use pieces::Pieces;
pub use position::{Outcome, Position};

pub use size::{Size, SizeError};
