//! The rungs, the rating, and the ladder that matches the two.

use crate::naive::Legal;
use crate::table::{Table, after, assert_has};
use fourfold::Random;
use fourfold::archive::{Ending, Player};
use fourfold::opponents::{self, Level, Opponent, Turn};
use fourfold::rules::{Cell, Game, Line, Outcome, Position, Side};
use fourfold::session::{Intent, Upkeep};
use fourfold::solver::{Monitor, Solver};
use rand::prelude::IndexedRandom;
use std::collections::HashSet;

struct Hand(Solver, Random);

impl Hand {
    fn new() -> Self {
        Self(Solver::default(), fourfold::random(Some(5)))
    }

    fn choose(&mut self, level: Level, position: Position) -> Cell {
        let turn = Turn { position, solver: &mut self.0, random: &mut self.1, monitor: &Monitor::default() };
        Opponent::at(position.game(), level).unwrap().choose(turn).unwrap()
    }

    fn play(&mut self, game: Game, levels: [Level; 2]) -> Line {
        let mut line = Line::new(game);
        while !line.position().is_over() {
            line.push(self.choose(levels[line.len() % 2], line.position()));
        }
        line
    }

    /// Plays the person's side to the end, as this level would. Returns the last words.
    fn stand_in(&mut self, table: &mut Table, level: Level) -> String {
        let mut words = String::new();
        while !table.session.shown().is_over() {
            words = table.send(&self.choose(level, table.session.shown().position()).to_string());
        }
        words
    }
}

#[test]
fn neighbours_are_rated_60_to_250_apart_and_below_perfect() {
    for (game, fewest) in Game::ALL.into_iter().zip([12, 5]) {
        let rating = |level| opponents::rating(game, level).unwrap();
        let rungs: Vec<_> = Opponent::rungs(game).iter().map(|rung| rating(rung.level)).collect();
        assert!(
            rungs.len() >= fewest && rungs.windows(2).all(|pair| (60..=250).contains(&(pair[1] - pair[0]))),
            "{rungs:?}"
        );
        assert_eq!(opponents::ranking(game).last().unwrap().0, Level::Perfect);
        assert!(Opponent::all(game).is_sorted_by_key(|named| rating(named.level)));
    }
}

/// The top rungs take minutes to measure: `generate ratings` does that.
#[test]
fn other_games_bear_the_ratings_out_and_hardly_ever_repeat() {
    let mut hand = Hand::new();
    for (game, top) in Game::ALL.into_iter().zip([8, 5]) {
        for [lower, upper] in (2..=top).map(|number| [Level::Rung(number - 1), Level::Rung(number)]) {
            let (mut points, mut games) = (0, HashSet::new());
            for round in 0..600 {
                let line = hand.play(game, if round % 2 == 0 { [lower, upper] } else { [upper, lower] });
                points += if line.position().outcome() == Some(Outcome::Drawn) {
                    1
                } else {
                    2 * ((line.len() + 1 + round) % 2)
                };
                games.insert(line);
            }
            let lead = 400.0 * (points as f64 / (1200 - points) as f64).log10();
            let rated = opponents::rating(game, upper).unwrap() - opponents::rating(game, lower).unwrap();
            assert!((lead - f64::from(rated)).abs() < 60.0 && games.len() > 540, "{upper}: {lead}, not {rated}");
        }
    }
}

#[test]
fn a_rung_misses_a_diagonal_before_a_row_and_a_row_before_a_column() {
    let mut hand = Hand::new();
    let misses = ["ababa", "aabbc", "gddbdacdcc"].map(|moves| {
        let position = Line::parse(Game::FourInARow, moves).unwrap().position();
        (0..2000).filter(|_| !position.blocks().contains(hand.choose(Level::Rung(2), position))).count()
    });
    assert!(misses.is_sorted() && misses[0] > 0, "{misses:?}");
}

#[test]
fn the_ladder_finds_an_even_match_for_players_of_five_strengths() {
    let mut hand = Hand::new();
    for level in [Level::Easy, Level::Rung(3), Level::Rung(5), Level::Medium, Level::Hard] {
        let (mut table, mut points) = (after("opponent ladder"), 0);
        for game in 1..70 {
            hand.stand_in(&mut table, level);
            points += if game < 10 { 0 } else { [2, 0, 1][Ending::of(table.session.shown()).unwrap() as usize] };
            table.send("new");
        }
        assert!((35..=65).contains(&(100 * points / 120)), "{level}: {points} of 120");
        assert_has(&table.send("tally"), ", Ladder ");
    }
}

#[test]
fn only_the_first_ending_of_a_game_without_help_is_rated_and_it_survives_an_export() {
    let (folder, mut hand) = (tempfile::tempdir().unwrap(), Hand::new());
    let mut table = Table::at(folder.path());
    assert_has(&table.send("rating"), "no Four-in-a-Row rating yet");
    table.send("opponent 8");
    assert_has(&hand.stand_in(&mut table, Level::Rung(1)), "Rating 700, as before.");
    let history = &table.session.archive().games.history(Game::FourInARow).clone();
    table.send("undo; undo; undo; undo; undo; undo; opponent 1");
    hand.stand_in(&mut table, Level::Perfect);
    table.send("new; hint");
    hand.stand_in(&mut table, Level::Perfect);
    assert!(
        history.games.len() == 1
            && Table::at(folder.path()).session.archive().games.history(Game::FourInARow) == history
    );

    let words = table.send("export");
    let file = std::fs::read(words.split_once("saved as ").unwrap().1.trim_end_matches('.')).unwrap();
    let mut elsewhere = after("last");
    elsewhere.session.handle(Intent::Games(Upkeep::Import(Ok(file))));
    assert_eq!(elsewhere.session.archive().games.history(Game::FourInARow), history);
    assert_has(&elsewhere.send("rating"), "relative to these opponents");
}

#[test]
fn a_run_of_losses_brings_a_better_match_and_the_ladder_keeps_its_place() {
    let (folder, mut hand) = (tempfile::tempdir().unwrap(), Hand::new());
    let mut table = Table::at(folder.path());
    table.send("opponent hard");
    let endings = [(); 3].map(|()| (hand.stand_in(&mut table, Level::Rung(1)), table.send("new")).0);
    assert_eq!(endings.map(|words| words.contains("After these losses, Rung ")), [false, false, true]);
    table.send("opponent ladder");
    let rung = opponents::rung_for(Game::FourInARow, table.session.archive().games.history(Game::FourInARow).rating());
    drop(table);
    assert!(Table::at(folder.path()).session.shown().players.has(Player::Computer(Level::Ladder(rung))));
}

#[test]
fn no_game_moves_a_rating_by_more_than_350_or_far_past_its_opponent() {
    let (random, levels) = (&mut fourfold::random(Some(3)), opponents::ranking(Game::FourInARow));
    for _ in 0..50 {
        let mut file = "started,game,red,yellow,first,assisted,moves\n".to_owned();
        for minute in 10..30 {
            let (level, first) = (levels.choose(random).unwrap().0.id(), Side::BOTH.choose(random).unwrap().id());
            file += &format!("2027-01-01T00:{minute}:00Z,four-in-a-row,human,{level},{first},false,abababa\n");
        }
        let mut table = after("last");
        table.session.handle(Upkeep::Import(Ok(file.into())).into());
        let mut before = opponents::NEWCOMER;
        for &(rated, after) in &table.session.archive().games.history(Game::FourInARow).games {
            let opponent = opponents::rating(Game::FourInARow, rated.against).unwrap();
            assert!((after - before).abs() <= 350, "{before} to {after}");
            assert!((before.min(opponent - 350)..=before.max(opponent + 350)).contains(&after), "{after}, {opponent}");
            before = after;
        }
        assert_ne!(before, opponents::NEWCOMER);
    }
}
