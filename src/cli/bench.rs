//! `bench`: fixed workloads, timed.

use super::Done;
use crate::archive::Player;
use crate::coach;
use crate::coach::{Advice, OPENING_LENGTH, PuzzleOrder, Review, Story, Theme};
use crate::opponents::{Opponent, Turn, pick, play_out};
use crate::rules::{Contest, Game, Line, Position, Side, Size};
use crate::session::{Intent, Launch, Session, Upkeep};
use crate::solver::{Book, Monitor, Options, Solver, random_opening};
use crate::store::{Folder, Store};
use rand::seq::IndexedRandom;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// The node count changes only if the search does.
pub fn print_signature() -> Done {
    let mut solver = Solver::new(Options { threads: 1, book: Book::default(), ..Options::default() })
        .map_err(super::Failure::from_cause)?;
    let (random, monitor) = (&mut crate::random(Some(4)), Monitor::default());
    let positions: Vec<_> =
        (0..400).map(|index| random_opening(Size::STANDARD, 8 + index % 20, random).position()).collect();
    let start = Instant::now();
    positions
        .iter()
        .try_for_each(|position| solver.score(position, &monitor).map(drop))
        .expect("nothing stops this search");
    let (nodes, seconds) = (monitor.nodes(), start.elapsed().as_secs_f64());
    Ok(writeln!(io::stdout(), "nodes {nodes}\nseconds {seconds:.3}\nnodes per second {:.0}", nodes as f64 / seconds)?)
}

pub fn print_features() -> Done {
    writeln!(
        io::stdout(),
        "{:<44}{:>7}{:>10}{:>10}{:>10}{:>10}",
        "milliseconds",
        "count",
        "median",
        "95%",
        "99%",
        "worst"
    )?;
    let (monitor, random) = (&Monitor::default(), &mut crate::random(Some(7)));
    let start = Position::new(Game::FourPatch);
    report("Four-Patch: 16 first moves, cold", (0..20).map(|_| time(|| Solver::default().analyze(&start, monitor))))?;

    let games = varied_games(200, random);
    let positions = |line: &Line| line.positions().filter(|position| !position.is_over()).collect::<Vec<_>>();
    let mut each_position = |name, work: &mut dyn FnMut(&mut Solver, Position, &mut crate::Random)| {
        let mut times = Vec::new();
        for line in &games {
            let solver = &mut Solver::default();
            times.extend(positions(line).into_iter().map(|position| time(|| work(solver, position, random))));
        }
        report(name, times.into_iter())
    };
    for (name, level) in
        [("Hard's move", "hard"), ("Rung 11's move", "11"), ("Rung 13's move", "13"), ("Perfect's move", "perfect")]
    {
        let opponent = Opponent::named(Game::FourInARow, level).map_err(super::Failure::from_cause)?;
        each_position(name, &mut |solver, position, random| {
            std::hint::black_box(opponent.choose(Turn { position, solver, random, monitor }).ok());
        })?;
    }
    each_position("Scoring all seven moves", &mut |solver, position, _| drop(solver.analyze(&position, monitor)))?;
    each_position("A hint", &mut |solver, position, _| {
        drop(solver.analyze(&position, monitor).and_then(|analysis| Advice::new(position, analysis, solver, monitor)));
    })?;
    let (mut reviews, mut whys) = (Vec::new(), Vec::new());
    for line in &games {
        let (mut solver, mut review) = (Solver::default(), Review::new(line, line.len(), |_, _| None));
        reviews.push(time(|| {
            review = Review::of(line, &mut solver, monitor);
            Story::of(&Contest::of(line.clone(), Side::Red), &review)
        }));
        whys.extend(review.grades.iter().flatten().map(|grade| time(|| grade.look_into(&mut solver, monitor))));
    }
    let openings = games.iter().flat_map(|line| positions(line).into_iter().take(OPENING_LENGTH));
    let solver = &mut Solver::default();
    report("A step in the openings", openings.map(|position| time(|| coach::branches(&position, solver, monitor))))?;
    report("A whole review, with its story, cold", reviews.into_iter())?;
    report("Then why, for any of its moves", whys.into_iter())?;

    for game in Game::ALL {
        let order = |seed, theme| {
            let rank = (seed / 10) as u8 % (PuzzleOrder::top_rank(game) + 1);
            PuzzleOrder { theme, ..PuzzleOrder::new(game, rank, seed) }
        };
        let fill = |order: PuzzleOrder| time(|| order.fill(&mut Solver::default(), monitor));
        report(&format!("{} puzzle, cold", game.rules().title()), (0..240).map(|seed| fill(order(seed, None))))?;
        let themed = (0..240).zip(Theme::all(game).iter().cycle()).map(|(seed, &theme)| fill(order(seed, Some(theme))));
        report(&format!("{} puzzle of a theme, cold", game.rules().title()), themed)?;
    }
    report("Stopping a search", (0..20).map(|_| time_to_stop()))?;
    report_storage(&games)
}

/// Games between all levels, after up to eight random moves.
fn varied_games(count: usize, random: &mut crate::Random) -> Vec<Line> {
    let (mut solver, levels) = (Solver::default(), Opponent::all(Game::FourInARow));
    let game = |index: usize| {
        let mut line = Line::new(Game::FourInARow);
        let random_moves = if index.is_multiple_of(5) { 42 } else { index % 9 };
        while let Some(cell) = pick(line.position().moves(), random)
            && line.len() < random_moves
        {
            line.push(cell);
        }
        let opponents = [(); 2].map(|()| levels.choose(random).expect("a level"));
        play_out(line, opponents, &mut solver, random, &Monitor::default()).expect("nothing stops this search")
    };
    (0..count).map(game).collect()
}

fn time_to_stop() -> Duration {
    let monitor = Monitor::default();
    std::thread::scope(|scope| {
        let mut solver =
            Solver::new(Options { book: Book::default(), ..Options::default() }).expect("the default table");
        let monitor = &monitor;
        let search = scope.spawn(move || (solver.score(&Position::new(Game::FourInARow), monitor), Instant::now()));
        std::thread::sleep(Duration::from_millis(50));
        let asked = Instant::now();
        monitor.stop();
        search.join().expect("a search does not panic").1 - asked
    })
}

fn report_storage(games: &[Line]) -> Done {
    let folder = tempfile::tempdir()?;
    let start = || Session::new(Store::new(Folder::new(folder.path())), crate::random(Some(1)));
    let rows = games
        .iter()
        .cycle()
        .take(10_000)
        .map(|line| format!("2027-01-01T00:00:00Z,four-in-a-row,human,hard,red,false,{line}\n"));
    let csv = "started,game,red,yellow,first,assisted,moves\n".to_owned() + &rows.collect::<String>();
    report(
        "10,000 stored games: importing",
        [time(|| start().handle(Upkeep::Import(Ok(csv.into())).into()))].into_iter(),
    )?;
    report("10,000 stored games: starting", (0..20).map(|_| time(start)))?;

    let mut session = start();
    session.launch(Launch { opponent: Some(Player::Human), ..Launch::default() });
    let moves = || {
        games.iter().take(20).flat_map(|line| line.moves().iter().map(|&cell| Intent::Move(cell)).chain([Intent::New]))
    };
    report("10,000 stored games: a move and its save", moves().map(|intent| time(|| session.handle(intent))))?;
    report("10,000 stored games: listing", (0..20).map(|_| time(|| session.handle(Upkeep::List.into()))))?;
    report("10,000 stored games: the running score", (0..20).map(|_| time(|| session.tally())))?;
    report(
        "10,000 stored games: starting, and the rating",
        (0..20).map(|_| time(|| start().archive().games.history(Game::FourInARow).rating())),
    )?;
    report(
        "10,000 stored games: a frame of Next for you",
        (0..20).map(|_| time(|| session.handle(Intent::Suggest { aloud: false }))),
    )?;
    report("10,000 stored games: all of Next for you", (0..5).map(|_| time_to_suggest(start())))?;
    let (unindexed, empty) = ((0..5).map(|_| start()), Position::new(Game::FourInARow));
    report(
        "10,000 stored games: the openings' records",
        unindexed.map(|session| time(|| session.archive().games.results_from(&empty))),
    )?;
    session.save_in_background(|| {});
    report("10,000 stored games: a move in the window", moves().map(|intent| time(|| session.handle(intent))))
}

fn time_to_suggest(mut session: Session) -> Duration {
    let solver = &mut Solver::default();
    time(|| {
        session.handle(Intent::Suggest { aloud: true });
        while let Some(question) = session.question() {
            question
                .think(solver, &Monitor::default(), |answer| session.accept(answer))
                .expect("nothing stops this search");
        }
    })
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

fn report(name: &str, times: impl Iterator<Item = Duration>) -> Done {
    let mut times: Vec<_> = times.collect();
    times.sort();
    let percentiles =
        [50, 95, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3);
    let columns = percentiles.map(|milliseconds| format!("{milliseconds:>10.2}")).concat();
    Ok(writeln!(io::stdout(), "{name:<44}{:>7}{columns}", times.len())?)
}
