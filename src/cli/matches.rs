//! `move` and `match`.

use super::answering::answer_each;
use super::arguments::{InputFile, Match};
use super::program::{Forfeit, Program};
use super::{Done, Failure, complain};
use crate::Random;
use crate::coach::time_to_weigh;
use crate::opponents::{Opponent, Turn, pick};
use crate::rules::{Base, Cell, Game, Line, Outcome, Position};
use crate::solver::{Limits, Monitor, Solver, is_solved_in_time};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;
use std::io::{self, LineWriter, Write};
use std::sync::Mutex;

enum Entrant {
    Level(&'static Opponent),
    Random,
    Program(Box<Program>),
}

/// How one side's moves compare with the solver's.
#[derive(Clone, Copy, Default, Serialize)]
struct Accuracy {
    moves: u64,
    best: u64,
    keep_outcome: u64,
}

impl Entrant {
    fn named(game: Game, name: &str, terms: &Match) -> Result<Self, Failure> {
        match name.strip_prefix("run:") {
            Some(command) => Ok(Self::Program(Box::new(Program::start(command, terms.time_limit)?))),
            None if name.eq_ignore_ascii_case("random") => Ok(Self::Random),
            None => Opponent::named(game, name)
                .map(Self::Level)
                .map_err(|cause| Failure::Message(format!("{cause}; or random, or run:COMMAND"))),
        }
    }

    fn title(&self, index: usize) -> String {
        match self {
            Self::Level(opponent) => opponent.level.to_string(),
            Self::Random => "Random".into(),
            Self::Program(_) => format!("Program {}", ["A", "B"][index]),
        }
    }

    fn choose(&mut self, line: &Line, solver: &mut Solver, random: &mut Random) -> Result<Cell, Forfeit> {
        match self {
            Self::Level(opponent) => Ok(choose(opponent, line.position(), solver, random)),
            Self::Random => Ok(pick(line.position().moves(), random).expect("the game is not over")),
            Self::Program(program) => program.choose(line),
        }
    }
}

fn choose(opponent: &Opponent, position: Position, solver: &mut Solver, random: &mut Random) -> Cell {
    opponent.choose(Turn { position, solver, random, monitor: &Monitor::default() }).expect("nothing stops this search")
}

/// Of two entrants, when `first` started.
pub fn winner(line: &Line, first: usize) -> Option<usize> {
    (line.position().outcome() == Some(Outcome::Won)).then(|| (first + line.len() - 1) % 2)
}

pub fn print_moves(notation: (Game, Option<Base>), level: &str, seed: Option<u64>, source: &InputFile) -> Done {
    let opponent = Opponent::named(notation.0, level).map_err(Failure::from_cause)?;
    let player = Mutex::new((Solver::default(), crate::random(seed)));
    // One worker, so that a seed gives the same moves.
    answer_each(
        notation,
        source,
        || vec![()],
        |(), entry, reply| {
            let (solver, random) = &mut *player.lock().expect("a search does not panic");
            reply.add("move", notation.0.move_name(choose(opponent, entry.position, solver, random)));
        },
    )
}

pub fn print_match(game: Game, terms: &Match) -> Done {
    let mut entrants = [Entrant::named(game, &terms.a, terms)?, Entrant::named(game, &terms.b, terms)?];
    let titles = [0, 1].map(|index| entrants[index].title(index));
    let has_program = entrants.iter().any(|entrant| matches!(entrant, Entrant::Program(_)));
    let mut file = terms.write.as_deref().map(super::create_file).transpose()?.map(LineWriter::new);
    let (solver, random) = (&mut Solver::default(), &mut crate::random(terms.seed));
    let (mut wins, mut forfeits, progress) = ([0; 2], [0; 2], ProgressBar::new(terms.games));
    let mut accuracy = (terms.accuracy || has_program).then(<[Accuracy; 2]>::default);
    for number in progress.wrap_iter(0..terms.games) {
        let (first, mut line, mut forfeit) = ((number % 2) as usize, Line::new(game), None);
        while !line.position().is_over() && forfeit.is_none() {
            match entrants[(first + line.len()) % 2].choose(&line, solver, random) {
                Ok(cell) => line.push(cell),
                Err(cause) => forfeit = Some(cause),
            }
        }
        let mover = (first + line.len()) % 2;
        if let Some(cause) = &forfeit {
            progress.suspend(|| complain(format!("game {}: {} forfeits: {cause}", number + 1, titles[mover])));
            forfeits[mover] += 1;
        }
        let winner = forfeit.as_ref().map(|_| 1 - mover).or(winner(&line, first));
        winner.into_iter().for_each(|winner| wins[winner] += 1);
        accuracy.iter_mut().for_each(|accuracy| grade(&line, first, solver, accuracy));
        if let Some(file) = &mut file {
            let (id, moves) = (game.rules().id(), line.to_string());
            let mut entry = json!({ "game": id, "moves": moves, "first": first, "winner": winner, "forfeit": forfeit });
            if !game.has_standard_board() {
                entry["size"] = game.size().to_string().into();
            }
            writeln!(file, "{entry}")?;
        }
    }
    progress.finish_and_clear();

    let (games, draws, mut output) = (terms.games, terms.games - wins[0] - wins[1], io::stdout());
    if terms.json {
        let mut summary = json!({ "games": games, "wins": wins, "draws": draws });
        if let Some(accuracy) = accuracy {
            summary["accuracy"] = json!(accuracy);
            summary["forfeits"] = json!(forfeits);
        }
        return Ok(writeln!(output, "{summary}")?);
    }
    writeln!(output, "Games: {games}. {} won {}, {} won {}, drawn {draws}.", titles[0], wins[0], titles[1], wins[1])?;
    for ((title, Accuracy { moves, best, keep_outcome }), forfeits) in
        titles.iter().zip(accuracy.into_iter().flatten()).zip(forfeits)
    {
        let [best, kept] = [best, keep_outcome].map(|count| 100.0 * count as f64 / moves.max(1) as f64);
        writeln!(
            output,
            "{title}: {moves} moves, {best:.1}% best, {kept:.1}% keep the outcome. Forfeits: {forfeits}."
        )?;
    }
    Ok(())
}

/// On a large board, only the moves that are proved in time count.
fn grade(line: &Line, first: usize, solver: &mut Solver, accuracy: &mut [Accuracy; 2]) {
    let positions: Vec<_> = line.positions().collect();
    // From the end, since what is found late in a game helps the earlier searches.
    let time = (!is_solved_in_time(line.game())).then(|| time_to_weigh(line.len()));
    let monitor = Monitor::within(Limits { time, nodes: None });
    let scores: Vec<_> = positions.iter().rev().map_while(|position| solver.score(position, &monitor).ok()).collect();
    for (ply, pair) in (0..line.len()).rev().zip(scores.windows(2)) {
        let (own, played, best) = (&mut accuracy[(first + ply) % 2], -pair[0], pair[1]);
        own.moves += 1;
        own.best += u64::from(played == best);
        own.keep_outcome += u64::from(played.outcome() == best.outcome());
    }
}
