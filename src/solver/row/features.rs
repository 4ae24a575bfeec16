//! What an ordering network sees: each feature of a position or a move picks one row of weights.
//!
//! The usual board has a network of its own, which knows each cell. The one for all other sizes sees a column by
//! its distance from the edge, and a cell by the room above it.

use super::board::Board;
use super::children::Children;
use super::open_lines::{Lines, OpenLines};
use super::pairing::Pairing;
use super::shape::Shape;
use super::words::{Mask, lanes};
use crate::rules::Size;
use crate::rules::bitboard::{Bitboard, UP};
use fearless_simd::{Simd, u64x8};

/// Where each feature's rows start in one network. Most have two sets, one for the closer to move.
pub struct Network {
    pub threats: usize,
    pub target: usize,
    horizon: usize,
    prospects: usize,
    cell: usize,
    new_threat: usize,
    pressure: usize,
    pairing: usize,
    builds: usize,
    spoils: usize,
    uncovers: usize,
    /// The usual board's network does without these two.
    urgency: usize,
    parity: usize,
    pub rows: usize,
    /// How many of a move's rows it has.
    pub move_rows: usize,
}

pub const STANDARD: Network = Network::new(7 * 128, 2 * 7 * 64, 65, 65, 0);
/// Its first row stands for a column that the board does not have.
pub const ANY_SIZE: Network =
    Network::new(1 + 2 * PLACES * 4, 2 * 2 * DEPTHS * DEPTHS, PLACES, 9 * 2 * DEPTHS, 2 * 128);

/// Up to 3 columns from the edge, and up to 10 free cells.
const PLACES: usize = 4 * 11;
/// A column's lowest threat has up to 6 free cells under it, or there is none.
const DEPTHS: usize = 8;

impl Network {
    const fn new(piece_rows: usize, threat_rows: usize, cells: usize, new_threats: usize, extra: usize) -> Self {
        let target = piece_rows + threat_rows;
        let horizon = target + 2 * 16;
        let prospects = horizon + 2 * 44;
        let cell = prospects + 2 * 64;
        let new_threat = cell + 2 * cells;
        let pressure = new_threat + 2 * new_threats;
        let pairing = pressure + 2 * 128;
        let builds = pairing + 2 * 32;
        let (spoils, uncovers, urgency) = (builds + 2 * 128, builds + 4 * 128, builds + 6 * 128);
        let (parity, rows) = (urgency + extra, urgency + 2 * extra);
        Self {
            threats: piece_rows,
            target,
            horizon,
            prospects,
            cell,
            new_threat,
            pressure,
            pairing,
            builds,
            spoils,
            uncovers,
            urgency,
            parity,
            rows,
            move_rows: if extra == 0 { 7 } else { 9 },
        }
    }
}

pub type PositionRows = [usize; 25];
pub type MoveRows = [usize; 9];

pub struct Features<'a, const N: usize> {
    shape: &'a Shape<N>,
    board: &'a Board<N>,
    is_standard: bool,
    side: usize,
    own: OpenLines<N>,
    other: OpenLines<N>,
    /// The mover's lines, and the other side's, whose free cells are all playable now or next.
    near: [Lines<N>; 2],
    /// Those whose free cells are playable, or on that side's rows.
    due: [Lines<N>; 2],
    /// In the pairing strategy after any of the moves.
    fewest_holes: u32,
}

#[inline(always)]
fn count<const N: usize>(cells: Mask<N>, most: u32) -> usize {
    at_most(cells.len(), most)
}

#[inline(always)]
fn at_most(number: u32, most: u32) -> usize {
    number.min(most) as usize
}

#[inline(always)]
fn any<const N: usize>(cells: Mask<N>) -> usize {
    usize::from(!cells.is_empty())
}

/// One of [`DEPTHS`], for the threats of a column that is filled to `height`.
#[inline(always)]
fn depth(threats: u64, height: usize) -> usize {
    (threats >> height | 1 << (DEPTHS - 1)).trailing_zeros() as usize
}

impl<'a, const N: usize> Features<'a, N> {
    #[inline(always)]
    pub fn new<S: Simd>(
        shape: &'a Shape<N>,
        board: &'a Board<N>,
        is_standard: bool,
        children: &Children<S, N>,
        pairings: &Pairing<u64x8<S>, N>,
    ) -> Self {
        let mut fewest_holes = u32::MAX;
        for lane in lanes(if is_standard { 0 } else { children.lanes }) {
            fewest_holes = fewest_holes.min(pairings.holes.lane(lane).len());
        }
        let (own, other) =
            (OpenLines::new(shape, board.mover, board.waiter), OpenLines::new(shape, board.waiter, board.mover));
        let playable = shape.playable(board.occupied());
        let low = (playable | playable.moved(UP, 1)) & shape.board;
        let own_rows = if board.free.mover_closes() { shape.closers_rows } else { shape.board ^ shape.closers_rows };
        let (free, other_rows) = (shape.board & !board.occupied(), shape.board ^ own_rows);
        let near = [Lines::within(shape, board.mover | low), Lines::within(shape, board.waiter | low)];
        let due = [
            Lines::within(shape, board.mover | playable | (own_rows & free)),
            Lines::within(shape, board.waiter | playable | (other_rows & free)),
        ];
        Self {
            shape,
            board,
            is_standard,
            side: usize::from(board.free.mover_closes()),
            own,
            other,
            near,
            due,
            fewest_holes,
        }
    }

    #[inline(always)]
    fn network(&self) -> &'static Network {
        if self.is_standard { &STANDARD } else { &ANY_SIZE }
    }

    #[inline(always)]
    pub fn of_position(&self, target: i32) -> PositionRows {
        let (network, free) = (self.network(), self.board.free);
        let mut rows = if self.is_standard { self.standard_columns() } else { self.any_columns() };
        rows[21] = network.target + self.side * 16 + (target.clamp(-7, 8) + 7) as usize;
        rows[22] = network.horizon + usize::from(target > 0) * 44 + free.horizon(target).clamp(0, 43) as usize;
        rows[23] = network.prospects + prospects(&self.own);
        rows[24] = network.prospects + 64 + prospects(&self.other);
        rows
    }

    #[inline(always)]
    fn standard_columns(&self) -> PositionRows {
        let board = self.board;
        let (first_pieces, threats) = match board.free.mover_closes() {
            false => (board.mover, [board.mover_threats, board.waiter_threats]),
            true => (board.waiter, [board.waiter_threats, board.mover_threats]),
        };
        let (pieces, mut rows) = (self.shape.encode(first_pieces, board.occupied()), [0; 25]);
        for column in 0..7 {
            rows[column] = column * 128 + pieces.in_column(column) as usize % 128;
            rows[7 + column] = STANDARD.threats + column * 64 + threats[0].in_column(column) as usize % 64;
            rows[14 + column] = STANDARD.threats + (7 + column) * 64 + threats[1].in_column(column) as usize % 64;
        }
        rows
    }

    #[inline(always)]
    fn any_columns(&self) -> PositionRows {
        let (board, mut rows) = (self.board, [0; 25]);
        for column in 0..self.shape.columns.min(Size::MOST.into()) {
            let height = board.occupied().in_column(column).count_ones() as usize;
            let top_two = (board.mover.in_column(column) << 2 >> height) as usize % 4;
            rows[column] = 1 + (self.side * PLACES + self.place(column, height)) * 4 + top_two;
            let own = depth(board.mover_threats.in_column(column), height);
            let other = depth(board.waiter_threats.in_column(column), height);
            let parity = self.side * 2 + (self.shape.rows - height) % 2;
            rows[10 + column] = ANY_SIZE.threats + (parity * DEPTHS + own) * DEPTHS + other;
        }
        rows
    }

    /// One of [`PLACES`].
    #[inline(always)]
    fn place(&self, column: usize, height: usize) -> usize {
        column.min(self.shape.columns - 1 - column).min(3) * 11 + self.shape.rows - height
    }

    /// The rows for where a move is, and for where its first new threat is.
    #[inline(always)]
    fn of_places(&self, bit: usize, new_threats: Mask<N>) -> [usize; 2] {
        let (board, side) = (self.board, self.side);
        if self.is_standard {
            return [STANDARD.cell + side * 65 + bit, STANDARD.new_threat + side * 65 + new_threats.first_bit()];
        }
        let (column, row) = Mask::<N>::place_of(bit);
        // None, or with an even or an odd number of cells to fill first.
        let standing = |threats: Mask<N>| [1, 2, 1, 2, 1, 2, 1, 0][depth(threats.in_column(column), row)];
        let (threat_column, threat_row) = Mask::<N>::place_of(new_threats.first_bit() % (64 * N));
        let under = threat_row.saturating_sub(board.occupied().in_column(threat_column).count_ones() as usize);
        let threat = if new_threats.is_empty() {
            2 * DEPTHS - 1
        } else {
            under.min(DEPTHS - 2) * 2 + (self.shape.rows + threat_row) % 2
        };
        let column_threats = (side * 3 + standing(board.mover_threats)) * 3 + standing(board.waiter_threats);
        [
            ANY_SIZE.cell + side * PLACES + self.place(column, row),
            ANY_SIZE.new_threat + column_threats * 2 * DEPTHS + threat,
        ]
    }

    #[inline(always)]
    pub fn of_move<S: Simd>(
        &self,
        children: &Children<S, N>,
        pairings: &Pairing<u64x8<S>, N>,
        lane: usize,
    ) -> MoveRows {
        let (own, other, side, network) = (&self.own, &self.other, self.side, self.network());
        let (cell, threats) = (children.cells.lane(lane), children.threats.lane(lane));
        let bit = cell.first_bit().min(126);
        let (here, above) = (&self.shape.through[bit], &self.shape.through[bit + 1]);
        let new_threats = threats & !self.board.mover_threats;
        let pressure = count(children.replies.lane(lane), 7) * 16
            + any(threats & threats.moved(UP, -1)) * 8
            + any(new_threats & !self.shape.closers_rows) * 4
            + count(new_threats, 3);
        let pairing = count(pairings.holes.lane(lane), 7) * 4
            + any(pairings.own_lines.lane(lane)) * 2
            + any(pairings.lever.lane(lane));
        let builds = at_most(own.single.count_among(here), 7) * 16
            + at_most(own.empty.count_among(here), 3) * 4
            + stacked(cell, self.board.mover);
        let spoils = at_most(other.single.count_among(here), 7) * 16
            + at_most(other.double.count_among(here), 3) * 4
            + stacked(cell, self.board.waiter);
        let uncovers = at_most(other.double.count_among(above), 3) * 32
            + at_most(own.double.count_among(above), 3) * 8
            + at_most(other.single.count_among(above), 3) * 2
            + any(self.board.mover_threats & cell.moved(UP, 1));
        let urgency = at_most(pairings.holes.lane(lane).len().saturating_sub(self.fewest_holes), 7) * 16
            + at_most(self.near[0].count_among(here), 3) * 4
            + at_most(self.near[1].count_among(here), 3);
        let parity = at_most(self.due[0].count_among(here), 3) * 32
            + at_most(self.due[1].count_among(here), 3) * 8
            + at_most(self.due[1].count_among(above), 3) * 2
            + at_most(self.due[0].count_among(above), 1);
        let [place, new_threat] = self.of_places(bit, new_threats);
        [
            place,
            new_threat,
            network.pressure + side * 128 + pressure,
            network.pairing + side * 32 + pairing,
            network.builds + side * 128 + builds,
            network.spoils + side * 128 + spoils,
            network.uncovers + side * 128 + uncovers,
            network.urgency + side * 128 + urgency,
            network.parity + side * 128 + parity,
        ]
    }
}

#[inline(always)]
fn prospects<const N: usize>(lines: &OpenLines<N>) -> usize {
    at_most(lines.double.len(), 7) * 8 + at_most(lines.single.len(), 15) / 2
}

/// How many of the two pieces under a cell are among these, counted from the top.
#[inline(always)]
fn stacked<const N: usize>(cell: Mask<N>, pieces: Mask<N>) -> usize {
    any(cell.moved(UP, -1) & pieces) + any(cell.moved(UP, -2) & pieces & pieces.moved(UP, -1))
}
