//! Teaching with exact scores: reasons, reviews and puzzles.

mod puzzle;
mod reason;
mod review;

pub use puzzle::{Goal, Puzzle, PuzzleOrder};
pub use reason::{Reason, explain, idea, reasons, recommend};
pub use review::{Grade, Review, Verdict};
