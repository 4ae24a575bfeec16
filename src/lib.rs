//! Four-in-a-Row and Four-Patch: their [`rules`], and an exact [`solver`].
//!
//! ```
//! use fourfold::rules::{Game, Line};
//! use fourfold::solver::{Monitor, Score, Solver};
//!
//! let position = Line::read(Game::FourInARow, "d1 d2 e1 e2", None)?.position();
//! let (mut solver, monitor) = (Solver::default(), Monitor::default());
//! assert_eq!(solver.score(&position, &monitor)?, Score(18));
//! assert_eq!(solver.analyze(&position, &monitor)?.best_moves().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The hidden modules are the program's own, and are public only for its binaries and tests.
//! docs/architecture.md is their map.

pub mod rules;
pub mod solver;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod archive;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod coach;
#[doc(hidden)]
pub mod connection;
#[doc(hidden)]
pub mod opponents;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod series;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod server;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod store;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod wire;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The source of all chance. It gives the same numbers on every platform.
#[doc(hidden)]
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// A generator that repeats itself if given a seed.
#[doc(hidden)]
pub fn random(seed: Option<u64>) -> Random {
    seed.map_or_else(rand::make_rng, rand::SeedableRng::seed_from_u64)
}
