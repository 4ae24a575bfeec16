//! Why a move is good or bad. Each reason is read off the board or the exact scores.

use crate::rules::{Cell, Position};
use crate::solver::{Analysis, Forecast, Score};
use std::cmp::Reverse;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    MissesWin(Cell),
    Blocks,
    /// The other side can go on to win at this cell, as it could before.
    LeavesThreat(Cell),
    /// The move makes this cell playable, and the other side wins there.
    OpensAbove(Cell),
    DoubleThreat(Cell, Cell),
    /// The block at the first cell opens the second.
    StackedThreat(Cell, Cell),
    Threatens(Cell),
    /// The other side can answer here with two threats at once.
    AllowsDoubleThreat(Cell),
    OnlyWin,
    OnlyDraw,
    Leads(Forecast),
}

/// What the move does on the board, then what comes of it.
pub fn reasons(position: &Position, cell: Cell, analysis: &Analysis) -> Vec<Reason> {
    let score = analysis.score_of(cell).expect("a legal move");
    let forecast = score.forecast(position);
    if position.wins().contains(cell) {
        return vec![Reason::Leads(forecast)];
    }
    let is_only = analysis.sound_moves() == cell.bit() && position.moves().len() > 1;
    let reasons = [
        position.wins().first().map(Reason::MissesWin),
        position.blocks().contains(cell).then_some(Reason::Blocks),
        danger(position, cell).or_else(|| threat(position, cell)),
        (is_only && score > Score::DRAW).then_some(Reason::OnlyWin),
        Some(if is_only && score == Score::DRAW { Reason::OnlyDraw } else { Reason::Leads(forecast) }),
    ];
    reasons.into_iter().flatten().collect()
}

fn danger(position: &Position, cell: Cell) -> Option<Reason> {
    let after = position.after(cell);
    let is_fatal = |&reply: &Cell| after.after(reply).wins().is_empty() && threat(&after, reply).is_some_and(is_double);
    match ((after.wins() & position.moves()).first(), after.wins().first()) {
        (Some(open), _) => Some(Reason::LeavesThreat(open)),
        (None, Some(above)) => Some(Reason::OpensAbove(above)),
        (None, None) => after.moves().iter().find(is_fatal).map(Reason::AllowsDoubleThreat),
    }
}

fn threat(position: &Position, cell: Cell) -> Option<Reason> {
    let after = position.after(cell);
    let mut threats = after.blocks().iter();
    let first = threats.next()?;
    Some(match (threats.next(), after.after(first).wins().first()) {
        (Some(second), _) => Reason::DoubleThreat(first, second),
        (None, Some(above)) => Reason::StackedThreat(first, above),
        (None, None) => Reason::Threatens(first),
    })
}

fn is_double(reason: Reason) -> bool {
    matches!(reason, Reason::DoubleThreat(..) | Reason::StackedThreat(..))
}

/// One of the best moves: a block before others, then the most central.
pub fn recommend(position: &Position, analysis: &Analysis) -> Cell {
    let last_column = position.game().rules().columns() - 1;
    let rank = |&cell: &Cell| (Reverse(position.blocks().contains(cell)), (2 * cell.column()).abs_diff(last_column));
    analysis.best_moves().iter().min_by_key(rank).expect("the game is not over")
}

/// The move and its reasons, as a sentence without its full stop.
pub fn explain(position: &Position, cell: Cell, analysis: &Analysis) -> String {
    let clauses: Vec<_> = reasons(position, cell, analysis).iter().map(Reason::to_string).collect();
    let name = position.game().place_name(cell);
    match clauses.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{name} {}, and {last}", rest.join(", ")),
        _ => format!("{name} {}", clauses.concat()),
    }
}

/// What to look for, without naming the move.
pub fn idea(position: &Position, analysis: &Analysis) -> String {
    let best = recommend(position, analysis);
    let reasons = reasons(position, best, analysis);
    let forecast = analysis.score_of(best).expect("a legal move").forecast(position);
    let (sound, all) = (analysis.sound_moves().len(), position.moves().len());
    let outlook = match forecast {
        Forecast::WinsIn(1) => return "You can win right now.".into(),
        Forecast::WinsIn(moves) => format!("You can win in {moves}."),
        Forecast::Draws if sound == all => "Every move holds the draw.".into(),
        Forecast::Draws if sound == 1 => "Only one move holds the draw.".into(),
        Forecast::Draws => format!("{sound} of your {all} moves hold the draw."),
        Forecast::LosesIn(moves) => format!("Against best play you lose in {moves}."),
    };
    let advice = if reasons.contains(&Reason::Blocks) {
        " The other side threatens to win: block it."
    } else if reasons.iter().copied().any(is_double) {
        " Look for a move that makes two threats at once."
    } else if reasons.iter().any(|reason| matches!(reason, Reason::Threatens(_))) {
        " Start with a threat that must be answered."
    } else if position.safe_moves() != position.moves() {
        " Keep out of the cell under the other side's threat."
    } else if position.moves().iter().any(|cell| danger(position, cell).is_some()) {
        " Beware of two threats at once."
    } else {
        " The best move is a quiet one, with no immediate threat."
    };
    outlook + advice
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MissesWin(cell) => write!(f, "misses the win at {cell}"),
            Self::Blocks => f.write_str("blocks a threat"),
            Self::LeavesThreat(cell) => write!(f, "lets the other side win at {cell}"),
            Self::OpensAbove(cell) => write!(f, "lets the other side win above it at {cell}"),
            Self::DoubleThreat(first, second) => write!(f, "makes two threats at once, at {first} and {second}"),
            Self::StackedThreat(first, above) => {
                write!(f, "makes two threats at once, at {first} and {above} above it")
            }
            Self::Threatens(cell) => write!(f, "threatens to win at {cell}"),
            Self::AllowsDoubleThreat(cell) => write!(f, "lets the other side make two threats with {cell}"),
            Self::OnlyWin => f.write_str("is the only winning move"),
            Self::OnlyDraw => f.write_str("is the only move that holds the draw"),
            Self::Leads(Forecast::Draws) => f.write_str("leads to a draw"),
            Self::Leads(forecast) => forecast.fmt(f),
        }
    }
}
