//! One game, one record: nothing is lost, and nothing is counted twice.

use crate::table::{Table, WIN, after, assert_has};
use fourfold::archive::Seat;
use fourfold::coach::Goal;
use fourfold::rules::Game;
use fourfold::session::{Activity, Destination, Upkeep};

/// With the table's seed, Easy lets this win.
const BEAT_EASY: &str = "opponent easy; a; a; a; a";

#[test]
fn somebody_elses_ending_counts_for_nobody_even_after_all_its_moves_are_undone() {
    let mut table = after(&format!("open abababa; done; {}g; open -", "undo; ".repeat(7)));
    assert_eq!(table.rows(), ["abababa"]);
    assert_eq!(table.send("tally"), "Red 0, Yellow 0, draws 0.");
}

#[test]
fn the_score_outlasts_links_slips_and_other_opponents() {
    for detour in [
        "open ddce; continue",
        "abc",
        "123",
        "bad",
        "opponent hard; opponent easy",
        "play four-patch; play four-in-a-row",
    ] {
        for pause in ["", "new; "] {
            let mut table = after(&format!("{BEAT_EASY}; {pause}{detour}"));
            assert_eq!(table.send("tally"), "You 1, Easy 0, draws 0.", "{pause}{detour}");
        }
    }
    assert_eq!(after(BEAT_EASY).send("opponent hard; tally"), "You 0, Hard 0, draws 0.");
}

#[test]
fn a_reset_is_for_one_pairing_leaves_the_totals_and_can_be_undone() {
    let mut table = after(&format!("{BEAT_EASY}; opponent human; {WIN}"));
    assert_eq!(table.send("tally reset; tally reset; tally"), "Red 0, Yellow 0, draws 0.");
    assert_eq!(table.send("restore"), "The reset is undone. Four-in-a-Row: Red 0, Yellow 1, draws 0.");
    assert_eq!(table.send(&format!("tally reset; new; {WIN}; tally")), "Red 1, Yellow 0, draws 0.");
    assert_eq!(table.send("opponent easy; tally"), "You 1, Easy 0, draws 0.");
    assert_has(&table.send("tally reset; games"), "against Easy: 1 won, 0 drawn, 0 lost");
}

#[test]
fn a_reset_is_not_undone_by_a_redo_and_one_of_nothing_promises_no_undo() {
    let mut table = after(&format!("opponent human; {WIN}; tally reset; undo; redo"));
    assert_eq!(table.send("tally"), "Red 0, Yellow 0, draws 0.");
    assert_eq!(table.send("tally reset"), "The score is at zero already.");
}

#[test]
fn done_and_continue_both_leave_watching_for_the_players_own_game() {
    for way_back in ["done", "continue"] {
        let mut table = after("opponent human; d; watch 1 1; new; new");
        table.send(way_back);
        assert_eq!(table.moves(), "d");
    }
}

#[test]
fn a_game_that_is_continued_by_two_ways_is_won_once() {
    let mut table = after("opponent easy; d; open ddce; games 1");
    while !table.session.shown().is_over() {
        let best = table.best_move();
        table.send(&best);
    }
    table.send("continue; g; g; g; g");
    assert_has(&table.send("games"), "against Easy: 1 won, 0 drawn, 0 lost; with help, 0 won, 0 drawn, 0 lost.");
    assert_eq!(table.rows().len(), 2);
}

#[test]
fn after_an_undo_past_the_end_the_last_ending_stands_with_help() {
    let mut table = after(BEAT_EASY);
    let (won, started) = (table.moves(), table.session.record().started());
    assert_has(&table.send("undo; games"), "1 stored game. 1: You beat Easy;");
    assert_has(&table.send("games"), "0 won, 0 drawn, 0 lost; with help, 1 won");
    assert_eq!((table.rows(), table.send("tally")), (vec![won], "You 1, Easy 0, draws 0.".into()));

    assert_has(&table.send("b; games"), "1 stored game. 1: Easy beat you;");
    assert_has(&table.send("games"), "with help, 0 won, 0 drawn, 1 lost");
    assert_eq!((table.session.record().started(), table.send("tally")), (started, "You 0, Easy 1, draws 0.".into()));
}

#[test]
fn somebody_elses_game_is_listed_once_and_counts_for_nobody() {
    for text in ["abababa", "#game=four-in-a-row&moves=abababa", "#game=four-in-a-row&moves=abababa&id=abcdefghijkl"] {
        let mut table = after(&format!("open {text}; open {text}; new; open {text}"));
        assert_eq!((table.rows().len(), table.send("tally")), (1, "Red 0, Yellow 0, draws 0.".into()));
        assert!(table.session.archive().games.scores().totals.is_empty());
    }
    assert_eq!(after("open ababab; a").send("tally"), "Red 0, Yellow 0, draws 0.");
}

#[test]
fn continue_returns_to_the_game_that_was_left_last() {
    let mut table = after("a; open ddce; opponent hard; new; d");
    let latest = table.session.shown().clone();
    for detour in
        ["open gg", "new", "new; new; new", "puzzle", "open b2c3", "daily; play four-patch; play four-in-a-row"]
    {
        table.send(&format!("{detour}; continue"));
        assert_eq!(*table.session.shown(), latest, "{detour}");
    }
    assert_has(&after("opponent hard").send("open ddce; continue"), "You against Hard.");
    assert_has(&after(BEAT_EASY).send("new; continue"), "You win with");
    assert_has(&after("d").send("continue"), "There is no interrupted game.");
}

#[test]
fn a_real_move_is_never_taken_for_a_side_line() {
    for detour in ["open ddce; back; analysis; forward", "d; back; back; hint; jump 2", "open ddce; back; back; c; e"] {
        let mut table = after(detour);
        assert!(!table.send("g").contains("Side line"), "{detour}");
        assert!(matches!(table.session.activity(), Activity::Playing) && table.moves().contains('g'));
    }
}

#[test]
fn help_is_marked_however_it_comes() {
    for commands in
        ["opponent hard; d; review; continue", "open d; opponent hard", "d; opponent easy; d", "d; back; hint; play"]
    {
        assert!(after(commands).session.record().is_helped(), "{commands}");
    }
    for commands in [
        "d; opponent easy; opponent medium; d",
        "d; back; forward; d",
        "d; puzzle; hint; play",
        "opponent hard; d; new; continue",
        "opponent hard; d; new; games 1",
    ] {
        assert!(!after(commands).session.record().is_helped(), "{commands}");
    }
}

#[test]
fn the_live_game_never_rolls_back() {
    let mut table = after("d; d; d; new; games 1; e; e");
    let live = table.moves();
    table.send("games 1");
    assert_eq!((table.moves(), table.rows()), (live.clone(), vec![live]));
}

#[test]
fn a_solved_puzzle_never_takes_the_games_place() {
    let mut table = after("opponent human; d");
    while table.send("puzzle").contains("win in") {
        table.solve_puzzle();
    }
    assert_eq!(crate::puzzles::puzzle(&table).goal, Goal::Save);
    table.solve_puzzle();
    table.send("back; continue");
    assert_eq!((table.moves().as_str(), table.rows().len()), ("d", 0));
}

#[test]
fn redo_outlasts_stepping_back_and_leaving() {
    for detour in ["back; continue", "new; continue", "open gg; continue"] {
        assert_has(&after(&format!("opponent human; a; b; c; undo; {detour}")).send("redo"), "Red plays c1.");
    }
}

#[test]
fn a_game_that_changes_hands_is_still_one_game() {
    let mut table = after("opponent human; a; b; open -; continue; opponent easy");
    while !table.session.shown().is_over() {
        let cell = table.session.shown().position().moves().first().unwrap();
        table.send(&cell.letter().to_string());
    }
    assert_eq!(table.rows(), [table.moves()]);
}

#[test]
fn the_one_who_is_said_to_start_does() {
    let words = after("play four-patch; watch perfect hard").send("opponent easy");
    assert!(words.contains("Easy starts.") && words.contains("Easy plays") && !words.contains("Hard"), "{words}");
}

#[test]
fn a_deleted_game_leaves_the_score_and_can_be_restored_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    assert_has(&table.send(&format!("{BEAT_EASY}; delete 1")), "Deleted: You beat Easy;");
    assert_eq!((table.rows().len(), table.send("tally")), (0, "You 0, Easy 0, draws 0.".into()));
    assert!(!table.session.shown().is_over());
    assert_has(&table.send("delete 1"), "There is no such game.");

    let mut table = Table::at(folder.path());
    assert_has(&table.send("restore"), "Restored: You beat Easy;");
    assert_eq!(table.send("tally"), "You 1, Easy 0, draws 0.");
    assert_has(&table.send("restore"), "nothing to restore");
}

#[test]
fn threats_give_no_exercise_away() {
    for start in ["threats; puzzle", "open ababag; review; threats; try red", "threats; daily"] {
        let mut table = after("last");
        let words = table.send(start) + &table.send("status");
        assert!(!words.contains("threat") && !table.session.shows_threats(), "{start}: {words}");
    }
}

#[test]
fn a_puzzle_outlasts_a_restart_with_its_moves_and_its_slips() {
    let folder = tempfile::tempdir().unwrap();
    let mut table = Table::at(folder.path());
    table.send("puzzle two-threats");
    let solution = crate::puzzles::puzzle(&table).solution;
    table.send(&format!("hint; {}", solution.letter()));
    let moves = table.moves();

    let mut table = Table::at(folder.path());
    table.session.launch(Default::default());
    assert!(table.words().starts_with("Red to play and win in 1.") && table.moves() == moves);
    table.send("play; puzzle");
    assert_eq!((table.moves(), table.solve_puzzle()), (moves, 1));
    let progress = table.session.archive().learning.progress(table.session.game());
    assert_eq!((progress.solved, progress.rank), (1, 0));
}

#[test]
fn a_side_line_goes_by_colours_and_the_games_own_moves_are_none() {
    let mut table = after("d; d; back; back; back");
    let reply = table.session.studied().line.moves()[1];
    assert_eq!(table.send("f"), "Side line. Yellow plays f1.");
    assert_has(&table.send("back; g; f; status"), "Yellow to move.");
    assert_has(&table.send(&format!("jump 1; {}", reply.letter())), "Move 2 of 4. Medium plays");
}

#[test]
fn a_retry_that_is_played_out_says_so() {
    let mut table = after("open abababg; review");
    assert!(table.send("jump 7; try red").contains("At move 7"));
    assert_has(&table.send("a; status"), "This try is played out.");
    assert_has(&table.send("undo; status"), "Find a move that keeps the win.");
}

#[test]
fn each_undo_names_what_it_undoes_and_does_that_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let commands = format!("{BEAT_EASY}; tally reset; opponent human; {WIN}; new; {WIN}; delete 1; tally reset");
    Table::at(folder.path()).send(&commands);
    let mut table = Table::at(folder.path());
    assert!(table.session.is_freshly_reset());
    table.session.handle(Upkeep::RestoreGame(None).into());
    assert!(table.words().starts_with("Restored: ") && table.rows().len() == 3);
    assert_eq!(table.send("tally"), "Red 0, Yellow 0, draws 0.");
    assert_has(&table.send("opponent hard; tally undo"), "nothing to restore");
    assert_has(&table.send("restore"), "The reset is undone. Four-in-a-Row: Red 1, Yellow 1");
    assert_has(&table.send("restore"), "The reset is undone. Four-in-a-Row: You 1, Easy 0");
    assert_has(&table.send("restore"), "nothing to restore");
}

#[test]
fn the_way_back_leads_to_the_game_that_was_left_whichever_game_came_next() {
    let patch = Seat::new(Game::FourPatch);
    for detour in ["", "play four-patch", "watch easy easy", "lesson 1", "review", "why", "back; g"] {
        let mut table = after("play four-patch; b2; play four-in-a-row; a; new; d");
        let own = table.session.record().clone();
        if detour.is_empty() {
            table.session.handle(Destination::Start(patch).into());
        } else {
            table.send(detour);
        }
        table.send("continue");
        assert_eq!((table.session.record().id(), table.session.shown()), (own.id(), own.scene()), "{detour}");
    }
    assert_has(&after("opponent hard; watch easy easy").send("continue"), "You against Hard.");
}

#[test]
fn a_side_line_outlasts_stepping_back_and_is_left_before_its_review() {
    let mut table = after("open ddcce; review; jump 2; a; b; back; back; back; forward; forward; forward");
    assert_eq!(table.moves(), "ddab");
    assert_has(&table.send("done; forward"), "Move 3 of 5.");
    table.send("done; jump 2; a; done");
    assert!(matches!(table.session.activity(), Activity::Playing) && table.moves() == "ddcce");
}
