//! How strong each level is, on Elo's scale, as `fourfold generate ratings` measures it.

use super::{Level, Opponent};
use crate::rules::Game;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub type Ratings = BTreeMap<Game, BTreeMap<Level, i32>>;

/// A new player is taken to win and block, and to do little else.
pub const NEWCOMER: i32 = 700;

static RATINGS: LazyLock<Ratings> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../assets/ratings.json")).expect("the generator wrote it"));

/// None if the game has no such level.
pub fn rating(game: Game, level: Level) -> Option<i32> {
    RATINGS.get(&game)?.get(&level.as_played()).copied()
}

/// Every level of a game with its rating, the weakest first.
pub fn ranking(game: Game) -> Vec<(Level, i32)> {
    let mut ranking: Vec<_> = RATINGS[&game].iter().map(|(&level, &rating)| (level, rating)).collect();
    ranking.sort_by_key(|&(_, rating)| rating);
    ranking
}

/// The number of the rung that is the closest match.
pub fn rung_for(game: Game, player: i32) -> u8 {
    let numbers = 1..=Opponent::rungs(game).len() as u8;
    numbers.min_by_key(|&number| rating(game, Level::Rung(number)).map(|rung| rung.abs_diff(player))).unwrap_or(1)
}
