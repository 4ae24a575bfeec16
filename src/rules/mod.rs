//! Boards, moves, wins and notation: one [`Rules`] trait, two games.

mod cell;
mod contest;
pub mod four_in_a_row;
pub mod four_patch;
mod game;
mod line;
mod notation;
mod position;

pub use cell::{Cell, Cells};
pub use contest::{Contest, EndReason, Ruling, Side, Status};
pub use game::{Game, Rules};
pub use line::Line;
pub use notation::{MAX_TEXT_BYTES, MoveError, NotationError};
pub use position::{Outcome, Position};
