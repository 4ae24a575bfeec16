//! Each pruning rule by itself, against a search that has none.

use super::board::Board;
use super::children::{Children, lanes};
use super::finish;
use super::pairing::Pairing;
use super::search::Search;
use super::table::{Memory, bounds};
use crate::rules::{Cells, Position};
use crate::solver::generate::random_opening;
use crate::solver::{Monitor, Score};
use fearless_simd::{Level as Instructions, dispatch};
use rand::RngExt;
use std::collections::HashMap;

fn brute_force(position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(score) = Score::obvious(&position).map(|score| score.0.into()).or(known.get(&position).copied()) {
        return score;
    }
    let score = position.moves().iter().map(|cell| -brute_force(position.after(cell), known)).max().unwrap();
    known.insert(position, score);
    score
}

/// Every position with no immediate win that can follow from some late ones, and its score.
fn solved_positions(seed: u64, openings: usize) -> HashMap<Position, i32> {
    let (random, mut known) = (&mut crate::random(Some(seed)), HashMap::new());
    for index in 0..openings {
        brute_force(random_opening(24 + index % 8, random).position(), &mut known);
    }
    known
}

#[test]
fn a_pairing_strategy_never_promises_more_than_the_true_score() {
    // How often each side was promised a draw, and a win.
    let mut promises = [[0; 2]; 2];
    for (position, score) in solved_positions(1, 160) {
        let (board, defender_is_first) = (Board::from(&position), position.ply() % 2 == 1);
        let pairing = Pairing::new(board.waiter, board.occupied(), board.waiter_threats, defender_is_first);
        if let Some(guarantee) = pairing.guarantee(defender_is_first) {
            assert!(guarantee <= -score, "{board:x?} was promised {guarantee}, and scores {}", -score);
            promises[usize::from(defender_is_first)][usize::from(guarantee > 0)] += 1;
        }
    }
    assert!(promises[0][0] > 100 && promises[0][1] > 100 && promises[1][1] > 100, "{promises:?}");
}

#[test]
fn safe_moves_and_their_replies_match_the_rules() {
    for position in solved_positions(2, 16).into_keys() {
        let board = Board::from(&position);
        assert_eq!(Cells(board.safe_moves()), position.safe_moves());
        dispatch!(Instructions::new(), simd => {
            let children = Children::new(simd, &board, board.safe_moves());
            assert_eq!(lanes(children.columns).count(), position.safe_moves().len());
            for (lane, cell) in lanes(children.columns).zip(position.safe_moves().iter()) {
                assert_eq!(Cells(children.replies[lane]), position.after(cell).safe_moves());
            }
        });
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

#[test]
fn quick_wins_are_found_just_where_brute_force_finds_them() {
    let (random, mut counts) = (&mut crate::random(Some(5)), [0; 3]);
    for position in (0..30_000).map(|index| random_opening(4 + index % 32, random).position()) {
        let board = Board::from(&position);
        let fastest = [2, 3].into_iter().find(|&moves| wins_within(position, moves));
        counts[usize::from(fastest.unwrap_or(1)) - 1] += 1;
        dispatch!(Instructions::new(), simd => {
            let lasts = position.safe_moves().iter().any(|cell| !wins_within(position.after(cell), 2));
            assert_eq!(finish::lasts_two_moves(simd, &board, board.safe_moves()), lasts, "{position:x?}");
            if fastest != Some(2) {
                let children = Children::new(simd, &board, board.safe_moves());
                assert_eq!(finish::wins_in_three(simd, &board, &children), fastest.is_some(), "{position:x?}");
            }
        });
    }
    assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn every_bound_is_true_for_every_target_with_and_without_vector_instructions() {
    // The smallest table, kept throughout, so that entries are always being replaced.
    let (memory, monitor) = (Memory::new(0).unwrap(), Monitor::default());
    for (position, score) in solved_positions(3, 40).into_iter().filter(|(position, _)| position.ply() < 31) {
        for (target, instructions) in (-9..=9).zip([Instructions::new(), Instructions::baseline()].into_iter().cycle())
        {
            let mut search = Search {
                shared_table: memory.table(0),
                near_table: memory.table(0),
                monitor: &monitor,
                team: None,
                node_limit: u64::MAX,
                nodes: 0,
            };
            let bound = search.run(instructions, &Board::from(&position), target).unwrap().bound;
            let is_true =
                if score >= target { (target..=score).contains(&bound) } else { (score..target).contains(&bound) };
            assert!(is_true, "{position:x?} scores {score}, but for {target} got {bound}");
        }
    }
}

#[test]
fn the_table_never_answers_for_another_key() {
    let random = &mut crate::random(Some(4));
    for bytes in [0, 33_000, 100_000, 1 << 20] {
        let memory = Memory::new(bytes).unwrap();
        let table = memory.table::<4>(0);
        for _ in 0..2000 {
            let key = random.random_range(1..1 << 55);
            table.slot(key).store(-3, 5, 1);
            assert_eq!(bounds(table.slot(key).entry()), (-3, 5));
            assert!((0..55).all(|bit| bounds(table.slot(key ^ 1 << bit).entry()) == (-32, 32)));
        }
    }
}
