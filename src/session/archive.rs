//! Games that are over or were left: listing, totals and export.

use super::{Done, Player, Record, Session, Side, record::now, speech};
use crate::rules::Game;
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

/// How many games the `games` command reads out.
const GAMES_SPOKEN: usize = 5;
/// The end of the year 9999, in seconds: dates have four digits.
const LAST_DATE: u64 = 253_402_300_799;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

pub struct Archive {
    /// The newest first.
    pub games: Vec<Record>,
    /// A person's results against each level: without help, then with it.
    pub totals: BTreeMap<(Game, Player), [Results; 2]>,
}

impl Archive {
    /// A game is logged when it ends and when it is left, so some entries are the start of others.
    fn new(log: Vec<Record>) -> Self {
        let mut by_start: HashMap<u64, Vec<usize>> = HashMap::new();
        log.iter().enumerate().for_each(|(index, record)| by_start.entry(record.started).or_default().push(index));
        let is_superseded = |index: usize| {
            let (own, line) = (&log[index], &log[index].line);
            by_start[&own.started].iter().any(|&other| {
                (log[other].players, log[other].first) == (own.players, own.first)
                    && log[other].line.starts_with(line)
                    && (other < index || log[other].line.len() > line.len())
            })
        };
        let games: Vec<_> =
            (0..log.len()).rev().filter(|&index| !is_superseded(index)).map(|index| log[index].clone()).collect();
        let mut totals = BTreeMap::<_, [Results; 2]>::new();
        for (game, side) in
            games.iter().filter(|game| game.is_over()).filter_map(|game| Some((game, game.players.lone_human()?)))
        {
            let results =
                &mut totals.entry((game.game(), game.players[!side])).or_default()[usize::from(game.assisted)];
            match game.winner() {
                None => results.draws += 1,
                Some(winner) if winner == side => results.wins += 1,
                Some(_) => results.losses += 1,
            }
        }
        Self { games, totals }
    }

    /// "You beat Medium".
    pub fn title(record: &Record) -> String {
        match record.winner() {
            Some(winner) => {
                format!("{} beat {}", record.players.name(winner), record.players.name(!winner).replace("You", "you"))
            }
            None => format!("{}: {}", record.players, if record.is_over() { "draw" } else { "unfinished" }),
        }
    }

    /// "Four-Patch, 12 moves, 3 days ago, with help".
    pub fn details(record: &Record) -> String {
        let minutes = (now().saturating_sub(record.started) / 60_000) as usize;
        let age = match minutes {
            0..60 => speech::count(minutes, "minute"),
            60..2880 => speech::count(minutes / 60, "hour"),
            _ => speech::count(minutes / 1440, "day"),
        };
        let when = if minutes == 0 { "just now".into() } else { age + " ago" };
        let (title, length) = (record.game().rules().title(), speech::count(record.line.len(), "move"));
        format!("{title}, {length}, {when}{}", if record.assisted { ", with help" } else { "" })
    }

    fn to_csv(&self) -> String {
        self.games.iter().rev().fold("started,game,red,yellow,first,result,assisted,moves\n".into(), |mut csv, game| {
            let started = humantime::format_rfc3339_seconds(
                UNIX_EPOCH + Duration::from_secs((game.started / 1000).min(LAST_DATE)),
            );
            let undecided = if game.is_over() { "draw" } else { "unfinished" };
            let result = game.winner().map_or(undecided.into(), |side: Side| side.to_string());
            let names = format!("{},{},{},{result}", game.players.red, game.players.yellow, game.first).to_lowercase();
            writeln!(csv, "{started},{},{names},{},{}", game.game().rules().id(), game.assisted, game.line)
                .expect("a string grows");
            csv
        })
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} won, {} drawn, {} lost", self.wins, self.draws, self.losses)
    }
}

impl Session {
    /// As it was last read, unless a game has been added here since.
    pub fn archive(&self) -> Option<&Archive> {
        self.archive.as_ref()
    }

    /// Another window may have added games, so this reads the log afresh.
    pub fn read_archive(&mut self) -> &Archive {
        self.archive.insert(Archive::new(self.store.log()))
    }

    pub(super) fn file_away(&mut self, record: Record) {
        self.store.append(&record);
        self.archive = None;
    }

    /// For a game that is losing its place, so that nothing played is lost.
    pub(super) fn keep_if_unfinished(&mut self, record: Record) {
        if record.is_under_way() && record.players.has_human() {
            self.file_away(record);
        }
    }

    pub(super) fn list_games(&mut self) {
        let archive = self.read_archive();
        let mut words = format!("You have {}.", speech::count(archive.games.len(), "stored game"));
        for (number, game) in (1..).zip(archive.games.iter().take(GAMES_SPOKEN)) {
            words += &format!(" {number}: {}; {}.", Archive::title(game), Archive::details(game));
        }
        for ((game, opponent), [alone, assisted]) in &archive.totals {
            words += &format!(" {} against {opponent}: {alone}; with help, {assisted}.", game.rules().title());
        }
        self.say(words);
    }

    pub(super) fn open_stored_game(&mut self, index: usize) -> Done {
        if self.archive.is_none() {
            self.read_archive();
        }
        let game = self.archive().and_then(|archive| archive.games.get(index)).ok_or("there is no such game")?.clone();
        self.activity = super::Activity::Playing;
        self.start_review(game)
    }

    pub(super) fn export(&mut self) -> Done {
        let csv = self.read_archive().to_csv();
        let place =
            self.store.export("fourfold-games.csv", &csv).map_err(|cause| format!("the export failed: {cause}"))?;
        self.say(format!("Your games are saved as {place}."));
        Ok(())
    }
}
