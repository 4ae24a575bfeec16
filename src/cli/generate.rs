//! `generate`: the assets that are worked out.

use super::{Done, Failure, arguments::Asset};
use crate::opponents::{MEASURED_SIZES, Ratings};
use crate::rules::Game;
use crate::solver::generate::{BookMaker, Teacher, fit_ordering, ordering_bytes};
use crate::solver::{Book, Options};
use crate::store::replace_file;
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::Path;

/// The book is saved after so many of each: about half a minute's work.
const OPENINGS_AT_ONCE: usize = 20_000;
const GAMES_AT_ONCE: usize = 500;
const FITTING_PASSES: u32 = 14;

pub fn run(asset: Asset, game: Option<Game>) -> Done {
    match asset {
        Asset::Book { file, depth, games, resources } => {
            let maker = BookMaker::new(resources.pool(Book::default())?, &read_book(&file)?);
            make_book(maker, &file, depth, games)
        }
        Asset::Ordering { file, examples, any_size } => make_ordering(&file, examples, !any_size),
        Asset::Ratings { file, games } => {
            let old = std::fs::read(&file).map_or(Ok(Ratings::new()), |old| serde_json::from_slice(&old));
            let mut ratings = old.map_err(|_| left_alone(&file, "ratings"))?;
            let all = Game::ALL.into_iter().chain(MEASURED_SIZES.map(Game::in_a_row));
            for game in game.map_or(all.collect(), |game| vec![game]) {
                ratings.insert(game, super::ratings::measure(game, games));
            }
            let text = serde_json::to_string_pretty(&ratings).expect("plain data") + "\n";
            Ok(replace_file(&file, text.as_bytes())?)
        }
    }
}

fn left_alone(file: &Path, asset: &str) -> Failure {
    Failure::Message(format!("{} does not hold Fourfold's {asset}, so it is left alone", file.display()))
}

fn read_book(file: &Path) -> Result<Book, Failure> {
    let bytes = if file.exists() { std::fs::read(file)? } else { return Ok(Book::default()) };
    Book::from_bytes(bytes).map_err(|cause| Failure::Message(format!("{}: {cause}", file.display())))
}

fn make_book(mut maker: BookMaker, file: &Path, depth: usize, games: u64) -> Done {
    let openings = BookMaker::openings(depth);
    let progress = ProgressBar::new(openings.len() as u64 + games);
    let save = |maker: &BookMaker, steps: u64| {
        progress.inc(steps);
        replace_file(file, maker.book().as_bytes())
    };
    for some in openings.chunks(OPENINGS_AT_ONCE) {
        let before = maker.positions();
        maker.add_openings(some, depth);
        if maker.positions() > before { save(&maker, some.len() as u64)? } else { progress.inc(some.len() as u64) }
    }
    for first in (0..games).step_by(GAMES_AT_ONCE) {
        let end = games.min(first + GAMES_AT_ONCE as u64);
        maker.add_sample_games(first..end);
        save(&maker, end - first)?;
    }
    Ok(writeln!(io::stdout(), "{} positions, {} bytes", maker.positions(), maker.book().as_bytes().len())?)
}

fn make_ordering(file: &Path, count: usize, is_standard: bool) -> Done {
    // Weights have no header, so only their length tells them from any other file.
    if file.metadata().is_ok_and(|old| old.len() != ordering_bytes(is_standard) as u64) {
        return Err(left_alone(file, "weights"));
    }
    let progress = ProgressBar::new(count as u64);
    let collect = |seed| {
        let (mut teacher, mut examples) = (Teacher::new(is_standard, crate::random(Some(seed))), Vec::new());
        while progress.position() < count as u64 {
            let lesson = teacher.lesson();
            progress.inc(lesson.len() as u64);
            examples.extend(lesson);
        }
        examples
    };
    let mut examples: Vec<_> = std::thread::scope(|scope| {
        let start = |seed| std::thread::Builder::new().spawn_scoped(scope, move || collect(seed));
        let teachers = (1..=Options::default_threads() as u64).map(start).collect::<Result<Vec<_>, _>>()?;
        Ok(teachers.into_iter().flat_map(|teacher| teacher.join().expect("a search does not panic")).collect())
    })
    .map_err(Failure::Threads)?;
    let report = |regret| writeln!(io::stdout(), "regret on held-out examples: {regret:.3}").unwrap_or(());
    Ok(replace_file(
        file,
        &fit_ordering(is_standard, &mut examples, FITTING_PASSES, &mut crate::random(Some(2)), report),
    )?)
}
