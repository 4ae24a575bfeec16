//! `puzzles`: as lines, as JSON, or as a sheet for a class.

use super::arguments::PuzzleArguments;
use super::{Done, Failure, create_file, worksheet};
use crate::Random;
use crate::coach::{Goal, Puzzle, PuzzleOrder, Theme};
use crate::rules::{Game, Position};
use crate::solver::{Monitor, Solver};
use rand::RngExt;
use serde_json::json;
use std::collections::HashSet;
use std::io::{self, Write};

/// Repeats are avoided among this many puzzles at a time.
const PUZZLES_REMEMBERED: usize = 100_000;
/// Four-Patch has few puzzles of some kinds, so in the end a repeat must do.
const TRIES_FOR_A_NEW_PUZZLE: usize = 20;
/// A kind of puzzle that so many games do not hold is taken not to exist.
const GAMES_SEARCHED: usize = 20_000;
const MOST_ON_A_SHEET: u64 = 240;

pub fn print(game: Game, wanted: &PuzzleArguments) -> Done {
    check(game, wanted)?;
    let mut source = PuzzleSource {
        game,
        wanted,
        solver: Solver::default(),
        random: crate::random(wanted.seed),
        given: HashSet::new(),
    };
    if let Some(path) = &wanted.sheet {
        let puzzles: Vec<_> = (0..wanted.count).map(|_| source.next()).collect::<Result<_, _>>()?;
        let page = worksheet::page(game, &puzzles, &mut source.solver);
        return Ok(create_file(path)?.write_all(page.as_bytes())?);
    }
    for _ in 0..wanted.count {
        let Puzzle { line, goal, solution, theme } = source.next()?;
        let solution = game.move_name(solution);
        if wanted.json {
            let win_in = if let Goal::WinIn(moves) = goal { Some(moves) } else { None };
            let object =
                json!({ "position": line.to_string(), "solution": solution, "theme": theme, "win_in": win_in });
            writeln!(io::stdout(), "{object}")?;
        } else {
            writeln!(io::stdout(), "{line} {solution}")?;
        }
    }
    Ok(())
}

fn check(game: Game, wanted: &PuzzleArguments) -> Done {
    let title = game.title();
    let lengths = wanted.theme.map_or(1..=PuzzleOrder::longest_win(game), |theme| theme.lengths(game));
    let complaint = match (wanted.theme, wanted.win_in) {
        (Some(theme), _) if !Theme::all(game).contains(&theme) => {
            format!("{title} has no puzzles of the theme {}", theme.id())
        }
        (Some(Theme::Defence), Some(_)) => "a defence is no win, so --win-in does not go with that theme".into(),
        (_, Some(moves)) if !lengths.contains(&moves) && lengths.start() == lengths.end() => {
            format!("those puzzles are all wins in {}, not {moves}", lengths.start())
        }
        (_, Some(moves)) if !lengths.contains(&moves) => {
            format!("those puzzles are wins in {} to {}, not {moves}", lengths.start(), lengths.end())
        }
        _ if wanted.sheet.is_some() && !(1..=MOST_ON_A_SHEET).contains(&wanted.count) => {
            format!("a sheet holds from 1 to {MOST_ON_A_SHEET} puzzles")
        }
        _ => return Ok(()),
    };
    Err(Failure::Message(complaint))
}

struct PuzzleSource<'a> {
    game: Game,
    wanted: &'a PuzzleArguments,
    solver: Solver,
    random: Random,
    given: HashSet<Position>,
}

impl PuzzleSource<'_> {
    fn next(&mut self) -> Result<Puzzle, Failure> {
        if self.given.len() >= PUZZLES_REMEMBERED {
            self.given.clear();
        }
        for _ in 0..TRIES_FOR_A_NEW_PUZZLE {
            let puzzle = self.any()?;
            if self.given.insert(puzzle.line.position()) {
                return Ok(puzzle);
            }
        }
        self.any()
    }

    fn any(&mut self) -> Result<Puzzle, Failure> {
        let rank = self.random.random_range(0..=PuzzleOrder::top_rank(self.game));
        let order = PuzzleOrder {
            theme: self.wanted.theme,
            win_in: self.wanted.win_in,
            ..PuzzleOrder::new(self.game, rank, self.random.random())
        };
        let found =
            order.search(GAMES_SEARCHED, &mut self.solver, &Monitor::default()).expect("nothing stops this search");
        found.ok_or_else(|| {
            Failure::Message(format!(
                "{GAMES_SEARCHED} games on this board held no such puzzle. Try another theme or length"
            ))
        })
    }
}
