//! Live games.

use super::grammar::{count, paragraph};
use super::{board, games};
use crate::connection::Outage;
use crate::protocol::{ActKind, Denial, TimeControl};
use crate::rules::{Game, Side};
use crate::session::{Call, ClockReading, ConnectionState, LiveNews, LiveSummary, Offer, Whereabouts};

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

/// "1+2 is 1 minute each, plus 2 seconds a move."
pub fn explain_clock(control: TimeControl) -> String {
    let (minutes, seconds) =
        (count(usize::from(control.seconds / 60), "minute"), count(control.increment.into(), "second"));
    format!("{} is {minutes} each, plus {seconds} a move.", control.id())
}

pub fn clock_terms(control: Option<TimeControl>) -> String {
    control.map_or("There is no clock.".into(), |control| format!("The clock gives {}.", time_control(control)))
}

pub fn outage(outage: Outage, server: &str) -> String {
    match outage {
        Outage::Silent => format!("No server for live games answers at {server}."),
        Outage::Distrusted => format!("The server at {server} has no certificate that this computer trusts."),
        Outage::Refused(reason) => denial(reason).into(),
        Outage::NotUnderstood => denial(Denial::Version).into(),
    }
}

fn offer(offer: Offer) -> &'static str {
    if offer == Offer::Draw { "draw" } else { "rematch" }
}

pub fn unsent(kind: &ActKind) -> &'static str {
    match kind {
        ActKind::Move(_) | ActKind::Swap => "Your move is not sent yet.",
        ActKind::Resign => "Your resignation is not sent yet.",
        ActKind::Draw | ActKind::Rematch => "Your offer or answer is not sent yet.",
        ActKind::Decline => "Your answer is not sent yet.",
        ActKind::Join | ActKind::FreeSeat | ActKind::Withdraw => "Your request is not sent yet.",
    }
}

pub fn news(news: &LiveNews) -> String {
    match news {
        LiveNews::Invited(link) => format!("You are Red, and you start. Send your friend this link: {link}"),
        LiveNews::Entered(summary) => entered(summary),
        LiveNews::Unreachable(Outage::Refused(Denial::NoSuchRoom), _) => {
            "The server no longer has this game. Any seat and moves of yours are kept.".into()
        }
        LiveNews::Unreachable(cause, server) => format!("{} Fourfold is trying again.", outage(*cause, server)),
        LiveNews::Reconnected => "Connected again.".into(),
        LiveNews::NotUnderstood => {
            "The server said something that this Fourfold does not understand. Update, or reload the page.".into()
        }
        LiveNews::Unsent(kind) => format!("{} Fourfold keeps trying.", unsent(kind)),
        LiveNews::ServerIsStuck => {
            "The server cannot store anything just now. No clock runs meanwhile, and Fourfold keeps trying.".into()
        }
        LiveNews::Sent => "It is sent now.".into(),

        LiveNews::Joined => "Your friend has joined.".into(),
        LiveNews::SeatFreed => "The second seat is free again.".into(),
        LiveNews::SeatLost => "The inviter has freed your seat.".into(),
        LiveNews::Withdrawn => "This invitation has been withdrawn.".into(),
        LiveNews::Presence(side, is_here) => {
            format!(
                "{} is {}.",
                side.map_or("Your friend", board::side),
                if *is_here { "connected" } else { "not connected" }
            )
        }
        LiveNews::YouOffer(thing) => format!("You offer a {}.", offer(*thing)),
        LiveNews::FriendOffers(thing) => format!("Your friend offers a {}. You can accept or decline.", offer(*thing)),
        LiveNews::SideOffers(side, thing) => format!("{} offers a {}.", board::side(*side), offer(*thing)),
        LiveNews::YouDecline(thing) => format!("You decline the {}.", offer(*thing)),
        LiveNews::FriendDeclines(thing) => format!("Your friend declines the {}.", offer(*thing)),

        LiveNews::YourMove => "It is your move.".into(),
        LiveNews::RematchAccepted => "Your friend has accepted the rematch.".into(),
        LiveNews::Over(scene) => match (scene.ruling, scene.winner()) {
            (None, Some(_)) => format!("{}.", board::headline(scene)),
            _ => board::turn_or_result(scene),
        },

        LiveNews::TimeLeft(left) => format!("You have {}.", clock(*left)),
        LiveNews::TimeIsShort(left) => {
            format!("Time is short: you have {}.", count(left.div_ceil(1000) as usize, "second"))
        }
        LiveNews::Clock(Some(reading)) => clocks(reading),
        LiveNews::Clock(None) => "There is no clock to read.".into(),
    }
}

pub fn from_elsewhere(game: Game, all: &[LiveNews]) -> String {
    let start = format!("In your live {} game:", game.title());
    paragraph([Some(start)].into_iter().chain(all.iter().map(|one| Some(news(one)))))
}

fn entered(summary: &LiveSummary) -> String {
    let (scene, title) = (&summary.scene, summary.scene.game().title());
    if summary.is_withdrawn {
        return "This invitation has been withdrawn.".into();
    } else if summary.is_open {
        return format!(
            "You are invited to play {title} live. {} Join to take the seat.",
            clock_terms(summary.control)
        );
    }
    paragraph([
        Some(match scene.players.lone_human() {
            Some(own) => format!("{title}, live. You are {}.", board::side(own)),
            None => format!("{title}, live. Both seats are taken, so you are watching."),
        }),
        summary.control.map(|control| clock_terms(Some(control))),
        (!scene.line.is_empty()).then(|| board::last_move(scene)),
        Some(board::turn_or_result(scene)),
        (summary.friend == Some(Whereabouts::Away)).then(|| whereabouts(Whereabouts::Away).into()),
        summary.friends_offer.map(|thing| news(&LiveNews::FriendOffers(thing))),
        summary.unsent.as_ref().map(|kind| unsent(kind).into()),
    ])
}

fn whereabouts(friend: Whereabouts) -> &'static str {
    match friend {
        Whereabouts::NotJoined => "Nobody has joined yet.",
        Whereabouts::AtBoard => "Your friend is connected.",
        Whereabouts::Elsewhere => "Your friend is connected, but not at this board.",
        Whereabouts::Away => "Your friend is not connected.",
    }
}

/// Why the clock is not running, if it should be by now.
pub fn standstill(reading: &ClockReading) -> Option<&'static str> {
    if reading.waits_to_start {
        Some("The clock starts once both have moved, and both are at the board.")
    } else if reading.is_guessed {
        Some("If the fault is the server's, you get this time back.")
    } else if reading.waits_for_server {
        Some("The clock stands, since the server has had trouble.")
    } else {
        None
    }
}

fn clocks(reading: &ClockReading) -> String {
    let left = |side: Side| clock(reading.left[side as usize]);
    let times = match reading.you {
        Some(own) => format!("You have {}, and your friend has {}.", left(own), left(!own)),
        None => format!("Red has {}, and Yellow {}.", left(Side::Red), left(Side::Yellow)),
    };
    paragraph([Some(times), standstill(reading).map(Into::into)])
}

/// For `status`.
pub fn standing(summary: &LiveSummary) -> String {
    let company = match summary.friend {
        _ if summary.connection != ConnectionState::Up => "You are not connected.",
        _ if summary.is_withdrawn => "The invitation is withdrawn.",
        Some(friend) => whereabouts(friend),
        None if summary.is_open => "Join to take the free seat.",
        None => "You are watching.",
    };
    paragraph([
        Some(company.into()),
        summary.unsent.as_ref().map(|kind| unsent(kind).into()),
        summary.friends_offer.map(|thing| news(&LiveNews::FriendOffers(thing))),
        summary.clock.as_ref().map(clocks),
    ])
}

/// "Your turn".
pub fn live_title(summary: &LiveSummary) -> String {
    match summary.friends_offer {
        _ if summary.is_open => "Invitation".into(),
        Some(thing) => format!("Friend offers a {}", offer(thing)),
        None => board::headline(&summary.scene),
    }
}

/// "Four-Patch, 3 moves".
fn live_subject(summary: &LiveSummary) -> String {
    let (title, control) = (summary.scene.game().title(), summary.control.map(TimeControl::id));
    match (summary.is_open, control) {
        (true, control) => format!("{title}, {}, {}", control.unwrap_or("no clock".into()), games::ago(summary.made)),
        (false, Some(control)) => format!("{title}, {control}, {}", count(summary.scene.line.len(), "move")),
        (false, None) => format!("{title}, {}", count(summary.scene.line.len(), "move")),
    }
}

fn caveat(summary: &LiveSummary) -> Option<&'static str> {
    match summary.connection {
        _ if let Some(kind) = &summary.unsent => Some(unsent(kind)),
        ConnectionState::Up => None,
        _ => Some("This is as you last saw it."),
    }
}

pub fn live_details(summary: &LiveSummary) -> String {
    paragraph([Some(live_subject(summary) + "."), caveat(summary).map(Into::into)])
}

pub fn live_games(games: &[LiveSummary]) -> String {
    let line = |(number, summary)| {
        let state = format!("{number}: {}: {}.", live_subject(summary), live_title(summary));
        paragraph([Some(state), caveat(summary).map(Into::into)]) + "\n"
    };
    if games.is_empty() {
        "You have no live game going on. Type invite to start one.".into()
    } else {
        (1..).zip(games).map(line).collect::<String>() + "Type live and a number."
    }
}

pub fn call(call: Call) -> &'static str {
    match call {
        Call::Offer(Offer::Draw) => "Live: draw?",
        Call::Offer(Offer::Rematch) => "Live: rematch?",
        Call::YourMove => "Live: your move",
        Call::FriendWaits => "Live: friend waits",
    }
}

pub fn denial(reason: Denial) -> &'static str {
    match reason {
        Denial::Version | Denial::Malformed | Denial::TooLarge => {
            "That server speaks another version of Fourfold. The older of the two needs an update."
        }
        Denial::TooFast => "That was too fast for the server.",
        Denial::NoSuchRoom => {
            "The server has no such game. The link may be damaged, or the game was left for too long."
        }
        Denial::TooManyRooms => "Too many games have been started from your network today.",
        Denial::TooManyConnections => "There are too many connections from your network.",
        Denial::TooManyWatchers => "Too many people are watching that game.",
        Denial::ServerFull => "The server is full.",
        Denial::Storage => "The server cannot store anything just now.",
        Denial::NotSeated => "You are only watching this game.",
        Denial::NotYourTurn => "It is your friend's turn.",
        Denial::Stale | Denial::Illegal => "The game had moved on before that arrived.",
        Denial::SeatTaken => "Somebody else has taken the seat.",
    }
}
