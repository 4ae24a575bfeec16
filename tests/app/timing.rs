//! What happens while the opponent thinks and a piece falls.

use crate::devices::DEVICES;
use crate::rig::Rig;
use bevy::prelude::*;
use fourfold::app::{Brain, OpponentMoved, Piece, Play, Thinking};
use fourfold::opponents::Choice;
use fourfold::session::{Session, StudyPhase};
use fourfold::solver::{Book, Options, Solver};
use fourfold::store::{Entry, Exchange, Shelf, Store};
use std::io;
use std::sync::{Arc, Mutex};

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
        for (button, moves) in
            [("undo", "-"), ("new start", "d"), ("more other-game", "-"), ("new opponent-human start", "-")]
        {
            let mut rig = Rig::new("opponent perfect");
            device.play(&mut rig, "a");
            assert!(rig.get::<Play>().question().is_some());
            rig.press(button);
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
    let mut heights_after = |way, button| {
        rig.press(way);
        rig.click(button);
        let next_height = || {
            rig.frames(1);
            let mut pieces = rig.app.world_mut().query_filtered::<&Transform, With<Piece>>();
            pieces.iter(rig.app.world()).next().map(|transform| transform.translation.y)
        };
        std::iter::from_fn(next_height).take(50).collect::<Vec<_>>()
    };
    let drop = heights_after("", "cell-d1");
    assert!(drop[0] > 5.5 && drop[0] - drop[1] < drop[9] - drop[10] && drop[49] == 0.0, "{drop:?}");
    assert!(drop.windows(2).any(|pair| pair[0] < pair[1] && pair[1] < 0.5), "{drop:?}");
    let exit = heights_after("new", "start");
    assert!(exit.len() < 50 && exit[exit.len() - 1] < -2.0, "{exit:?}");
}

/// With no book and a tiny table, Perfect's first reply takes minutes.
#[test]
fn during_a_long_search_frames_go_on_status_answers_and_undo_stops_it() {
    let mut rig = Rig::new("opponent perfect");
    let solver = Solver::new(Options { threads: 1, table_mb: 1, book: Book::default() }).unwrap();
    rig.app.world_mut().resource_mut::<Thinking>().brain = Brain::new(solver);
    let progress = |rig: &Rig| rig.get::<Thinking>().brain.progress();
    rig.type_line("a");
    for _ in 0..3 {
        let before = progress(&rig);
        rig.until("the search to go on between frames", |rig| progress(rig) > before);
    }
    rig.type_line("status");
    rig.frames(6);
    assert!(rig.heard.contains("Perfect to move") && progress(&rig).is_some(), "{}", rig.heard);
    rig.type_line("undo");
    rig.until("the search to stop", |rig| progress(rig).is_none());
    rig.frames(30);
    assert_eq!(rig.moves(), "-");
}

#[test]
fn the_opponents_move_comes_as_a_message_for_its_own_turn_only() {
    let mut rig = Rig::new("opponent hard; a");
    let order = rig.get::<Play>().move_order().unwrap();
    rig.until("the move", |rig| !rig.get::<Messages<OpponentMoved>>().is_empty());
    assert_eq!(rig.moves(), "ad");
    rig.send(OpponentMoved { order, choice: Choice::Play(order.position.moves().first().unwrap()) });
    rig.frames(2);
    assert_eq!(rig.moves(), "ad");
}

/// A disk that answers only while the test does not hold it.
struct StuckDisk(Arc<Mutex<Vec<Entry>>>);

impl Shelf for StuckDisk {
    fn exchange(&mut self, writes: &[Entry]) -> io::Result<Exchange> {
        self.0.lock().unwrap().extend_from_slice(writes);
        Ok(Exchange::new(Vec::new(), writes))
    }

    fn set_aside(&mut self, _: &[Entry]) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn export(&mut self, name: &str, _: &str) -> io::Result<String> {
        self.exchange(&[]).map(|_| name.into())
    }

    fn read_format_1(&mut self, _: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn retire_format_1(&mut self, _: &[&str]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[test]
fn no_frame_waits_for_the_disk_and_closing_does() {
    let disk = Arc::new(Mutex::new(Vec::new()));
    let mut rig = Rig::with(Session::new(Store::new(StuckDisk(disk.clone())), fourfold::random(Some(1))));
    let stuck = disk.lock().unwrap();
    "opponent human,a,b,a,b,a,b,a,games,export".split(',').for_each(|text| rig.type_line(text));
    rig.frames(40);
    assert!(rig.heard.contains("1 stored game") && !rig.heard.contains("saved as"), "{}", rig.heard);
    drop(stuck);
    drop(rig);
    assert!(disk.lock().unwrap().iter().any(|entry| entry.to_line().contains("abababa")));
}

#[test]
fn a_watched_game_plays_to_its_end_and_is_reviewed_in_one_click() {
    let mut rig = Rig::new("play four-patch; watch easy perfect");
    rig.settle();
    assert!(rig.get::<Play>().shown().is_over());
    rig.click("review");
    rig.settle();
    assert!(
        rig.get::<Play>().activities().study().unwrap().phase == StudyPhase::Graded && rig.heard.contains("Review.")
    );
}
