//! Hints: first what to look for, and then the move.

use super::Detail;
use super::coach::{COUNTABLE, fault, merits, place, praise};
use super::grammar::{capital, list, paragraph};
use super::motifs::{self, Party};
use crate::coach::{Advice, Grade, Motif, Pointer, Test};
use crate::solver::Forecast;

/// What to look for, without naming the move. In a lost position there is no move to spoil.
pub fn idea(advice: &Advice, you: Party, detail: Detail) -> String {
    let (grade, other) = (&advice.grade, you.other());
    let (sound, all) = (grade.analysis.sound_moves().len(), grade.position.moves().len());
    let outlook = match grade.forecast() {
        Forecast::WinsIn(1) => {
            return format!("You can win right now. Look at {}.", list(advice.sketch(false).group.iter()));
        }
        Forecast::LosesIn(_) => return hinted_move(advice, you, detail),
        Forecast::WinsIn(moves @ ..=COUNTABLE) => format!("You can win in {moves}."),
        Forecast::WinsIn(_) if sound == all => "Every move keeps the win.".into(),
        Forecast::WinsIn(_) if sound == 1 => "Only one move wins.".into(),
        Forecast::WinsIn(_) => format!("{sound} of your {all} moves keep the win."),
        Forecast::Draws if sound == all => "Every move holds the draw.".into(),
        Forecast::Draws if sound == 1 => "Only one move holds the draw.".into(),
        Forecast::Draws => format!("{sound} of your {all} moves hold the draw."),
    };
    let pointer = advice.pointer.as_ref().and_then(|pointer| match pointer {
        Pointer::Motif => advice.sequel.motif.as_ref().map(motifs::clue),
        Pointer::Block(threat) => Some(format!("Take care: {} threatens to win at {threat}.", other.name())),
        Pointer::KeepOut(threats) => {
            Some(format!("Do not play under {}, where {} would win.", list(threats.iter()), other.name()))
        }
        Pointer::Danger(attack) => danger(attack, other, detail),
        Pointer::Temptation(played, cause) => {
            Some(format!("Take care: {}", fault(&grade.instead(*played), Some(cause), you, detail)))
        }
        Pointer::Feature(feature) => Some(motifs::feature_clue(*feature, other)),
        Pointer::Trap(..) => None,
        Pointer::Choice(cells) => {
            let [one, other] = cells.map(|cell| place(&grade.instead(cell)));
            Some(format!("Compare {one} with {other}. One of them is right."))
        }
    });
    paragraph([Some(outlook), pointer])
}

fn danger(attack: &Motif, other: Party, detail: Detail) -> Option<String> {
    Some(format!(
        "Take care: {} wants to play {}. {}",
        other.name(),
        attack.first_move()?,
        motifs::effect(attack, other, detail)
    ))
}

pub fn hinted_move(advice: &Advice, you: Party, detail: Detail) -> String {
    let (grade, motif) = (&advice.grade, advice.sequel.motif.as_ref().filter(|motif| motif.is_plain()));
    match (grade.forecast(), &advice.pointer) {
        (Forecast::LosesIn(1), _) => last_resort(grade, you.other()),
        (Forecast::LosesIn(moves), _) => {
            // A threat that is on the board says why. How a new one comes about is for `why`.
            let standing = motif.filter(|motif| motif.first_move().is_none());
            let doom = standing.map(|motif| motifs::effect(motif, you.other(), detail));
            let outlook = format!("Against best play you still lose in {moves}.");
            paragraph([Some(resistance(advice, you, detail)), Some(outlook), detail.extra(doom)])
        }
        (_, Some(Pointer::Danger(attack))) if let Some(start) = attack.first_move() => {
            format!("{} It stops {} attack with {start}.", capital(merits(grade)), you.other().owns())
        }
        (_, Some(Pointer::Feature(feature))) => {
            format!("{} {}", capital(merits(grade)), motifs::feature_effect(*feature, you.other()))
        }
        _ => praise(grade, motif, you, detail),
    }
}

fn last_resort(grade: &Grade, other: Party) -> String {
    let (position, name) = (&grade.position, other.name());
    let why = match position.blocks().iter().collect::<Vec<_>>()[..] {
        [] => format!("Every move lets {name} win on top of it."),
        [block] => format!("You must block at {block}, but {name} then wins on top of it."),
        _ => format!("{name} threatens {}, and you can block only one.", list(position.blocks().iter())),
    };
    format!("{why} Try {}.", place(grade))
}

/// The move to try in a lost position, and what hope it gives.
fn resistance(advice: &Advice, you: Party, detail: Detail) -> String {
    let (place, other) = (place(&advice.grade), you.other());
    let hope = match (&advice.pointer, advice.test) {
        (Some(Pointer::Block(threat)), _) => return format!("You must block at {threat}."),
        (Some(Pointer::Danger(attack)), _) => {
            return paragraph([danger(attack, other, detail), Some(format!("Stop it with {place}."))]);
        }
        (Some(Pointer::Trap(reply, attack)), _) => {
            Some(format!("It sets a trap, if {} replies {reply}. {}", other.name(), motifs::reply(attack, you, detail)))
        }
        (Some(Pointer::Feature(feature)), _) => Some(motifs::feature_effect(*feature, other)),
        (_, Some(Test { winning, replies })) => match replies - winning {
            0 => None,
            1 => Some(format!("Then 1 of {} {replies} safe replies gives up the win.", other.owns())),
            errors => Some(format!("Then {errors} of {} {replies} safe replies give up the win.", other.owns())),
        },
        (_, None) => None,
    };
    paragraph([Some(format!("Try {place}.")), hope])
}
