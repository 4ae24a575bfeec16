//! The lessons: every claim and every answer is proved, and the whole course is played.

use crate::table::{Table, after, assert_has};
use fourfold::coach::{self, Advice, Ask, Grade, LessonStep, Standing, course};
use fourfold::rules::{Cell, Cells, Contest, Game, Side};
use fourfold::solver::{Analysis, Forecast, Monitor, Plan, Solver};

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
        ["theme", kind] => {
            let advice = Advice::new(position, analysis.clone(), solver, monitor).unwrap();
            advice.motif.is_some_and(|motif| motif.id(game.rules().has_gravity()) == kind)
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
    assert_has(&one.send("lesson 2; next; a"), "Not that one. Column a lets Red win on top of it, at a2.");
    one.send("d");
    other.send("lesson 1");
    drop((one, other));
    let mut table = Table::at(folder.path());
    assert_has(
        &table.send("lesson"),
        "1: Win and block; 1 of 7 steps done.\n2: Never under a threat; 2 of 6 steps done.",
    );
    assert_has(&table.send("lesson 2"), "Step 3 of 6.");
    assert_eq!(table.send("lesson 13"), "The lessons are 1 to 12.");
}
