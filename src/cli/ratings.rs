//! `levels`, and the self-play that measures them.

use super::Done;

use crate::opponents::{Level, Opponent, play_out, ranking};
use crate::rules::{Game, Line};
use crate::series::winner;
use crate::solver::{Monitor, Solver};
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Only differences can be measured, so one level is given its rating.
const EASY: f64 = 500.0;
/// Four-Patch's games are quick, and its best levels differ by a few points.
const MORE_FOR_FOUR_PATCH: u64 = 30;
/// This share of the games is enough to find a named level's place among the rungs.
const SCOUTING: u64 = 20;
/// Its games take half a minute each.
const FEWER_FOR_MASTER: u64 = 20;

pub fn print_levels(game: Game, json: bool) -> Done {
    let mut output = io::stdout().lock();
    if json {
        let describe = |(level, rating)| serde_json::json!({ "id": level, "rating": rating });
        return Ok(writeln!(output, "{}", ranking(game).into_iter().map(describe).collect::<serde_json::Value>())?);
    }
    Ok(ranking(game).into_iter().try_for_each(|(level, rating)| writeln!(output, "{:<10} {rating:>4}", level.id()))?)
}

/// Elo's difference in rating for a share of the points.
fn elo_lead(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Each rung is rated against the one below it, and each named level against the rung that is nearest.
pub fn measure(game: Game, games: u64) -> BTreeMap<Level, i32> {
    let (solver, random) = (&mut Solver::default(), &mut crate::random(Some(1)));
    let games = if game == Game::FourPatch { games.saturating_mul(MORE_FOR_FOUR_PATCH) } else { games };
    let mut lead = |pair: [&Opponent; 2], games: u64| {
        let points = (0..games).map(|number| {
            let first = (number % 2) as usize;
            let line = play_out(Line::new(game), [pair[first], pair[1 - first]], solver, random, &Monitor::default())
                .expect("nothing stops this search");
            winner(&line, first).map_or(0.5, |winner| (1 - winner) as f64)
        });
        // A clean sweep shows only that the lead is at least so large.
        let games = games as f64;
        elo_lead(points.sum::<f64>().clamp(0.25, games - 0.25) / games)
    };
    let (rungs, mut rated) = (Opponent::rungs(game), vec![0.0]);
    for pair in rungs.windows(2) {
        rated.push(rated[rated.len() - 1] + lead([&pair[1], &pair[0]], games));
    }
    let mut all: Vec<_> = rungs.iter().map(|rung| rung.level).zip(rated.iter().copied()).collect();
    for named in Opponent::all(game) {
        let (nearest, games) = if named.level == Level::Master {
            (rungs.len() - 1, games.div_ceil(FEWER_FOR_MASTER))
        } else if named.level == Level::Perfect {
            (rungs.len() - 1, games)
        } else {
            let gaps = rungs.iter().map(|rung| lead([named, rung], games.div_ceil(SCOUTING)).abs());
            (gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index), games)
        };
        all.push((named.level, rated[nearest] + lead([named, &rungs[nearest]], games)));
    }
    let easy = all.iter().find(|(level, _)| *level == Level::Easy).map_or(0.0, |&(_, rating)| rating);
    all.into_iter().map(|(level, rating)| (level, (rating - easy + EASY) as i32)).collect()
}
