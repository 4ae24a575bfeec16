//! Lists of numbers, nested or flat: columns that were played, or the cells of a board.

use super::{Form, Reader, Reading, moves};
use crate::rules::{BoardError, Cell, Cells, Game, Line, NotationError};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Array {
    /// The length at each depth, the outermost first.
    pub shape: Vec<usize>,
    pub values: Vec<i64>,
}

impl Array {
    /// As JSON, Python or numpy writes one. A lone number is none, and the outer brackets may be left out.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let spaced = text.replace('[', " [ ").replace(']', " ] ");
        let words: Vec<_> = spaced.split(Line::is_separator).filter(|word| !word.is_empty()).collect();
        let is_bare = words.first() != Some(&"[");
        if is_bare && words.len() < 2 {
            return None;
        }
        // How many items each open list has so far, and the length of the lists at each depth.
        let (mut open, mut lengths, mut values) = (vec![0], Vec::new(), Vec::new());
        for word in words {
            *open.last_mut()? += usize::from(word != "]");
            match word {
                "[" => open.push(0),
                "]" => {
                    let length = open.pop()?;
                    lengths.resize(lengths.len().max(open.len()), None);
                    if *lengths.get_mut(open.len().checked_sub(1)?)?.get_or_insert(length) != length {
                        return None;
                    }
                }
                _ if is_bare => values.push(word.parse().ok()?),
                _ => values.push(word.trim_end_matches(".0").trim_end_matches('.').parse().ok()?),
            }
        }
        let outer = open.into_iter().filter(|&length| is_bare || length != 1);
        let shape: Vec<_> = outer.chain(lengths.into_iter().flatten()).collect();
        (shape.iter().product::<usize>() == values.len()).then_some(Self { shape, values })
    }

    pub(super) fn read(&self, Reader { game, base, form: named, .. }: Reader, form: Form) -> Reading {
        let (columns, rows) = (usize::from(game.size().columns()), usize::from(game.size().rows()));
        let (cells, shape, has_gravity) = (columns * rows, &self.shape[..], game.rules().has_gravity());
        let has_only = |alphabet: &[i64]| self.values.iter().all(|value| alphabet.contains(value));
        let is_grid = shape == [cells] || shape == [rows, columns];
        let from_top = |cell: Cell| (rows - 1 - usize::from(cell.row())) * columns + usize::from(cell.column());
        let marked = |index: &dyn Fn(Cell) -> usize, marks: &[i64]| -> Cells {
            game.rules().cells().iter().filter(|&cell| marks.contains(&self.values[index(cell)])).collect()
        };
        let line = match form {
            Form::Rows if is_grid && (has_only(&[0, 1, 2]) || has_only(&[0, 1, -1])) => {
                Line::reaching(game, marked(&from_top, &[1]), marked(&from_top, &[2, -1]))
            }
            Form::MoversSide if is_grid && has_only(&[0, 1, -1]) => {
                seen_by_mover(game, marked(&from_top, &[1]), marked(&from_top, &[-1]))
            }
            Form::Columns if has_gravity && shape == [columns, rows] && has_only(&[0, 1, 2]) => {
                let index = |cell: Cell| usize::from(cell.column()) * rows + usize::from(cell.row());
                Line::reaching(game, marked(&index, &[1]), marked(&index, &[2]))
            }
            Form::Planes if shape == [rows, columns, 2] && has_only(&[0, 1]) => {
                let [mover, waiter] = [0, 1].map(|plane| marked(&|cell| 2 * from_top(cell) + plane, &[1]));
                seen_by_mover(game, mover, waiter)
            }
            Form::Planes if shape == [2, rows, columns] && has_only(&[0, 1]) => {
                let [mover, waiter] = [0, 1].map(|plane| marked(&|cell| plane * cells + from_top(cell), &[1]));
                seen_by_mover(game, mover, waiter)
            }
            Form::Tensor if (shape == [3, rows, columns] || shape == [3 * cells]) && self.has_one_mark_a_cell() => {
                let from_bottom = |cell: Cell| usize::from(cell.row()) * columns + usize::from(cell.column());
                let [first, second] = [0, 1].map(|plane| marked(&|cell| plane * cells + from_bottom(cell), &[1]));
                Line::reaching(game, first, second)
            }
            Form::Digits
                if has_gravity && shape.len() == 1 && (named.is_some() || !is_grid || !has_only(&[0, 1, 2, -1])) =>
            {
                return Some(match base {
                    _ if self.values.iter().any(|&value| value > columns as i64 + 9) => {
                        Err(NotationError::SeparatedDigits)
                    }
                    Some(base) => moves::of_numbers(game, self.values.iter().copied(), base),
                    None => Err(NotationError::NeedsBase),
                });
            }
            Form::Rows if shape.len() > 1 && !fits_a_board(shape, columns, rows) => {
                Err(BoardError::Shape { game, found: shape.into() })
            }
            _ => return None,
        };
        Some(line.map_err(Into::into))
    }

    fn has_one_mark_a_cell(&self) -> bool {
        let cells = self.values.len() / 3;
        let marks = |cell| [0, 1, 2].map(|plane| self.values[plane * cells + cell]);
        (0..cells).all(|cell| matches!(marks(cell), [1, 0, 0] | [0, 1, 0] | [0, 0, 1]))
    }
}

fn fits_a_board(shape: &[usize], columns: usize, rows: usize) -> bool {
    [&[rows, columns][..], &[columns, rows], &[rows, columns, 2], &[2, rows, columns], &[3, rows, columns]]
        .contains(&shape)
}

fn seen_by_mover(game: Game, mover: Cells, waiter: Cells) -> Result<Line, BoardError> {
    match waiter.len().checked_sub(mover.len()) {
        Some(0) => Line::reaching(game, mover, waiter),
        Some(_) => Line::reaching(game, waiter, mover),
        None => Err(BoardError::Turn),
    }
}
