pub mod rules;
pub mod solver;
pub type Random = rand::rngs::Xoshiro256PlusPlus;
