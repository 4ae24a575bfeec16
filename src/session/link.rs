//! Links to a position: `PAGE#game=four-in-a-row&moves=ddce&first=red&you=yellow&id=abcdefghijkl`.

use crate::archive::{BadId, GameId, Record, RecordKind};
use crate::protocol::BadToken;
use crate::rules::forms::size_limit;
use crate::rules::{Base, Contest, Form, Game, Line, NotationError, Reader, Side, SizeError, SwapState, link_field};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub contest: Contest,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Bare moves.
    List,
    /// With the id of its game, unless it is to a mere position. In a game by links, `you` is its reader's side.
    Link { id: Option<GameId>, you: Option<Side> },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link does not give its {0}")]
    Missing(&'static str),
    #[error("the link names an unknown game, {0:?}")]
    UnknownGame(String),
    #[error("the link has {0:?} for a side, not red or yellow")]
    UnknownSide(String),
    #[error("the link has {0:?} for the swap rule, not off, on or taken")]
    UnknownSwap(String),
    #[error("that cannot be opened: {0}")]
    Size(#[from] SizeError),
    #[error("the link is cut short or damaged: {0}")]
    Id(#[from] BadId),
    #[error("the link is cut short or damaged: {0}")]
    Room(#[from] BadToken),
    #[error("that cannot be opened: {0}")]
    Moves(#[from] NotationError),
}

impl Link {
    /// With no record, it is to a mere position.
    pub fn address(page: &str, contest: &Contest, record: Option<&Record>) -> String {
        let (game, first) = (contest.game().rules().id(), contest.first.id());
        let mut address = format!("{page}#game={game}&moves={}&first={first}", contest.line);
        if !contest.game().has_standard_board() {
            address += &format!("&size={}", contest.game().size());
        }
        if contest.game().has_swap() {
            address += &format!("&swap={}", SwapState::of(contest).id());
        }
        if let Some(RecordKind::ByLinks { side, .. }) = record.map(Record::kind) {
            address += &format!("&you={}", (!side).id());
        }
        if let Some(record) = record {
            address += &format!("&id={}", record.link_id());
        }
        address
    }

    /// Whether a page is on this very computer, where nobody else can reach it.
    pub fn is_local(page: &str) -> bool {
        let host = page.split("//").nth(1).unwrap_or(page).to_lowercase();
        let is_whole = |rest: &str| rest.is_empty() || rest.starts_with([':', '/']);
        ["localhost", "127.0.0.1", "[::1]"].iter().any(|name| host.strip_prefix(name).is_some_and(is_whole))
    }

    pub fn id(&self) -> Option<GameId> {
        if let Origin::Link { id, .. } = self.origin { id } else { None }
    }

    /// A link says for itself whether the rule holds, and bare moves do not.
    #[must_use]
    pub fn with_swap_rule(mut self, is_on: bool) -> Self {
        if let (Origin::List, Ok(game)) = (self.origin, self.contest.game().with_swap(is_on)) {
            self.contest.line = self.contest.line.in_game(game);
        }
        self
    }

    /// As the `open` command has it: `--base` and `--form`, each with its value, may come first or last.
    pub fn parse_typed(text: &str, likely_game: Game) -> Result<Self, LinkError> {
        let (text, base) = take_flag(text, "--base", Base::from_id);
        let (text, form) = take_flag(&text, "--form", Form::from_id);
        Self::read(&text, Reader { base, form, ..Reader::new(likely_game) })
    }

    /// Reads a link to any page, or a position in any other form. That is tried as the reader's game first.
    pub fn read(text: &str, reader: Reader) -> Result<Self, LinkError> {
        if text.len() > size_limit(text) {
            return Err(NotationError::TooLong(size_limit(text)).into());
        }
        let field = |name| link_field(text, name);
        let Some(game) = field("game") else {
            return match reader.read_any_game(text) {
                _ if text.trim().is_empty() => Err(LinkError::Missing("moves")),
                Err(_) if text.contains("://") && field("moves").or(field("pos")).is_none() => {
                    Err(LinkError::Missing("game"))
                }
                line => Ok(Self { contest: Contest::of(line?, Side::Red), origin: Origin::List }),
            };
        };
        let game = Game::from_id(game).ok_or_else(|| LinkError::UnknownGame(game.into()))?;
        let game = field("size").map_or(Ok(game), |size| game.with_size(size.parse()?))?;
        let swap = field("swap").unwrap_or_default();
        let swap = SwapState::from_id(swap).ok_or_else(|| LinkError::UnknownSwap(swap.into()))?;
        let line =
            Line::parse(game.with_swap(swap != SwapState::Off)?, field("moves").ok_or(LinkError::Missing("moves"))?)?;
        let side = |name: &str| Side::from_id(name).ok_or_else(|| LinkError::UnknownSide(name.into()));
        let first = side(field("first").unwrap_or("red"))?;
        let (id, you) = (field("id").map(str::parse).transpose()?, field("you").map(side).transpose()?);
        let swapped = swap == SwapState::Taken && !line.is_empty();
        Ok(Self { contest: Contest { swapped, ..Contest::of(line, first) }, origin: Origin::Link { id, you } })
    }
}

/// The text without the flag and its value, if it has them.
fn take_flag<T>(text: &str, flag: &str, read: fn(&str) -> Option<T>) -> (String, Option<T>) {
    let found = text.split_once(flag).and_then(|(before, after)| {
        let after = after.trim_start_matches([' ', '=']);
        let (value, rest) = after.split_once(' ').unwrap_or((after, ""));
        Some((format!("{before}{rest}"), Some(read(value)?)))
    });
    found.unwrap_or((text.into(), None))
}
