//! The coach on the swap rule. Whoever answers the first move picks a side, so that move is good only if it is fair.

use super::board::side;
use crate::coach::Review;
use crate::rules::{Cell, Contest};
use crate::solver::{Outlook, Score};

pub fn fair_opening(cell: Cell, outlook: Outlook) -> String {
    let choice = match outlook {
        Outlook::Proved(Score::DRAW) => format!("Column {} leads to a draw.", cell.letter()),
        Outlook::Proved(_) => format!("Here no move is, and column {} holds out longest.", cell.letter()),
        Outlook::Likely(_) => format!("By estimate, column {} is the fairest.", cell.letter()),
    };
    format!("A strong first move would be swapped, so pick a fair one. {choice}")
}

/// `outlook` is that of the best move instead.
pub fn advice(outlook: Outlook) -> String {
    match outlook {
        Outlook::Proved(_) => "Swap. With best play, whoever has that piece wins.".into(),
        Outlook::Likely(percent) => format!("By estimate, swap. Your best move would leave you about {percent}%."),
    }
}

/// On a game's first move and its answer. None in a game without the rule.
pub fn comment(game: &Contest, review: &Review) -> Option<String> {
    let (&cell, chooser) = (game.line.moves().first().filter(|_| game.game().has_swap())?, side(!game.opener()));
    let proved = review.at(1).map(|grade| Outlook::Proved(grade.best_score()));
    let Some(for_second) = proved.or_else(|| Some(review.guess_at(1)?.estimate.best()?.1)) else {
        return Some("Under the swap rule, the first move is judged once there is a second.".into());
    };
    let choice = match (for_second.is_behind(), game.swapped) {
        (true, true) => "was right to swap",
        (true, false) => "should have swapped",
        (false, true) => "should not have swapped",
        (false, false) => "was right not to swap",
    };
    Some(match for_second {
        Outlook::Proved(Score::DRAW) => format!("The opening {cell} was fair: it leads to a draw."),
        Outlook::Proved(Score(..0)) => {
            format!("The opening {cell} was not fair, since its owner wins. {chooser} {choice}.")
        }
        Outlook::Proved(_) => format!("The opening {cell} was not fair, since its owner loses. {chooser} {choice}."),
        Outlook::Likely(45..=55) => format!("By estimate, the opening {cell} was about fair."),
        Outlook::Likely(percent) => {
            format!("By estimate, the opening {cell} gave its owner {}%, so {chooser} {choice}.", 100 - percent)
        }
    })
}
