//! Teaching with exact scores: verdicts, their causes, hints, puzzles and lessons. `session::english` has the words.

mod advice;
mod best_play;
mod cause;
mod course;
mod glossary;
mod grade;
mod idea;
mod motif;
mod openings;
mod puzzle;
mod reason;
mod review;
mod sketch;
mod story;
mod survey;
mod tactics;
mod theme;
mod threats;

pub use advice::{Advice, Pointer, Test};
pub use cause::Cause;
pub use course::{Ask, Lesson, LessonStep, course};
pub use glossary::{Term, glossary};
pub use grade::{Grade, Insight, Sequel, Verdict};
pub use idea::Idea;
pub use motif::{Buildup, Motif, Squeeze};
pub use openings::{Branch, OPENING_LENGTH, branches};
pub use puzzle::{Goal, Puzzle, PuzzleOrder};
pub use reason::{Reason, recommend};
pub use review::Review;
pub use sketch::Sketch;
pub use story::{Chance, Finish, Rescue, Story, WinningThreat};
pub use survey::{Habit, OwnGame, Slip, worst_habit};
pub use tactics::{Blow, BlowShape};
pub use theme::Theme;
pub use threats::{Standing, threats};
