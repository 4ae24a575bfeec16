//! Stored games and scores.

use super::board::{name, object, player, rung, side, versus};
use super::grammar::{count, paragraph};
use super::headline;
use crate::archive::{Imported, Player, Players, RecordKind, Results, leading_side, now};
use crate::rules::{Game, Ruling};
use crate::session::Listing;

/// "You beat Medium".
pub fn title(Listing { scene, kind, .. }: &Listing) -> String {
    match scene.winner() {
        Some(winner) => format!("{} beat {}", name(scene.players, winner), object(scene.players, !winner)),
        None if scene.is_over() => format!("{}: draw", versus(scene.players)),
        None if matches!(kind, RecordKind::ByLinks { .. }) => format!("{}, by links", headline(scene)),
        None => format!("{}: unfinished", versus(scene.players)),
    }
}

/// "3 days ago".
pub fn ago(date: u64) -> String {
    match (now().saturating_sub(date) / 60_000) as usize {
        0 => "just now".into(),
        minutes @ 1..60 => count(minutes, "minute") + " ago",
        minutes @ 60..2880 => count(minutes / 60, "hour") + " ago",
        minutes => count(minutes / 1440, "day") + " ago",
    }
}

/// "Four-Patch, 12 moves, 3 days ago, with help".
pub fn details(Listing { scene, kind, is_helped, started }: &Listing) -> String {
    let mut parts = vec![
        format!("{}{}", scene.game().title(), rung(scene.players)),
        count(scene.line.len(), "move"),
        ago(*started),
    ];
    match *kind {
        RecordKind::Live { side: own, clock: Some(clock) } => {
            parts.push(format!("live at {} as {}", clock.id(), side(own)))
        }
        RecordKind::Live { side: own, clock: None } => parts.push(format!("live as {}", side(own))),
        RecordKind::ByLinks { side: own, .. } => parts.push(format!("by links as {}", side(own))),
        RecordKind::Here | RecordKind::Opened { .. } => {}
    }
    match scene.ruling {
        Some(Ruling::Resigned(_)) => parts.push("by resignation".into()),
        Some(Ruling::OutOfTime(_)) => parts.push("on time".into()),
        Some(Ruling::Agreed) => parts.push("by agreement".into()),
        None => {}
    }
    if *is_helped {
        parts.push("with help".into());
    }
    parts.join(", ")
}

pub fn listing(listing: &Listing) -> String {
    format!("{}; {}.", title(listing), details(listing))
}

pub fn results(Results { wins, draws, losses }: Results) -> String {
    format!("{wins} won, {draws} drawn, {losses} lost")
}

/// "You 1, Easy 0, draws 0."
pub fn tally(players: Players, Results { wins, draws, losses }: Results) -> String {
    let first = leading_side(players);
    // A rung's number must not run into its score.
    let label = |side| name(players, side) + if name(players, side).ends_with(char::is_numeric) { ":" } else { "" };
    format!("{} {wins}, {} {losses}, draws {draws}.", label(first), label(!first))
}

pub fn games(number: usize, newest: &[Listing], totals: &[((Game, Player), [Results; 2])]) -> String {
    let mut words = format!("You have {}.", count(number, "stored game"));
    for (number, game) in (1..).zip(newest) {
        words += &format!(" {number}: {}", listing(game));
    }
    for &((game, opponent), both) in totals {
        let [alone, helped] = both.map(results);
        words += &format!(" {} against {}: {alone}; with help, {helped}.", game.title(), player(opponent));
    }
    words
}

pub fn imported(Imported { added, updated, known, deleted }: Imported) -> String {
    paragraph([
        Some(format!("Imported {}.", count(added, "game"))),
        (updated > 0).then(|| format!("Brought up to date: {updated}.")),
        (known > 0).then(|| format!("Here already: {known}.")),
        (deleted > 0).then(|| format!("Deleted here, and so left out: {deleted}.")),
    ])
}
