//! Comments on moves, hints, and lines of best play.

use super::board;
use super::grammar::{capital, count, list, paragraph, sentence};
use super::motifs::{self, Party};
use crate::archive::Scene;
use crate::coach::{self, Advice, Cause, Grade, Motif, Pointer, Reason, Test, Verdict};
use crate::session::{Chapter, Showcase};
use crate::solver::{Forecast, Score};

fn place(grade: &Grade) -> String {
    grade.position.game().place_name(grade.played)
}

/// "column e makes two threats at once, at b1 and f1, and wins in 2".
pub fn reasons(grade: &Grade) -> String {
    let clause = |reason: &Reason| match reason {
        Reason::Blocks(threat) => format!("blocks the threat at {threat}"),
        Reason::Strikes(blow) => motifs::strike(blow, "s", ""),
        Reason::Threatens(cell) => format!("threatens to win at {cell}"),
        Reason::OnlyWin => "is the only winning move".into(),
        Reason::OnlyDraw => "is the only move that holds the draw".into(),
        Reason::Leads(Forecast::Draws) => "leads to a draw".into(),
        Reason::Leads(forecast) => forecast.to_string(),
    };
    let clauses: Vec<_> = grade.reasons().iter().map(clause).collect();
    let link = if grade.score() < Score::DRAW { "but" } else { "and" };
    match clauses.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {}, {link} {last}", place(grade), rest.join(", ")),
        _ => format!("{} {}", place(grade), clauses.concat()),
    }
}

fn better(grade: &Grade) -> Grade {
    Grade { played: coach::recommend(&grade.position, &grade.analysis), insight: None, ..grade.clone() }
}

/// What is wrong with a move, starting with its name. Unless it `tells`, it does not give the better one away.
pub fn fault(grade: &Grade, cause: Option<&Cause>, mover: Party, tells: bool) -> String {
    let (place, other) = (place(grade), mover.other());
    let outcome = match (grade.score().forecast(&grade.position), grade.verdict()) {
        (Forecast::Draws, _) => format!("{place} lets the win go to a draw."),
        (Forecast::WinsIn(moves), _) => format!("{place} still wins, but in {moves}."),
        (forecast, _) => format!("{place} {forecast}."),
    };
    match cause {
        None => outcome,
        Some(Cause::MissedBlock(threat)) => format!("{place} does not block {} threat at {threat}.", other.owns()),
        Some(Cause::UnderThreat(above)) => format!("{place} lets {} win on top of it, at {above}.", other.name()),
        Some(Cause::Misses(missed)) if !tells => format!("{outcome} Look for {}.", motifs::kind(missed)),
        Some(Cause::Misses(Motif::Win(cell))) => format!("{place} misses the win at {cell}."),
        Some(Cause::OffCentre { .. }) if !tells => format!("{outcome} Look nearer the centre."),
        Some(&Cause::OffCentre { played, better }) => format!(
            "{outcome} It is further from the centre: {played} is part of {} possible fours, and {better} of {}.",
            grade.position.groups_through(played),
            grade.position.groups_through(better)
        ),
        Some(Cause::Wasted(threat)) => {
            format!(
                "{outcome} It wastes {} own threat at {threat}, which {} can now block.",
                mover.owns(),
                other.name()
            )
        }
        Some(Cause::Undercut { own, lower, play }) => format!(
            "{outcome} With {play}, {} can make a threat at {lower}, which comes before {} own at {own}.",
            other.name(),
            mover.owns()
        ),
        Some(Cause::SpareMove(squeeze)) => format!(
            "{outcome} It only spends a spare move, while {} threat waits at {}, {}. In best play {}",
            other.owns(),
            squeeze.threat,
            motifs::row_of(squeeze, mover),
            motifs::gives_way(mover)
        ),
        Some(Cause::Allows(allowed)) => format!("{outcome} {}", motifs::motif(allowed, other, "can now")),
        Some(Cause::Misses(missed)) => format!("{outcome} {}", motifs::motif(missed, mover, "could instead")),
    }
}

/// The verdict and why and, unless the move is the best, what was.
pub fn comment(grade: &Grade, mover: Party) -> String {
    let (verdict, cause) = (capital(grade.verdict().to_string()), grade.cause());
    if grade.verdict() == Verdict::Best {
        return format!("{verdict}: {}.", reasons(grade));
    }
    let better = better(grade);
    let advice = match cause {
        Some(Cause::Misses(missed)) if missed.is_certain() => None,
        Some(_) => Some(format!("Better: {}.", place(&better))),
        None => Some(format!("Better: {}.", reasons(&better))),
    };
    let own = if grade.verdict().is_error() { fault(grade, cause, mover, true) } else { reasons(grade) + "." };
    paragraph([Some(format!("{verdict}: {own}")), advice])
}

/// As [`comment`], for somebody who can ask for more.
pub fn comment_in(game: &Scene, grade: &Grade) -> String {
    let offer = (grade.verdict().is_error() && grade.cause().is_none()).then(|| "Ask why to see the line.".into());
    paragraph([Some(comment(grade, Party::mover(game, grade.position.ply()))), offer])
}

/// What to look for, without naming the move. In a lost position there is no move to spoil.
pub fn idea(advice: &Advice, you: Party) -> String {
    let (grade, other) = (&advice.grade, you.other());
    let (sound, all) = (grade.analysis.sound_moves().len(), grade.position.moves().len());
    let outlook = match grade.best_score().forecast(&grade.position) {
        Forecast::WinsIn(1) => {
            return format!("You can win right now. Look at {}.", list(advice.sketch(false).group.iter()));
        }
        Forecast::LosesIn(_) => return hinted_move(advice, you),
        Forecast::WinsIn(moves) if sound == 1 && all > 1 => format!("You can win in {moves}, and only one move wins."),
        Forecast::WinsIn(moves) => format!("You can win in {moves}."),
        Forecast::Draws if sound == all => "Every move holds the draw.".into(),
        Forecast::Draws if sound == 1 => "Only one move holds the draw.".into(),
        Forecast::Draws => format!("{sound} of your {all} moves hold the draw."),
    };
    let pointer = advice.pointer.as_ref().and_then(|pointer| match pointer {
        Pointer::Motif => {
            advice.motif.as_ref().map(|motif| format!("Look for a way to {}", motifs::deed(motif, you, false)))
        }
        Pointer::Block(threat) => Some(format!("Take care: {} threatens to win at {threat}.", other.name())),
        Pointer::KeepOut(threats) => {
            Some(format!("Just do not play under {}, where {} would win.", list(threats.iter()), other.name()))
        }
        Pointer::Temptation(played, cause) => {
            Some(format!("Take care: {}", fault(&Grade { played: *played, ..grade.clone() }, Some(cause), you, false)))
        }
    });
    paragraph([Some(outlook), pointer])
}

pub fn hinted_move(advice: &Advice, you: Party) -> String {
    let (grade, other) = (&advice.grade, you.other());
    let Forecast::LosesIn(moves) = grade.best_score().forecast(&grade.position) else {
        let deep = advice.motif.as_ref().filter(|motif| !is_plain(motif));
        return paragraph([Some(sentence(reasons(grade))), deep.map(|motif| motifs::motif(motif, you, "can"))]);
    };
    let test = match advice.test {
        None => format!("No move stops {}, so try {}.", other.name(), place(grade)),
        Some(Test { winning, replies }) if winning == replies => {
            format!("The most testing move is {}, which holds out longest.", place(grade))
        }
        Some(Test { winning, replies }) => format!(
            "The most testing move is {}: only {winning} of {} {replies} safe replies {} the win.",
            place(grade),
            other.owns(),
            if winning == 1 { "keeps" } else { "keep" }
        ),
    };
    let doom = advice.motif.as_ref().map(|motif| motifs::motif(motif, other, "can then"));
    paragraph([Some(format!("Against best play you lose in {moves}. {test}")), doom])
}

/// A move's own reasons already say it.
fn is_plain(motif: &Motif) -> bool {
    matches!(motif, Motif::Win(_)) || matches!(motif, Motif::Attack { threats, .. } if threats.is_empty())
}

/// What one line of best play is about.
pub fn caption(Chapter { start, grade, showcase, motif, .. }: &Chapter) -> String {
    let mover = Party::mover(start, grade.position.ply());
    let winner = if grade.score() < Score::DRAW { mover.other() } else { mover };
    let how = motif.as_ref().filter(|motif| !is_plain(motif) || winner != mover);
    let how = how.map(|motif| motifs::motif(motif, winner, "can"));
    match showcase {
        Showcase::Error { tells } => capital(fault(grade, grade.cause(), mover, *tells)),
        Showcase::Better => paragraph([Some(format!("Better: {}.", reasons(grade))), how]),
        Showcase::Plain => paragraph([Some(sentence(reasons(grade))), how]),
    }
}

/// The caption, and every move.
pub fn chapter(chapter: &Chapter) -> String {
    let end = chapter.after(chapter.line.len());
    let moves = end.pieces().skip(chapter.start.line.len()).map(|(cell, side)| format!("{} {cell}", board::side(side)));
    let moves = moves.collect::<Vec<_>>().join(", ");
    format!(
        "{} The line has {}: {moves}. {}",
        caption(chapter),
        count(chapter.line.len(), "move"),
        board::turn_or_result(&end)
    )
}
