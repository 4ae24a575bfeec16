//! Sentences about a game, written to be heard.

use super::{COMMANDS, Record, Side};
use crate::rules::{Cell, Cells, Position};
use crate::solver::Analysis;

/// Gives a clause its capital and its full stop.
pub fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(characters).chain(['.']).collect()
}

/// "a", "a and b", "a, b and c".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 move", "2 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whose turn it is, or the result, in a few words.
pub fn headline(record: &Record) -> String {
    let (players, mover) = (record.players, record.side_to_move());
    match record.winner() {
        Some(winner) => players.does(winner, "win"),
        None if record.is_over() => "Draw".into(),
        None if players.lone_human() == Some(mover) => "Your turn".into(),
        None => format!("{} to move", players.name(mover)),
    }
}

pub fn turn_or_result(record: &Record) -> String {
    match record.winner() {
        Some(_) => format!("{} with {}.", headline(record), list(record.position().winning_cells().iter())),
        None if record.is_over() => "The board is full: it is a draw.".into(),
        None => sentence(&headline(record)),
    }
}

/// The last move, as it happens.
pub fn played(record: &Record) -> String {
    let last = record.pieces().last();
    last.map(|(cell, side)| format!("{} {cell}.", record.players.does(side, "play"))).unwrap_or_default()
}

pub fn last_move(record: &Record) -> String {
    match record.pieces().last() {
        Some((cell, side)) => format!("Last move: {side} at {cell}."),
        None => "No moves yet.".into(),
    }
}

pub fn moves(record: &Record) -> String {
    let moves: Vec<_> = record.pieces().map(|(cell, side)| format!("{side} {cell}")).collect();
    if moves.is_empty() { last_move(record) } else { format!("{}: {}.", count(moves.len(), "move"), moves.join(", ")) }
}

pub fn status(record: &Record) -> String {
    let sides = match record.players.lone_human() {
        Some(side) => format!("You are {side}, against {}", record.players[!side]),
        None if record.players.has_human() => record.players.to_string(),
        None => format!("Red is {}, and Yellow is {}", record.players.red, record.players.yellow),
    };
    let title = record.game().rules().title();
    format!("{title}. {sides}. {} {} {}", board(record), turn_or_result(record), last_move(record))
}

/// What is in one cell: "d3, red".
pub fn cell(record: &Record, cell: Cell) -> String {
    let winning = if record.position().winning_cells().contains(cell) { ", winning" } else { "" };
    format!("{cell}, {}{winning}", content(record, cell))
}

fn content(record: &Record, cell: Cell) -> String {
    record.side_at(cell).map_or("empty".into(), |side| side.to_string().to_lowercase())
}

pub fn board(record: &Record) -> String {
    let (rules, occupied) = (record.game().rules(), record.position().occupied());
    if occupied.is_empty() {
        return "The board is empty.".into();
    }
    let shown = if rules.has_gravity() { occupied } else { rules.cells() };
    let (mut sentences, mut empty_columns) = (Vec::new(), Vec::new());
    for column in 0..rules.columns() {
        let (letter, cells) = (Cell::new(column, 0).letter(), Cells::column(column));
        let contents: Vec<_> = (shown & cells).iter().map(|cell| content(record, cell)).collect();
        if (occupied & cells).is_empty() {
            empty_columns.push(letter);
        } else {
            sentences.push(format!("Column {letter}, from the bottom: {}.", contents.join(", ")));
        }
    }
    match empty_columns[..] {
        [] => {}
        [letter] => sentences.push(format!("Column {letter} is empty.")),
        _ => sentences.push(format!("Columns {} are empty.", list(empty_columns))),
    }
    sentences.join(" ")
}

/// The free cells that would complete a group for this side.
pub fn threats_of(record: &Record, side: Side) -> Cells {
    let position = record.position();
    let pieces = if side == record.side_to_move() { position.mover() } else { position.waiter() };
    if position.is_over() { Cells::NONE } else { position.threats(pieces) }
}

pub fn threats(record: &Record) -> String {
    let describe = |side| match threats_of(record, side) {
        Cells::NONE => format!("{side} has no threat."),
        cells => format!("{side} threatens {}.", list(cells.iter())),
    };
    Side::BOTH.map(describe).join(" ")
}

pub fn analysis(position: &Position, analysis: &Analysis) -> String {
    let moves = analysis
        .0
        .iter()
        .map(|&(cell, score)| format!("{} {}", position.game().move_name(cell), score.forecast(position)));
    format!("Analysis: {}.", moves.collect::<Vec<_>>().join("; "))
}

pub fn help() -> String {
    let commands =
        COMMANDS.iter().map(|command| [command.name, command.arguments, command.purpose].join(" ").replace("  ", " "));
    format!("Type a move, or the start of a command: {}.", commands.collect::<Vec<_>>().join("; "))
}
