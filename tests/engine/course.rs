//! The lessons: every claim and every answer is proved, and the whole course is played.

use crate::table::{Table, after, assert_has};
use fourfold::coach::{self, Advice, Ask, Grade, LessonStep, Standing, course};
use fourfold::rules::{Cell, Cells, Contest, Game, Side};
use fourfold::solver::{Analysis, Forecast, Monitor, Plan, Solver};
use std::collections::BTreeSet;

fn cells(board: &Contest, names: &[&str]) -> Cells {
    names.iter().map(|name| board.position().resolve(board.game().parse_move(name).unwrap()).unwrap()).collect()
}

fn is_true(claim: &str, board: &Contest, analysis: &Analysis, solver: &mut Solver) -> bool {
    let (position, game, monitor) = (board.position(), board.game(), &Monitor::default());
    let (side, cell) = (|id| Side::from_id(id).unwrap(), |name| game.parse_cell(name).unwrap());
    let stands = |id, name, standing| coach::threats(board, side(id)).contains(&(cell(name), standing));
    let winner = match analysis.best_score().unwrap().forecast(&position) {
        Forecast::WinsIn(moves) => Some((board.side_to_move(), moves)),
        Forecast::LosesIn(moves) => Some((!board.side_to_move(), moves)),
        Forecast::Draws => None,
    };
    let outcomes = |moves| cells(board, moves).iter().map(|cell: Cell| analysis.score_of(cell).unwrap().outcome());
    match claim.split(' ').collect::<Vec<_>>()[..] {
        ["threat", id, name] => board.threats(side(id)).contains(cell(name)),
        ["undercut", id, name] => stands(id, name, Standing::Undercut),
        ["dead", id, name] => stands(id, name, Standing::Dead),
        ["draw"] => winner.is_none(),
        ["wins", id] => winner.is_some_and(|(winner, _)| winner == side(id)),
        ["wins", id, "in", moves] => winner == Some((side(id), moves.parse().unwrap())),
        ["sound", ref moves @ ..] => cells(board, moves) == analysis.sound_moves(),
        ["holds", ref moves @ ..] => outcomes(moves).all(|outcome| outcome >= 0),
        ["loses", ref moves @ ..] => outcomes(moves).all(|outcome| outcome < 0),
        ["fours", name, count] => position.groups_through(cell(name)) == count.parse::<usize>().unwrap(),
        ["plan"] => Plan::after(&position).is_some_and(|plan| plan.wins() && plan.spares.is_empty()),
        ["plan", name] => {
            Plan::after(&position.play(game.parse_move(name).unwrap()).unwrap()).is_some_and(|plan| plan.wins())
        }
        ["undercuts", name] => {
            let (mut after, mover) = (board.clone(), board.side_to_move());
            after.play(game.parse_move(name).unwrap()).unwrap();
            let is_under_one =
                |own: Cell| board.threats(!mover).iter().any(|other| other.column() == own.column() && own < other);
            (after.threats(mover) - board.threats(mover)).iter().any(is_under_one)
        }
        ["theme", kind] => {
            let advice = Advice::new(position, analysis.clone(), solver, monitor).unwrap();
            advice.sequel.motif.is_some_and(|motif| motif.id(game.rules().has_gravity()) == kind)
        }
        ["cause", name, kind] => {
            let grade = Grade {
                position,
                played: cells(board, &[name]).first().unwrap(),
                analysis: analysis.clone(),
                insight: None,
            };
            grade.look_into(solver, monitor).unwrap().cause.is_some_and(|cause| cause.id(true) == kind)
        }
        _ => panic!("{claim:?} is no kind of claim"),
    }
}

fn faults(step: &LessonStep, game: Game, solver: &mut Solver) -> Vec<String> {
    let board = step.board(game);
    let analysis = solver.analyze(&board.position(), &Monitor::default()).unwrap();
    let mut faults: Vec<_> =
        step.claims.iter().filter(|claim| !is_true(claim, &board, &analysis, solver)).cloned().collect();
    let (answers, best) =
        (cells(&board, &step.answers.split_whitespace().collect::<Vec<_>>()), analysis.best_score().unwrap());
    let is_right = match step.ask {
        None => !step.claims.is_empty(),
        Some(Ask::WinIn(moves)) => {
            best.forecast(&board.position()) == Forecast::WinsIn(moves) && answers == analysis.best_moves()
        }
        Some(Ask::Sound) => {
            best.outcome() >= 0 && answers == analysis.sound_moves() && answers != board.position().moves()
        }
        Some(Ask::Win) => best.outcome() > 0 && answers == analysis.sound_moves(),
        Some(Ask::Hold) => best.outcome() == 0 && answers == analysis.sound_moves(),
    };
    faults.extend((!is_right).then(|| format!("{:?}", step.ask)));
    faults.into_iter().map(|fault| format!("{}: {fault}", board.line)).collect()
}

#[test]
fn every_claim_and_every_answer_is_true_and_each_lesson_has_its_parts() {
    let (mut solver, mut all) = (Solver::default(), Vec::new());
    for (game, lessons) in Game::ALL.into_iter().zip([12, 3]) {
        assert_eq!(course(game).len(), lessons);
        for lesson in course(game) {
            let asks: Vec<_> = lesson.steps.iter().map(|step| step.ask).collect();
            assert!(asks[0].is_none() && asks.iter().flatten().count() >= 5 && asks.len() <= 32, "{}", lesson.id);
            let ids: BTreeSet<_> = lesson.steps.iter().map(|step| step.id).collect();
            assert!(ids.into_iter().eq(0..asks.len() as u8), "{}", lesson.id);
            assert!(matches!(asks.last(), Some(Some(Ask::Win | Ask::Hold))), "{}", lesson.id);
            all.extend(lesson.steps.iter().flat_map(|step| faults(step, game, &mut solver)));
        }
    }
    assert_eq!(all, [""; 0]);
}

#[test]
fn the_whole_course_can_be_played_and_just_the_listed_answers_are_accepted() {
    for game in Game::ALL {
        let mut table = after(&format!("play {}; lesson 1", game.rules().id()));
        let mut words = String::new();
        for step in course(game).iter().flat_map(|lesson| &lesson.steps) {
            let board = step.board(game);
            assert_eq!(table.moves(), board.line.to_string());
            for name in board.position().moves().iter().map(|cell| game.move_name(cell)) {
                let words = table.send(&name);
                let is_accepted = table.moves() != board.line.to_string();
                assert_eq!(
                    is_accepted,
                    step.answers.split(' ').any(|answer| answer == name),
                    "{} {name}: {words}",
                    board.line
                );
                if is_accepted {
                    table.send("previous; next");
                }
            }
            if step.ask.is_some() {
                table.solve_puzzle();
            }
            words = table.send("next");
        }
        assert_has(&words, "That was the last lesson.");
        assert_eq!(table.send("lesson").matches("; done.").count(), course(game).len());
    }
}

#[test]
fn a_wrong_move_gets_its_cause_and_progress_outlasts_a_restart_and_a_second_window() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Table::at(folder.path()));
    assert_has(&one.send("lesson 2; next; next; a"), "Not that one. Column a lets Red win on top of it, at a2.");
    one.send("d");
    other.send("lesson 1");
    drop((one, other));
    let mut table = Table::at(folder.path());
    assert_has(
        &table.send("lesson"),
        "1: Win and block; 1 of 8 steps done.\n2: Never under a threat; 3 of 8 steps done.",
    );
    assert_has(&table.send("lesson 2"), "Step 4 of 8.");
    assert_eq!(table.send("lesson 13"), "The lessons are 1 to 12.");
}

#[test]
fn each_lesson_ends_with_a_real_game() {
    let mut solver = Solver::default();
    for lesson in course(Game::FourInARow) {
        let position = lesson.steps.last().unwrap().board(Game::FourInARow).position();
        let forecast = solver.score(&position, &Monitor::default()).unwrap().forecast(&position);
        assert!(matches!(forecast, Forecast::WinsIn(5..)), "{}: {forecast}", lesson.id);
    }
}

#[test]
fn each_term_is_taught_by_its_lesson_and_each_idea_has_one() {
    for term in coach::glossary() {
        assert_has(&after("last").send(&format!("help {}", term.name)), &term.meaning);
        let Some(id) = &term.lesson else { continue };
        let lesson = course(Game::FourInARow).iter().find(|lesson| lesson.id == *id).unwrap();
        assert!(lesson.steps.iter().any(|step| step.say.contains(&term.name)), "{id} lacks {}", term.name);
    }
    use coach::Idea::*;
    let ideas = [
        Winning,
        Blocking,
        NeverUnder,
        Centre,
        OpenThree,
        TwoThreats,
        StackedThreats,
        Forcing,
        QuietMove,
        UselessThreats,
        OddAndEven,
        Zugzwang,
        AnsweringOnTop,
        Openings,
    ];
    assert!(ideas.map(|idea| idea.lesson(Game::FourInARow)).is_sorted());
    assert!(ideas.iter().all(|idea| idea.lesson(Game::FourPatch) < 3));
}

#[test]
fn an_early_lesson_explains_nothing_by_a_later_ones_ideas() {
    let mut table = after("lesson 3");
    for step in &course(Game::FourInARow)[2].steps {
        let wrong = "a b c d e f g".split(' ').filter(|name| !step.answers.contains(name));
        for command in
            wrong.flat_map(|name| [name, "why", "done"]).chain(["hint", "hint"]).filter(|_| step.ask.is_some())
        {
            let words = table.send(command);
            assert!(
                ["odd row", "even row", "run out", "zugzwang", "answer each"].iter().all(|term| !words.contains(term)),
                "{words}"
            );
        }
        table.send("next");
    }
}
