//! Live games.

use super::board;
use super::grammar::{count, paragraph};
use crate::archive::Scene;
use crate::protocol::{Denial, TimeControl};
use crate::rules::Side;
use crate::session::{Connection, LiveNews, Outage};

/// "2:05".
pub fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn time_control(control: TimeControl) -> String {
    format!(
        "{} each, and {} more for each move",
        count(usize::from(control.seconds / 60), "minute"),
        count(control.increment.into(), "second")
    )
}

pub fn outage(outage: &Outage) -> String {
    match outage {
        Outage::Silent(server) => format!("No server for live games answers at {server}."),
        Outage::Distrusted(server) => format!("The server at {server} has no certificate that this computer trusts."),
    }
}

pub fn news(news: &LiveNews) -> String {
    let who = |side: &Option<Side>| side.map_or("Your friend", board::side);
    match news {
        LiveNews::Invited(link) => format!("You are Red, and you start. Send your friend this link: {link}"),
        LiveNews::Entered(scene, control) => paragraph([
            Some(match scene.players.lone_human() {
                Some(own) => format!("{}, live. You are {}.", scene.game().rules().title(), board::side(own)),
                None => format!("{}, live. Both seats are taken, so you are watching.", scene.game().rules().title()),
            }),
            control.map(|control| format!("The clock gives {}.", time_control(control))),
            (!scene.line.is_empty()).then(|| board::last_move(scene)),
            Some(board::turn_or_result(scene)),
        ]),
        LiveNews::Unreachable(cause) => format!("{} Fourfold is trying again.", outage(cause)),
        LiveNews::Reconnected => "Connected again.".into(),
        LiveNews::Joined => "Your friend has joined.".into(),
        LiveNews::Presence(side, is_here) => {
            format!("{} is {}.", who(side), if *is_here { "connected" } else { "not connected" })
        }
        LiveNews::Offer { by, is_own, is_over } => {
            let thing = if *is_over { "rematch" } else { "draw" };
            match (is_own, by) {
                (true, _) => format!("You offer a {thing}."),
                (false, None) => format!("Your friend offers a {thing}. Type {thing} to accept."),
                (false, _) => format!("{} offers a {thing}.", who(by)),
            }
        }
        LiveNews::TimeLeft(left) => format!("You have {}.", clock(*left)),
        LiveNews::Standing { connection, is_friend_here, awaits_guest, clocks } => paragraph([
            Some(match (connection, is_friend_here) {
                (Connection::Trying | Connection::Down, _) => "You are not connected.".into(),
                _ if *awaits_guest => "Nobody has joined yet.".into(),
                (_, Some(is_here)) => self::news(&LiveNews::Presence(None, *is_here)),
                (_, None) => "You are watching.".into(),
            }),
            clocks.map(|[red, yellow]| format!("Red has {}, and Yellow {}.", clock(red), clock(yellow))),
        ]),
    }
}

/// "Four-Patch, 3 moves: Your turn".
pub fn live_game(scene: &Scene) -> String {
    format!("{}, {}: {}", scene.game().rules().title(), count(scene.line.len(), "move"), board::headline(scene))
}

pub fn live_games(games: &[Scene]) -> String {
    let lines: String = (1..).zip(games).map(|(number, scene)| format!("{number}: {}.\n", live_game(scene))).collect();
    if games.is_empty() {
        "You have no live game going on. Type invite to start one.".into()
    } else {
        lines + "Type live and a number."
    }
}

pub fn denial(reason: Denial) -> &'static str {
    match reason {
        Denial::Version | Denial::Malformed | Denial::TooLarge => {
            "That server speaks another version of Fourfold. Update, or reload the page."
        }
        Denial::TooFast => "That was too fast for the server.",
        Denial::NoSuchRoom => {
            "The server has no such game. The link may be damaged, or the game was left for too long."
        }
        Denial::TooManyRooms => "Too many games have been started from your network today.",
        Denial::TooManyConnections => "There are too many connections from your network.",
        Denial::TooManyWatchers => "Too many people are watching that game.",
        Denial::ServerFull => "The server is full. Try again later.",
        Denial::Storage => "The server could not store that, so nothing has changed. Try again.",
        Denial::NotSeated => "You are only watching this game.",
        Denial::NotYourTurn => "It is your friend's turn.",
        Denial::Stale | Denial::Illegal => "The game had moved on before that arrived.",
    }
}
