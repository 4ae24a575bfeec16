//! Every game that the player has, and the scores and ratings that follow from them.

use super::OpeningResults;
use super::collection::{AnyCollection, Collection, Stored, Unreadable, key_of, read};
use super::tally::{Scores, results_by_opening};
use super::{Filing, GameId, History, Player, Players, Record, Reset, Rivalry, Seat, id, merge};
use crate::Random;
use crate::coach::OwnGame;
use crate::opponents::{self, Level};
use crate::rules::{Contest, Game, Position, Side};
use crate::store::Entry;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

/// Older deletions than this many cannot be restored.
const DELETIONS_KEPT: usize = 20;

pub struct Games {
    pub(super) records: Collection<Record>,
    pub(super) resets: Collection<Reset>,
    pub(super) gone: Collection<Gone>,
    /// Ids under which the store has something that is not understood.
    left_alone: HashSet<GameId>,
    /// For ids alone, so that they do not disturb the chances of play.
    random: Random,
    derived: Derived,
    revision: u64,
}

/// When a game was deleted, once the game itself is no longer kept. An import must not bring it back.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Gone(u64);

impl Stored for Gone {
    type Key = GameId;
    const KIND: &str = "gone";
}

/// What takes a pass over all the games. It is worked out when first asked for.
#[derive(Default)]
struct Derived {
    scores: OnceLock<Scores>,
    histories: OnceLock<HashMap<Game, History>>,
    deleted: OnceLock<Vec<GameId>>,
    openings: OnceLock<HashMap<Position, OpeningResults>>,
}

impl Games {
    pub(super) fn new(random: Random) -> Self {
        Self {
            records: Collection::default(),
            resets: Collection::default(),
            gone: Collection::default(),
            left_alone: HashSet::new(),
            random,
            derived: Derived::default(),
            revision: 0,
        }
    }

    pub fn get(&self, id: GameId) -> Option<&Record> {
        self.records.get(&id)
    }

    /// Every game, the deleted ones too, in no order.
    pub fn all(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }

    /// The list of games, newest first. A game that is just begun joins it when it leaves the board.
    pub fn list(&self, on_board: &[GameId]) -> Vec<&Record> {
        let is_listed = |record: &&Record| {
            let has_left = record.filing == Filing::Begun && !on_board.contains(&record.id);
            (record.filing == Filing::Listed || has_left) && !record.row().line.is_empty()
        };
        let mut list: Vec<_> = self.all().filter(is_listed).collect();
        list.sort_unstable_by_key(|record| Reverse((record.started, record.id)));
        list
    }

    /// It rises whenever the list, a score or a rating may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn scores(&self) -> &Scores {
        self.derived.scores.get_or_init(|| Scores::count(self.all(), &self.resets))
    }

    pub fn history(&self, game: Game) -> &History {
        self.histories().get(&game.plain()).unwrap_or(History::EMPTY)
    }

    /// The games in which the player has a rating.
    pub fn rated_games(&self) -> Vec<Game> {
        let mut games: Vec<_> = self.histories().keys().copied().collect();
        games.sort_by_key(|game| (game.kind(), !game.has_standard_board(), game.size()));
        games
    }

    fn histories(&self) -> &HashMap<Game, History> {
        self.derived.histories.get_or_init(|| History::of_each_game(self.all()))
    }

    /// The last games in which the player had one side from the first move to the end, the newest first.
    pub fn latest_own(&self, game: Game, count: usize) -> Vec<OwnGame> {
        let own = self.list(&[]).into_iter().filter(|record| record.row().game() == game).filter_map(|record| {
            Some(OwnGame { started: record.side_played_out()? == record.row().first, line: record.row().line.clone() })
        });
        own.take(count).collect()
    }

    /// How those of the player's games ended that came through this early position.
    pub fn results_from(&self, position: &Position) -> OpeningResults {
        self.derived.openings.get_or_init(|| results_by_opening(self.all())).get(position).copied().unwrap_or_default()
    }

    /// The games that can be restored, the last to be deleted first.
    pub fn deleted(&self) -> &[GameId] {
        self.derived.deleted.get_or_init(|| {
            let mut deleted: Vec<_> = self.all().filter(|record| record.is_deleted()).collect();
            deleted.sort_unstable_by_key(|record| Reverse(record.filing));
            deleted.iter().map(|record| record.id).collect()
        })
    }

    /// The number of the rung that matches the player's rating.
    pub fn own_rung(&self, game: Game) -> u8 {
        opponents::rung_for(game, self.history(game).rating())
    }

    /// The same players, with the ladder on the rung for the player's rating.
    pub fn matched(&self, game: Game, players: Players) -> Players {
        let [red, yellow] = Side::BOTH.map(|side| match players[side] {
            Player::Computer(Level::Ladder(_)) => Player::Computer(Level::Ladder(self.own_rung(game))),
            player => player,
        });
        Players { red, yellow }
    }

    /// The same players, or their likes, at another game or on another board.
    pub fn moved_to(&self, game: Game, seat: Seat) -> Seat {
        Seat { game, players: self.matched(game, seat.players.in_game(game)), ..seat }
    }

    /// Adds a game with no moves. It gets the id that is wanted if no other game has it.
    pub fn begin(&mut self, seat: Seat, wanted: Option<GameId>) -> GameId {
        let is_free = |id: &GameId| self.get(*id).is_none() && !self.left_alone.contains(id);
        let id = wanted.filter(is_free).unwrap_or_else(|| self.new_id());
        let players = self.matched(seat.game, seat.players);
        self.put(Record::new(id, Contest::new(seat.game, seat.first), players));
        id
    }

    pub fn edit<T>(&mut self, id: GameId, change: impl FnOnce(&mut Record) -> T) -> Option<T> {
        let mut record = self.get(id)?.clone();
        let ended = record.ended;
        let outcome = change(&mut record);
        if record.ended != ended {
            self.count_its_ending(&mut record);
        }
        self.put(record);
        Some(outcome)
    }

    /// Removes a game that holds nothing of the player's.
    pub fn discard(&mut self, id: GameId) {
        if self.get(id).is_some_and(|record| !record.is_draft()) {
            self.forget_derived();
        }
        self.records.remove(&id);
    }

    pub fn delete(&mut self, id: GameId) {
        let time = id::stamp();
        self.edit(id, |record| record.filing = Filing::Deleted(time));
        let forgotten: Vec<_> = self.deleted().iter().skip(DELETIONS_KEPT).copied().collect();
        for id in forgotten {
            self.discard(id);
            self.gone.set(id, Gone(time));
        }
    }

    /// Each pairing's last one.
    pub fn resets(&self) -> &Collection<Reset> {
        &self.resets
    }

    pub fn reset_score(&mut self, rivalry: Rivalry) {
        // Another window's clock, or an imported game's, may be ahead of this one.
        let endings = self.all().filter(|record| record.rivalry() == Some(rivalry)).filter_map(Record::ended);
        let since = id::stamp().max(endings.max().unwrap_or(0).saturating_add(1));
        self.put_reset(Reset::after(self.resets.get(&rivalry), rivalry, since));
    }

    pub fn undo_reset(&mut self, rivalry: Rivalry) {
        if let Some(earlier) = self.resets.get(&rivalry).and_then(Reset::undone) {
            self.put_reset(earlier);
        }
    }

    pub(super) fn put_reset(&mut self, reset: Reset) {
        self.resets.set(reset.rivalry, reset);
        self.forget_derived();
    }

    /// A game that ends now counts, whatever the clock says.
    pub(super) fn count_its_ending(&self, record: &mut Record) {
        let reset = record.rivalry().and_then(|rivalry| self.resets.get(&rivalry));
        record.ended = record.ended.map(|ended| ended.max(reset.map_or(0, |reset| reset.since)));
    }

    pub(super) fn new_id(&mut self) -> GameId {
        GameId::new(&mut self.random)
    }

    pub(super) fn put(&mut self, record: Record) {
        let counted = |record: &Record| {
            let ending = record.ended.map(|ended| (ended, record.helped, record.rivals(), record.rated()));
            (record.filing != Filing::Draft).then_some((record.filing, record.started, ending))
        };
        if self.get(record.id).and_then(counted) != counted(&record) {
            self.forget_derived();
        }
        self.records.set(record.id, record);
    }

    pub(super) fn forget_derived(&mut self) {
        self.derived = Derived::default();
        self.revision += 1;
    }

    /// As [`AnyCollection::take_in`]. If both windows made moves, it returns the game's id and that of this window's fork.
    pub(super) fn take_in(&mut self, entry: &Entry, base: Option<&Entry>) -> Result<Option<[GameId; 2]>, Unreadable> {
        let id = key_of::<Record>(entry);
        let own = id.and_then(|id| self.get(id)).cloned();
        let clash = base.zip(own).and_then(|(base, own)| Some((read::<Record>(base), own, read(entry)?)));
        let Some((base, own, theirs)) = clash else {
            let outcome = self.records.take_in(entry, base);
            if let Err(Unreadable::NotUnderstood) = outcome {
                self.left_alone.extend(id);
                self.rescue(entry);
            }
            return outcome.map(|()| None);
        };
        let (merged, fork) = merge::games(base.as_ref(), own, theirs);
        let shared = merged.id;
        self.records.take_in(entry, None)?;
        self.put(merged);
        Ok(fork.map(|fork| {
            let id = self.new_id();
            self.put(Record { id, ..fork });
            [shared, id]
        }))
    }

    /// A bad byte can look like a newer Fourfold's work. That line is left alone, so the one before it needs a new id.
    fn rescue(&mut self, entry: &Entry) {
        let Some(record) = entry.earlier().and_then(|earlier| read::<Record>(&earlier)) else { return };
        let id = GameId::of(entry.key.bytes());
        if self.get(record.id).is_none() && self.get(id).is_none() && self.gone.get(&id).is_none() {
            self.put(Record { id, ..record });
        }
    }
}
