//! Reference code that shares nothing with the engine: a grid, loops and plain minimax.

use fourfold::Random;
use fourfold::opponents::pick;
use fourfold::rules::{Cell, Game, Line, Position};
use std::collections::HashMap;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    game: Game,
    /// 0 is empty, 1 the first player and 2 the second.
    owners: [[u8; 10]; 10],
    pub ply: u8,
    pub is_won: bool,
}

pub fn size(game: Game) -> (i8, i8) {
    (game.size().columns() as i8, game.size().rows() as i8)
}

pub fn groups(game: Game) -> Vec<[Cell; 4]> {
    let (columns, rows) = size(game);
    let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
    let placed =
        cells.flat_map(|(column, row)| shapes(game).map(move |shape| shape.map(|(x, y)| (column + x, row + y))));
    let on_board = placed.filter(|group| group.iter().all(|(x, y)| (0..columns).contains(x) && (0..rows).contains(y)));
    on_board.map(|group| group.map(|(x, y)| Cell::new(x as u8, y as u8).unwrap())).collect()
}

fn shapes(game: Game) -> impl Iterator<Item = [(i8, i8); 4]> {
    let lines = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| [0, 1, 2, 3].map(|step| (x * step, y * step)));
    lines.into_iter().chain((game == Game::FourPatch).then_some([(0, 0), (0, 1), (1, 0), (1, 1)]))
}

impl Grid {
    pub fn of(line: &Line) -> Self {
        let empty = Self { game: line.game(), owners: [[0; 10]; 10], ply: 0, is_won: false };
        line.moves().iter().fold(empty, |grid, &cell| grid.after(cell))
    }

    fn owner(&self, column: i8, row: i8) -> Option<u8> {
        let (columns, rows) = size(self.game);
        ((0..columns).contains(&column) && (0..rows).contains(&row)).then(|| self.owners[column as usize][row as usize])
    }

    pub fn moves(&self) -> Vec<Cell> {
        let is_supported = |x, y| self.game == Game::FourPatch || self.owner(x, y - 1) != Some(0);
        let (columns, rows) = size(self.game);
        let cells = (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y)));
        let open = cells.filter(|&(x, y)| !self.is_won && self.owner(x, y) == Some(0) && is_supported(x, y));
        open.map(|(x, y)| Cell::new(x as u8, y as u8).unwrap()).collect()
    }

    pub fn after(&self, cell: Cell) -> Self {
        let (mut next, mover, (column, row)) =
            (self.clone(), 1 + self.ply % 2, (cell.column() as i8, cell.row() as i8));
        next.owners[column as usize][row as usize] = mover;
        next.ply += 1;
        next.is_won = shapes(self.game).any(|shape| {
            shape
                .iter()
                .any(|(x0, y0)| shape.iter().all(|(x, y)| next.owner(column + x - x0, row + y - y0) == Some(mover)))
        });
        next
    }

    pub fn wins(&self) -> Vec<Cell> {
        self.moves().into_iter().filter(|&cell| self.after(cell).is_won).collect()
    }

    /// Where the side that has just moved would win, were it to move again.
    pub fn threats(&self) -> Vec<Cell> {
        self.passed().wins()
    }

    pub fn passed(&self) -> Self {
        Self { ply: self.ply + 1, ..self.clone() }
    }

    pub fn score(&self, known: &mut HashMap<Self, i8>) -> i8 {
        let (columns, rows) = size(self.game);
        if self.is_won {
            return -((columns * rows + 2 - self.ply as i8) / 2);
        } else if let Some(&score) = known.get(self) {
            return score;
        }
        // No move can do better than a win now, so this cut changes no score.
        let moves = self.wins().first().map_or_else(|| self.moves(), |&win| vec![win]);
        let score = moves.into_iter().map(|cell| -self.after(cell).score(known)).max().unwrap_or(0);
        known.insert(self.clone(), score);
        score
    }

    /// The specified static score, for the side to move.
    fn prospects(&self, lines: &[[Cell; 4]]) -> i32 {
        let value = |line: &[Cell; 4]| {
            let count = |owner| {
                line.iter().filter(|cell| self.owner(cell.column() as i8, cell.row() as i8) == Some(owner)).count()
            };
            match (count(1 + self.ply % 2), count(2 - self.ply % 2)) {
                (own, 0) => [0, 1, 12, 60, 100_000][own],
                (0, other) => -[0, 1, 12, 60, 100_000][other],
                _ => 0,
            }
        };
        lines.iter().map(value).sum()
    }

    pub fn minimax(&self, depth: i32, lines: &[[Cell; 4]]) -> i32 {
        if self.is_won {
            return -10_000_000 - depth;
        }
        let moves = if depth == 0 { Vec::new() } else { self.moves() };
        moves
            .into_iter()
            .map(|cell| -self.after(cell).minimax(depth - 1, lines))
            .max()
            .unwrap_or_else(|| self.prospects(lines))
    }
}

/// A game of `length` moves that is not over.
pub fn random_line(game: Game, length: usize, random: &mut Random) -> Line {
    let mut line = Line::new(game);
    while line.len() < length {
        match pick(line.position().moves() - line.position().wins(), random) {
            Some(cell) => line.push(cell),
            None => line = Line::new(game),
        }
    }
    line
}

/// As [`random_line`], late enough for brute force, and with no win on the board until its end.
pub fn late_line(game: Game, index: usize, random: &mut Random) -> Line {
    quiet_line(game, if game == Game::FourInARow { 28 + index % 10 } else { 6 + index % 8 }, random)
}

pub fn quiet_line(game: Game, length: usize, random: &mut Random) -> Line {
    let mut line = Line::new(game);
    while line.len() < length {
        let position = line.position();
        match pick(if line.len() + 1 < length { position.safe_moves() } else { position.moves() }, random) {
            Some(cell) => line.push(cell),
            None => line = Line::new(game),
        }
    }
    line
}

/// For moves that a test knows to be legal.
pub trait Legal: Sized {
    fn after(&self, cell: Cell) -> Self;

    fn push(&mut self, cell: Cell) {
        *self = self.after(cell);
    }
}

impl Legal for Position {
    fn after(&self, cell: Cell) -> Self {
        assert!(self.moves().contains(cell));
        self.play(cell).unwrap()
    }
}

impl Legal for Line {
    fn after(&self, cell: Cell) -> Self {
        let mut line = self.clone();
        assert_eq!(line.play(cell), Ok(cell));
        line
    }
}

pub fn above(cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row() + 1).unwrap()
}
