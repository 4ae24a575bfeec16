//! Four-in-a-Row and Four-Patch. docs/architecture.md is the map of these modules.

#[cfg(feature = "gui")]
pub mod app;
pub mod archive;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod coach;
pub mod opponents;
pub mod protocol;
pub mod rules;
#[cfg(all(feature = "server", not(target_family = "wasm")))]
pub mod server;
pub mod session;
pub mod solver;
pub mod store;
#[cfg(not(target_family = "wasm"))]
pub mod wire;

/// The source of all chance. It gives the same numbers on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// A generator that repeats itself if given a seed.
pub fn random(seed: Option<u64>) -> Random {
    seed.map_or_else(rand::make_rng, rand::SeedableRng::seed_from_u64)
}
