use crate::table::{after, assert_has};
use fourfold::session::{COMMANDS, Intent, Step};
use fourfold::solver::{Monitor, Solver};

#[test]
fn status_reads_the_board_the_turn_and_the_last_move() {
    let status = "Yellow to move. Last move: Red at c1. Four-in-a-Row. Red against Yellow. Column c, from the bottom: red. \
                  Column d, from the bottom: red, yellow. Columns a, b, e, f and g are empty.";
    let mut table = after("opponent human; d; 4;  C ");
    for command in ["status", "s", "STA", " Stat "] {
        assert_eq!(table.send(command), status);
    }
    assert_has(
        &after("play four-patch; open a1a2b1").send("s"),
        "Column a, from the bottom: red, yellow, empty, empty.",
    );
    assert_has(&after("open abababa").send("s"), "Red wins with a1, a2, a3 and a4.");
}

#[test]
fn a_part_of_the_board_or_one_command_gets_a_short_answer() {
    let mut table = after("open ddc");
    for (command, answer) in [
        ("column d", "Column d, from the bottom: red, yellow."),
        ("COLUMN 1", "Column a is empty."),
        ("row 1", "Row 1, from the left: empty, empty, red, red, empty, empty, empty."),
        ("row 6", "Row 6 is empty."),
        ("cell D2", "d2, yellow."),
        ("row 7", "Type row N: it reads one row."),
        ("help undo", "undo: takes your move back."),
        ("help j", "jump N: shows the board after move N."),
    ] {
        assert_eq!(table.send(command), answer);
    }
    assert_eq!(table.send("help").lines().filter(|line| line.contains(": ")).count(), 5);
}

#[test]
fn a_cell_is_a_move_only_if_the_piece_would_land_there() {
    let mut table = after("opponent human; d1; D2");
    assert_eq!(table.send("d4"), "A piece in column d would land on d3, not d4.");
    assert_eq!(table.moves(), "dd");
}

#[test]
fn a_position_that_the_ear_has_not_followed_is_offered_for_reading() {
    for (commands, is_offered) in [
        ("open ddceef", true),
        ("open ddceef; jump 1", true),
        ("open ddceef; new; continue", true),
        ("open b2c3a1d4b1d1a2; review; try yellow", true),
        ("open ddceef; back", false),
        ("open ddceef; a", false),
    ] {
        let mut table = after("last");
        assert_eq!(table.send(commands).ends_with("Type status to hear the board."), is_offered, "{commands}");
    }
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    for (start, command, reason) in [
        ("open cccccc", "c", "Column c is full."),
        ("open cccccc", "8", "There is no column \"8\""),
        ("open cccccc", "banana", "\"banana\" is not a move or a command."),
        ("open cccccc", "re", "could mean repeat or redo or resign or rematch or review or restore"),
        ("open cccccc", "redo", "There is nothing to redo."),
        ("open cccccc", "undo 3", "nothing after it"),
        ("open cccccc", "opponent aggressive", "has no level"),
        ("open cccccc", "open ccccccc", "move 7: column c is full"),
        ("open cccccc", "http://example.test/#game=chess&moves=e4", "unknown game"),
        ("open abababa", "d", "The game is over."),
        ("open abababa", "hint", "The game is over."),
        ("open b2c3", "B2", "Square b2 is taken."),
        ("open b2c3", "b", "There is no square \"b\""),
        ("open b2c3", "", "Type a move"),
    ] {
        let mut table = after(start);
        let before = table.session.shown().clone();
        assert_has(&table.send(command), reason);
        assert_eq!(*table.session.shown(), before);
    }
}

#[test]
fn every_command_answers_to_its_name_and_the_first_ones_to_a_letter() {
    for command in COMMANDS {
        let words = after("open ddce").send(command.name);
        assert!(
            (!words.is_empty() || command.name == "import")
                && !words.contains("could mean")
                && !words.contains("not a move"),
            "{}: {words}",
            command.name
        );
    }
    for (letter, words) in
        [("u", "Took back e1."), ("n", "New game."), ("l", "Last move: Yellow at e1."), ("m", "4 moves: Red d1,")]
    {
        assert_has(&after("open ddce").send(letter), words);
    }
}

#[test]
fn undo_returns_to_the_players_turn_and_redo_restores_the_reply() {
    let mut table = after("d; d");
    let played = table.moves();
    table.send("undo; undo");
    assert_eq!(table.moves(), "-");
    table.send("redo");
    assert_eq!(table.moves(), played[..2]);
    table.send("redo");
    assert_eq!(table.moves(), played);
    assert_has(&table.send("undo; a; redo"), "nothing to redo");
    assert!(table.session.record().is_helped());
}

#[test]
fn the_first_move_alternates_and_the_score_runs() {
    let mut table = after("opponent human; a; b; a; b; a; b; a");
    assert_has(&table.send("new"), "Yellow starts");
    table.send("a; b; a; b; a; b; a");
    assert_eq!(table.send("tally"), "Red 1, Yellow 1, draws 0.");
    assert_eq!(table.send("undo; tally"), "Red 1, Yellow 1, draws 0.");
    assert_has(&table.send("new"), "Red starts");
    assert_has(&table.send("opponent hard; new"), "Hard starts. You are Red. Hard plays");
}

#[test]
fn two_opponents_play_a_game_out() {
    assert_has(&after("play four-patch").send("watch perfect perfect"), "it is a draw");
}

#[test]
fn an_answer_that_comes_too_late_is_dropped() {
    for interruption in [
        Intent::Undo,
        Intent::New,
        Intent::Command("play four-patch".into()),
        Intent::Command("opponent human".into()),
        Step::Back.into(),
    ] {
        let mut table = after("opponent hard");
        table.session.handle(Intent::Command("d".into()));
        let question = table.session.question().unwrap();
        table.session.handle(Intent::Command("e".into()));
        assert_has(&table.words(), "It is Hard's turn.");
        table.session.handle(interruption);
        let before = table.moves();
        question.think(&mut Solver::default(), &Monitor::default(), |answer| table.session.accept(answer)).unwrap();
        assert_eq!(table.moves(), before);
    }
}

#[test]
fn a_start_that_picked_a_command_in_the_first_release_still_picks_it() {
    const FIRST: &str = "status last moves undo redo new hint analysis threats review back forward jump try puzzle \
                         daily play opponent watch copy open continue games export rules help";
    for name in FIRST.split(' ') {
        let is_its_own = |start: &&str| FIRST.split(' ').filter(|other| other.starts_with(start)).count() == 1;
        let starts =
            (1..name.len()).map(|length| &name[..length]).filter(|start| !"abcdefg".split("").any(|c| c == *start));
        let answer = after("open b2c3").send(name);
        for start in starts.filter(is_its_own) {
            assert_eq!(after("open b2c3").send(start), answer, "{start}");
        }
    }
}

#[test]
fn bare_text_is_a_game_only_from_eight_moves() {
    for (text, moves) in [("44355612", "ddceefab"), ("D, d, C, e, e, f, a, b", "ddceefab"), ("open b2 c3 a1", "b2c3a1")]
    {
        assert_eq!(after(text).moves(), moves);
    }
    for text in ["abc", "123", "bad", "ddceefa", "b2 c3 a1"] {
        let mut table = after("opponent human; g");
        assert_has(&table.send(text), "type open before it");
        assert_eq!(table.moves(), "g");
    }
}
