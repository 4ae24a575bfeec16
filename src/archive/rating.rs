//! The player's rating in each game. It is worked out from the games, and never stored.

use super::{GameId, Player, Record};
use crate::opponents::{self, Level};
use crate::rules::Game;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use std::collections::HashMap;

/// Newcomers range from small children to experts, and all of them learn.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: opponents::NEWCOMER as f64, deviation: 600.0, volatility: 0.12 };
const OPPONENTS_DEVIATION: f64 = 30.0;
/// The most that one game can move a rating, and how far past its opponent's.
const LARGEST_STEP: f64 = 350.0;
const REACH: f64 = 350.0;
/// This many wins or losses in a row show that the opponent is no match.
const RUN: usize = 3;

/// How a game against a level first ended, if it had no help up to then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rated {
    pub against: Level,
    pub result: Ending,
}

/// How a game or a puzzle ended, for the people at this device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Win,
    Loss,
    Draw,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Win, Self::Loss, Self::Draw];

    pub fn of(scene: &super::Scene) -> Option<Self> {
        scene.is_over().then(|| match scene.winner() {
            None => Self::Draw,
            Some(winner) if scene.players.lone_human() == Some(!winner) => Self::Loss,
            Some(_) => Self::Win,
        })
    }

    /// The name in files.
    pub fn id(self) -> &'static str {
        ["win", "loss", "draw"][self as usize]
    }
}

impl Record {
    pub fn rated(&self) -> Option<Rated> {
        self.first_ending.or_else(|| match self.row().players[!self.row().players.lone_human()?] {
            Player::Computer(against) if !self.helped => Some(Rated { against, result: Ending::of(self.row())? }),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// The rating after each rated game, the oldest first.
    pub games: Vec<(Rated, i32)>,
    pub latest: Option<GameId>,
}

impl History {
    pub(super) const EMPTY: &Self = &Self { games: Vec::new(), latest: None };

    pub(super) fn of_each_game<'a>(records: impl Iterator<Item = &'a Record>) -> HashMap<Game, Self> {
        let kept = records.filter(|record| !record.is_deleted());
        let mut rated: Vec<_> = kept.filter_map(|record| Some((record, record.rated()?))).collect();
        rated.sort_unstable_by_key(|(record, _)| (record.started(), record.id()));
        let mut all = HashMap::<Game, (Glicko2Rating, Self)>::new();
        for (record, rated) in rated {
            let game = record.scene().game().plain();
            let Some(opponent) = opponents::rating(game, rated.against) else { continue };
            let (player, history) = all.entry(game).or_insert((NEWCOMER, Self::default()));
            *player = rate(*player, opponent.into(), rated.result);
            history.games.push((rated, player.rating.round() as i32));
            history.latest = Some(record.id());
        }
        all.into_iter().map(|(game, (_, history))| (game, history)).collect()
    }

    pub fn rating(&self) -> i32 {
        self.before(0)
    }

    /// The rating before the last so many games.
    pub fn before(&self, games: usize) -> i32 {
        self.games.iter().rev().nth(games).map_or(opponents::NEWCOMER, |&(_, rating)| rating)
    }

    /// After a run of wins or of losses against one level, the rung that would be a better match.
    pub fn better_match(&self, game: Game) -> Option<Level> {
        let run = self.games.last_chunk::<RUN>()?.map(|(rated, _)| rated);
        let Rated { against, result } = run[0];
        let (now, fit) = (opponents::rating(game, against)?, opponents::rung_for(game, self.rating()));
        let mut rungs = opponents::ranking(game).into_iter().filter(|(level, _)| matches!(level, Level::Rung(_)));
        let found = match result {
            _ if run.iter().any(|&rated| rated != run[0]) || matches!(against, Level::Ladder(_)) => None,
            Ending::Win => rungs.find(|&(level, rating)| rating > now && level >= Level::Rung(fit)),
            Ending::Loss => rungs.rfind(|&(level, rating)| rating < now && level <= Level::Rung(fit)),
            Ending::Draw => None,
        };
        found.map(|(level, _)| level)
    }
}

/// Glicko-2 alone overshoots after a surprise, while it knows little of the player.
fn rate(player: Glicko2Rating, opponent: f64, result: Ending) -> Glicko2Rating {
    let outcome = [Outcomes::WIN, Outcomes::LOSS, Outcomes::DRAW][result as usize];
    let against = Glicko2Rating { rating: opponent, deviation: OPPONENTS_DEVIATION, ..NEWCOMER };
    let (rated, _) = glicko2(&player, &against, &outcome, &Glicko2Config::new());
    let lowest = (player.rating - LARGEST_STEP).max(player.rating.min(opponent - REACH)).max(0.0);
    let highest = (player.rating + LARGEST_STEP).min(player.rating.max(opponent + REACH));
    Glicko2Rating { rating: rated.rating.clamp(lowest, highest), ..rated }
}
