//! How games are won. What holds only in the line shown is said to hold "in best play".

use super::board;
use super::grammar::{capital, list};
use crate::archive::Scene;
use crate::coach::{Blow, BlowShape, Making, Motif, Squeeze};
use crate::rules::{Cell, Side};
use crate::solver::Plan;

/// The side whose move is in question, or the other. Only modal verbs follow it, since it may be "you".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    side: Side,
    you: Option<Side>,
}

impl Party {
    /// Whoever made move `ply + 1`.
    pub fn mover(game: &Scene, ply: usize) -> Self {
        Self { side: game.first.after(ply), you: game.players.lone_human() }
    }

    pub fn you(side: Side) -> Self {
        Self { side, you: Some(side) }
    }

    pub fn colour(side: Side) -> Self {
        Self { side, you: None }
    }

    pub fn other(self) -> Self {
        Self { side: !self.side, ..self }
    }

    pub fn name(self) -> &'static str {
        if self.you == Some(self.side) { "you" } else { board::side(self.side) }
    }

    pub fn owns(self) -> String {
        if self.you == Some(self.side) { "your".into() } else { format!("{}'s", self.name()) }
    }
}

/// What follows "Yellow can": "make an open three with e1…". Unless it `tells`, it leaves the moves out.
pub fn deed(motif: &Motif, who: Party, tells: bool) -> String {
    let with = |cell: Cell| if tells { format!(" with {cell}") } else { String::new() };
    let other = who.other();
    match motif {
        Motif::Win(cell) => format!("win at {cell}."),
        Motif::Attack { threats, blow } if threats.is_empty() => format!("{}.", strike(blow, "", &with(blow.play))),
        Motif::Attack { threats, blow } => {
            let cells = if tells { format!(" with {}", list(threats)) } else { String::new() };
            let blocks = if threats.len() == 1 { "a block" } else { "one block after another" };
            format!("force {blocks}{cells}, and then {}.", strike(blow, "", &with(blow.play)))
        }
        Motif::Plan { play, plan } => {
            let first = if tells { format!("play {play}, and then ") } else { String::new() };
            format!("{first}answer on top of each of {} moves{}", other.owns(), outcome_of(plan, other))
        }
        Motif::Squeeze(squeeze) => {
            let (threat, row) = (squeeze.threat, row_of(squeeze, other));
            let (deed, comes) = match squeeze.making {
                Making::Standing => (format!("wait with the threat at {threat}"), ""),
                Making::Now(play) => (format!("make a threat at {threat}{}", with(play)), ""),
                Making::Later(_) => (format!("aim for a threat at {threat}"), " that works:"),
                Making::Distant => {
                    return format!(
                        "win a long fight. The line shown ends with a threat at {threat}, {row}: {}",
                        gives_way(other)
                    );
                }
            };
            format!("{deed}, {row}. In best play{comes} {}", gives_way(other))
        }
        Motif::GiveWay { concession, blow } => format!(
            "wait for {0} to run out of moves. In best play {0} must give way with {concession}, which leads to {1}.",
            other.name(),
            pair(blow)
        ),
        Motif::Buildup { play, blow } => {
            format!("build an attack{}. In best play it ends in {}.", with(*play), pair(blow))
        }
    }
}

/// `can` is a modal verb, such as "could instead".
pub fn motif(motif: &Motif, who: Party, can: &str) -> String {
    capital(format!("{} {can} {}", who.name(), deed(motif, who, true)))
}

pub fn gives_way(loser: Party) -> String {
    format!("the safe moves run out, and {} must play under it.", loser.name())
}

/// "on an even row, which suits the second player".
pub fn row_of(squeeze: &Squeeze, loser: Party) -> String {
    match (squeeze.undercuts, squeeze.threat.is_on_odd_row(), squeeze.suits_winner) {
        (Some(higher), ..) => format!("below {} own at {higher}", loser.owns()),
        (None, true, true) => "on an odd row, which suits the first player".into(),
        (None, false, true) => "on an even row, which suits the second player".into(),
        (None, true, false) => "on an odd row".into(),
        (None, false, false) => "on an even row".into(),
    }
}

fn outcome_of(plan: &Plan, other: Party) -> String {
    let spares = match plan.spares.len() {
        0 => String::new(),
        _ => format!(", pairing off {}", list(plan.spares.iter())),
    };
    match plan.wins() {
        true => format!("{spares}. That wins, with {} if not before.", list(plan.group.iter())),
        false => format!("{spares}. Then {} can never get four.", other.name()),
    }
}

/// "make two threats at once with e1, at b1 and f1". `s` ends the verb.
pub fn strike(&Blow { threats: [first, second], shape, .. }: &Blow, s: &str, with: &str) -> String {
    match shape {
        BlowShape::OpenThree => format!("make{s} an open three{with}, winning at {first} or {second}"),
        BlowShape::Fork => format!("make{s} two threats at once{with}, at {first} and {second}"),
        BlowShape::Stacked => format!("stack{s} two threats{with}, so that a block at {first} opens {second}"),
    }
}

fn pair(&Blow { threats: [first, second], shape, .. }: &Blow) -> String {
    format!("{} at {first} and {second}", if shape == BlowShape::Stacked { "stacked threats" } else { "two threats," })
}

/// Without its cells, for an exercise that is not solved yet.
pub fn kind(motif: &Motif) -> &'static str {
    match motif {
        Motif::Win(_) => "a win in one move",
        Motif::Attack { threats, .. } if !threats.is_empty() => "a win by threats that must all be blocked",
        Motif::Attack { blow: Blow { shape: BlowShape::Stacked, .. }, .. } => "two threats, one on top of the other",
        Motif::Attack { .. } => "two threats at once",
        Motif::Plan { .. } => "a way to answer on top of every move",
        Motif::Squeeze(_) => "a threat that lasts until the safe moves run out",
        Motif::GiveWay { .. } => "a way to leave the other side no good move",
        Motif::Buildup { .. } => "a quiet move that starts an attack",
    }
}
