//! `move` and `match`.

use super::{Done, Failure, positions};
use crate::Random;
use crate::opponents::{Opponent, Turn};
use crate::rules::{Cell, Game, Line, Outcome, Position};
use crate::solver::{Monitor, Solver};
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::Path;

fn choose(opponent: &Opponent, position: Position, solver: &mut Solver, random: &mut Random) -> Cell {
    opponent.choose(Turn { position, solver, random, monitor: &Monitor::default() }).expect("nothing stops this search")
}

pub fn play_out(mut line: Line, opponents: [&Opponent; 2], solver: &mut Solver, random: &mut Random) -> Line {
    while !line.position().is_over() {
        line.push(choose(opponents[line.len() % 2], line.position(), solver, random));
    }
    line
}

/// Each one's wins, and the draws. They take turns to start.
pub fn play_match(
    game: Game,
    opponents: [&Opponent; 2],
    games: u64,
    solver: &mut Solver,
    random: &mut Random,
) -> ([u64; 2], u64) {
    let (mut wins, mut draws, progress) = ([0; 2], 0, ProgressBar::new(games));
    for first in progress.wrap_iter((0..games).map(|number| (number % 2) as usize)) {
        let line = play_out(Line::new(game), [opponents[first], opponents[1 - first]], solver, random);
        match line.position().outcome() {
            Some(Outcome::Won) => wins[(first + line.len() - 1) % 2] += 1,
            _ => draws += 1,
        }
    }
    progress.finish_and_clear();
    (wins, draws)
}

pub fn print_moves(game: Game, level: &str, seed: Option<u64>, file: Option<&Path>) -> Done {
    let opponent = Opponent::named(game, level).map_err(Failure::from_cause)?;
    let (mut solver, mut random) = (Solver::default(), crate::random(seed));
    positions::answer_each(game, file, |entry, reply| {
        *reply += &format!(" {}", game.move_name(choose(opponent, entry.position, &mut solver, &mut random)));
        Ok(())
    })
}

pub fn print_match(game: Game, levels: [&str; 2], games: u64, seed: Option<u64>, json: bool) -> Done {
    let [a, b] = levels.map(|level| Opponent::named(game, level).map_err(Failure::from_cause));
    let opponents = [a?, b?];
    let (wins, draws) = play_match(game, opponents, games, &mut Solver::default(), &mut crate::random(seed));
    let summary = if json {
        serde_json::json!({ "games": games, "wins": wins, "draws": draws }).to_string()
    } else {
        let [a, b] = opponents.map(|opponent| opponent.level);
        format!("Games: {games}. {a} won {}, {b} won {}, drawn {draws}.", wins[0], wins[1])
    };
    Ok(writeln!(io::stdout(), "{summary}")?)
}
