//! Links to a position: `PAGE#game=four-in-a-row&moves=ddce&first=red&id=abcdefghijkl`.

use crate::archive::{BadId, GameId};
use crate::protocol::BadToken;
use crate::rules::{Contest, Game, Line, MAX_TEXT_BYTES, NotationError, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub contest: Contest,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Bare moves.
    List,
    /// With the id of its game, unless it is to a mere position.
    Link(Option<GameId>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link does not give its {0}")]
    Missing(&'static str),
    #[error("the link names an unknown game, {0:?}")]
    UnknownGame(String),
    #[error("the link says that {0:?} starts, not red or yellow")]
    UnknownSide(String),
    #[error("the link is cut short or damaged: {0}")]
    Id(#[from] BadId),
    #[error("the link is cut short or damaged: {0}")]
    Room(#[from] BadToken),
    #[error("those moves cannot be opened: {0}")]
    Moves(#[from] NotationError),
}

impl Link {
    pub fn address(page: &str, contest: &Contest, id: Option<GameId>) -> String {
        let (game, first) = (contest.game().rules().id(), contest.first.id());
        let id = id.map(|id| format!("&id={id}")).unwrap_or_default();
        format!("{page}#game={game}&moves={}&first={first}{id}", contest.line)
    }

    /// Whether a page is on this very computer, where nobody else can reach it.
    pub fn is_local(page: &str) -> bool {
        let host = page.split("//").nth(1).unwrap_or(page).to_lowercase();
        let is_whole = |rest: &str| rest.is_empty() || rest.starts_with([':', '/']);
        ["localhost", "127.0.0.1", "[::1]"].iter().any(|name| host.strip_prefix(name).is_some_and(is_whole))
    }

    pub fn id(&self) -> Option<GameId> {
        if let Origin::Link(id) = self.origin { id } else { None }
    }

    /// Reads a link to any page, or a bare move list. That is tried as `likely_game` first.
    pub fn parse(text: &str, likely_game: Game) -> Result<Self, LinkError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(NotationError::TooLong.into());
        }
        let text = text.trim();
        if text.is_empty() {
            return Err(LinkError::Missing("moves"));
        } else if !text.contains(['#', '=', '/']) {
            let other_game = || Game::ALL.into_iter().find_map(|game| Line::parse(game, text).ok());
            let line = Line::parse(likely_game, text).or_else(|error| other_game().ok_or(error))?;
            return Ok(Self { contest: Contest::of(line, Side::Red), origin: Origin::List });
        }
        // A link in a sentence brings that sentence's punctuation with it.
        let text = text.trim_end_matches(|last: char| !last.is_alphanumeric() && last != '-');
        let fields = text.rsplit('#').next().unwrap_or(text).split('&').filter_map(|field| field.split_once('='));
        let field = |name| fields.clone().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
        let game = field("game").ok_or(LinkError::Missing("game"))?;
        let game = Game::from_id(game).ok_or_else(|| LinkError::UnknownGame(game.into()))?;
        let line = Line::parse(game, field("moves").ok_or(LinkError::Missing("moves"))?)?;
        let first = field("first").unwrap_or("red");
        let first = Side::from_id(first).ok_or_else(|| LinkError::UnknownSide(first.into()))?;
        Ok(Self { contest: Contest::of(line, first), origin: Origin::Link(field("id").map(str::parse).transpose()?) })
    }
}
