//! Makes the solver's assets, from positions of its own.

mod book;
mod examples;
mod fitting;

pub use book::BookMaker;
pub use examples::{Example, Teacher};
pub use fitting::fit_ordering;

/// The length of a file of weights.
pub fn ordering_bytes(is_standard: bool) -> usize {
    fitting::network(is_standard).rows * size_of::<[i16; super::row::ordering::WIDTH]>()
}
