//! Learn, the openings and the set-up, by presses on a phone.

use crate::rig::{PHONE, Rig};
use fourfold::app::{Play, Screen};
use fourfold::rules::Side;

#[test]
fn next_for_you_comes_by_itself_and_leads_to_its_lesson() {
    let mut rig = Rig::sized("opponent perfect; a; a; g; g; g; b; b", PHONE);
    rig.press("learn");
    rig.until("the suggestion", |rig| rig.control("suggestion").label.contains("most common error"));
    rig.press("suggestion");
    assert!(rig.screen() == Screen::Board && rig.get::<Play>().activities().lesson_place().is_some());
}

#[test]
fn an_opening_is_browsed_on_the_board_and_drilled() {
    let mut rig = Rig::sized("last", PHONE);
    rig.press("learn openings cell-d1 cell-c1");
    rig.think();
    assert!(rig.control("cell-f1").label.contains("Column f wins, and is 46% forgiving."));
    rig.press("drill");
    assert!(rig.moves() == "-" && rig.control("turn").label == "Keep the win");
}

#[test]
fn pieces_are_placed_and_erased_and_the_position_is_played() {
    let mut rig = Rig::sized("last", PHONE);
    rig.press("learn set-up cell-a1 cell-b1 tool-yellow cell-b1 cell-c1 tool-erase cell-a6");
    rig.settle();
    let yellow = rig.pieces().iter().filter(|piece| piece.side == Side::Yellow).count();
    assert_eq!((rig.pieces().len(), yellow), (3, 2));
    rig.press("play-on");
    assert_eq!((rig.moves().as_str(), rig.control("turn").label.as_str()), ("cbb", "Your turn"));
}
