//! What happens while the opponent thinks and a piece falls.

use crate::devices::DEVICES;
use crate::rig::Rig;
use bevy::prelude::*;
use fourfold::app::{Piece, Play};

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
fn a_piece_falls_and_bounces_and_on_new_game_drops_out_of_the_frame() {
    let mut rig = Rig::new("opponent human");
    let mut heights_after = |button| {
        rig.click(button);
        let next_height = || {
            rig.frames(1);
            let mut pieces = rig.app.world_mut().query_filtered::<&Transform, With<Piece>>();
            pieces.iter(rig.app.world()).next().map(|transform| transform.translation.y)
        };
        std::iter::from_fn(next_height).take(50).collect::<Vec<_>>()
    };
    let drop = heights_after("cell-d1");
    assert!(drop[0] > 5.5 && drop[0] - drop[1] < drop[9] - drop[10] && drop[49] == 0.0, "{drop:?}");
    assert!(drop.windows(2).any(|pair| pair[0] < pair[1] && pair[1] < 0.5), "{drop:?}");
    let exit = heights_after("new");
    assert!(exit.len() < 50 && exit[exit.len() - 1] < -2.0, "{exit:?}");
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
