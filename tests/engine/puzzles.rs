//! Puzzles: where they come from, their themes, and the player's own errors.

use crate::naive::Grid;
use crate::table::{Table, after, assert_has};
use fourfold::archive::{Progress, now};
use fourfold::coach::{Advice, Goal, Puzzle, PuzzleOrder, Theme};
use fourfold::rules::Game;
use fourfold::session::{Activity, Source};
use fourfold::solver::{Forecast, Monitor, Solver};
use std::collections::{HashMap, HashSet};

pub fn puzzle(table: &Table) -> Puzzle {
    let Activity::Exercising(exercise) = table.session.activity() else { panic!("no exercise is on the board") };
    let Source::Puzzle(_, puzzle) = &exercise.source else { panic!("that is no puzzle") };
    puzzle.clone()
}

fn slip(table: &mut Table) -> String {
    let position = table.session.shown().position();
    let analysis = Solver::default().analyze(&position, &Monitor::default()).unwrap();
    table.send(&analysis.0.iter().min_by_key(|(_, score)| *score).unwrap().0.to_string())
}

#[test]
fn puzzles_have_one_solution_of_the_stated_depth_and_look_like_real_games() {
    let (known, mut solver, monitor, mut forced) = (&mut HashMap::new(), Solver::default(), &Monitor::default(), 0);
    let (mut columns, mut shortest) = ([0; 7], 42);
    for game in Game::ALL {
        let mut goals = HashSet::new();
        for seed in 0..96 {
            let order = PuzzleOrder::new(game, seed as u8 % (PuzzleOrder::top_rank(game) + 1), seed);
            let Puzzle { line, goal, solution, .. } = order.fill(&mut solver, monitor).unwrap();
            let (position, grid) = (line.position(), Grid::of(&line));
            let analysis = solver.analyze(&position, monitor).unwrap();
            let forecast = if let Goal::WinIn(moves) = goal { Forecast::WinsIn(moves) } else { Forecast::Draws };
            assert_eq!(
                (analysis.sound_moves(), analysis.best_score().unwrap().forecast(&position)),
                (solution.bit(), forecast)
            );
            if game.rules().cell_count() as usize - line.len() <= if game == Game::FourPatch { 10 } else { 15 } {
                assert!(analysis.0.iter().all(|&(cell, score)| score.0 == -grid.after(cell).score(known)), "{line}");
                forced += 1;
            }
            if game == Game::FourInARow {
                line.moves().iter().take(16).for_each(|cell| columns[usize::from(cell.column())] += 1);
                shortest = line.len().min(shortest);
            }
            goals.insert(format!("{goal:?}"));
        }
        assert_eq!(goals.len(), if game == Game::FourPatch { 7 } else { 8 }, "{goals:?}");
    }
    let all: usize = columns.iter().sum();
    assert!(forced > 30 && shortest <= 10, "{forced} {shortest}");
    assert!(100 * columns[3] / all >= 25 && 100 * (columns[0] + columns[6]) / all <= 14, "{columns:?}");
}

#[test]
fn each_theme_can_be_picked_and_is_what_the_coach_calls_the_solution() {
    let (mut solver, monitor) = (Solver::default(), &Monitor::default());
    for (game, &theme) in Game::ALL.into_iter().flat_map(|game| Theme::all(game).iter().map(move |theme| (game, theme)))
    {
        let mut table = after(&format!("play {}", game.rules().id()));
        let words = table.send(&format!("puzzle {}", theme.id()));
        if theme.is_drill() {
            assert!(!table.session.activities().is_puzzling(), "{words}");
            continue;
        }
        table.send("new");
        let position = table.session.shown().position();
        let advice = Advice::new(position, solver.analyze(&position, monitor).unwrap(), &mut solver, monitor).unwrap();
        let named =
            if puzzle(&table).goal == Goal::Save { Theme::Defence } else { Theme::of(&advice.sequel.motif.unwrap()) };
        assert_eq!((puzzle(&table).theme, named), (theme, theme));
    }
}

#[test]
fn the_daily_puzzle_is_the_same_for_all() {
    let fill =
        |day, solver: &mut Solver| PuzzleOrder::daily(Game::FourInARow, day).fill(solver, &Monitor::default()).unwrap();
    let mut used = Solver::default();
    let first = fill(20_000, &mut used);
    assert_ne!(fill(20_001, &mut used), first);
    assert_eq!(fill(20_000, &mut used), first);
    // A change here gives friends on two releases different puzzles, so it belongs in CHANGELOG.md.
    let new_year = fill(20_819, &mut used);
    assert_eq!((new_year.line.to_string().as_str(), new_year.goal), ("ddcbdeeeddfedeefffffcbcc", Goal::WinIn(5)));
}

#[test]
fn a_win_counts_down_and_the_weakest_theme_is_named() {
    let mut table = after("puzzle forcing");
    let Puzzle { goal: Goal::WinIn(moves), solution, .. } = puzzle(&table) else { panic!("not a win") };
    assert!(table.send(&solution.to_string()).ends_with(&format!("Win in {}.", moves - 1)));
    assert_has(&table.send("status"), &format!("win in {}.", moves - 1));
    table.solve_puzzle();
    for _ in 0..3 {
        table.send("puzzle stacked; new");
        slip(&mut table);
    }
    let words = table.send("themes");
    assert!(
        words.contains("stacked-threats: 0 of 3 clean, your weakest.") && words.contains("forcing-sequence: 1 of 1")
    );
}

#[test]
fn an_own_error_comes_back_at_growing_intervals_until_it_is_solved() {
    let folder = tempfile::tempdir().unwrap();
    Table::at(folder.path()).send("open ddddee; review; try yellow");
    let mut table = Table::at(folder.path());
    assert_has(&table.send("puzzle"), "In one of your games you chose column e here");
    let rest = |table: &Table| {
        table.session.archive().learning.waiting_drills(Game::FourInARow, Theme::Errors)[0].due() - now()
    };
    slip(&mut table);
    table.solve_puzzle();
    let first_rest = rest(&table);
    assert!(!table.send("new").contains("your games"));
    assert_has(&table.send("puzzle errors"), "your games");
    assert!(rest(&table) > 10 * first_rest);
    table.solve_puzzle();
    assert_has(&table.send("open ddddee; review; try yellow; puzzle errors"), "None of your errors is waiting.");
}

fn progress(table: &Table) -> Progress {
    table.session.archive().learning.progress(Game::FourInARow)
}

fn clean_and_missed(table: &Table) -> (u32, u32) {
    progress(table).themes.values().fold((0, 0), |(clean, missed), tries| (clean + tries.clean, missed + tries.missed))
}

#[test]
fn the_days_puzzle_and_each_theme_wait_beside_the_puzzle_in_hand_with_their_marks() {
    let mut table = after("puzzle");
    let ranked = puzzle(&table);
    table.send("daily");
    slip(&mut table);
    table.send("daily; puzzle stacked");
    let stacked = puzzle(&table);
    table.send("daily");
    table.solve_puzzle();
    assert_eq!(clean_and_missed(&table), (0, 1));
    table.send("daily");
    table.solve_puzzle();
    assert_eq!((clean_and_missed(&table), progress(&table).solved), ((0, 1), 1));
    for (command, waiting) in [("puzzle", &stacked), ("puzzle any", &ranked), ("puzzle stacked", &stacked)] {
        table.send(command);
        assert_eq!(puzzle(&table), *waiting, "{command}");
    }
}

#[test]
fn a_hint_counts_in_every_window_and_even_if_the_puzzle_is_given_up() {
    assert_eq!(clean_and_missed(&after("puzzle; hint; hint; new")), (0, 1));
    let folder = tempfile::tempdir().unwrap();
    let mut first = Table::at(folder.path());
    first.send("puzzle");
    let mut second = Table::at(folder.path());
    second.send("puzzle");
    first.send("hint");
    for table in [&mut second, &mut first] {
        table.session.refresh();
        table.solve_puzzle();
        assert_eq!((clean_and_missed(table), progress(table).rank, progress(table).solved), ((0, 1), 0, 1));
    }
}
