//! The player's rating in each game. It is worked out from the games, and never stored.

use super::{Archive, Player, Players, Record};
use crate::opponents::{self, Level};
use crate::rules::{Game, Side};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

/// Newcomers range from small children to experts, and all of them learn.
const NEWCOMER: Glicko2Rating =
    Glicko2Rating { rating: opponents::NEWCOMER as f64, deviation: 600.0, volatility: 0.12 };
const OPPONENTS_DEVIATION: f64 = 30.0;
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

/// The rating after each rated game, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(pub Vec<(Rated, i32)>);

impl History {
    pub fn rating(&self) -> i32 {
        self.before(0)
    }

    /// The rating before the last so many games.
    pub fn before(&self, games: usize) -> i32 {
        self.0.iter().rev().nth(games).map_or(opponents::NEWCOMER, |&(_, rating)| rating)
    }

    /// After a run of wins or of losses against one level, the rung that would be a better match.
    pub fn better_match(&self, game: Game) -> Option<Level> {
        let run = self.0.last_chunk::<RUN>()?.map(|(rated, _)| rated);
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

impl Archive {
    pub fn history(&self, game: Game) -> History {
        let own = self.all().filter(|record| record.scene().game() == game && !record.is_deleted());
        let mut games: Vec<_> =
            own.filter_map(|record| Some((record.started(), record.id(), record.rated()?))).collect();
        games.sort_unstable_by_key(|&(started, id, _)| (started, id));
        let (mut player, config) = (NEWCOMER, Glicko2Config::new());
        let rate = |(.., rated): (_, _, Rated)| {
            let rating = opponents::rating(game, rated.against)?.into();
            let outcome = [Outcomes::WIN, Outcomes::LOSS, Outcomes::DRAW][rated.result as usize];
            player = glicko2(
                &player,
                &Glicko2Rating { rating, deviation: OPPONENTS_DEVIATION, ..NEWCOMER },
                &outcome,
                &config,
            )
            .0;
            Some((rated, (player.rating.round() as i32).max(0)))
        };
        History(games.into_iter().filter_map(rate).collect())
    }

    /// The same players, with the ladder on the rung for the player's rating.
    pub fn matched(&self, game: Game, players: Players) -> Players {
        let [red, yellow] = Side::BOTH.map(|side| match players[side] {
            Player::Computer(Level::Ladder(_)) => {
                Player::Computer(Level::Ladder(opponents::rung_for(game, self.history(game).rating())))
            }
            player => player,
        });
        Players { red, yellow }
    }
}
