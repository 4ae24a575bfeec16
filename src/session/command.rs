//! What a text from the command box means: a move, a command, or a game to open.

use super::{COMMANDS, Command, CommandError, Destination, Intent, Link, LinkError, Refusal};
use crate::rules::{Game, MAX_TEXT_BYTES, NotationError};

/// A shorter run of moves is more likely a slip than a game: `bad` is one.
const SHORTEST_PASTED_GAME: usize = 8;

pub(super) fn parse(game: Game, text: &str) -> Result<Intent, Refusal> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(CommandError::TooLong.into());
    }
    let text = text.trim();
    let not_a_move = match game.parse_move(text) {
        Ok(aim) => return Ok(Intent::Move(aim)),
        Err(_) if let Some(cell) = game.parse_cell(text) => return Ok(Intent::Place(cell)),
        Err(cause) => cause,
    };
    let (word, argument) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let pasted = Link::parse_typed(text, game).map(|link| link.contest.line.len());
    // A long text that went wrong late was meant as a game, and opening it names the cause.
    let is_meant_as_game = match &pasted {
        Ok(length) => *length >= SHORTEST_PASTED_GAME,
        Err(LinkError::Moves(NotationError::Move { number, .. })) => *number > SHORTEST_PASTED_GAME / 2,
        Err(LinkError::Moves(NotationError::Mixed | NotationError::NoPosition | NotationError::NoForm)) => false,
        Err(_) => text.len() >= SHORTEST_PASTED_GAME,
    };
    match find(word) {
        _ if text.is_empty() => Err(CommandError::Empty.into()),
        // A board's first symbol may start a command's name.
        Ok(command) if word.len() > 1 || pasted.is_err() || argument.is_empty() => {
            (command.read)(game, argument.trim())?.ok_or(CommandError::Usage(command.name).into())
        }
        Ok(_) | Err(CommandError::Unknown(_)) => match pasted {
            _ if is_meant_as_game || text.contains(['#', '=']) => Ok(Destination::Link(text.into()).into()),
            _ if text.chars().count() <= 2 => Err(not_a_move.into()),
            Ok(_) => Err(CommandError::FewMoves(shortened(text)).into()),
            Err(_) => Err(CommandError::Unknown(shortened(text)).into()),
        },
        Err(ambiguity) => Err(ambiguity.into()),
    }
}

/// Whether it is a command with all that it needs, such as `ro 1`, though it may look like a board's row.
pub fn is_command(game: Game, text: &str) -> bool {
    matches!(parse(game, text), Ok(Intent::Read(_)))
}

/// The command that a word names, or starts the name of.
pub(super) fn find(word: &str) -> Result<&'static Command, CommandError> {
    let word = word.to_lowercase();
    // A lone letter of a column is a move gone wrong, even where a command starts with it.
    let is_column = Game::FourInARow.parse_move(&word).is_ok();
    let matches: Vec<_> = COMMANDS.iter().filter(|command| !is_column && command.name.starts_with(&word)).collect();
    let earliest = matches.iter().map(|command| command.release).min();
    match matches.iter().filter(|command| Some(command.release) == earliest).collect::<Vec<_>>()[..] {
        [] => Err(CommandError::Unknown(shortened(&word))),
        [command] => Ok(command),
        _ => Err(CommandError::Ambiguous(word, matches.iter().map(|command| command.name).collect())),
    }
}

pub(super) fn shortened(text: &str) -> String {
    text[..text.floor_char_boundary(40)].into()
}
