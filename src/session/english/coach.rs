//! Comments on moves, and lines of best play.

use super::grammar::{capital, count, paragraph};
use super::motifs::{self, Party};
use super::{Detail, board};
use crate::coach::{Cause, Feature, Grade, Motif, Reason, Verdict};
use crate::rules::Cells;
use crate::session::{Chapter, Showcase};
use crate::solver::{Forecast, Score};

/// Beyond this, the length of a win means nothing to a player.
pub const COUNTABLE: u8 = 7;

pub fn place(grade: &Grade) -> String {
    grade.position.game().place_name(grade.played)
}

/// What is good about a move. The first sentence starts with its name, in lower case.
pub fn merits(grade: &Grade) -> String {
    let sentences = grade.reasons().into_iter().enumerate().map(|(index, reason)| {
        let subject = if index == 0 { place(grade) } else { "It".into() };
        Some(match reason {
            Reason::Blocks(threat) => format!("{subject} blocks the threat at {threat}."),
            Reason::Strikes(blow) => motifs::strike(&subject, &blow),
            Reason::Threatens(cell) => format!("{subject} threatens to win at {cell}."),
            Reason::OnlyWin => format!("{subject} is the only winning move."),
            Reason::OnlyDraw => format!("{subject} is the only move that holds the draw."),
            Reason::Leads(Forecast::WinsIn(1)) => format!("{subject} wins the game."),
            Reason::Leads(Forecast::WinsIn(moves @ ..=COUNTABLE)) => format!("{subject} wins in {moves}."),
            Reason::Leads(Forecast::WinsIn(_)) if index == 0 => format!("{subject} keeps the win."),
            Reason::Leads(Forecast::Draws) if index == 0 => format!("{subject} holds the draw."),
            Reason::Leads(Forecast::LosesIn(1)) if index == 0 => format!("{subject} is as good as any other move."),
            Reason::Leads(Forecast::LosesIn(1)) => "No move could stop the win.".into(),
            Reason::Leads(_) if index > 0 => return None,
            Reason::Leads(_) if grade.verdict() == Verdict::Best => format!("{subject} holds out longest."),
            Reason::Leads(_) => format!("{subject} keeps the fight going."),
        })
    });
    paragraph(sentences)
}

/// What comes of a fault, starting with its name in lower case.
fn outcome(grade: &Grade) -> String {
    let place = place(grade);
    match grade.forecast() {
        Forecast::Draws => format!("{place} gives up the win, and only draws."),
        Forecast::WinsIn(_) => format!("{place} still wins, but more slowly."),
        Forecast::LosesIn(moves @ ..=COUNTABLE) => format!("{place} loses in {moves}."),
        Forecast::LosesIn(_) if grade.best_score() < Score::DRAW => format!("{place} loses sooner than another move."),
        Forecast::LosesIn(_) => format!("{place} loses against best play."),
    }
}

/// What is wrong with a move, starting with its name in lower case. It does not give the better one away.
pub fn fault(grade: &Grade, cause: Option<&Cause>, mover: Party, detail: Detail) -> String {
    let (place, other) = (place(grade), mover.other());
    let why = match cause {
        Some(Cause::MissedBlock(threat)) => {
            return format!("{place} does not block {} threat at {threat}.", other.owns());
        }
        Some(Cause::UnderThreat(above)) => {
            return format!("{place} lets {} win on top of it, at {above}.", other.name());
        }
        Some(Cause::Wasted(threat)) => {
            Some(format!("It is under {} own threat at {threat}, which {} can now block.", mover.owns(), other.name()))
        }
        Some(Cause::Undercut { own, play }) => Some(capital(format!(
            "{} can reply {play}. That makes a threat lower in the column than {} own at {own}, so it comes first.",
            other.name(),
            mover.owns()
        ))),
        Some(Cause::SpareMove(squeeze)) => Some(motifs::squeeze(squeeze, other, detail)),
        Some(Cause::KeyCell { cell, is_on_top: true }) => {
            let feature = Feature::of(&grade.position.after(grade.played), *cell, Cells::NONE);
            let reply = capital(format!("{} can reply {cell}, on top of it. No other reply would work.", other.name()));
            Some(paragraph([Some(reply), feature.map(|feature| motifs::feature_effect(feature, mover))]))
        }
        Some(Cause::Allows(allowed)) => Some(motifs::reply(allowed, other, detail)),
        Some(Cause::KeyCell { .. } | Cause::OffCentre { .. } | Cause::Misses(_)) | None => None,
    };
    paragraph([Some(outcome(grade)), why])
}

/// For a wrong move in an exercise.
pub fn correction(grade: &Grade, you: Party, detail: Detail) -> String {
    let clue = match grade.cause() {
        Some(Cause::Misses(missed)) => Some(motifs::vague_clue(missed)),
        Some(Cause::OffCentre { .. }) => Some("Look nearer the centre.".into()),
        _ => None,
    };
    paragraph([Some(capital(fault(grade, grade.cause(), you, detail))), clue])
}

/// The better move, and what it does.
fn remedy(grade: &Grade, mover: Party, detail: Detail) -> String {
    let better = grade.better();
    let takes_first = || format!("That takes {} before {} can.", better.played, mover.other().name());
    let why = match grade.cause() {
        Some(Cause::Misses(missed)) => Some(motifs::effect(missed, mover, detail)),
        Some(&Cause::OffCentre { played, better }) => Some(format!(
            "It is nearer the centre: {better} is part of {} possible fours, and {played} of only {}.",
            grade.position.groups_through(better),
            grade.position.groups_through(played)
        )),
        Some(Cause::KeyCell { is_on_top: false, .. }) => Some(takes_first()),
        Some(Cause::Allows(allowed)) if allowed.first_move() == Some(better.played) => detail.extra(takes_first()),
        Some(Cause::Allows(Motif::Attack { blow, .. })) if blow.threats.contains(&better.played) => {
            detail.extra(takes_first())
        }
        Some(_) => None,
        None => Feature::of(&grade.position, better.played, grade.played.bit())
            .map(|feature| motifs::feature_effect(feature, mover.other())),
    };
    let comfort = match grade.cause() {
        _ if better.score() < Score::DRAW => Some("Against best play that loses too, but later.".into()),
        Some(_) => None,
        None if grade.is_in_opening() => Some("Remember this move, or drill it with the openings.".into()),
        None => Some("The full reason lies many moves ahead.".into()),
    };
    paragraph([Some(format!("Better: {}.", place(&better))), why, detail.extra(comfort)])
}

/// The verdict and why and, where it matters, the better move.
pub fn comment(grade: &Grade, mover: Party, detail: Detail) -> String {
    let verdict = capital(grade.verdict().to_string());
    if !grade.is_fault() {
        let better = match grade.best_score().forecast(&grade.position) {
            Forecast::WinsIn(moves) if grade.has_better() => {
                Some(capital(format!("{} wins sooner, in {moves}.", place(&grade.better()))))
            }
            _ => None,
        };
        return paragraph([Some(format!("{verdict}: {}", merits(grade))), better]);
    }
    let label = if grade.verdict().is_error() { verdict } else { "Weak defence".into() };
    match grade.cause() {
        Some(Cause::Misses(Motif::Win(cell))) => format!("{label}: {} misses the win at {cell}.", place(grade)),
        Some(cause @ Cause::MissedBlock(_)) => format!("{label}: {}", fault(grade, Some(cause), mover, detail)),
        cause => format!("{label}: {} {}", fault(grade, cause, mover, detail), remedy(grade, mover, detail)),
    }
}

/// A move that does not lose, with what it gets.
pub fn praise(grade: &Grade, motif: Option<&Motif>, mover: Party, detail: Detail) -> String {
    let is_said = |motif: &&Motif| match motif {
        Motif::Attack { threats, .. } => threats.is_empty(),
        _ => matches!(motif, Motif::Win(_)),
    };
    match motif.filter(|motif| !is_said(motif)) {
        Some(motif) => format!("The move is {}. {}", place(grade), motifs::effect(motif, mover, detail)),
        None => capital(merits(grade)),
    }
}

/// What one line of best play is about.
pub fn caption(Chapter { start, grade, showcase, motif, .. }: &Chapter, detail: Detail) -> String {
    let mover = Party::mover(start, grade.position.ply());
    match showcase {
        Showcase::Error { tells: false } => correction(grade, mover, detail),
        Showcase::Error { tells: true } => capital(fault(grade, grade.cause(), mover, detail)),
        _ if grade.score() < Score::DRAW => {
            let doom = motif.as_ref().map(|motif| motifs::reply(motif, mover.other(), detail));
            paragraph([Some(capital(merits(grade))), doom])
        }
        Showcase::Better | Showcase::Plain => praise(grade, motif.as_ref(), mover, detail),
    }
}

/// The line's first move comes with what the line is about.
pub fn line_step(chapter: &Chapter, moves: usize, detail: Detail) -> String {
    let scene = chapter.after(moves);
    let result = scene.is_over().then(|| board::turn_or_result(&scene));
    if moves > 1 {
        return paragraph([board::played(&scene), result]);
    }
    let title = (chapter.showcase == Showcase::Better).then(|| "This is the better line.".into());
    let length = format!("The line has {}.", count(chapter.line.len(), "move"));
    paragraph([title, Some(caption(chapter, detail)), Some(length), board::played(&scene), result])
}
