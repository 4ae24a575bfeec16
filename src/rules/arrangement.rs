//! Finds a game that reaches a board.

use super::bitboard::{Bitboard, UP};
use super::{Cell, Cells, Game, Line};
use std::cmp::Reverse;
use std::collections::HashSet;

/// More than a 7x6 board has ways to be part full.
const MOST_DEAD_ENDS: usize = 1 << 20;

/// Why no game has this board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("the board has {found} cells, and one of {} has {}", .game.plain().title(), .game.rules().cell_count())]
    Size { game: Game, found: usize },
    #[error("the board has the shape {found:?}, and one of {} has {} rows of {}", .game.plain().title(), .game.size().rows(), .game.size().columns())]
    Shape { game: Game, found: Vec<usize> },
    #[error("{0:?} is no symbol of a drawn board, such as x, o and a full stop")]
    Symbol(char),
    #[error("the board has both {0:?} and {1:?} for one kind of cell, so one of them may be a slip")]
    TwoSymbols(char, char),
    #[error("a piece is off the board")]
    OffBoard,
    #[error("both sides have a piece on {0}")]
    Shared(Cell),
    #[error("the piece on {0} is floating; a board starts with its top row")]
    Floating(Cell),
    #[error(
        "the piece counts are wrong: {first} for the side that starts (x, 1 or red) and {second} for the other, \
         but it must have as many or one more"
    )]
    Counts { first: usize, second: usize },
    #[error("the piece counts say that it is the other side's turn")]
    Turn,
    #[error("no game reaches this board: play went on after a win")]
    PlayedOn,
    #[error("no game reaches this board: its pieces cannot have been played in turn")]
    NoOrder,
    #[error("no order of moves was found for this board in time; give its moves instead")]
    TooTangled,
}

impl Line {
    /// One of the games that reach a board, on which `first` are the pieces of the side that started.
    ///
    /// ```
    /// use fourfold::rules::{BoardError, Cell, Game, Line};
    ///
    /// // . . . o . . .
    /// // . . . x . . .
    /// let [d1, d2] = [0, 1].map(|row| Cell::new(3, row).unwrap().bit());
    /// assert_eq!(Line::reaching(Game::FourInARow, d1, d2)?.to_string(), "dd");
    /// assert_eq!(Line::reaching(Game::FourInARow, d2, d1), Err(BoardError::NoOrder));
    /// # Ok::<(), BoardError>(())
    /// ```
    pub fn reaching(game: Game, first: Cells, second: Cells) -> Result<Self, BoardError> {
        let last_pieces = check(game, first, second)?;
        let mut order = Unstacking { game, sides: [second, first], dead_ends: HashSet::new(), moves: Vec::new() };
        if order.find(first | second, last_pieces)? {
            let mut line = Self::new(game);
            order.moves.into_iter().for_each(|cell| line.push(cell));
            Ok(line)
        } else if order.find(first | second, first | second)? {
            Err(BoardError::PlayedOn)
        } else {
            Err(BoardError::NoOrder)
        }
    }
}

/// All that can be told at a glance. It returns the pieces that could have come last.
fn check(game: Game, first: Cells, second: Cells) -> Result<Cells, BoardError> {
    let (rules, occupied) = (game.rules(), first | second);
    let floating = occupied - occupied.moved(UP, 1) - game.size().bottom();
    if !(occupied - rules.cells()).is_empty() {
        return Err(BoardError::OffBoard);
    } else if let Some(cell) = (first & second).first() {
        return Err(BoardError::Shared(cell));
    } else if rules.has_gravity()
        && let Some(cell) = floating.first()
    {
        return Err(BoardError::Floating(cell));
    } else if !(second.len()..=second.len() + 1).contains(&first.len()) {
        return Err(BoardError::Counts { first: first.len(), second: second.len() });
    }

    // A win ends the game, so the last piece is in every group that is complete.
    let last_side = if first.len() > second.len() { first } else { second };
    let complete = rules.groups().iter().filter(|&&group| (group - first).is_empty() || (group - second).is_empty());
    let last_pieces = complete.fold(last_side, |pieces, &group| pieces & group);
    if last_pieces.is_empty() && !occupied.is_empty() { Err(BoardError::PlayedOn) } else { Ok(last_pieces) }
}

struct Unstacking {
    game: Game,
    /// Who made the last move, by whether the number of pieces is odd.
    sides: [Cells; 2],
    dead_ends: HashSet<Cells>,
    moves: Vec<Cell>,
}

impl Unstacking {
    /// Takes pieces off, starting with one of `last`. If they all come off, `moves` puts them back.
    fn find(&mut self, occupied: Cells, last: Cells) -> Result<bool, BoardError> {
        if occupied.is_empty() {
            return Ok(true);
        } else if self.dead_ends.len() > MOST_DEAD_ENDS {
            return Err(BoardError::TooTangled);
        }
        let covered = if self.game.rules().has_gravity() { occupied.moved(UP, -1) } else { Cells::NONE };
        let mut tops: Vec<_> = ((occupied & last & self.sides[occupied.len() % 2]) - covered).iter().collect();
        // Columns that come down together leave the most choice. On the usual boards there is no need.
        if !self.game.has_standard_board() {
            tops.sort_by_key(|cell| Reverse(cell.row()));
        }
        for cell in tops {
            let earlier = occupied - cell.bit();
            if self.dead_ends.insert(earlier) && self.find(earlier, earlier)? {
                self.moves.push(cell);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
