//! What the coach picks and claims, in fresh games between rungs.

use crate::naive::{Grid, Legal, above};
use crate::table::{Table, after, assert_has};
use fourfold::Random;
use fourfold::coach::{Advice, Cause, Finish, Grade, Motif, Rescue, Review, Story};
use fourfold::opponents::{Opponent, Turn, pick, play_out};
use fourfold::rules::{Cell, Contest, Game, Line, Position, Side};
use fourfold::session::Activity;
use fourfold::solver::{Forecast, Monitor, Score, Solver};
use rand::seq::IndexedRandom;
use std::collections::HashSet;
use std::sync::LazyLock;

const GAME: Game = Game::FourInARow;

static REVIEWS: LazyLock<Vec<(Contest, Review)>> = LazyLock::new(|| {
    let (solver, random, monitor) = (&mut Solver::default(), &mut fourfold::random(Some(20)), &Monitor::default());
    let game = |_| {
        let players = [(); 2].map(|()| Opponent::rungs(GAME)[2..9].choose(random).unwrap());
        let line = play_out(Line::new(GAME), players, solver, random, monitor).unwrap();
        (Contest::of(line.clone(), Side::Red), Review::of(&line, solver, monitor))
    };
    (0..24).map(game).collect()
});

fn faults() -> impl Iterator<Item = &'static Grade> {
    REVIEWS.iter().flat_map(|(_, review)| review.faults())
}

/// Of one game of best play, with ties broken at random.
fn last_move(mut position: Position, solver: &mut Solver, random: &mut Random) -> Cell {
    loop {
        let cell = pick(solver.best_moves(&position, &Monitor::default()).unwrap(), random).unwrap();
        position = position.after(cell);
        if position.is_over() {
            return cell;
        }
    }
}

#[test]
fn a_threat_that_is_said_to_decide_the_game_ends_nine_in_ten_games_of_best_play() {
    let (solver, random, mut claims) = (&mut Solver::default(), &mut fourfold::random(Some(21)), 0);
    for grade in faults().filter(|grade| grade.position.ply() >= 10) {
        let (motif, start) = match grade.cause() {
            Some(Cause::Allows(motif)) => (motif.clone(), grade.position.after(grade.played)),
            Some(Cause::SpareMove(squeeze)) => (Motif::Squeeze(*squeeze), grade.position.after(grade.played)),
            Some(Cause::Misses(motif)) => (motif.clone(), grade.position),
            _ => continue,
        };
        let named = match motif {
            Motif::Squeeze(squeeze) => vec![squeeze.threat],
            Motif::Stack { lower, .. } => vec![lower, above(lower)],
            _ => continue,
        };
        let start = motif.first_move().map_or(start, |play| start.after(play));
        let hits = (0..40).filter(|_| named.contains(&last_move(start, solver, random))).count();
        assert!(hits >= 36, "{hits} of 40 for {motif:?}");
        claims += 1;
    }
    assert!(claims >= 10, "{claims}");
}

#[test]
fn a_hint_is_never_a_fault_and_its_number_is_its_own_moves() {
    let (solver, monitor) = (&mut Solver::default(), &Monitor::default());
    let lines = REVIEWS.iter().flat_map(|(game, _)| (8..game.line.len()).step_by(5).map(|ply| game.line.prefix(ply)));
    let reported = ["gceeedcbacaced", "cfdbdee", "gdgddgaddccc"].map(|moves| Line::parse(GAME, moves).unwrap());
    let (mut table, mut numbers) = (after("last"), 0);
    for line in lines.chain(reported) {
        let (words, position) = (table.send(&format!("open {line}; hint; hint")), line.position());
        let hinted = table.session.coaching().hinted_move(&position).unwrap();
        let grade = Grade::of(position, hinted, solver, monitor).unwrap();
        assert!(!grade.is_fault(), "{line}: {words}");
        if let Forecast::LosesIn(moves @ 2..) = grade.forecast() {
            assert_has(&words, &format!("lose in {moves}."));
            numbers += 1;
        }
    }
    assert!(numbers >= 10, "{numbers}");
}

#[test]
fn difficulty_is_the_lowest_rung_that_mostly_avoids_an_error() {
    let (solver, random, monitor) = (&mut Solver::default(), &mut fourfold::random(Some(22)), &Monitor::default());
    let mut seen = HashSet::new();
    for grade in faults().filter(|grade| grade.position.ply() >= 12).step_by(2) {
        let difficulty = usize::from(grade.difficulty().unwrap());
        for (number, rung) in (1..=difficulty).zip(Opponent::rungs(GAME)) {
            let choices =
                (0..100).map(|_| rung.choose(Turn { position: grade.position, solver, random, monitor }).unwrap());
            let percent = choices.filter(|&cell| !grade.instead(cell).is_fault()).count();
            assert!(
                if number == difficulty { percent > 50 } else { percent < 95 },
                "rung {number}: {percent}% for {grade:?}"
            );
        }
        seen.insert(difficulty);
    }
    assert!(seen.len() >= 6, "{seen:?}");
}

#[test]
fn key_moments_come_in_the_games_order_and_within_the_players_reach() {
    for (_, review) in REVIEWS.iter() {
        for rung in [1, 5, 10] {
            let moments = review.key_moments(rung, |_| true);
            assert!(moments.len() <= 3 && moments.is_sorted_by_key(|grade| grade.position.ply()));
            assert!(moments.iter().all(|grade| grade.cause().is_some()));
            assert!(moments.iter().filter(|grade| grade.difficulty() > Some(rung + 3)).count() <= 1);
        }
    }
}

#[test]
fn every_decided_game_has_a_true_story() {
    let (solver, monitor, mut finishes) = (&mut Solver::default(), &Monitor::default(), HashSet::new());
    for (game, review) in REVIEWS.iter().filter(|(game, _)| game.winner().is_some()) {
        let story = Story::of(game, review).unwrap();
        let (threat, moves) = (story.threat.unwrap(), game.line.moves());
        let stands_after = |ply| game.prefix(ply).threats(story.winner).contains(threat.cell);
        assert!(
            moves.last() == Some(&threat.cell) && stands_after(threat.made_at) && !stands_after(threat.made_at - 1)
        );

        let (cornered, losers_move) = (Grid::of(&game.line.prefix(moves.len() - 2)), moves[moves.len() - 2]);
        let had_a_safe_move = cornered.moves().into_iter().any(|cell| cornered.after(cell).wins().is_empty());
        let is_true = match threat.finish {
            Finish::NotBlocked => cornered.threats().contains(&threat.cell),
            Finish::TwoThreats(other) => {
                !had_a_safe_move && [other, threat.cell].iter().all(|cell| cornered.threats().contains(cell))
            }
            Finish::Stacked(under) => cornered.threats().contains(&under) && losers_move == under,
            Finish::PlayedUnder => above(losers_move) == threat.cell,
            Finish::Zugzwang => !had_a_safe_move && cornered.threats().is_empty() && above(losers_move) == threat.cell,
        };
        assert!(is_true, "{}: {story:?}", game.line);
        finishes.insert(std::mem::discriminant(&threat.finish));

        let chance = story.last_chance.unwrap();
        let instead = game.line.prefix(chance.number - 1).position().after(chance.cell);
        let saves = solver.score(&instead, monitor).unwrap() <= Score::DRAW;
        assert!(chance.cell != moves[chance.number - 1] && saves == (chance.rescue != Rescue::HoldsOut), "{story:?}");
    }
    assert!(finishes.len() >= 4, "{}", finishes.len());
}

#[test]
fn most_late_faults_get_a_cause_and_most_hints_point_at_something() {
    let (solver, monitor) = (&mut Solver::default(), &Monitor::default());
    let causes: Vec<_> =
        faults().filter(|grade| grade.position.ply() >= 12).map(|grade| grade.cause().is_some()).collect();
    let grades = REVIEWS.iter().flat_map(|(_, review)| review.grades.iter().flatten().skip(8).step_by(5));
    let advice = grades.map(|grade| Advice::new(grade.position, grade.analysis.clone(), solver, monitor).unwrap());
    let hints = advice.map(|advice| advice.pointer.is_some() || advice.test.is_some()).collect();
    let percents = [causes, hints].map(|all: Vec<_>| 100 * all.iter().filter(|&&is_met| is_met).count() / all.len());
    assert!(percents[0] >= 75 && percents[1] >= 80, "{percents:?}");
}

#[test]
fn what_once_misled_is_no_longer_said() {
    let comment_on_last = |moves: &str| after(&format!("open {moves}; review")).send(&format!("jump {}", moves.len()));
    assert!(!after("open dcdc").send("hint; hint").contains("wait"));
    assert!(!comment_on_last("bdgbdbddbaggaddf").contains("even"));
    assert!(!after("open bd; review; try yellow").send("a").contains("centre"));
    assert_has(&comment_on_last("dc"), "Good: column c keeps the fight going.");
    let review = after("open bdbfedbbddeeefgffbefbddfaeaaaaagg").send("review");
    assert_has(
        &review,
        "Red won with the threat at g3, made at move 23. Its odd row suits the first player, so Yellow ran out",
    );
}

#[test]
fn throwing_away_a_lost_games_chances_is_a_moment_and_keeps_its_exact_verdict() {
    let (game, grade) = REVIEWS
        .iter()
        .find_map(|(game, review)| Some((game, review.faults().find(|grade| !grade.verdict().is_error())?)))
        .unwrap();
    let (ply, mut table) = (grade.position.ply(), after(&format!("open {}; review", game.line)));
    assert_has(&table.send(&format!("jump {}", ply + 1)), "Weak defence:");
    assert_has(&table.send(&format!("try {}", Side::Red.after(ply).id())), "Find a move that holds out longer.");
    assert_has(&table.send(&grade.played.to_string()), "Not that one.");
    assert_has(&table.send(&grade.better().played.to_string()), "Yes.");
}

#[test]
fn a_hint_offers_no_choice_with_the_move_that_is_known_to_be_wrong() {
    let words = after("open dbdb; review; jump 3; try red").send("hint");
    assert!(words.contains("Compare column b with") && !words.contains("column d"), "{words}");
}

#[test]
fn a_comment_leads_to_its_lesson_and_back() {
    let mut table = after("open ddddee; review");
    assert_has(&table.send("jump 6"), "Type learn for lesson 4.");
    assert_has(&table.send("learn"), "Lesson 4: The open three.");
    assert_has(&table.send("next; done"), "Move 6 of 6.");
    assert_has(&table.send("done; learn"), "No comment here leads to a lesson.");
}

fn lose_to_a_column(table: &mut Table) {
    table.send("opponent perfect; new");
    while !table.session.shown().is_over() {
        let position = table.session.shown().position();
        let careless = (position.moves() - position.blocks()).first().or(position.moves().first()).unwrap();
        table.send(&careless.to_string());
    }
}

#[test]
fn the_suggestion_needs_no_review_and_goes_from_the_lesson_to_its_puzzles() {
    let mut table = after("last");
    assert_has(&table.send("suggest"), "Play a whole game");
    (0..4).for_each(|_| lose_to_a_column(&mut table));
    let words = table.send("suggest");
    assert!(
        words.contains("of your last 4 games") && table.session.games().iter().all(|game| !game.is_helped()),
        "{words}"
    );
    table.send(words.rsplit_once("Type ").unwrap().1.trim_end_matches('.'));
    let lesson = table.session.activities().lesson_place().unwrap().lesson();
    for step in &lesson.steps {
        if step.ask.is_some() {
            table.solve_puzzle();
        }
        table.send("next");
    }
    let words = table.send("suggest");
    table.send(words.rsplit_once("Type ").unwrap().1.trim_end_matches('.'));
    assert!(
        table.session.activities().is_puzzling() && matches!(table.session.activity(), Activity::Exercising(_)),
        "{words}"
    );
}
