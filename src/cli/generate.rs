//! `generate`: the assets that are worked out.

use super::{Done, Failure, arguments::Asset};
use crate::opponents::Ratings;
use crate::solver::Book;
use crate::solver::generate::{BookMaker, ORDERING_BYTES, Teacher, fit_ordering};
use crate::store::replace_file;
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

/// An interrupted run loses no more work than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(20);
const FITTING_PASSES: u32 = 14;

pub fn run(asset: Asset) -> Done {
    match asset {
        Asset::Book { file, depth, games, resources } => {
            let maker = BookMaker::new(resources.solver(Book::default())?, &read_book(&file)?);
            make_book(maker, &file, depth, games)
        }
        Asset::Ordering { file, examples } => make_ordering(&file, examples),
        Asset::Ratings { file, games } => {
            if std::fs::read(&file).is_ok_and(|old| serde_json::from_slice::<Ratings>(&old).is_err()) {
                return Err(Failure::Message(format!(
                    "{} does not hold Fourfold's ratings, so it is left alone",
                    file.display()
                )));
            }
            let text = serde_json::to_string_pretty(&super::ratings::measure(games)).expect("plain data") + "\n";
            Ok(replace_file(&file, text.as_bytes())?)
        }
    }
}

fn read_book(file: &Path) -> Result<Book, Failure> {
    let bytes = if file.exists() { std::fs::read(file)? } else { return Ok(Book::default()) };
    Book::from_bytes(bytes).map_err(|cause| Failure::Message(format!("{}: {cause}", file.display())))
}

fn make_book(mut maker: BookMaker, file: &Path, depth: usize, games: u64) -> Done {
    let openings = BookMaker::openings(depth);
    let progress = ProgressBar::new(openings.len() as u64 + games);
    let mut saved = Instant::now();
    for step in progress.wrap_iter(0..openings.len() as u64 + games) {
        match openings.get(step as usize) {
            Some(position) => maker.add_opening(position),
            None => maker.add_sample_game(&mut crate::random(Some(step))),
        }
        if saved.elapsed() > SAVE_INTERVAL {
            replace_file(file, maker.book().as_bytes())?;
            saved = Instant::now();
        }
    }
    let book = maker.book();
    replace_file(file, book.as_bytes())?;
    Ok(writeln!(io::stdout(), "{} positions, {} bytes", book.entries().len(), book.as_bytes().len())?)
}

fn make_ordering(file: &Path, count: usize) -> Done {
    // Weights have no header, so only their length tells them from any other file.
    if file.metadata().is_ok_and(|old| old.len() != ORDERING_BYTES as u64) {
        let name = file.display();
        return Err(Failure::Message(format!("{name} does not hold Fourfold's weights, so it is left alone")));
    }
    let (mut teacher, mut examples) = (Teacher::new(crate::random(Some(1))), Vec::new());
    let progress = ProgressBar::new(count as u64);
    while examples.len() < count {
        examples.extend(teacher.lesson());
        progress.set_position(examples.len() as u64);
    }
    let report = |regret| writeln!(io::stdout(), "regret on held-out examples: {regret:.3}").unwrap_or(());
    Ok(replace_file(file, &fit_ordering(&mut examples, FITTING_PASSES, &mut crate::random(Some(2)), report))?)
}
