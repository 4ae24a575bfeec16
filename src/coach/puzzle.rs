//! Puzzles, found in games between rungs and proved by the solver.

use super::best_play::best_play;
use super::tactics::forcing_win;
use super::{Motif, Theme};
use crate::Random;
use crate::opponents::{Opponent, play_out};
use crate::rules::{Cell, Game, GameKind, Line, Position};
use crate::solver::{Monitor, Score, Solver, Stopped, is_solved_in_time, random_opening};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// With fewer moves to choose from, a puzzle would solve itself.
const FEWEST_CHOICES: usize = 3;
/// Steps of rank between one depth and the next.
const RANKS_PER_DEPTH: u8 = 2;
const FREE_CELLS_ON_A_LARGE_BOARD: usize = 30;
const GAMES_FOR_ONE_KIND: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Only one move wins, and it takes this many moves against the most stubborn defence.
    WinIn(u8),
    /// One move holds the draw, and all others lose.
    Save,
    /// The player once made this error here. Any move that is not one will do.
    Mend(Cell),
    /// Any move that keeps this outcome will do, or against a loss one that holds out longest.
    Opening { outcome: i8 },
}

/// The same order gives the same puzzle everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleOrder {
    pub game: Game,
    /// How hard: from 0 to [`PuzzleOrder::top_rank`].
    pub rank: u8,
    pub seed: u64,
    /// It is ignored if no game between rungs could have it.
    pub theme: Option<Theme>,
    /// Only wins of just this length, whatever the rank.
    pub win_in: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub line: Line,
    pub goal: Goal,
    pub solution: Cell,
    pub theme: Theme,
}

impl Puzzle {
    /// Whether the moves that it names can be played.
    pub fn is_legal(&self) -> bool {
        let error = if let Goal::Mend(played) = self.goal { played } else { self.solution };
        [error, self.solution].into_iter().all(|cell| self.line.position().moves().contains(cell))
    }
}

/// The rungs whose games are drawn on, counted from 0, and the deepest win that is set.
fn limits(game: Game) -> (RangeInclusive<usize>, u8) {
    match game.kind() {
        GameKind::FourInARow => (3..=6, 7),
        GameKind::FourPatch => (0..=3, 6),
    }
}

impl PuzzleOrder {
    pub fn new(game: Game, rank: u8, seed: u64) -> Self {
        Self { game, rank, seed, theme: None, win_in: None }
    }

    pub fn longest_win(game: Game) -> u8 {
        limits(game).1
    }

    pub fn top_rank(game: Game) -> u8 {
        (Self::longest_win(game) - 1) * RANKS_PER_DEPTH - 1
    }

    /// `day` counts from 1970-01-01, in UTC.
    pub fn daily(game: Game, day: u64) -> Self {
        Self::new(game, 2 + (day % 5) as u8, day)
    }

    /// A small board has no room for some themes and lengths, and then gets the nearest that it has.
    pub fn fill(mut self, solver: &mut Solver, monitor: &Monitor) -> Result<Puzzle, Stopped> {
        let games = if self.game.has_standard_board() { usize::MAX } else { GAMES_FOR_ONE_KIND };
        loop {
            if let Some(puzzle) = self.search(games, solver, monitor)? {
                return Ok(puzzle);
            }
            self.seed = self.seed.wrapping_add(1);
            if self.theme.take().is_none() {
                self.rank = self.rank.saturating_sub(RANKS_PER_DEPTH);
            }
        }
    }

    /// On a large board, the games start late enough to be solved at once.
    fn opening(self, random: &mut Random) -> Line {
        if is_solved_in_time(self.game) {
            return Line::new(self.game);
        }
        let cells = usize::from(self.game.size().cell_count());
        random_opening(self.game.size(), cells - FREE_CELLS_ON_A_LARGE_BOARD, random)
    }

    /// None if so many games hold no such puzzle.
    pub fn search(self, games: usize, solver: &mut Solver, monitor: &Monitor) -> Result<Option<Puzzle>, Stopped> {
        let (random, (rungs, deepest)) = (&mut crate::random(Some(self.seed)), limits(self.game));
        let depth = if self.rank == 0 { 1 } else { (2 + self.rank / RANKS_PER_DEPTH).min(deepest) };
        let theme = self.theme.filter(|theme| !theme.is_drill() && Theme::all(self.game).contains(theme));
        let may_defend = depth > 2 && self.win_in.is_none();
        let theme = theme.or((may_defend && random.random_bool(0.25)).then_some(Theme::Defence));
        let depths = match (self.win_in, theme) {
            (Some(moves), _) => moves..=moves,
            (None, Some(theme)) => theme.depths(depth),
            (None, None) => depth..=depth,
        };
        for _ in 0..games {
            let players = [(); 2].map(|()| Opponent::rungs(self.game)[rungs.clone()].choose(random).expect("a rung"));
            let opening = self.opening(random);
            let line = play_out(opening.clone(), players, solver, random, monitor)?;
            let mut positions: Vec<_> = line.positions().take(line.len()).skip(opening.len()).collect();
            positions.shuffle(random);
            for position in positions {
                let mut finder = Finder { position, solver, monitor };
                let found = match theme {
                    Some(Theme::Defence) => finder.only_defence(*depths.end())?,
                    _ => finder.only_win(depths.clone(), theme)?,
                };
                if let Some((goal, solution, theme)) = found {
                    return Ok(Some(Puzzle { line: line.prefix(position.ply()), goal, solution, theme }));
                }
            }
        }
        Ok(None)
    }
}

/// Asks the cheap questions first: whether other moves win at all comes last.
struct Finder<'a> {
    position: Position,
    solver: &'a mut Solver,
    monitor: &'a Monitor,
}

type Found = Result<Option<(Goal, Cell, Theme)>, Stopped>;

impl Finder<'_> {
    fn score_of_win_after(&self, plies: u8) -> Score {
        Score::win_on(self.position.ply() + usize::from(plies), self.position.game().rules().cell_count()).max(Score(1))
    }

    /// The moves that score at least `target`, up to the second.
    fn moves_reaching(&mut self, target: Score) -> Result<Vec<Cell>, Stopped> {
        let mut moves = Vec::new();
        for cell in (self.position.safe_moves() | self.position.wins()).iter() {
            if moves.len() < 2 && self.solver.move_reaches((&self.position, cell), target, self.monitor)? {
                moves.push(cell);
            }
        }
        Ok(moves)
    }

    fn only_win(&mut self, depths: RangeInclusive<u8>, wanted: Option<Theme>) -> Found {
        let position = self.position;
        let choices = if *depths.end() == 1 { position.moves() } else { position.safe_moves() };
        let is_tactical = matches!(wanted, Some(Theme::ForcingSequence));
        if choices.len() < FEWEST_CHOICES || (is_tactical && forcing_win(&position, *depths.end()).is_none()) {
            return Ok(None);
        }
        let mut quickest = None;
        for moves in 1..=*depths.end() {
            let score = self.score_of_win_after(2 * moves - 1);
            if self.solver.reaches(&position, score, self.monitor)? {
                quickest = Some((moves, score));
                break;
            }
        }
        let Some((moves, score)) = quickest.filter(|(moves, _)| depths.contains(moves)) else { return Ok(None) };
        let [solution] = self.moves_reaching(score)?[..] else { return Ok(None) };
        let line = [vec![solution], best_play((&position, solution), score, self.solver, self.monitor)?].concat();
        let Some(motif) = Motif::find(&position, &line, self.solver, self.monitor)? else { return Ok(None) };
        let has_theme = match &motif {
            Motif::Buildup(buildup) => buildup.threats.is_empty(),
            motif => !matches!(motif, Motif::GoodRow { .. }),
        };
        let theme = Theme::of(&motif);
        let fits = has_theme && wanted.is_none_or(|wanted| wanted == theme);
        Ok((fits && self.moves_reaching(Score(1))? == [solution]).then_some((Goal::WinIn(moves), solution, theme)))
    }

    /// Every other move loses within `depth`, so that the danger can be seen.
    fn only_defence(&mut self, depth: u8) -> Found {
        if self.position.safe_moves().len() < FEWEST_CHOICES || !self.position.wins().is_empty() {
            return Ok(None);
        }
        let [solution] = self.moves_reaching(Score(1 - self.score_of_win_after(2 * depth).0))?[..] else {
            return Ok(None);
        };
        let after = self.position.after(solution);
        let draws = !self.solver.reaches(&after, Score(1), self.monitor)?
            && self.solver.reaches(&after, Score::DRAW, self.monitor)?;
        Ok(draws.then_some((Goal::Save, solution, Theme::Defence)))
    }
}
