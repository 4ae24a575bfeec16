use crate::Random;
use crate::rules::{Cell, Game, Line, Size};
use rand::{RngExt, seq::IndexedRandom};

/// A Four-in-a-Row game of `length` moves in which nobody could ever win at once. Each game has
/// its own liking for the centre, from none to a strong player's.
pub fn random_opening(size: Size, length: usize, random: &mut Random) -> Line {
    loop {
        let pull = [1.0, 1.0, 0.75, 0.5_f32][random.random_range(0..4)];
        let weight = |cell: &Cell| pull.powi((size.offset(cell.column()) / 2).into());
        let mut line = Line::new(Game::in_a_row(size));
        while line.len() < length {
            let position = line.position();
            let mut safe: Vec<_> = position.safe_moves().iter().collect();
            // Few long games would last otherwise.
            if size.cell_count() > Size::STANDARD.cell_count() {
                safe.retain(|&cell| !position.after(cell).safe_moves().is_empty());
            }
            match safe.choose_weighted(random, weight) {
                Ok(&cell) => line.push(cell),
                Err(_) => break,
            }
        }
        if line.len() == length {
            return line;
        }
    }
}
