//! Running scores and totals. They are counted from the games, and never kept in step.

use super::{Archive, Player, Players, Record, id::stamp, saved::Saved};
use crate::rules::{Game, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Two players at one game, whichever colours they take. A person comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rivalry {
    pub game: Game,
    pub players: [Player; 2],
}

impl Rivalry {
    pub fn new(game: Game, Players { red, yellow }: Players) -> Self {
        let [red, yellow] = [red, yellow].map(Player::as_rival);
        Self { game, players: [red.min(yellow), red.max(yellow)] }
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
}

impl Archive {
    /// The finished games that count for somebody, and for whom.
    fn results(&self) -> impl Iterator<Item = (Players, &Record)> {
        let finished = self.games.values().filter(|record| record.ended.is_some() && !record.is_deleted());
        finished.filter_map(|record| Some((record.rivals()?, record)))
    }

    pub(super) fn results_of(&self, rivalry: Rivalry) -> impl Iterator<Item = (Players, &Record)> {
        self.results().filter(move |&(players, record)| Rivalry::new(record.scene.game(), players) == rivalry)
    }

    pub fn tally(&self, rivalry: Rivalry) -> Results {
        let (since, mut tally) =
            self.resets.get(&rivalry).map(|reset| (reset.since, reset.carried)).unwrap_or_default();
        for (players, record) in self.results_of(rivalry).filter(|(_, record)| record.ended >= Some(since)) {
            tally.record(players, record);
        }
        tally
    }

    /// Returns what [`Self::count_from`] needs to undo it.
    pub fn reset_tally(&mut self, rivalry: Rivalry) -> Reset {
        let before =
            self.resets.get(&rivalry).copied().unwrap_or(Reset { rivalry, since: 0, carried: Results::default() });
        // Another window's clock, or an imported game's, may be ahead of this one.
        let latest = self.results_of(rivalry).filter_map(|(_, record)| record.ended).max();
        let since = stamp().max(latest.unwrap_or_default().saturating_add(1));
        self.count_from(Reset { rivalry, since, carried: Results::default() });
        before
    }

    pub fn count_from(&mut self, reset: Reset) {
        self.save(Saved::Reset(reset));
    }

    /// A game that ends now counts, whatever the clock says.
    pub(super) fn earliest_end(&self, record: &Record) -> Option<u64> {
        Some(self.resets.get(&Rivalry::new(record.scene.game(), record.rivals()?))?.since)
    }

    /// A person's results against each opponent: without help, then with it.
    pub fn totals(&self) -> BTreeMap<(Game, Player), [Results; 2]> {
        let mut totals = BTreeMap::<_, [Results; 2]>::new();
        for (players, record) in self.results() {
            if let Some(side) = players.lone_human() {
                let both = totals.entry((record.scene.game(), players[!side].as_rival())).or_default();
                both[usize::from(record.helped)].record(players, record);
            }
        }
        totals
    }
}
