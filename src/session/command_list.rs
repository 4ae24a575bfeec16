//! Every command: its name, its purpose, and how its argument is read.

use super::command::{find, shortened};
use super::{
    Aid, CommandError, Destination, Intent, Line, LinkError, LiveIntent, Part, Pick, Reading, Refusal, Retry,
    SetUpIntent, Step, Upkeep,
};
use crate::archive::{Player, Players};
use crate::coach::{Term, Theme};
use crate::opponents::Level;
use crate::protocol::{ActKind, Terms, TimeControl};
use crate::rules::{Game, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Reading,
    Playing,
    Live,
    Learning,
    Keeping,
}

pub struct Command {
    pub name: &'static str,
    /// What may follow the name.
    pub arguments: &'static str,
    pub purpose: &'static str,
    pub topic: Topic,
    /// Which release brought it. A start of a name goes to the earliest that has it.
    pub(super) release: u8,
    /// None if the argument does not fit.
    pub(super) read: fn(Game, &str) -> Result<Option<Intent>, Refusal>,
}

macro_rules! plain {
    ($release:literal, $topic:ident, $name:literal, $purpose:literal, $intent:expr) => {
        with!($release, $topic, $name, "", $purpose, |_, argument| Ok(argument.is_empty().then(|| $intent.into())))
    };
}

macro_rules! with {
    ($release:literal, $topic:ident, $name:literal, $arguments:literal, $purpose:literal, $read:expr) => {
        Command {
            name: $name,
            arguments: $arguments,
            purpose: $purpose,
            topic: Topic::$topic,
            release: $release,
            read: $read,
        }
    };
}

pub static COMMANDS: &[Command] = &[
    plain!(1, Reading, "status", "reads whose turn it is, and the board", Reading::Status),
    with!(2, Reading, "column", "LETTER", "reads one column", |game, name| {
        Ok(game
            .parse_cell(&format!("{name}1"))
            .or(game.parse_move(name).ok())
            .map(|cell| part(Part::Column(cell.column()))))
    }),
    with!(2, Reading, "row", "N", "reads one row", |game, name| {
        Ok(game.parse_cell(&format!("a{name}")).map(|cell| part(Part::Row(cell.row()))))
    }),
    with!(2, Reading, "cell", "CELL", "reads one cell, like d1", |game, name| Ok(game
        .parse_cell(name)
        .map(Part::Cell)
        .map(part))),
    with!(3, Reading, "diagonal", "CELL", "reads both diagonals through a cell", |game, name| {
        Ok(game.parse_cell(name).map(Part::Diagonals).map(part))
    }),
    plain!(3, Reading, "heights", "reads how many pieces each column holds", Reading::Part(Part::Heights)),
    plain!(3, Reading, "repeat", "says the last words again", Intent::Repeat),
    plain!(3, Reading, "brief", "turns shorter words on or off", Intent::ToggleBrief),
    with!(3, Reading, "?", "", "says what you can type here", |game, name| match name {
        "" => Ok(Some(Reading::WhatNow.into())),
        _ => read_help(game, name),
    }),
    plain!(1, Reading, "last", "repeats the last move", Reading::Last),
    plain!(1, Reading, "moves", "lists the moves so far", Reading::Moves),
    plain!(1, Reading, "rules", "reads the rules", Reading::Rules),
    with!(
        1,
        Reading,
        "help",
        "[COMMAND or TERM]",
        "lists the commands, or explains one, or a term of the coach's",
        read_help
    ),
    plain!(3, Reading, "glossary", "lists the coach's terms", Reading::Glossary),
    plain!(1, Playing, "undo", "takes your move back", Intent::Undo),
    plain!(1, Playing, "redo", "plays it again", Intent::Redo),
    plain!(1, Playing, "new", "starts a new game or puzzle", Intent::New),
    with!(
        1,
        Playing,
        "opponent",
        "LEVEL",
        "picks a level, a rung's number, ladder, human for two players, or friend for a game by links",
        |game, level| {
            // Whether the level plays is for the player's own board to say, and another may be on show.
            let player =
                Player::named(game, level).or_else(|cause| Level::from_id(level).map(Player::Computer).ok_or(cause))?;
            Ok(Some(Destination::Opponent(player).into()))
        }
    ),
    with!(1, Playing, "watch", "LEVEL LEVEL", "lets two levels play", read_watch),
    with!(1, Playing, "play", "[GAME]", "returns to your game, or changes game", read_game),
    with!(
        4,
        Playing,
        "size",
        "[COLUMNSxROWS]",
        "reads the board's size, or starts a game on another, like 8x7",
        |_, text| {
            Ok(Some(if text.is_empty() { Reading::Size.into() } else { Destination::Size(text.parse()?).into() }))
        }
    ),
    with!(
        4,
        Playing,
        "swap",
        "[on or off]",
        "takes the first move as your own; or starts a game with or without that rule",
        |_, word| {
            let rule = |is_on| Destination::SwapRule(is_on).into();
            Ok(one_of(word, [("", Intent::Swap), ("on", rule(true)), ("off", rule(false))]))
        }
    ),
    plain!(1, Playing, "continue", "goes back to the game that you left", Destination::Continue),
    with!(
        2,
        Playing,
        "tally",
        "[reset or undo]",
        "reads the running score, starts it afresh, or undoes that",
        |_, what| {
            Ok(one_of(
                what,
                [("", Reading::Tally.into()), ("reset", Upkeep::ResetTally.into()), ("undo", Upkeep::UndoReset.into())],
            ))
        }
    ),
    plain!(2, Playing, "rating", "reads your rating, and how it has gone", Reading::Rating),
    with!(
        2,
        Live,
        "invite",
        "[1+2, 3+3 or 10+5]",
        "gives a link for a friend to play you live; with 3+3, each has 3 minutes and gains 3 seconds a move",
        |game, text| {
            let is_named =
                |clock: &TimeControl| [clock.id(), (clock.seconds / 60).to_string()].contains(&text.replace(' ', ""));
            let clock = TimeControl::CHOICES.into_iter().find(is_named);
            Ok((clock.is_some() || text.is_empty()).then(|| LiveIntent::Invite(Terms { game, clock }).into()))
        }
    ),
    plain!(2, Live, "resign", "gives up a live game", LiveIntent::Act(ActKind::Resign)),
    plain!(2, Live, "draw", "offers a draw, or accepts one", LiveIntent::Act(ActKind::Draw)),
    plain!(2, Live, "rematch", "offers another game, or accepts one", LiveIntent::Act(ActKind::Rematch)),
    plain!(3, Live, "accept", "accepts your friend's offer", LiveIntent::Accept),
    plain!(3, Live, "decline", "turns it down", LiveIntent::Act(ActKind::Decline)),
    plain!(3, Live, "clock", "reads both clocks", LiveIntent::Clock),
    plain!(3, Live, "join", "takes the free seat in the game that you are watching", LiveIntent::Act(ActKind::Join)),
    plain!(3, Live, "unseat", "frees your friend's seat, until they have moved", LiveIntent::Act(ActKind::FreeSeat)),
    plain!(3, Live, "withdraw", "ends an invitation that nobody has taken", LiveIntent::Act(ActKind::Withdraw)),
    with!(2, Live, "live", "[N]", "lists your live games, or returns to number N", |_, text| match text {
        "" => Ok(Some(LiveIntent::List.into())),
        _ => Ok(Some(LiveIntent::Resume(Pick::Number(number(text)?)).into())),
    }),
    with!(2, Live, "server", "[ADDRESS]", "reads where live games are held, or sets it", |_, text| {
        Ok(Some(LiveIntent::Server((!text.is_empty()).then(|| text.into())).into()))
    }),
    plain!(1, Learning, "hint", "gives the idea, then the move", Aid::Hint),
    plain!(2, Learning, "why", "shows best play after a move or a hint", Aid::WhyBySteps),
    plain!(1, Learning, "analysis", "turns the score of each move on or off", Aid::ToggleAnalysis),
    plain!(1, Learning, "threats", "turns threats on or off", Aid::ToggleThreats),
    plain!(1, Learning, "review", "grades every move", Aid::Review),
    plain!(2, Learning, "errors", "lists a review's errors", Aid::ListErrors),
    plain!(2, Learning, "next", "goes to the next key moment or error, or on with a lesson", Aid::Next),
    plain!(2, Learning, "previous", "goes to the one before", Aid::Previous),
    plain!(1, Learning, "back", "steps back through the game", Step::Back),
    plain!(1, Learning, "forward", "steps forward, or back from a side line", Step::Forward),
    with!(1, Learning, "jump", "N", "shows the board after move N", |_, text| Ok(Some(Step::To(number(text)?).into()))),
    with!(1, Learning, "try", "[back or a colour]", "lets you play an error again, and then your next", |_, which| {
        let retry = Side::from_id(which).map(Retry::As).map(Aid::TryAgain).map(Intent::from);
        Ok(retry.or(one_of(
            which,
            [("", Retry::Next), ("back", Retry::Previous)].map(|(word, retry)| (word, Aid::TryAgain(retry).into())),
        )))
    }),
    plain!(2, Learning, "done", "leaves a line, a retry, a review or a puzzle", Intent::Done),
    with!(2, Learning, "lesson", "[N]", "lists the lessons, or starts number N", |game, text| match text {
        "" => Ok(Some(Reading::Lessons.into())),
        _ => Ok(Some(Destination::Lesson(game.standard(), number(text)?).into())),
    }),
    with!(1, Learning, "puzzle", "[THEME]", "sets a puzzle; after a theme or any, keeps to that", read_theme),
    plain!(2, Learning, "themes", "lists the puzzles' themes, and how you do at each", Reading::Themes),
    plain!(3, Learning, "learn", "starts the lesson for the comment that you have just had", Aid::Learn),
    plain!(
        3,
        Learning,
        "suggest",
        "names the error that you make most, and what to do about it",
        Intent::Suggest { aloud: true }
    ),
    with!(
        3,
        Learning,
        "openings",
        "[MOVES or play]",
        "browses the openings, or plays on from the one on show",
        |_, text| {
            Ok(Some(Intent::Go(match text.to_lowercase().as_str() {
                "" => Destination::Openings(None),
                "play" => Destination::PlayOn,
                _ => Destination::Openings(Some(Line::parse(Game::FourInARow, text).map_err(LinkError::Moves)?)),
            })))
        }
    ),
    with!(
        3,
        Learning,
        "drill",
        "[a colour]",
        "practises the openings that are due, and that side's moves in the one on show",
        |_, text| {
            let side = Side::from_id(text);
            Ok((side.is_some() || text.is_empty()).then(|| Aid::Drill(side).into()))
        }
    ),
    with!(
        3,
        Learning,
        "setup",
        "[analyse, play, clear or a colour]",
        "sets up a position; analyses, plays or clears it; or says who is to move",
        read_set_up
    ),
    with!(3, Learning, "place", "COLOUR MOVE", "puts a piece on a position that you are setting up", |game, text| {
        let (colour, place) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Ok(Side::from_id(colour).and_then(|side| read_placing(game, Some(side), place.trim())))
    }),
    with!(3, Learning, "erase", "MOVE", "takes a piece off it", |game, place| Ok(read_placing(game, None, place))),
    plain!(1, Learning, "daily", "sets the puzzle of the day", Destination::Daily),
    with!(1, Keeping, "copy", "[moves]", "copies a link to this position, or its moves", |_, what| {
        Ok(one_of(what, [("", Intent::CopyLink), ("link", Intent::CopyLink), ("moves", Intent::CopyMoves)]))
    }),
    with!(1, Keeping, "open", "TEXT", "opens a link, a move list or a board", |_, text| Ok(Some(
        Destination::Link(text.into()).into()
    ))),
    with!(1, Keeping, "games", "[N]", "lists your games, or opens number N", |_, text| match text {
        "" => Ok(Some(Upkeep::List.into())),
        _ => Ok(Some(Destination::Stored(Pick::Number(number(text)?)).into())),
    }),
    with!(2, Keeping, "delete", "N", "deletes game number N", |_, text| match text {
        "" => Ok(None),
        _ => Ok(Some(Upkeep::Delete(Pick::Number(number(text)?)).into())),
    }),
    plain!(2, Keeping, "restore", "undoes the last deletion or reset", Upkeep::Restore),
    plain!(1, Keeping, "export", "saves your games as a CSV file", Upkeep::Export),
    with!(2, Keeping, "import", "[FILE]", "adds the games of such a file", |_, path| {
        // A terminal puts quotes around a file that is dropped on it.
        let path = path.trim_matches(['"', '\'']);
        Ok(Some(Upkeep::ChooseImport((!path.is_empty()).then(|| path.into())).into()))
    }),
];

fn part(part: Part) -> Intent {
    Reading::Part(part).into()
}

fn one_of<const N: usize>(word: &str, choices: [(&str, Intent); N]) -> Option<Intent> {
    choices.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, intent)| intent)
}

fn number(text: &str) -> Result<usize, CommandError> {
    text.parse().map_err(|_| CommandError::NotANumber(shortened(text)))
}

/// A command's whole name comes first, then a term, and then the start of a command.
fn read_help(_: Game, name: &str) -> Result<Option<Intent>, Refusal> {
    let is_command = COMMANDS.iter().any(|command| command.name.eq_ignore_ascii_case(name));
    Ok(Some(Intent::Read(match Term::named(name) {
        _ if name.is_empty() => Reading::Help(None),
        Some(term) if !is_command => Reading::Meaning(term),
        _ => match find(name) {
            Err(CommandError::Unknown(text)) => return Err(CommandError::NoHelp(text).into()),
            found => Reading::Help(Some(found?.name)),
        },
    })))
}

fn read_set_up(_: Game, word: &str) -> Result<Option<Intent>, Refusal> {
    let turn = Side::from_id(word).map(|side| SetUpIntent::Turn(side).into());
    Ok(turn.or(one_of(
        word,
        [
            ("", Destination::SetUp.into()),
            ("analyse", Destination::Analysis.into()),
            ("analyze", Destination::Analysis.into()),
            ("play", Destination::PlayOn.into()),
            ("clear", SetUpIntent::Clear.into()),
        ],
    )))
}

fn read_placing(game: Game, colour: Option<Side>, place: &str) -> Option<Intent> {
    let intent = match game.parse_move(place) {
        _ if place.is_empty() => SetUpIntent::Choose(colour),
        Ok(aim) => SetUpIntent::Put(colour, aim),
        Err(_) => SetUpIntent::PutAt(colour, game.parse_cell(place)?),
    };
    Some(intent.into())
}

fn read_game(_: Game, name: &str) -> Result<Option<Intent>, Refusal> {
    match Game::from_id(&name.replace(' ', "-")) {
        Some(game) => Ok(Some(Destination::Game(game).into())),
        None if name.is_empty() => Ok(Some(Destination::Play.into())),
        None => Err(CommandError::NoSuchGame(shortened(name)).into()),
    }
}

fn read_theme(game: Game, name: &str) -> Result<Option<Intent>, Refusal> {
    let name = name.to_lowercase().replace(' ', "-");
    let matches: Vec<_> = Theme::all(game).iter().filter(|theme| theme.id().starts_with(&name)).collect();
    Ok(Some(Intent::Go(match (name.as_str(), &matches[..]) {
        ("", _) => Destination::Puzzle,
        ("any", _) => Destination::Theme(game, None),
        // `open` meant the open three before there were openings.
        (_, [theme] | [theme, Theme::Openings]) => Destination::Theme(game, Some(**theme)),
        _ => return Err(Refusal::NoSuchTheme(game)),
    })))
}

fn read_watch(game: Game, levels: &str) -> Result<Option<Intent>, Refusal> {
    let [red, yellow] = levels.split_whitespace().collect::<Vec<_>>()[..] else { return Ok(None) };
    let players = Players { red: Player::named(game, red)?, yellow: Player::named(game, yellow)? };
    Ok((!players.has(Player::Friend)).then(|| Destination::Seats(players).into()))
}
