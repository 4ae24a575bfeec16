//! Each pruning rule by itself, against a search that has none.

use std::collections::HashMap;

use fearless_simd::{Level as Instructions, dispatch};
use rand::RngExt;

use super::board::{Board, Root};
use super::children::Children;
use super::finish;
use super::pairing::Pairing;
use super::search::Resources;
use super::shape::{self, Shape};
use super::table::{Memory, bounds};
use super::words::{Mask, Words, lanes};
use crate::rules::{Position, Size};
use crate::solver::{Monitor, Score, random_opening};

/// Every parity of columns and rows, in one word and in two.
const SIZES: [Size; 10] = [
    Size::STANDARD,
    Size::of(6, 4),
    Size::of(6, 5),
    Size::of(5, 5),
    Size::of(8, 7),
    Size::of(9, 4),
    Size::of(4, 8),
    Size::of(10, 5),
    Size::of(5, 9),
    Size::of(10, 10),
];

fn brute_force(position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(score) = Score::obvious(&position).map(|score| score.0.into()).or(known.get(&position).copied()) {
        return score;
    }
    let score = position.moves().iter().map(|cell| -brute_force(position.after(cell), known)).max().unwrap();
    known.insert(position, score);
    score
}

/// Every position with no immediate win that can follow from some late ones, and its score.
fn solved_positions(size: Size, seed: u64, openings: usize) -> HashMap<Position, i32> {
    let (random, mut known) = (&mut crate::random(Some(seed)), HashMap::new());
    for index in 0..openings {
        let length = usize::from(size.cell_count()) - 10 - index % 8;
        brute_force(random_opening(size, length, random).position(), &mut known);
    }
    known
}

/// Calls a generic function with the shape and the board in the layout that the search uses.
macro_rules! in_its_layout {
    ($check:ident, $position:expr) => {
        match Root::from($position) {
            Root::Standard(board) => $check(Shape::STANDARD, &board, $position),
            Root::Narrow(shape, board) => $check(shape, &board, $position),
            Root::Wide(shape, board) => $check(shape, &board, $position),
        }
    };
}

fn guarantee<const N: usize>(shape: &Shape<N>, board: &Board<N>, _: &Position) -> Option<i32> {
    Pairing::of_waiter(shape, board).guarantee(!board.free.mover_closes())
}

#[test]
fn a_pairing_strategy_never_promises_more_than_the_true_score() {
    for size in SIZES.into_iter().filter(|size| size.cell_count() < 60) {
        // How often the closer, and the other side, was promised something.
        let mut promises = [0; 2];
        for (position, score) in solved_positions(size, 1, 40) {
            let promised = in_its_layout!(guarantee, &position);
            assert!(promised.is_none_or(|least| least <= -score), "{position:x?} was promised {promised:?}");
            let wide = shape::wide(size);
            assert!(guarantee(wide, &Board::new(wide, &position), &position).is_none_or(|least| least <= -score));
            promises[position.free_cells() % 2] += usize::from(promised.is_some());
        }
        assert!(promises.iter().all(|&count| count > 10), "{size}: {promises:?}");
    }
}

fn check_replies<const N: usize>(shape: &Shape<N>, board: &Board<N>, position: &Position) {
    assert_eq!(shape.cells(board.safe_moves(shape)), position.safe_moves());
    let mut seen = Vec::new();
    for batch in shape.batches(board.safe_moves(shape)) {
        dispatch!(Instructions::new(), simd => {
            let children = Children::new(simd, shape, board, batch);
            for lane in lanes(children.lanes) {
                let cell = shape.cells(children.cells.lane(lane)).first().unwrap();
                assert_eq!(shape.cells(children.replies.lane(lane)), position.after(cell).safe_moves());
                seen.push(cell);
            }
        });
    }
    seen.sort();
    assert_eq!(seen, position.safe_moves().iter().collect::<Vec<_>>());
}

#[test]
fn safe_moves_and_their_replies_match_the_rules() {
    let random = &mut crate::random(Some(2));
    for (size, index) in Size::all().flat_map(|size| (0..60).map(move |index| (size, index))) {
        let position = random_opening(size, index % (usize::from(size.cell_count()) * 2 / 3), random).position();
        in_its_layout!(check_replies, &position);
    }
}

/// Whether the mover can force a win with this many moves of its own.
fn wins_within(position: Position, moves: u8) -> bool {
    let leaves_no_escape = |next: Position| {
        !next.is_over()
            && next.wins().is_empty()
            && next.moves().iter().all(|cell| wins_within(next.after(cell), moves - 1))
    };
    !position.wins().is_empty()
        || (moves > 1 && position.moves().iter().any(|cell| leaves_no_escape(position.after(cell))))
}

/// Returns how many moves the fastest win takes, if that is 2 or 3.
fn check_quick_wins<const N: usize>(shape: &Shape<N>, board: &Board<N>, position: &Position) -> Option<u8> {
    let (fastest, moves) = ([2, 3].into_iter().find(|&moves| wins_within(*position, moves)), board.safe_moves(shape));
    dispatch!(Instructions::new(), simd => {
        let lasts = position.safe_moves().iter().any(|cell| !wins_within(position.after(cell), 2));
        assert_eq!(finish::lasts_two_moves(simd, shape, board, moves), lasts, "{position:x?}");
        if fastest != Some(2) {
            let wins = |batch| finish::wins_in_three(simd, shape, board, &Children::new(simd, shape, board, batch));
            assert_eq!(shape.batches(moves).any(wins), fastest.is_some(), "{position:x?}");
        }
    });
    fastest
}

#[test]
fn quick_wins_are_found_just_where_brute_force_finds_them() {
    let (random, mut counts) = (&mut crate::random(Some(5)), [0; 3]);
    for (index, size) in SIZES.into_iter().cycle().take(6000).enumerate() {
        let length = 4 + index / SIZES.len() % (usize::from(size.cell_count()) - 12).min(32);
        let position = random_opening(size, length, random).position();
        counts[usize::from(in_its_layout!(check_quick_wins, &position).unwrap_or(1)) - 1] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn every_bound_is_true_for_every_target_with_and_without_vector_instructions() {
    // The smallest tables, shared by the sizes as a solver's are, so that entries are always being replaced.
    let (tables, monitor) = ([(); 2].map(|()| Memory::new(256 << 10).unwrap()), &Monitor::default());
    for size in SIZES {
        let memory = &tables[usize::from(size == Size::STANDARD)];
        let resources =
            Resources { shared: memory, nodes_so_far: 0, near: memory, monitor, team: None, node_limit: u64::MAX };
        for (position, score) in
            solved_positions(size, 3, 8).into_iter().filter(|(position, _)| position.free_cells() > 11)
        {
            for (target, instructions) in
                (-9..=9).zip([Instructions::new(), Instructions::baseline()].into_iter().cycle())
            {
                let bound = resources.search(instructions, &Root::from(&position), target).0.unwrap().bound;
                let is_true =
                    if score >= target { (target..=score).contains(&bound) } else { (score..target).contains(&bound) };
                assert!(is_true, "{position:x?} scores {score}, but for {target} got {bound}");
            }
        }
    }
}

fn check_keys<const K: usize>(bytes: usize) {
    let (memory, random) = (Memory::new(bytes).unwrap(), &mut crate::random(Some(4)));
    let table = memory.table::<4, K>(0);
    for _ in 0..1000 {
        let key: Mask<K> = Words(std::array::from_fn(|_| random.random_range(1..1 << 55)));
        table.slot(key).store(-3, 5, 1);
        assert_eq!(bounds(table.slot(key).entry()), (-3, 5));
        for (word, bit) in (0..K).flat_map(|word| (0..55).map(move |bit| (word, bit))) {
            let mut other = key;
            other.0[word] ^= 1 << bit;
            assert_eq!(bounds(table.slot(other).entry()), bounds(0));
        }
    }
}

#[test]
fn the_table_never_answers_for_another_key() {
    for bytes in [256 << 10, 333_000, 1 << 20] {
        check_keys::<1>(bytes);
        check_keys::<2>(bytes);
    }
}
