//! Teaching with exact scores: verdicts, their causes, hints, puzzles and lessons. `session::english` has the words.

mod advice;
mod best_play;
mod cause;
mod course;
mod motif;
mod puzzle;
mod reason;
mod review;
mod sketch;
mod tactics;
mod theme;
mod threats;

pub use advice::{Advice, Pointer, Test};
pub use cause::{Cause, Insight};
pub use course::{Ask, Lesson, LessonStep, course};
pub use motif::{Making, Motif, Squeeze};
pub use puzzle::{Goal, Puzzle, PuzzleOrder};
pub use reason::{Reason, recommend};
pub use review::{Grade, Review, Verdict};
pub use sketch::Sketch;
pub use tactics::{Blow, BlowShape};
pub use theme::Theme;
pub use threats::{Standing, threats};
