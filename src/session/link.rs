//! Links to a position: `PAGE#game=four-in-a-row&moves=ddce&first=red`.

use super::{Record, Side};
use crate::rules::{Game, Line, MAX_TEXT_BYTES, NotationError};

#[derive(Debug, PartialEq, Eq)]
pub struct Link {
    pub line: Line,
    pub first: Side,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link does not give its {0}")]
    Missing(&'static str),
    #[error("the link names an unknown game, {0:?}")]
    UnknownGame(String),
    #[error("the link says that {0:?} starts, not red or yellow")]
    UnknownSide(String),
    #[error("those moves cannot be opened: {0}")]
    Moves(#[from] NotationError),
}

impl Link {
    pub fn to(record: &Record, page: &str) -> String {
        let (game, first) = (record.game().rules().id(), record.first.to_string().to_lowercase());
        format!("{page}#game={game}&moves={}&first={first}", record.line)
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
            return Ok(Self { line, first: Side::Red });
        }
        let fields = text.rsplit('#').next().unwrap_or(text).split('&').filter_map(|field| field.split_once('='));
        let field = |name| fields.clone().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
        let game = field("game").ok_or(LinkError::Missing("game"))?;
        let game = Game::from_id(game).ok_or_else(|| LinkError::UnknownGame(game.into()))?;
        let line = Line::parse(game, field("moves").ok_or(LinkError::Missing("moves"))?)?;
        let first = field("first").unwrap_or("red");
        let side = Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(first));
        Ok(Self { line, first: side.ok_or_else(|| LinkError::UnknownSide(first.into()))? })
    }
}
