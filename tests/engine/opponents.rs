use crate::naive::Legal;
use crate::naive::{self, Grid, random_line};
use fourfold::Random;
use fourfold::opponents::{Opponent, Turn};
use fourfold::rules::{Cell, Cells, Game, Line, Outcome};
use fourfold::solver::{Monitor, Solver};
use std::collections::HashSet;

struct Bench(Solver, Random);

impl Bench {
    fn new() -> Self {
        Self(Solver::default(), fourfold::random(Some(1)))
    }

    fn choose(&mut self, level: &str, line: &Line) -> Cell {
        let turn =
            Turn { position: line.position(), solver: &mut self.0, random: &mut self.1, monitor: &Monitor::default() };
        Opponent::named(line.game(), level).unwrap().choose(turn).unwrap()
    }

    fn choices(&mut self, level: &str, line: &Line, tries: usize) -> Cells {
        (0..tries).map(|_| self.choose(level, line)).collect()
    }

    /// Within four standard deviations.
    #[track_caller]
    fn assert_rate(&mut self, level: &str, game: Game, moves: &str, wanted: &str, expected: f64) {
        let line = Line::parse(game, moves).unwrap();
        let rate = (0..5000).filter(|_| game.move_name(self.choose(level, &line)) == wanted).count() as f64 / 5000.0;
        assert!(
            (rate - expected).abs() <= 4.0 * (expected * (1.0 - expected) / 5000.0).sqrt(),
            "{level} after {moves}: {rate}"
        );
    }

    /// The index of the winner.
    fn play(&mut self, game: Game, levels: [&str; 2]) -> Option<usize> {
        let mut line = Line::new(game);
        while !line.position().is_over() {
            line.push(self.choose(levels[line.len() % 2], &line));
        }
        (line.position().outcome() == Some(Outcome::Won)).then_some((line.len() - 1) % 2)
    }
}

#[test]
fn four_in_a_row_levels_win_and_block_at_their_rates() {
    let mut bench = Bench::new();
    for (level, wins, blocks) in [("easy", 0.5, 0.3), ("medium", 1.0, 0.85), ("hard", 1.0, 1.0), ("perfect", 1.0, 1.0)]
    {
        bench.assert_rate(level, Game::FourInARow, "ababab", "a", wins);
        bench.assert_rate(level, Game::FourInARow, "ababa", "a", blocks);
    }
    bench.assert_rate("easy", Game::FourInARow, "ababab", "b", 0.5 * 0.3);
}

#[test]
fn four_patch_levels_win_and_block_at_their_rates() {
    let mut bench = Bench::new();
    // A move at random may hit the same square.
    bench.assert_rate("easy", Game::FourPatch, "a1d4a2c2a3b4", "a4", 0.5 + 0.5 / 10.0);
    bench.assert_rate("easy", Game::FourPatch, "a1d4a2c2a3", "a4", 0.3 + 0.7 / 11.0);
    for level in ["medium", "hard", "aggressive", "perfect"] {
        bench.assert_rate(level, Game::FourPatch, "a1d4a2c2a3b4", "a4", 1.0);
        let lost = Line::parse(Game::FourPatch, "a2d4b2d3b1c4c2").unwrap();
        assert_eq!(bench.choices(level, &lost, 200) - lost.position().blocks() - lost.position().wins(), Cells::NONE);
    }
    bench.assert_rate("hard", Game::FourPatch, "b2", "d4", 0.05 / 15.0);
}

#[test]
fn easy_keeps_to_the_centre() {
    let columns = |moves| {
        Bench::new()
            .choices("easy", &Line::parse(Game::FourInARow, moves).unwrap(), 200)
            .iter()
            .map(Cell::letter)
            .collect::<String>()
    };
    assert_eq!(columns("-"), "cde");
    assert_eq!(columns("ccccccedddddeeeeed"), "bf");
}

#[test]
fn medium_and_hard_choose_among_the_best_moves_of_plain_minimax() {
    let (mut bench, lines, mut checked) = (Bench::new(), naive::groups(Game::FourInARow), 0);
    for (index, (level, depth)) in [("medium", 2); 150].into_iter().chain([("hard", 6); 14]).enumerate() {
        let line = random_line(Game::FourInARow, if depth == 2 { index % 36 } else { index % 3 * 12 }, &mut bench.1);
        let grid = Grid::of(&line);
        if grid.wins().is_empty() && grid.threats().is_empty() {
            let scores: Vec<_> =
                grid.moves().into_iter().map(|cell| (cell, -grid.after(cell).minimax(depth - 1, &lines))).collect();
            let best = scores
                .iter()
                .filter(|(_, score)| scores.iter().all(|(_, other)| score >= other))
                .map(|&(cell, _)| cell);
            assert_eq!(bench.choices(level, &line, 80), best.collect(), "{level} after {line}");
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn aggressive_builds_on_its_fullest_open_group() {
    let choices = Bench::new().choices("aggressive", &Line::parse(Game::FourPatch, "a1b2a2d4").unwrap(), 100);
    assert_eq!(choices.iter().map(|cell| cell.to_string()).collect::<Vec<_>>(), ["a3", "a4"]);
}

#[test]
fn four_patch_medium_draws_76_percent_against_itself() {
    let mut bench = Bench::new();
    let draws = (0..20_000).filter(|_| bench.play(Game::FourPatch, ["medium"; 2]).is_none()).count();
    assert!((14_900..=15_500).contains(&draws), "{draws}");
}

#[test]
fn perfect_never_loses_a_game_that_can_be_held() {
    let mut bench = Bench::new();
    for level in ["easy", "medium", "hard", "aggressive", "perfect"].repeat(60) {
        assert_ne!(bench.play(Game::FourPatch, ["perfect", level]), Some(1));
        assert_ne!(bench.play(Game::FourPatch, [level, "perfect"]), Some(0));
    }
    for level in ["easy", "medium", "hard", "perfect"] {
        assert_eq!(bench.play(Game::FourInARow, ["perfect", level]), Some(0));
    }
}

#[test]
fn equal_moves_are_all_played() {
    let (mut bench, start) = (Bench::new(), Line::new(Game::FourPatch));
    assert_eq!((0..300).map(|_| bench.choose("perfect", &start)).collect::<HashSet<_>>().len(), 16);
}
