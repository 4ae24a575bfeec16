//! `move` and `match`.

use std::io::{self, LineWriter, Write};
use std::sync::Mutex;

use indicatif::ProgressBar;
use serde_json::json;

use super::answering::answer_each;
use super::arguments::{InputFile, Match, Notation};
use super::program::Program;
use super::{Done, Failure, complain};
use crate::rules::{Line, MoveError, Reader};
use crate::series::{Accuracy, Elo, Entrant, Played, Results, Series};
use crate::solver::{Monitor, Solver};

pub fn print_moves(reader: Reader, level: &str, seed: Option<u64>, source: &InputFile) -> Done {
    let entrant =
        Entrant::named(reader.game, level).map_err(|cause| Failure::Message(format!("{cause}; or random")))?;
    let player = Mutex::new((Solver::default(), crate::random(seed)));
    // One worker, so that a seed gives the same moves.
    answer_each(
        reader,
        source,
        || vec![()],
        |(), entry, reply| {
            let (solver, random) = &mut *player.lock().expect("a search does not panic");
            let cell =
                entrant.choose(entry.position, solver, random, &Monitor::default()).expect("nothing stops this search");
            reply.add("move", reader.game.move_name(cell));
        },
    )
}

fn enter(reader: Reader, name: &str, terms: &Match) -> Result<(Entrant, Option<Program>), Failure> {
    match name.strip_prefix("run:") {
        Some(command) => Ok((Entrant::Agent, Some(Program::start(command, terms.time_limit, reader.base)?))),
        None => Entrant::named(reader.game, name)
            .map(|entrant| (entrant, None))
            .map_err(|cause| Failure::Message(format!("{cause}; or random, or run:COMMAND"))),
    }
}

fn title(entrant: Entrant, letter: char) -> String {
    match entrant {
        Entrant::Level(opponent) => opponent.level.to_string(),
        Entrant::Ladder => "Ladder".into(),
        Entrant::Random => "Random".into(),
        Entrant::Agent => format!("Program {letter}"),
    }
}

pub fn print_match(notation: Notation, terms: &Match) -> Done {
    let start = match &terms.moves {
        Some(text) => notation.read(text)?.contest.line.plain(),
        None => Line::new(notation.game()?),
    };
    if start.position().is_over() {
        return Err(Failure::from_cause(MoveError::GameOver));
    }
    let reader = Reader { game: start.game(), ..notation.reader()? };
    let ((a, first_program), (b, second_program)) = (enter(reader, &terms.a, terms)?, enter(reader, &terms.b, terms)?);
    let (titles, mut programs) = ([title(a, 'A'), title(b, 'B')], [first_program, second_program]);
    let mut file = terms.write.as_deref().map(super::create_file).transpose()?.map(LineWriter::new);
    let grades = terms.accuracy || programs.iter().any(Option::is_some);
    let (mut series, progress) =
        (Series::new([a, b], start, terms.openings, grades, terms.seed), ProgressBar::new(terms.games));
    for number in progress.wrap_iter(0..terms.games) {
        let ask = |index: usize, line: &Line| Ok(programs[index].as_mut().expect("an agent is a program").choose(line));
        let Played { line, first, winner, forfeit } =
            series.play(&Monitor::default(), ask).expect("nothing stops this search");
        if let (Some(cause), Some(winner)) = (&forfeit, winner) {
            progress.suspend(|| complain(format!("game {}: {} forfeits: {cause}", number + 1, titles[1 - winner])))?;
        }
        if let Some(file) = &mut file {
            let (id, moves) = (line.game().rules().id(), line.to_string());
            let mut entry = json!({ "game": id, "moves": moves, "first": first, "winner": winner, "forfeit": forfeit });
            if !line.game().has_standard_board() {
                entry["size"] = line.game().size().to_string().into();
            }
            writeln!(file, "{entry}")?;
        }
    }
    progress.finish_and_clear();
    if terms.json { Ok(writeln!(io::stdout(), "{}", series.summary())?) } else { print_summary(&series, &titles) }
}

fn print_summary(series: &Series, titles: &[String; 2]) -> Done {
    let (Results { wins, draws, losses }, games, mut output) = (series.results(), series.games(), io::stdout());
    writeln!(output, "Games: {games}. {} won {wins}, {} won {losses}, drawn {draws}.", titles[0], titles[1])?;
    let percent = |count: u64, of: u64| 100.0 * count as f64 / of.max(1) as f64;
    let graded = || titles.iter().zip(series.accuracy.into_iter().flatten());
    for ((title, Accuracy { moves, best, keep_outcome, .. }), forfeits) in graded().zip(series.forfeits) {
        let [best, kept] = [best, keep_outcome].map(|count| percent(count, moves));
        writeln!(
            output,
            "{title}: {moves} moves, {best:.1}% best, {kept:.1}% keep the outcome. Forfeits: {forfeits}."
        )?;
    }
    for (title, Accuracy { chances, errors, .. }) in graded() {
        match chances {
            0 => writeln!(output, "{title} never had a win or a draw to let go.")?,
            _ => writeln!(output, "{title} erred in {errors} of {chances} chances: {:.1}%.", percent(errors, chances))?,
        }
    }
    for (seat, Results { wins, draws, losses }) in ["first", "second"].into_iter().zip(series.seats) {
        writeln!(output, "Moving {seat}, {} won {wins}, drew {draws} and lost {losses}.", titles[0])?;
    }
    for (index, title) in titles.iter().enumerate() {
        match series.elo(index) {
            Some(Elo { rating: Some(rating), low: Some(low), high: Some(high) }) => {
                writeln!(output, "{title} played at an Elo of {rating}; with 95% confidence, from {low} to {high}.")?
            }
            Some(Elo { low: Some(low), .. }) => {
                writeln!(output, "{title} played at an Elo above {low}, with 95% confidence.")?
            }
            Some(Elo { high: Some(high), .. }) => {
                writeln!(output, "{title} played at an Elo below {high}, with 95% confidence.")?
            }
            _ => {}
        }
    }
    Ok(writeln!(output, "Different games: {}.", series.distinct_games())?)
}
