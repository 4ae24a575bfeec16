//! The rating that best explains some results against rated opponents.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::opponents::NEWCOMER;

/// Far beyond every level, at both ends.
const RATINGS: RangeInclusive<i32> = -2000..=5000;
/// Half of chi-squared's 95% point, for one degree of freedom.
const LIKELIHOOD_DROP: f64 = 1.92;

/// With its 95% interval. After only wins, or only losses, there is just one bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Elo {
    pub rating: Option<i32>,
    pub low: Option<i32>,
    pub high: Option<i32>,
}

/// The points won and lost against each rating.
#[derive(Clone, Default)]
pub struct Tally(BTreeMap<i32, [f64; 2]>);

impl Tally {
    pub fn add(&mut self, opponent: i32, points: f64) {
        let [won, lost] = self.0.entry(opponent).or_default();
        *won += points;
        *lost += 1.0 - points;
    }

    fn log_likelihood(&self, rating: i32) -> f64 {
        let of_winning = |lead: i32| -(10_f64.powf(f64::from(-lead) / 400.0)).ln_1p();
        self.0
            .iter()
            .map(|(&other, [won, lost])| won * of_winning(rating - other) + lost * of_winning(other - rating))
            .sum()
    }

    pub fn elo(&self) -> Option<Elo> {
        let best = likeliest(1, |rating| self.log_likelihood(rating));
        let least = self.log_likelihood(best) - LIKELIHOOD_DROP;
        let mut plausible = RATINGS.filter(|&rating| self.log_likelihood(rating) >= least);
        let [has_won, has_lost] = [0, 1].map(|side| self.0.values().any(|points| points[side] > 0.0));
        (has_won || has_lost).then(|| Elo {
            rating: (has_won && has_lost).then_some(best),
            low: plausible.clone().next().filter(|_| has_won),
            high: plausible.next_back().filter(|_| has_lost),
        })
    }

    /// For picking an opponent. It leans to a newcomer's rating, so that a first win does not send it to the top.
    pub fn guess(&self) -> i32 {
        likeliest(20, |rating| self.log_likelihood(rating) - (f64::from(rating - NEWCOMER) / 800.0).powi(2) / 2.0)
    }
}

fn likeliest(step: usize, likelihood: impl Fn(i32) -> f64) -> i32 {
    let weighed = RATINGS.step_by(step).map(|rating| (likelihood(rating), rating));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are ratings").1
}
