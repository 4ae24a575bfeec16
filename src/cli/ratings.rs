//! `levels`, and the self-play that measures them.

use super::Done;
use super::matches::winner;
use crate::opponents::{Level, Opponent, Ratings, play_out, ranking};
use crate::rules::{Game, Line};
use crate::solver::{Monitor, Solver};
use std::io::{self, Write};

/// Only differences can be measured, so one level is given its rating.
const EASY: f64 = 500.0;
/// Four-Patch's games are quick, and its best levels differ by a few points.
const MORE_FOR_FOUR_PATCH: u64 = 30;
/// This share of the games is enough to find a named level's place among the rungs.
const SCOUTING: u64 = 40;

pub fn print_levels(game: Game, json: bool) -> Done {
    let mut output = io::stdout().lock();
    if json {
        let describe = |(level, rating)| serde_json::json!({ "id": level, "rating": rating });
        return Ok(writeln!(output, "{}", ranking(game).into_iter().map(describe).collect::<serde_json::Value>())?);
    }
    Ok(ranking(game).into_iter().try_for_each(|(level, rating)| writeln!(output, "{:<10} {rating:>4}", level.id()))?)
}

/// Elo's difference in rating for a share of the points.
fn lead(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Each rung is rated against the one below it, and each named level against the rung that is nearest.
pub fn measure(games: u64) -> Ratings {
    let (solver, random) = (&mut Solver::default(), &mut crate::random(Some(1)));
    let of_game = |game: Game| {
        let games = if game == Game::FourPatch { games.saturating_mul(MORE_FOR_FOUR_PATCH) } else { games };
        let mut score = |pair: [&Opponent; 2], games: u64| {
            let points = (0..games).map(|number| {
                let first = (number % 2) as usize;
                let line =
                    play_out(Line::new(game), [pair[first], pair[1 - first]], solver, random, &Monitor::default())
                        .expect("nothing stops this search");
                winner(&line, first).map_or(0.5, |winner| (1 - winner) as f64)
            });
            points.sum::<f64>() / games as f64
        };
        let (rungs, mut rated) = (Opponent::rungs(game), vec![0.0]);
        for pair in rungs.windows(2) {
            rated.push(rated[rated.len() - 1] + lead(score([&pair[1], &pair[0]], games)));
        }
        let mut all: Vec<_> = rungs.iter().map(|rung| rung.level).zip(rated.iter().copied()).collect();
        for named in Opponent::all(game) {
            let gaps = rungs.iter().map(|rung| lead(score([named, rung], games.div_ceil(SCOUTING))).abs());
            let nearest = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
            all.push((named.level, rated[nearest] + lead(score([named, &rungs[nearest]], games))));
        }
        let easy = all.iter().find(|(level, _)| *level == Level::Easy).map_or(0.0, |&(_, rating)| rating);
        (game, all.into_iter().map(|(level, rating)| (level, (rating - easy + EASY) as i32)).collect())
    };
    Game::ALL.into_iter().map(of_game).collect()
}
