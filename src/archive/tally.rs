//! Running scores and totals. They are counted from the games, and never kept in step.

use super::collection::{Collection, Key, Stored};
use super::{Player, Players, Record};
use crate::coach::OPENING_LENGTH;
use crate::rules::{Game, Position, Side};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// Two players at one game, whichever colours they take. A person comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rivalry {
    pub game: Game,
    pub players: [Player; 2],
}

impl Rivalry {
    pub fn new(game: Game, Players { red, yellow }: Players) -> Self {
        let [red, yellow] = [red, yellow].map(Player::as_rival);
        Self { game: game.plain(), players: [red.min(yellow), red.max(yellow)] }
    }
}

/// As the first of a rivalry sees them. Where the two are alike, the first is Red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Results {
    /// The count that a finished game between `players` belongs to.
    pub(super) fn count_for(&mut self, players: Players, winner: Option<Side>) -> &mut u32 {
        match winner {
            None => &mut self.draws,
            Some(side) if side == leading_side(players) => &mut self.wins,
            Some(_) => &mut self.losses,
        }
    }

    pub fn wins_of(mut self, players: Players, side: Side) -> u32 {
        *self.count_for(players, Some(side))
    }

    fn record(&mut self, players: Players, record: &Record) {
        let count = self.count_for(players, record.row().winner());
        *count = count.saturating_add(1);
    }
}

impl std::ops::Add for Results {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

/// How the player's games ended after one move of an opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpeningResults {
    /// When the player made it.
    pub with: Results,
    pub against: Results,
}

/// By the position after the move.
pub(super) fn results_by_opening<'a>(records: impl Iterator<Item = &'a Record>) -> HashMap<Position, OpeningResults> {
    let mut all = HashMap::<_, OpeningResults>::new();
    for record in records {
        let (game, Some(own)) = (record.row(), record.side_played_out()) else { continue };
        for (position, (_, side)) in game.line.positions().skip(1).zip(game.pieces()).take(OPENING_LENGTH) {
            let OpeningResults { with, against } = all.entry(position).or_default();
            let results = if side == own { with } else { against };
            results.record(game.players, record);
        }
    }
    all
}

/// The side of the first of the rivalry.
pub fn leading_side(players: Players) -> Side {
    if players.red <= players.yellow { Side::Red } else { Side::Yellow }
}

/// Where a rivalry's running score starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reset {
    #[serde(flatten)]
    pub rivalry: Rivalry,
    /// Games that ended before this do not count.
    pub since: u64,
    /// What format 1 had counted that its games do not account for.
    pub carried: Results,
    /// The `since` and `carried` that an undo brings back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<(u64, Results)>,
}

impl Reset {
    pub(super) fn after(earlier: Option<&Self>, rivalry: Rivalry, since: u64) -> Self {
        let before = earlier.map(|reset| (reset.since, reset.carried)).unwrap_or_default();
        Self { rivalry, since, carried: Results::default(), before: Some(before) }
    }

    /// None if it cannot be undone.
    pub fn undone(&self) -> Option<Self> {
        let (since, carried) = self.before?;
        Some(Self { rivalry: self.rivalry, since, carried, before: None })
    }
}

impl Stored for Reset {
    type Key = Rivalry;
    const KIND: &str = "score";

    fn is_sound(&self, rivalry: &Rivalry) -> bool {
        self.rivalry == *rivalry
    }
}

impl Key for Rivalry {
    fn name(&self) -> String {
        format!("{}/{}/{}", self.game.name(), self.players[0].id(), self.players[1].id())
    }

    fn from_name(name: &str) -> Option<Self> {
        let [game, first, second] = name.split('/').collect::<Vec<_>>()[..] else { return None };
        let game = Game::from_name(game)?;
        Some(Self { game, players: [Player::named(game, first).ok()?, Player::named(game, second).ok()?] })
    }
}

pub struct Scores {
    running: HashMap<Rivalry, Results>,
    /// A person's results against each opponent: without help, then with it.
    pub totals: BTreeMap<(Game, Player), [Results; 2]>,
}

impl Scores {
    pub(super) fn count<'a>(records: impl Iterator<Item = &'a Record>, resets: &Collection<Reset>) -> Self {
        let mut running: HashMap<_, _> = resets.values().map(|reset| (reset.rivalry, reset.carried)).collect();
        let mut totals = BTreeMap::<_, [Results; 2]>::new();
        for record in records.filter(|record| record.ended.is_some() && !record.is_deleted()) {
            let Some((players, rivalry)) = record.rivals().zip(record.rivalry()) else { continue };
            if record.ended >= resets.get(&rivalry).map(|reset| reset.since) {
                running.entry(rivalry).or_default().record(players, record);
            }
            if let Some(side) = players.lone_human() {
                let both = totals.entry((rivalry.game, players[!side].as_rival())).or_default();
                both[usize::from(record.helped)].record(players, record);
            }
        }
        Self { running, totals }
    }

    pub fn tally(&self, rivalry: Rivalry) -> Results {
        self.running.get(&rivalry).copied().unwrap_or_default()
    }
}
