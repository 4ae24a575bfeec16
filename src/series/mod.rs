//! A series of games between two entrants, and a fair measure of each: for `match`, and for `evaluate` in Python.

mod accuracy;
mod elo;

use std::collections::HashSet;

use serde::Serialize;
use serde_json::{Value, json};

pub use accuracy::Accuracy;
pub use elo::Elo;

use crate::Random;
use crate::opponents::{self, Level, NoSuchLevel, Opponent, Turn, pick};
use crate::rules::{Cell, Game, Line, Outcome, Position};
use crate::solver::{Monitor, Solver, Stopped};

/// The rung that makes the openings: it varies them widely, and makes few that are absurd.
const OPENING_RUNG: usize = 2;
/// Beyond this, different games are no longer counted.
const GAMES_REMEMBERED: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Entrant {
    Level(&'static Opponent),
    /// For each two games, the rung that is nearest to how the other side has done so far.
    Ladder,
    Random,
    /// Its moves come from outside.
    Agent,
}

/// Why an agent has lost a game without playing it out.
pub type Forfeit = String;

pub struct Series {
    entrants: [Entrant; 2],
    start: Line,
    opening_length: usize,
    opening: Line,
    /// What stands in for the ladder in these two games.
    rung: &'static Opponent,
    solver: Solver,
    random: Random,
    seen: HashSet<Line>,
    /// The first entrant's results: when it had the first move, and when it had the second.
    pub seats: [Results; 2],
    pub forfeits: [u64; 2],
    pub accuracy: Option<[Accuracy; 2]>,
    /// Each entrant's points against rated opponents.
    tallies: [elo::Tally; 2],
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

pub struct Played {
    pub line: Line,
    /// These two are entrants, 0 or 1.
    pub first: usize,
    pub winner: Option<usize>,
    pub forfeit: Option<Forfeit>,
}

/// Of two entrants, when `first` started.
pub fn winner(line: &Line, first: usize) -> Option<usize> {
    (line.position().outcome() == Some(Outcome::Won)).then(|| (first + line.len() - 1) % 2)
}

impl Entrant {
    pub fn named(game: Game, name: &str) -> Result<Self, NoSuchLevel> {
        match Level::from_id(name) {
            Some(Level::LADDER) => Ok(Self::Ladder),
            _ if name.eq_ignore_ascii_case("random") => Ok(Self::Random),
            _ => Opponent::named(game, name).map(Self::Level),
        }
    }

    /// For an entrant that is no agent. Outside a series, the ladder is on a newcomer's rung.
    pub fn choose(
        self,
        position: Position,
        solver: &mut Solver,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<Cell, Stopped> {
        match self {
            Self::Level(opponent) => opponent.choose(Turn { position, solver, random, monitor }),
            Self::Ladder => {
                Self::Level(rung_for(position.game(), opponents::NEWCOMER)).choose(position, solver, random, monitor)
            }
            Self::Random | Self::Agent => Ok(pick(position.moves(), random).expect("the game is not over")),
        }
    }
}

fn rung_for(game: Game, rating: i32) -> &'static Opponent {
    &Opponent::rungs(game)[usize::from(opponents::rung_for(game, rating)) - 1]
}

impl Series {
    pub const LONGEST_OPENING: usize = 12;
    /// Against the ladder, where a rating is the aim.
    const USUAL_OPENING: usize = 2;

    /// `start` is not over. With `grades`, every move is checked by the solver.
    pub fn new(
        entrants: [Entrant; 2],
        start: Line,
        opening_length: Option<usize>,
        grades: bool,
        seed: Option<u64>,
    ) -> Self {
        let has_ladder = entrants.iter().any(|entrant| matches!(entrant, Entrant::Ladder));
        Self {
            entrants,
            opening_length: opening_length.unwrap_or(if has_ladder { Self::USUAL_OPENING } else { 0 }),
            opening: start.clone(),
            rung: rung_for(start.game(), opponents::NEWCOMER),
            start,
            solver: Solver::default(),
            random: crate::random(seed),
            seen: HashSet::new(),
            seats: Default::default(),
            forfeits: [0; 2],
            accuracy: grades.then(Default::default),
            tallies: Default::default(),
        }
    }

    pub fn results(&self) -> Results {
        let [first, second] = self.seats;
        Results {
            wins: first.wins + second.wins,
            draws: first.draws + second.draws,
            losses: first.losses + second.losses,
        }
    }

    pub fn games(&self) -> u64 {
        let Results { wins, draws, losses } = self.results();
        wins + draws + losses
    }

    /// None unless that entrant has met a rated level from about the empty board. A long opening decides games by itself.
    pub fn elo(&self, entrant: usize) -> Option<Elo> {
        self.tallies[entrant].elo().filter(|_| self.start.is_empty() && self.opening_length <= Self::USUAL_OPENING)
    }

    /// Plays the next game. `ask` gets an agent's number and the game so far.
    pub fn play(
        &mut self,
        monitor: &Monitor,
        mut ask: impl FnMut(usize, &Line) -> Result<Result<Cell, Forfeit>, Stopped>,
    ) -> Result<Played, Stopped> {
        let first = (self.games() % 2) as usize;
        if first == 0 {
            self.prepare_pair(monitor)?;
        }
        let entrants = self
            .entrants
            .map(|entrant| if let Entrant::Ladder = entrant { Entrant::Level(self.rung) } else { entrant });
        let (mut line, mut forfeit) = (self.opening.clone(), None);
        while !line.position().is_over() && forfeit.is_none() {
            let mover = (first + line.len()) % 2;
            let answer = match entrants[mover] {
                Entrant::Agent => ask(mover, &line)?,
                entrant => Ok(entrant.choose(line.position(), &mut self.solver, &mut self.random, monitor)?),
            };
            match answer {
                Ok(cell) => line.push(cell),
                Err(cause) => forfeit = Some(cause),
            }
        }
        let winner = if forfeit.is_some() { Some((first + line.len() + 1) % 2) } else { winner(&line, first) };
        let played = Played { line, first, winner, forfeit };
        if let Some(accuracy) = &mut self.accuracy {
            accuracy::grade(&played, self.opening.len(), &mut self.solver, monitor, accuracy)?;
        }
        self.count(&played, entrants);
        Ok(played)
    }

    /// Each opening is played from both sides, against one rung.
    fn prepare_pair(&mut self, monitor: &Monitor) -> Result<(), Stopped> {
        let game = self.start.game();
        let other = usize::from(matches!(self.entrants[0], Entrant::Ladder));
        self.rung = rung_for(game, self.tallies[other].guess());
        self.opening = self.start.clone();
        for _ in 0..self.opening_length {
            let (opener, position) = (Entrant::Level(&Opponent::rungs(game)[OPENING_RUNG]), self.opening.position());
            let cell = opener.choose(position, &mut self.solver, &mut self.random, monitor)?;
            if !position.after(cell).is_over() {
                self.opening.push(cell);
            }
        }
        Ok(())
    }

    fn count(&mut self, played: &Played, entrants: [Entrant; 2]) {
        let seat = &mut self.seats[played.first];
        match played.winner {
            Some(0) => seat.wins += 1,
            Some(_) => seat.losses += 1,
            None => seat.draws += 1,
        }
        if let (Some(_), Some(winner)) = (&played.forfeit, played.winner) {
            self.forfeits[1 - winner] += 1;
        }
        for (index, tally) in self.tallies.iter_mut().enumerate() {
            if let Entrant::Level(other) = entrants[1 - index]
                && !matches!(self.entrants[index], Entrant::Ladder)
                && let Some(rating) = opponents::rating(self.start.game(), other.level)
            {
                tally.add(rating, played.winner.map_or(0.5, |winner| f64::from(winner == index)));
            }
        }
        if self.seen.len() < GAMES_REMEMBERED {
            self.seen.insert(played.line.clone());
        }
    }

    pub fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    /// docs/command-line.md lists the fields.
    pub fn summary(&self) -> Value {
        let Results { wins, draws, losses } = self.results();
        let mut summary = json!({
            "games": self.games(),
            "wins": [wins, losses],
            "draws": draws,
            "seats": { "first": self.seats[0], "second": self.seats[1] },
            "distinct_games": self.distinct_games(),
            "elo": [self.elo(0), self.elo(1)],
        });
        if let Some(accuracy) = self.accuracy {
            summary["accuracy"] = json!(accuracy);
            summary["forfeits"] = json!(self.forfeits);
        }
        summary
    }
}
