//! What happens while the opponent thinks and a piece falls.

use crate::devices::DEVICES;
use crate::rig::Rig;
use fourfold::app::Play;

#[test]
fn the_opponent_answers_each_device() {
    for device in DEVICES {
        let mut rig = Rig::new("opponent hard");
        device.play(&mut rig, "a");
        device.play(&mut rig, "b");
        assert!(rig.heard.ends_with("It is Hard's turn.\n"), "{device:?}: {}", rig.heard);
        rig.settle();
        assert_eq!(rig.moves(), "ad");
    }
}

#[test]
fn an_interruption_leaves_no_stale_move_and_no_stray_piece() {
    for device in DEVICES {
        // After New game it is the computer that starts, and Perfect starts in the middle.
        for (button, moves) in [("undo", "-"), ("new", "d"), ("four-patch", "-"), ("two-players", "a")] {
            let mut rig = Rig::new("opponent perfect");
            device.play(&mut rig, "a");
            assert!(rig.get::<Play>().question().is_some());
            rig.click(button);
            rig.settle();
            assert_eq!(
                (rig.moves().as_str(), rig.pieces().len()),
                (moves, moves.replace('-', "").len()),
                "{device:?} {button}"
            );
        }
    }
}

#[test]
fn status_answers_while_the_opponent_thinks() {
    let mut rig = Rig::new("opponent perfect");
    rig.type_line("a");
    rig.type_line("status");
    rig.frames(6);
    assert!(rig.heard.ends_with("Perfect to move. Last move: Red at a1.\n"), "{}", rig.heard);
}

#[test]
fn a_watched_game_plays_to_its_end_and_is_reviewed_in_one_click() {
    let mut rig = Rig::new("play four-patch; watch easy perfect");
    rig.settle();
    assert!(rig.get::<Play>().shown().is_over());
    rig.click("hint");
    rig.settle();
    assert!(rig.get::<Play>().review().unwrap().is_complete() && rig.heard.contains("Review."));
}
