//! The language of the command box.

use super::intent::Refusal;
use super::{Intent, Player, Players};
use crate::rules::{Game, Line, MAX_TEXT_BYTES, NotationError};

/// A shorter run of moves is more likely a slip than a game.
const SHORTEST_PASTED_GAME: usize = 3;

pub struct Command {
    pub name: &'static str,
    /// What may follow the name.
    pub arguments: &'static str,
    pub purpose: &'static str,
    meaning: Meaning,
}

enum Meaning {
    Is(Intent),
    Reads(fn(Game, &str) -> Result<Intent, Refusal>),
}

const fn plain(name: &'static str, purpose: &'static str, intent: Intent) -> Command {
    Command { name, arguments: "", purpose, meaning: Meaning::Is(intent) }
}

const fn with(
    name: &'static str,
    arguments: &'static str,
    purpose: &'static str,
    read: fn(Game, &str) -> Result<Intent, Refusal>,
) -> Command {
    Command { name, arguments, purpose, meaning: Meaning::Reads(read) }
}

pub static COMMANDS: [Command; 26] = [
    plain("status", "reads the board and whose turn it is", Intent::Status),
    plain("last", "repeats the last move", Intent::Last),
    plain("moves", "lists the moves so far", Intent::Moves),
    plain("undo", "takes your move back", Intent::Undo),
    plain("redo", "plays it again", Intent::Redo),
    plain("new", "starts a new game or puzzle", Intent::New),
    plain("hint", "gives the idea, then the move", Intent::Hint),
    plain("analysis", "turns the score of each move on or off", Intent::ToggleAnalysis),
    plain("threats", "turns threats on or off", Intent::ToggleThreats),
    plain("review", "grades every move", Intent::Review),
    plain("back", "steps back through the game", Intent::Back),
    plain("forward", "steps forward, or back from a side line", Intent::Forward),
    with("jump", "N", "shows the board after move N", |_, number| Ok(Intent::Goto(read_number(number)?))),
    plain("try", "puts you at your next error", Intent::TryAgain),
    plain("puzzle", "sets a puzzle", Intent::Puzzle),
    plain("daily", "sets the puzzle of the day", Intent::Daily),
    with("play", "[GAME]", "returns to your game, or changes game", read_game),
    with("opponent", "LEVEL", "picks a level, or human for two players", |game, level| {
        Ok(Intent::Seat(Players::against(Player::named(game, level)?)))
    }),
    with("watch", "LEVEL LEVEL", "lets two levels play", read_watch),
    with("copy", "[moves]", "copies a link to this position, or its moves", |_, what| {
        match what.to_lowercase().as_str() {
            "" | "link" => Ok(Intent::CopyLink),
            "moves" => Ok(Intent::CopyMoves),
            _ => Err("type copy link or copy moves".into()),
        }
    }),
    with("open", "TEXT", "opens a link or a move list", |_, text| Ok(Intent::Open(text.into()))),
    plain("continue", "goes on with an interrupted game", Intent::Resume),
    with("games", "[N]", "lists your games, or reviews number N", |_, number| match number {
        "" => Ok(Intent::Games),
        _ => Ok(Intent::OpenGame(read_number(number)?.wrapping_sub(1))),
    }),
    plain("export", "saves your games as a CSV file", Intent::Export),
    plain("rules", "reads the rules", Intent::Rules),
    plain("help", "lists these commands", Intent::Help),
];

pub(super) fn parse(game: Game, text: &str) -> Result<Intent, Refusal> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(NotationError::TooLong.into());
    }
    let text = text.trim();
    let not_a_move = match game.parse_move(text) {
        Ok(aim) => return Ok(Intent::Move(aim)),
        Err(cause) => cause,
    };
    let (word, argument) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let word = word.to_lowercase();
    // A lone letter of a column is a move gone wrong, even where a command starts with it.
    let is_column = Game::FourInARow.parse_move(&word).is_ok();
    let matches: Vec<_> = COMMANDS.iter().filter(|command| !is_column && command.name.starts_with(&word)).collect();

    let is_game = |game| Line::parse(game, text).is_ok_and(|line| line.len() >= SHORTEST_PASTED_GAME);
    let is_pasted = || text.contains(['#', '=']) || Game::ALL.into_iter().any(is_game);
    match matches[..] {
        _ if text.is_empty() => Err("type a move, or help for the commands".into()),
        [] if is_pasted() => Ok(Intent::Open(text.into())),
        [] if text.chars().count() <= 2 => Err(not_a_move.into()),
        [] => Err(format!("{:?} is not a move or a command. Type help for the commands", shortened(text)).into()),
        [command] => match (&command.meaning, argument.trim()) {
            (Meaning::Is(intent), "") => Ok(intent.clone()),
            (Meaning::Is(_), _) => Err(format!("type {} with nothing after it", command.name).into()),
            (Meaning::Reads(read), argument) => read(game, argument),
        },
        _ => {
            let names: Vec<_> = matches.iter().map(|command| command.name).collect();
            Err(format!("{word:?} could mean {}", names.join(" or ")).into())
        }
    }
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

fn read_number(text: &str) -> Result<usize, Refusal> {
    text.parse().map_err(|_| format!("{:?} is not a number", shortened(text)).into())
}

fn read_game(_: Game, name: &str) -> Result<Intent, Refusal> {
    match Game::from_id(&name.replace(' ', "-")) {
        Some(game) => Ok(Intent::Switch(game)),
        None if name.is_empty() => Ok(Intent::Play),
        None => Err(format!("there is no game {:?}; choose four-in-a-row or four-patch", shortened(name)).into()),
    }
}

fn read_watch(game: Game, levels: &str) -> Result<Intent, Refusal> {
    match levels.split_whitespace().collect::<Vec<_>>()[..] {
        [red, yellow] => {
            Ok(Intent::Seat(Players { red: Player::named(game, red)?, yellow: Player::named(game, yellow)? }))
        }
        _ => Err("name two levels, like watch hard easy".into()),
    }
}
