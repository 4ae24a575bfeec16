//! How games are won, in whole sentences.

use super::grammar::{capital, list, paragraph};
use super::{Detail, board};
use crate::archive::Scene;
use crate::coach::{Blow, BlowShape, Buildup, Feature, Forcing, GoodRows, Motif, Squeeze};
use crate::rules::{Cell, Side};
use crate::solver::Plan;

/// The side whose move is in question, or the other. Only modal verbs and past tenses follow it, since it may be "you".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party {
    name: &'static str,
    others_name: &'static str,
}

const YOU: &str = "you";

impl Party {
    /// The reader of a printed puzzle.
    pub const ON_PAPER: Self = Self { name: YOU, others_name: "White" };

    /// Whoever made move `ply + 1`.
    pub fn mover(game: &Scene, ply: usize) -> Self {
        let side = game.first.after(ply);
        match game.players.lone_human() {
            Some(own) if own == side => Self::you(side),
            Some(own) => Self::you(own).other(),
            None => Self::colour(side),
        }
    }

    pub fn you(side: Side) -> Self {
        Self { name: YOU, others_name: board::side(!side) }
    }

    pub fn colour(side: Side) -> Self {
        Self { name: board::side(side), others_name: board::side(!side) }
    }

    pub fn other(self) -> Self {
        Self { name: self.others_name, others_name: self.name }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn owns(self) -> String {
        if self.name == YOU { "your".into() } else { format!("{}'s", self.name()) }
    }
}

/// What the motif's first move does for `who`. That move has just been named.
pub fn effect(motif: &Motif, who: Party, detail: Detail) -> String {
    let other = who.other();
    match motif {
        Motif::Win(_) => "That wins at once.".into(),
        Motif::Attack { threats, blow } => {
            paragraph([forcing(threats), Some(strike(&subject_after(threats, blow.play), blow))])
        }
        Motif::Plan { plan, .. } => answering_on_top(plan, who, detail),
        Motif::Squeeze(found) => squeeze(found, who, detail),
        Motif::GiveWay { .. } => format!("That puts {} in zugzwang: every move allows a winning attack.", other.name()),
        Motif::Stack { play, lower } => {
            let upper = lower.above();
            let stack = match play {
                Some(_) => format!("That stacks two threats, at {lower} and {upper}."),
                None => capital(format!("{} stacked threats at {lower} and {upper} then decide the game.", who.owns())),
            };
            paragraph([
                Some(stack),
                detail.extra(format!("As the column fills, a block at {lower} allows a win at {upper}.")),
            ])
        }
        Motif::Buildup(found) => buildup(found, who),
        Motif::GoodRow { pieces, rows, .. } => {
            format!(
                "That makes three in a line, with {}. Its threat is on an {} row, which suits {}.",
                list(pieces.iter()),
                parity(*rows),
                suited(*rows)
            )
        }
    }
}

/// What `who` gets after the other side's move, with the reply that gets it.
pub fn reply(motif: &Motif, who: Party, detail: Detail) -> String {
    let reply = motif.first_move().map(|cell| capital(format!("{} can reply {cell}.", who.name())));
    paragraph([reply, Some(effect(motif, who, detail))])
}

pub fn parity(rows: GoodRows) -> &'static str {
    if rows.are_odd { "odd" } else { "even" }
}

/// The course teaches the usual board, so a board that differs is named.
pub fn suited(rows: GoodRows) -> &'static str {
    match (rows.for_starter, rows.are_odd) {
        (true, true) => "the first player",
        (false, false) => "the second player",
        (true, false) => "the first player on this board",
        (false, true) => "the second player on this board",
    }
}

fn forcing(threats: &[Forcing]) -> Option<String> {
    let sentences = threats.iter().enumerate().map(|(index, Forcing { play, block })| {
        Some(format!("{} forces a block at {block}.", subject_after(&threats[..index], *play)))
    });
    (!threats.is_empty()).then(|| paragraph(sentences))
}

/// The first move has just been named.
fn subject_after(earlier: &[Forcing], play: Cell) -> String {
    if earlier.is_empty() { "That".into() } else { format!("Then {play}") }
}

fn buildup(Buildup { threats, quiet, next, moves }: &Buildup, who: Party) -> String {
    let subject = subject_after(threats, *quiet);
    let aim = match *next {
        Some((cell, Blow { play, threats: [first, second], shape: BlowShape::Stacked })) if cell == play => {
            format!(
                "{subject} prepares the move {cell}. The threats at {first} and {second} would then be stacked and within reach."
            )
        }
        Some((cell, Blow { play, threats: [first, second], .. })) if cell == play => {
            format!(
                "{subject} prepares the move {cell}. There would then be two threats at once, at {first} and {second}."
            )
        }
        Some((cell, Blow { threats: [first, second], .. })) => format!(
            "{subject} prepares a forcing sequence. It would start with {cell}, and end in threats at {first} and {second}."
        ),
        None if threats.is_empty() => return format!("That wins in {moves} against any defence."),
        None => format!("{subject} starts an attack."),
    };
    paragraph([forcing(threats), Some(aim), Some(capital(format!("{} will win against any defence.", who.name())))])
}

pub fn squeeze(squeeze: &Squeeze, who: Party, detail: Detail) -> String {
    let (threat, loser) = (squeeze.threat, who.other());
    let opening = match squeeze.made_with {
        Some(_) => format!("That makes a threat at {threat}."),
        None => capital(format!("{} threat at {threat} then decides the game.", who.owns())),
    };
    let row = match squeeze.undercuts {
        Some(higher) => Some(format!("It is below {} threat at {higher}, so it comes first.", loser.owns())),
        None => {
            squeeze.good_rows.map(|rows| format!("It is on an {} row, which suits {}.", parity(rows), suited(rows)))
        }
    };
    let end = format!("When the safe moves run out, {} must play under it.", loser.name());
    paragraph([Some(opening), detail.extra(row), detail.extra(end)])
}

fn answering_on_top(plan: &Plan, who: Party, detail: Detail) -> String {
    let spares = match plan.spares.iter().collect::<Vec<_>>()[..] {
        [] => None,
        [one, other] => {
            Some(format!("The cells {one} and {other} are a pair: when one is taken, the answer is the other."))
        }
        _ => {
            Some(format!("When one of {} is taken, the answer is any other of those cells.", list(plan.spares.iter())))
        }
    };
    let outcome = match plan.wins() {
        true => format!("Then {} cannot stop the line {}.", who.other().name(), list(plan.group.iter())),
        false => format!("Then {} can never get four.", who.other().name()),
    };
    let rule = format!("From then on, {} can answer each move on top of it.", who.name());
    paragraph([Some(rule), spares, detail.extra(outcome)])
}

/// `subject` is the move.
pub fn strike(subject: &str, &Blow { threats: [first, second], shape, .. }: &Blow) -> String {
    match shape {
        BlowShape::OpenThree => format!("{subject} makes an open three, winning at {first} or {second}."),
        BlowShape::Fork => format!("{subject} makes two threats at once, at {first} and {second}."),
        BlowShape::Stacked => {
            format!("{subject} wins by stacked threats: a block at {first} allows a win at {second}.")
        }
    }
}

/// What to look for, without the move.
pub fn clue(motif: &Motif) -> String {
    match motif {
        Motif::Win(_) => "Look for a win in one move.".into(),
        Motif::Attack { threats, blow: Blow { threats: [first, second], shape, .. } } => match shape {
            _ if !threats.is_empty() => {
                format!("Force a block first. The goal is two threats, at {first} and {second}.")
            }
            BlowShape::OpenThree => format!("Look for an open three that wins at {first} or {second}."),
            BlowShape::Fork => format!("Look for two threats at once, at {first} and {second}."),
            BlowShape::Stacked => format!("Look for stacked threats, at {first} and {second}."),
        },
        Motif::Plan { .. } => "Look for a move after which you can answer each move on top of it.".into(),
        Motif::Squeeze(Squeeze { made_with: Some(_), threat, .. }) => {
            format!("Look for a way to make a threat at {threat}.")
        }
        Motif::Squeeze(Squeeze { threat, .. }) => format!("Your threat at {threat} can win, so keep it safe."),
        Motif::GiveWay { .. } => "Look for a move that leaves the other side no good move.".into(),
        Motif::Stack { lower, .. } => format!("Look for stacked threats, at {lower} and {}.", lower.above()),
        Motif::Buildup(Buildup { threats, .. }) if !threats.is_empty() => {
            "Force a block first, and then prepare an attack.".into()
        }
        Motif::Buildup(Buildup { next: Some((next, _)), .. }) => {
            format!("Look for a quiet move that prepares an attack with {next}.")
        }
        Motif::Buildup(_) => "Look for a quiet move.".into(),
        Motif::GoodRow { rows, .. } => format!("Look for a way to make a threat on an {} row.", parity(*rows)),
    }
}

/// Without its cells, for an exercise that is not solved yet.
pub fn vague_clue(motif: &Motif) -> String {
    match motif {
        Motif::Attack { threats, .. } if !threats.is_empty() => "Look for a threat that forces a block.".into(),
        Motif::Stack { .. } | Motif::Attack { blow: Blow { shape: BlowShape::Stacked, .. }, .. } => {
            "Look for two threats, one on top of the other.".into()
        }
        Motif::Attack { .. } => "Look for two threats at once.".into(),
        Motif::Squeeze(_) => "Look for a threat that lasts until the safe moves run out.".into(),
        Motif::Buildup(buildup) if buildup.threats.is_empty() => {
            "Look for a quiet move that prepares an attack.".into()
        }
        _ => clue(motif),
    }
}

pub fn feature_clue(feature: Feature, other: Party) -> String {
    match feature {
        Feature::MakesThree(pieces) => format!("Make a threat with your pieces at {}.", list(pieces.iter())),
        Feature::Spoils(pieces) => format!("Spoil {} line through {}.", other.owns(), list(pieces.iter())),
        Feature::Central => "Look for the cell that is part of the most possible fours.".into(),
    }
}

/// The move has just been named.
pub fn feature_effect(feature: Feature, other: Party) -> String {
    match feature {
        Feature::MakesThree(pieces) => format!("That makes three in a line with {}.", list(pieces.iter())),
        Feature::Spoils(pieces) => format!("That spoils {} line through {}.", other.owns(), list(pieces.iter())),
        Feature::Central => "No other move is part of so many possible fours.".into(),
    }
}
