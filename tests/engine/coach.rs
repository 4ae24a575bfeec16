use crate::naive::Legal;
use crate::naive::{Grid, late_line};
use fourfold::coach::{self, Grade, Reason, Review, Verdict};
use fourfold::opponents::pick;
use fourfold::rules::Game;
use fourfold::solver::{Forecast, Monitor, Solver};
use std::collections::{HashMap, HashSet};

/// How many moves the winner makes when both sides follow the scores.
fn moves_to_win(grid: &Grid, known: &mut HashMap<Grid, i8>) -> usize {
    let best = grid.moves().into_iter().map(|cell| grid.after(cell)).min_by_key(|next| next.score(known));
    best.map_or(0, |next| usize::from(next.score(known) < 0) + moves_to_win(&next, known))
}

#[test]
fn every_reason_is_true_of_the_board() {
    let (random, known, mut solver, mut kinds) =
        (&mut fourfold::random(Some(1)), &mut HashMap::new(), Solver::default(), HashSet::new());
    for line in (0..500).map(|index| late_line(Game::ALL[index % 2], index / 2, random)) {
        let (position, grid) = (line.position(), Grid::of(&line));
        let analysis = solver.analyze(&position, &Monitor::default()).unwrap();
        for cell in grid.moves() {
            let after = grid.after(cell);
            let best_other = grid
                .moves()
                .into_iter()
                .filter(|&other| other != cell)
                .map(|other| -grid.after(other).score(known))
                .max();
            let score = -after.score(known);
            for reason in (Grade { position, played: cell, analysis: analysis.clone(), insight: None }).reasons() {
                let is_true = match reason {
                    Reason::Blocks(threat) => threat == cell && grid.threats().contains(&cell),
                    Reason::Strikes(_) => score > 0 && moves_to_win(&after, known) == 1,
                    Reason::Threatens(threat) => score > 0 && after.threats() == [threat],
                    Reason::OnlyWin => score > 0 && best_other.unwrap() <= 0,
                    Reason::OnlyDraw => score == 0 && best_other.unwrap() < 0,
                    Reason::Leads(Forecast::Draws) => score == 0,
                    Reason::Leads(Forecast::WinsIn(moves)) => {
                        score > 0 && moves_to_win(&after, known) + 1 == usize::from(moves)
                    }
                    Reason::Leads(Forecast::LosesIn(moves)) => {
                        score < 0 && moves_to_win(&after, known) == usize::from(moves)
                    }
                };
                assert!(is_true, "after {line}, {cell} {reason:?}");
                kinds.insert(std::mem::discriminant(&reason));
            }
        }
        assert_eq!(-grid.after(coach::recommend(&position, &analysis)).score(known), grid.score(known));
    }
    assert_eq!(kinds.len(), 6);
}

#[test]
fn verdicts_follow_brute_force() {
    let (random, known, mut solver, mut seen) =
        (&mut fourfold::random(Some(2)), &mut HashMap::new(), Solver::default(), HashSet::new());
    for index in 0..120 {
        let mut line = late_line(Game::ALL[index % 2], 0, random);
        let start = line.len();
        while let Some(cell) = pick(line.position().moves(), random) {
            line.push(cell);
        }
        let review = Review::new(&line, 0, |position, played| {
            let analysis =
                (position.ply() >= start).then(|| solver.analyze(&position, &Monitor::default()).unwrap())?;
            Some(Grade { position, played, analysis, insight: None })
        });
        for (ply, grade) in review.grades.iter().enumerate().skip(start) {
            let (best, score) =
                (Grid::of(&line.prefix(ply)).score(known), -Grid::of(&line.prefix(ply + 1)).score(known));
            let expected = match (best.signum(), score.signum()) {
                _ if best == score => Verdict::Best,
                (1, 0) => Verdict::Mistake,
                (0 | 1, -1) => Verdict::Blunder,
                (1, _) if moves_to_win(&Grid::of(&line.prefix(ply)), known) <= 2 => Verdict::Oversight,
                (-1, _) if moves_to_win(&Grid::of(&line.prefix(ply + 1)), known) <= 2 => Verdict::Oversight,
                _ => Verdict::Good,
            };
            assert_eq!(grade.as_ref().unwrap().verdict(), expected, "{line} at {ply}");
            seen.insert(expected.to_string());
        }
    }
    assert_eq!(seen.len(), 5);
}
