//! Playing and learning by ear.

use crate::table::{after, assert_has};

#[test]
fn a_threat_is_said_to_be_within_reach_or_not() {
    assert_has(&after("open dcdcd").send("threats"), "Red threatens to win now, at d4.");
    assert_has(&after("open bdebadeedde").send("threats"), "Red would win at c2, which cannot be reached yet.");
}

#[test]
fn diagonals_heights_and_each_line_of_a_win_are_read() {
    let mut table = after("open cddee");
    assert_eq!(table.send("heights"), "Pieces in each column: a 0, b 0, c 1, d 2, e 2, f 0, g 0.");
    assert_eq!(
        table.send("diagonal d2"),
        "Rising from c1 to g5: red, red, empty, empty, empty. Falling from a5 to e1: empty, empty, empty, red, yellow."
    );
    assert_has(&table.send("diagonal a1"), "The falling diagonal is too short for four.");
    assert_has(&table.send("open aabbcceeffgg; d"), "Red wins with a1, b1, c1, d1, e1, f1 and g1.");
    assert_has(&table.send("open a1d4a2d3a4c4b2c1b3d2; a3"), "There is also a win with");
}

#[test]
fn repeat_says_all_that_the_last_act_led_to_however_often_it_is_asked() {
    let mut table = after("opponent hard");
    let words = table.send("d");
    assert!(words.contains("Hard plays") && table.send("repeat") == words && table.send("repeat") == words);
    assert_eq!(table.send("last"), table.send("repeat"));
}

#[test]
fn the_player_hears_their_colour_and_what_to_type() {
    let mut table = after("opponent easy");
    assert_has(&table.send("new"), "You are Red.");
    assert!(table.send("lesson 1").ends_with("Type next to go on."));
    assert!(table.send("next").ends_with("Type your move, or hint."));
    assert_has(&table.send("?"), "Type your move, or hint.");
    assert!(table.send("e").ends_with("Type next to go on."));
    assert_eq!(table.send("? zugzwang"), table.send("help Zugzwang"));
}

#[test]
fn a_hint_on_the_opponents_move_says_whose_it_is() {
    let mut table = after("opponent perfect; a; a; review");
    assert_has(&table.send("jump 1; hint"), "It is Yellow's move here");
    assert!(!table.send("jump 2; hint").contains("move here"));
}

#[test]
fn a_review_and_its_lines_come_a_step_at_a_time_and_brief_words_are_fewer() {
    let steps = ["review", "next", "why", "forward", "next"];
    let lengths = |start| {
        let mut table = after(start);
        steps.map(|step| table.send(step).split(' ').count())
    };
    let full = lengths("open bdbfedbbddeeefgffbefbddfaeaaaaagg");
    let brief = lengths("brief; open bdbfedbbddeeefgffbefbddfaeaaaaagg");
    assert!(full.iter().all(|&words| words <= 70), "{full:?}");
    assert!(10 * brief.iter().sum::<usize>() < 8 * full.iter().sum::<usize>(), "{brief:?} {full:?}");
}
