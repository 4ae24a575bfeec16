use crate::Random;
use crate::rules::{Game, Line};
use rand::{RngExt, seq::IndexedRandom};

/// A Four-in-a-Row game of `length` moves in which nobody could ever win at once. Each game has
/// its own liking for the centre, from none to a strong player's.
pub fn random_opening(length: usize, random: &mut Random) -> Line {
    loop {
        let pull = [1.0, 1.0, 0.75, 0.5_f32][random.random_range(0..4)];
        let mut line = Line::new(Game::FourInARow);
        while line.len() < length {
            let position = line.position();
            let safe: Vec<_> = position.safe_moves().iter().collect();
            match safe.choose_weighted(random, |cell| pull.powi(cell.column().abs_diff(3).into())) {
                Ok(&cell) => line.push(cell),
                Err(_) => break,
            }
        }
        if line.len() == length {
            return line;
        }
    }
}
