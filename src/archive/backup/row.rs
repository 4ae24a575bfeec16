//! One game as a row of an export.

use crate::archive::{BadId, Ending, Filing, GameId, Player, Players, Rated, Record, RecordKind, Scene};
use crate::opponents::NoSuchLevel;
use crate::protocol::TimeControl;
use crate::rules::{Contest, Game, Line, NotationError, Ruling, Side, SizeError, SwapState};
use serde::{Deserialize, Serialize};
use std::time::{Duration, UNIX_EPOCH};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

/// The end of the year 9999, in seconds: dates have four digits.
const LAST_DATE: u64 = 253_402_300_799;
pub const COLUMNS: [&str; 20] = [
    "started",
    "game",
    "red",
    "yellow",
    "first",
    "result",
    "assisted",
    "moves",
    "id",
    "ended",
    "given",
    "link",
    "rated_result",
    "rated_against",
    "ruling",
    "kind",
    "clock",
    "set_up",
    "size",
    "swap",
];
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    pub started: String,
    game: String,
    red: String,
    yellow: String,
    first: String,
    result: String,
    assisted: String,
    moves: String,
    pub id: String,
    ended: String,
    given: String,
    link: String,
    rated_result: String,
    rated_against: String,
    ruling: String,
    kind: String,
    clock: String,
    set_up: String,
    size: String,
    swap: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    #[error("{value:?} cannot be in the column {column}, which holds {wanted}")]
    Value { column: &'static str, value: String, wanted: &'static str },
    #[error("the row is cut off")]
    CutOff,
    #[error(
        "{0:?} is a date in a spreadsheet's local form, which may mean more than one time. \
         Import the file as it was exported, or write dates like 2027-01-31T18:00:00Z"
    )]
    LocalDate(String),

    #[error(transparent)]
    Level(#[from] NoSuchLevel),
    #[error(transparent)]
    Moves(#[from] NotationError),
    #[error(transparent)]
    Id(#[from] BadId),
    #[error(transparent)]
    Size(#[from] SizeError),
}

fn date(milliseconds: u64) -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs((milliseconds / 1000).min(LAST_DATE)))
        .to_string()
}

/// With no offset, it is in UTC.
fn read_date(column: &'static str, value: &str) -> Result<u64, RowError> {
    let parse = |text: &str| OffsetDateTime::parse(text, &Rfc3339).ok();
    let date = parse(value).or_else(|| parse(&format!("{value}Z")));
    match date.and_then(|date| u64::try_from(date.unix_timestamp()).ok()) {
        Some(seconds) => Ok(seconds * 1000),
        None if date.is_none() && value.starts_with(char::is_numeric) && !value.contains(['T', 'Z']) => {
            Err(RowError::LocalDate(value.chars().take(40).collect()))
        }
        None => Err(bad(column, value, "a date like 2027-01-31T18:00:00Z")),
    }
}

fn bad(column: &'static str, value: &str, wanted: &'static str) -> RowError {
    RowError::Value { column, value: value.chars().take(40).collect(), wanted }
}

impl Row {
    pub fn of(record: &Record) -> Self {
        let scene = record.row();
        let undecided = if scene.is_over() { "draw" } else { "unfinished" };
        let player = |side| if scene.players[side] == Player::Friend { Player::Human } else { scene.players[side] };
        let (given, link, clock) = match record.kind {
            RecordKind::Here => ("none", None, None),
            RecordKind::Opened { link } => ("both", link, None),
            RecordKind::ByLinks { side, link } => ((!side).id(), Some(link), None),
            RecordKind::Live { side, clock } => ((!side).id(), Some(record.id), clock),
        };
        Self {
            started: date(record.started()),
            game: scene.game().rules().id().into(),
            red: player(Side::Red).id(),
            yellow: player(Side::Yellow).id(),
            first: scene.first.id().into(),
            result: scene.winner().map_or(undecided, Side::id).into(),
            assisted: record.helped.to_string(),
            moves: scene.line.to_string(),
            id: record.id.to_string(),
            ended: record.ended.map(date).unwrap_or_default(),
            given: given.into(),
            link: link.map(String::from).unwrap_or_default(),
            rated_result: record.rated().map(|rated| rated.result.id().into()).unwrap_or_default(),
            rated_against: record.rated().map(|rated| rated.against.id()).unwrap_or_default(),
            ruling: scene.ruling.map(Ruling::id).unwrap_or_default(),
            kind: record.kind.id().into(),
            clock: clock.map(TimeControl::id).unwrap_or_default(),
            set_up: if record.set_up == 0 { String::new() } else { record.set_up.to_string() },
            size: scene.game().size().to_string(),
            swap: SwapState::of(scene).id().into(),
        }
    }

    /// Files from format 2 have no `kind`. In those, only a live game has a ruling.
    fn record_kind(&self, players: Players, link: Option<GameId>) -> Result<RecordKind, RowError> {
        let given = self.given.to_lowercase();
        let own = Side::from_id(&given).map(|friend| !friend);
        if own.is_none() && !["", "none", "both"].contains(&given.as_str()) {
            return Err(bad("given", &self.given, "none, red, yellow or both"));
        }
        let clock = TimeControl::from_id(&self.clock);
        if clock.is_none() && !self.clock.is_empty() {
            return Err(bad("clock", &self.clock, "minutes and seconds, like 3+3"));
        }
        let is_live = self.kind.eq_ignore_ascii_case("live") || !self.ruling.is_empty();
        Ok(match (own, link) {
            (Some(side), _) if players == Players::TWO_HUMANS && is_live => RecordKind::Live { side, clock },
            (Some(side), Some(link)) if players == Players::TWO_HUMANS => RecordKind::ByLinks { side, link },
            _ if given.is_empty() || given == "none" => RecordKind::Here,
            _ => RecordKind::Opened { link },
        })
    }

    /// `order` keeps games of one second in the file's order.
    pub fn to_record(&self, new_id: GameId, order: u64) -> Result<Record, RowError> {
        let time = |column, value: &str| read_date(column, value).map(|time| time + order.min(999));
        let id = |text: &str| (!text.is_empty()).then(|| text.parse()).transpose();
        let game = Game::from_id(&self.game).ok_or_else(|| bad("game", &self.game, "four-in-a-row or four-patch"))?;
        let game = if self.size.is_empty() { game } else { game.with_size(self.size.parse()?)? };
        let swap = SwapState::from_id(&self.swap).ok_or_else(|| bad("swap", &self.swap, "off, on or taken"))?;
        let game = game.with_swap(swap != SwapState::Off)?;
        let player = |column, name: &str| match Player::named(game, name)? {
            Player::Friend => Err(bad(column, name, "human or a level")),
            player => Ok(player),
        };
        let players = Players { red: player("red", &self.red)?, yellow: player("yellow", &self.yellow)? };
        let first = Side::from_id(&self.first).ok_or_else(|| bad("first", &self.first, "red or yellow"))?;
        let ruling = Ruling::from_id(&self.ruling);
        if ruling.is_none() && !self.ruling.is_empty() {
            return Err(bad("ruling", &self.ruling, "agreed, or a ruling like red-resigned"));
        }
        let contest =
            Contest { line: Line::parse(game, &self.moves)?, first, swapped: swap == SwapState::Taken, ruling };
        let scene = Scene { contest, players };
        if scene.line.is_empty() {
            return Err(bad("moves", &self.moves, "at least one move"));
        }
        if !scene.is_over() && ["red", "yellow", "draw"].contains(&self.result.to_lowercase().as_str()) {
            return Err(bad("moves", &self.moves, "the whole game, when it has a result"));
        }
        let started = time("started", &self.started)?;
        let ended = if self.ended.is_empty() { started } else { time("ended", &self.ended)? };
        let set_up = if self.set_up.is_empty() { Some(0) } else { self.set_up.parse().ok() };
        let mut record = Record {
            set_up: set_up
                .filter(|&moves| moves <= scene.line.len())
                .ok_or_else(|| bad("set_up", &self.set_up, "a number of the game's moves"))?,
            filing: Filing::Listed,
            helped: self
                .assisted
                .to_lowercase()
                .parse()
                .map_err(|_| bad("assisted", &self.assisted, "true or false"))?,
            started: Some(started),
            ended: scene.is_over().then_some(ended),
            scene,
            ..Record::new(id(&self.id)?.unwrap_or(new_id), Contest::new(game, first), players)
        };
        record.set_kind(self.record_kind(players, id(&self.link)?)?);
        if record.helped && !self.rated_result.is_empty() {
            let result = Ending::ALL.into_iter().find(|ending| ending.id().eq_ignore_ascii_case(&self.rated_result));
            let result = result.ok_or_else(|| bad("rated_result", &self.rated_result, "win, loss or draw"))?;
            let Player::Computer(against) = Player::named(game, &self.rated_against)? else {
                return Err(bad("rated_against", &self.rated_against, "a level"));
            };
            record.first_ending = Some(Rated { against, result });
        }
        Ok(record)
    }
}
