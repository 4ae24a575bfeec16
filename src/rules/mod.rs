//! Boards, moves, wins and notation: one [`Rules`] trait, two games.

mod arrangement;
pub(crate) mod bitboard;
mod cell;
mod contest;
mod diagram;
pub(crate) mod four_in_a_row;
pub(crate) mod four_patch;
mod game;
mod line;
mod notation;
mod pieces;
mod position;
mod reader;
mod size;
mod stored_cells;

pub use arrangement::BoardError;
pub use cell::{Cell, Cells};
pub use contest::{Contest, EndReason, Ruling, Side, Status, SwapState};
#[cfg(not(target_family = "wasm"))]
pub(crate) use diagram::Diagram;
pub use game::{Game, GameKind, Rules};
pub use line::Line;
pub use notation::{MAX_TEXT_BYTES, MoveError, NotationError};
pub use pieces::Pieces;
pub use position::{Outcome, Position};
pub use reader::Base;
pub(crate) use reader::link_field;

pub use size::{Size, SizeError};
