//! Makes the solver's two assets, from positions of its own.

mod book;
mod examples;
mod fitting;
mod openings;

pub use book::BookMaker;
pub use examples::{Example, Teacher};
pub use fitting::fit_ordering;
pub use openings::random_opening;

/// The length of a file of weights.
pub const ORDERING_BYTES: usize = size_of::<super::row::ordering::Weights>();
