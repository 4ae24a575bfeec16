//! How a game was decided: the threat that won, when it was made, and the last chance to stop it.

use super::{Finding, GoodRows, Grade, Review};
use crate::rules::{Cell, Contest, Position, Side};
use crate::solver::Score;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub winner: Side,
    /// None if the game ended by resignation or on time.
    pub threat: Option<WinningThreat>,
    /// Whether best play would have lost from the last position too. None if that is not proved.
    pub was_lost: Option<bool>,
    pub last_chance: Option<Chance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinningThreat {
    pub cell: Cell,

    /// The number of the move that made it.
    pub made_at: usize,
    pub finish: Finish,
    /// The winner's, if the threat is on one of them.
    pub good_rows: Option<GoodRows>,
}

/// What the loser's last move did about the threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    NotBlocked,
    /// There was this one to block as well.
    TwoThreats(Cell),
    /// It had to block the cell under it.
    Stacked(Cell),
    PlayedUnder,
    /// It had no safe move left.
    Zugzwang,
}

/// The loser could have played `cell` as the game's move `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub number: usize,
    pub cell: Cell,
    pub rescue: Rescue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rescue {
    Wins,
    Draws,
    /// It loses in theory too, but not so soon.
    HoldsOut,
    /// It does not lose in that way. Nothing more is proved.
    Avoids,
}

impl Story {
    /// None unless the game has a winner, and the review is complete.
    pub fn of(game: &Contest, review: &Review) -> Option<Self> {
        let winner = game.winner().filter(|_| review.is_complete() && !review.grades.is_empty())?;
        let threat = game.position().is_over().then(|| WinningThreat::of(game));
        let loser_started = winner != game.first;
        // A chance is the last only if every move after it is proved.
        let proved_from = review.proved_from().unwrap_or(0);
        let losers_moves = || review.moves_of(loser_started).filter(|grade| grade.position.ply() >= proved_from);
        let last_fault =
            losers_moves().filter(|grade| grade.is_fault()).last().map(|grade| Chance::of(&grade.better()));
        // Taking the cell with which the threat was made.
        let forestalling = threat.and_then(|threat| {
            let grade = losers_moves().find(|grade| grade.position.ply() + 2 == threat.made_at)?;
            let cell = game.line.moves()[threat.made_at - 1];
            let is_better =
                grade.analysis.score_of(cell) > Some(grade.score()) && grade.faultless_moves().contains(cell);
            is_better.then(|| Chance::of(&grade.instead(cell)))
        });
        let mut guesses = review.guesses_of(loser_started);
        let avoidance = guesses.rfind(|guess| matches!(guess.finding(), Finding::Loses(_))).map(|guess| Chance {
            number: guess.position.ply() + 1,
            cell: guess.better(),
            rescue: Rescue::Avoids,
        });
        let was_lost = match review.grades.last()? {
            Some(last) if winner == game.side_to_move() => Some(last.score() < Score::DRAW),
            Some(last) => Some(last.score() > Score::DRAW),
            None => threat.map(|_| true),
        };
        let chances = forestalling.into_iter().chain(last_fault).chain(avoidance);
        let last_chance = if was_lost == Some(true) { chances.max_by_key(|chance| chance.number) } else { None };
        Some(Self { winner, threat, was_lost, last_chance })
    }
}

impl Chance {
    fn of(grade: &Grade) -> Self {
        let rescue = match grade.score().outcome() {
            1.. => Rescue::Wins,
            0 => Rescue::Draws,
            ..0 => Rescue::HoldsOut,
        };
        Self { number: grade.position.ply() + 1, cell: grade.played, rescue }
    }
}

impl WinningThreat {
    fn of(game: &Contest) -> Self {
        let positions: Vec<Position> = game.line.positions().collect();
        let length = game.line.len();
        let (cell, cornered) = (game.line.moves()[length - 1], &positions[length - 2]);
        let is_made = |&number: &usize| positions[number].threats(positions[number].waiter()).contains(cell);
        let made_at =
            (1..length).rev().skip(1).step_by(2).take_while(is_made).last().expect("a win was a threat first");
        let other = (cornered.blocks() - cell.bit()).first();
        let finish = match (cornered.blocks().contains(cell), other) {
            _ if !cornered.safe_moves().is_empty() && cornered.blocks().contains(cell) => Finish::NotBlocked,
            _ if !cornered.safe_moves().is_empty() => Finish::PlayedUnder,
            (true, Some(other)) => Finish::TwoThreats(other),
            (true, None) => Finish::NotBlocked,
            (false, Some(under)) if under.above() == cell => Finish::Stacked(under),
            (false, Some(_)) => Finish::PlayedUnder,
            (false, None) => Finish::Zugzwang,
        };
        Self { cell, made_at, finish, good_rows: GoodRows::through(&positions[length - 1], cell) }
    }
}
