//! Teaching with exact scores: verdicts, their causes, hints and puzzles. `session::english` has the words.

mod advice;
mod best_play;
mod cause;
mod motif;
mod puzzle;
mod reason;
mod review;
mod sketch;
mod tactics;
mod threats;

pub use advice::{Advice, Pointer, Test};
pub use cause::{Cause, Insight};
pub use motif::{Making, Motif, Squeeze};
pub use puzzle::{Goal, Puzzle, PuzzleOrder};
pub use reason::{Reason, recommend};
pub use review::{Grade, Review, Verdict};
pub use sketch::Sketch;
pub use tactics::{Blow, Shape};
pub use threats::{Standing, threats};
