//! How strong each level is, on Elo's scale, as `fourfold generate ratings` measures it.

use super::{Level, Opponent};
use crate::rules::{Game, Size};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub type Ratings = BTreeMap<Game, BTreeMap<Level, i32>>;

/// A new player is taken to win and block, and to do little else.
pub const NEWCOMER: i32 = 700;

/// Beside the usual boards.
pub const MEASURED_SIZES: [Size; 5] = [Size::of(5, 4), Size::of(6, 5), Size::of(8, 7), Size::of(8, 8), Size::of(9, 9)];

static RATINGS: LazyLock<Ratings> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../assets/ratings.json")).expect("the generator wrote it"));

/// None if the game has no such level.
pub fn rating(game: Game, level: Level) -> Option<i32> {
    Opponent::at(game, level)?;
    RATINGS.get(&measured_like(game))?.get(&level.as_played()).copied()
}

/// A size that was not measured takes the ratings of the nearest that was, and that has the same levels.
fn measured_like(game: Game) -> Game {
    if game.has_standard_board() {
        return game.plain();
    }
    let alike = MEASURED_SIZES
        .into_iter()
        .map(Game::in_a_row)
        .filter(|&other| Level::strongest(other) == Level::strongest(game));
    let distance =
        |other: &Game| (other.size() != game.size(), other.size().cell_count().abs_diff(game.size().cell_count()));
    alike.min_by_key(distance).expect("a board of each sort is measured")
}

/// Every level of a game with its rating, the weakest first.
pub fn ranking(game: Game) -> Vec<(Level, i32)> {
    let mut ranking: Vec<_> = RATINGS[&measured_like(game)].iter().map(|(&level, &rating)| (level, rating)).collect();
    ranking.sort_by_key(|&(_, rating)| rating);
    ranking
}

/// The number of the rung that is the closest match.
pub fn rung_for(game: Game, player: i32) -> u8 {
    let numbers = 1..=Opponent::rungs(game).len() as u8;
    numbers.min_by_key(|&number| rating(game, Level::Rung(number)).map(|rung| rung.abs_diff(player))).unwrap_or(1)
}
