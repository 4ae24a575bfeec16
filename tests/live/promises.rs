//! What a player can rely on in a live game, one fault at a time, on virtual time.

use crate::world::{RED, WATCHER, World, YELLOW};
use fourfold::archive::{Player, RecordKind};
use fourfold::connection::{Order, Signal};
use fourfold::opponents::Level;
use fourfold::protocol::TimeControl;
use fourfold::rules::{Game, Reader, Ruling, Side};
use fourfold::server::{LAG_FOR_A_GAME, LAG_FOR_A_MOVE, WAIT_AFTER_RESTART};
use fourfold::session::{Activity, Call, ConnectionState, Destination, Event, Launch, Link};

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}

fn moves_seen(world: &World, person: usize) -> usize {
    world.people[person].game().shown.line.len()
}

/// Both have moved, and Red's minute is running.
fn timed_game() -> World {
    let mut world = World::with_players(1, "invite 1+2");
    world.play("dd");
    assert_eq!(world.state().running_clock(), Some(Side::Red));
    world
}

#[test]
fn a_move_reaches_the_friend_within_three_seconds_whichever_line_stalls_and_whenever() {
    for (stalled, pause) in
        [&[RED][..], &[YELLOW], &[RED, YELLOW]].into_iter().flat_map(|who| (0..16).map(move |n| (who, 200 * n)))
    {
        let mut world = World::with_players(1, "invite");
        world.pass(pause);
        stalled.iter().for_each(|&person| world.stall(person));
        world.people[RED].type_in("d");
        let time = world.until(|world| moves_seen(world, YELLOW) == 1);
        assert!(time <= 3000, "{time} ms with {stalled:?} stalled after {pause} ms");
    }
}

#[test]
fn every_act_is_unsent_until_it_is_acknowledged_and_is_done_once() {
    let mut world = World::with_players(1, "invite");
    world.play("dd");
    world.set_offline(RED, true);
    world.say(RED, "c");
    assert!(world.people[RED].game().unsent_move().is_some());
    world.say(RED, "draw");
    world.pass(2000);
    assert_has(&world.words(RED), "Your move is not sent yet.");
    world.reload(RED);
    assert_has(&world.say(RED, "status"), "You are not connected. Your move is not sent yet.");
    world.set_offline(RED, false);
    world.until(|world| world.state().offer == Some(Side::Red));
    world.pass(500);
    assert_has(&world.words(YELLOW), "Your friend offers a draw.");
    assert!(world.people[RED].game().ticket.unsent.is_empty() && world.state().contest.line.len() == 3);

    // The answer arrives, and its acknowledgement is lost. Red offers again before it is sent a second time.
    world.people[YELLOW].type_in("decline");
    world.until(|world| world.state().offer.is_none());
    world.stall(YELLOW);
    world.pass(200);
    assert_has(&world.say(RED, "draw"), "Your friend declines the draw. You offer a draw.");
    world.pass(4000);
    assert_eq!(world.state().offer, Some(Side::Red));
    assert_has(&world.say(YELLOW, "accept"), "A draw is agreed.");
}

#[test]
fn a_winning_move_wins_nothing_until_the_server_has_it() {
    let mut world = World::with_players(1, "invite 1+2");
    world.play("ababab");
    world.set_offline(RED, true);
    assert_eq!(world.say(RED, "a"), "Friend plays b3. You have 1:04. You play a4.");
    assert!(!world.people[RED].session.has_result());
    world.pass(80_000);
    world.set_offline(RED, false);
    world.pass(10_000);
    assert_has(&world.words(RED), "You ran out of time. Friend wins.");
}

#[test]
fn a_clock_out_of_touch_runs_on_as_the_real_one_does() {
    let mut world = timed_game();
    world.pass(5000);
    world.set_offline(YELLOW, true);
    for _ in 0..20 {
        world.pass(1000);
        let shown = world.people[YELLOW].game().time_left(Side::Red, world.time).unwrap();
        assert!(shown.abs_diff(world.time_left(Side::Red)) <= 100, "{shown}");
    }
}

#[test]
fn each_move_gains_the_increment_and_pays_for_thought_but_not_for_lag() {
    let mut world = timed_game();
    world.play("cc");
    world.until(|world| world.people[RED].session.awaits_person());
    let before = world.people[RED].game().state().unwrap().clock.unwrap().left[0];
    let turn_began = world.time - 300;
    world.pass(7000);
    world.stall(RED);
    let thought = world.time - turn_began;
    world.people[RED].type_in("e");
    world.until(|world| world.state().contest.line.len() == 5);
    assert!(world.time_left(Side::Red).abs_diff(before - thought + 2000) <= 100, "{}", world.time_left(Side::Red));
}

#[test]
fn lag_is_forgiven_only_so_far_for_a_move_and_in_a_game() {
    let mut world = World::with_players(1, "invite 10+5");
    world.play("aa");
    let mut forgiven = Vec::new();
    for name in ["b", "c", "e", "f", "g", "b", "c"] {
        world.set_offline(RED, true);
        let (before, start) = (world.time_left(Side::Red), world.time);
        world.people[RED].type_in(name);
        world.pass(6000);
        world.set_offline(RED, false);
        world.until(|world| world.state().running_clock() == Some(Side::Yellow));
        forgiven.push((world.time_left(Side::Red) + world.time - start).saturating_sub(before + 5000));
        world.pass(1000);
        world.play(name);
    }
    assert!(forgiven[0].abs_diff(LAG_FOR_A_MOVE) <= 100, "{forgiven:?}");
    assert!(forgiven.iter().sum::<u64>().abs_diff(LAG_FOR_A_GAME) <= 700, "{forgiven:?}");
}

#[test]
fn after_a_restart_each_clock_waits_for_its_player_but_not_for_ever() {
    let mut world = timed_game();
    let before = world.time_left(Side::Red);
    // A second restart must not charge for the wait after the first.
    for _ in 0..2 {
        world.kill_server();
        world.set_offline(RED, true);
        world.pass(30_000);
        world.server.start(world.time);
        world.pass(WAIT_AFTER_RESTART - 20_000);
    }
    assert!(world.time_left(Side::Red) + 2 >= before);
    assert_has(&world.say(YELLOW, "clock"), "The clock stands, since the server has had trouble.");
    world.set_offline(YELLOW, true);
    world.set_offline(RED, false);
    world.until(|world| world.state().running_clock() == Some(Side::Red));
    world.pass(500);

    world.kill_server();
    world.server.start(world.time);
    world.pass(3000);
    world.say(RED, "c");
    let time = world.until(|world| world.state().contest.is_over());
    assert_eq!(world.state().contest.ruling, Some(Ruling::OutOfTime(Side::Yellow)));
    assert!(time.abs_diff(WAIT_AFTER_RESTART + 60_000) < 5000, "{time}");
}

#[test]
fn a_full_disk_stops_the_clock_and_the_move_goes_through_afterwards() {
    let mut world = timed_game();
    world.server.is_disk_full = true;
    assert_has(&world.say(RED, "c"), "The server cannot store anything just now.");
    world.pass(300_000);
    assert_has(&world.say(YELLOW, "clock"), "The clock stands");
    world.server.is_disk_full = false;
    world.pass(1500);
    assert_eq!(world.state().contest.line.to_string(), "ddc");
    assert!(world.time_left(Side::Red) > 60_000);
}

#[test]
fn a_link_in_the_address_takes_no_seat_and_a_seat_once_taken_is_kept() {
    let mut world = World::new(1);
    world.say(RED, "invite 3+3");
    let link = world.link();
    for person in [WATCHER, YELLOW] {
        world.people[person].handle(Destination::Address(link.clone()).into());
        world.pass(500);
        assert_has(&world.words(person), "You are invited to play Four-in-a-Row live. The clock gives 3 minutes each");
    }
    assert!(!world.state().has_guest);
    assert_eq!(world.say(YELLOW, "d"), "Join the game first.");
    assert_has(&world.say(YELLOW, "join"), "You are Yellow.");

    world.say(RED, "d");
    world.set_offline(YELLOW, true);
    world.say(YELLOW, "e");
    world.pass(60_000);
    assert_has(&world.say(WATCHER, "join"), "Somebody else has taken the seat.");
    world.set_offline(YELLOW, false);
    world.reload(YELLOW);
    world.say(YELLOW, &link);
    assert_eq!(world.state().contest.line.to_string(), "de");
    assert_has(&world.say(RED, "unseat"), "only until its holder has moved");
}

#[test]
fn the_inviter_can_free_the_seat_or_withdraw_and_the_others_are_told() {
    let mut world = World::with_players(1, "invite");
    let link = world.link();
    assert_has(&world.say(RED, "withdraw"), "Only an invitation that nobody has taken");
    assert_has(&world.say(YELLOW, "unseat"), "Only the inviter");
    assert_eq!(world.say(RED, "unseat"), "The second seat is free again.");
    assert_eq!(world.words(YELLOW), "The inviter has freed your seat.");
    world.cut(YELLOW);
    world.pass(2000);
    assert_has(&world.say(RED, "live"), "1: Four-in-a-Row, no clock, just now: Invitation.");
    assert_eq!(world.say(RED, "withdraw"), "This invitation has been withdrawn.");
    assert_has(&world.say(WATCHER, &link), "This invitation has been withdrawn.");
    assert_has(&world.say(RED, "live"), "You have no live game going on.");
    assert!(!world.state().has_guest);
}

#[test]
fn a_server_on_an_empty_folder_costs_no_seat_and_its_game_is_unfinished_meanwhile() {
    let mut world = World::with_players(1, "invite");
    world.play("ddc");
    world.say(YELLOW, "continue");
    world.kill_server();
    let disk = std::mem::take(&mut world.server.disk);
    world.server.start(world.time);
    world.pass(5000);
    for person in [RED, YELLOW] {
        assert_has(&world.words(person), "The server no longer has this game.");
        world.reload(person);
        assert_has(&world.say(person, "games"), "You against Friend: unfinished; Four-in-a-Row, 3 moves");
        assert_has(&world.say(person, "live"), "no live game");
    }
    world.kill_server();
    world.server.disk = disk;
    world.server.start(world.time);
    world.pass(60_000);
    assert_has(&world.words(YELLOW), "Connected again. It is your move.");
    assert_has(&world.say(YELLOW, "live 1"), "You are Yellow.");
    world.play("c");
    assert!(moves_seen(&world, RED) == 4 && world.people[RED].session.games().is_empty());
}

#[test]
fn an_inviter_who_plays_on_meanwhile_hears_of_the_game_and_no_clock_runs_unawares() {
    let mut world = World::new(1);
    world.say(RED, "invite 1+2");
    let link = world.link();
    for command in ["d", "continue", "g"] {
        world.say(RED, command);
    }
    world.say(YELLOW, &link);
    assert_eq!(world.words(RED), "In your live Four-in-a-Row game: Your friend has joined. Type live 1 to go there.");
    world.say(YELLOW, "e");
    assert!(world.people[RED].events.contains(&Event::Alerted));
    assert!(!world.people[RED].events.iter().any(|event| matches!(event, Event::Moved(..))));
    assert_eq!(world.words(RED), "In your live Four-in-a-Row game: It is your move. Type live 1 to go there.");
    world.pass(600_000);
    assert_eq!(world.people[RED].session.live_games().calling(None).map(|(_, call)| call), Some(Call::YourMove));
    assert_has(&world.say(YELLOW, "clock"), "You have 1:00, and your friend has 1:00. The clock starts once");

    assert_has(&world.say(RED, "live 1"), "Last move: Yellow at e1. Your turn.");
    world.say(RED, "puzzle");
    world.pass(31_000);
    assert_has(&world.words(RED), "Time is short: you have 30 seconds. Type live 1 to go there.");
    world.pass(40_000);
    assert_has(&world.words(RED), "You ran out of time. Friend wins.");
    assert!(world.people[RED].session.activities().is_puzzling());
}

#[test]
fn a_hidden_tab_is_not_at_the_board() {
    let mut world = World::with_players(1, "invite 1+2");
    world.play("d");
    world.people[RED].connections.set_hidden(true, world.time);
    world.pass(500);
    world.play("d");
    assert_eq!(world.state().running_clock(), None);
    world.people[RED].connections.set_hidden(false, world.time);
    world.pass(500);
    assert_eq!(world.state().running_clock(), Some(Side::Red));
}

#[test]
fn the_score_is_the_rooms_and_a_rematch_pulls_nobody_out_of_a_review() {
    let mut world = World::with_players(1, "invite 3+3");
    world.say(WATCHER, &world.link());
    world.play("abab");
    assert_has(&world.say(WATCHER, "back"), "Move 3 of 4.");
    world.play("ab");
    assert_has(&world.say(WATCHER, "hint"), "The coach is off");
    assert_has(&world.say(WATCHER, "jump 6"), "you are watching");
    world.play("a");
    world.say(YELLOW, "rematch");
    for person in [YELLOW, WATCHER] {
        assert_has(&world.say(person, "review"), "won with the threat at");
    }
    world.say(RED, "accept");
    assert_has(&world.words(YELLOW), "Your friend has accepted the rematch. It is your move.");
    for (person, score) in [(RED, "You 1, Friend 0"), (YELLOW, "You 0, Friend 1"), (WATCHER, "Red 1, Yellow 0")] {
        assert_eq!(matches!(world.people[person].session.activity(), Activity::Studying(_)), person != RED);
        assert_has(&world.say(person, "tally"), score);
    }
    assert_has(&world.say(YELLOW, "why"), "The line has");
}

#[test]
fn a_stored_game_is_dated_by_its_first_move_and_says_who_you_were_and_how_it_ended() {
    let mut world = World::with_players(1, "invite 3+3");
    world.play("dd");
    world.say(RED, "resign");
    let record = world.people[YELLOW].session.games()[0];
    let clock = TimeControl::from_id("3+3");
    assert_eq!(
        (Some(record.started()), record.kind()),
        (world.state().started, RecordKind::Live { side: Side::Yellow, clock })
    );
    assert_has(
        &world.say(YELLOW, "games"),
        "You beat Friend; Four-in-a-Row, 2 moves, just now, live at 3+3 as Yellow, by resignation.",
    );
    world.say(YELLOW, "delete 1");
    world.say(RED, "rematch");
    assert!(world.people[YELLOW].session.games().is_empty());
}

#[test]
fn the_coach_refuses_a_live_position_however_it_was_reached() {
    let mut world = World::with_players(1, "invite");
    world.play("ddcecc");
    world.say(RED, "continue");
    world.say(RED, "analysis");
    world.reload(RED);
    // The same, in another order, mirrored, one move on and one move back.
    for moves in ["ddcecc", "ceddcc", "ddecee", "ddceccg", "ddcec"] {
        assert!(!world.say(RED, &format!("open {moves}")).contains("Analysis"), "{moves}");
        for command in ["hint", "why", "review", "opponent perfect", "watch perfect perfect"] {
            assert_has(&world.say(RED, command), "The coach is off");
        }
    }
    world.say(RED, "open ddceccaaaaggggff");
    assert_has(&world.say(RED, "review"), "The coach is off");
    assert_has(&world.say(RED, "open dd"), "Analysis for Red");
    world.say(RED, "open ddceaaaagg");
    assert_has(&world.say(RED, "review"), "Review.");
    let moves = Link::read("ddcecc", Reader::new(Game::FourInARow)).ok();
    let opponent = Some(Player::Computer(Level::Perfect));
    world.people[RED].session.launch(Launch { moves, opponent, ..Launch::default() });
    assert_eq!(world.people[RED].session.move_order(), None);
    world.say(YELLOW, "resign");
    world.say(RED, "open ddcecc");
    assert_has(&world.say(RED, "review"), "Review.");
}

#[test]
fn a_reply_that_is_not_understood_is_told_of_and_changes_nothing() {
    let mut world = World::with_players(1, "invite");
    world.play("d");
    world.words(RED);
    for text in [r#"{"type":"chat"}"#, r#"{"type":"denied","reason":"weather"}"#, r#"{"type":"state","game":"go"}"#] {
        world.people[RED].connections.signal(1, Signal::Heard(text.into()), world.time);
        assert!(!world.people[RED].connections.take_orders().contains(&Order::Close(1)));
    }
    world.play("d");
    let words = world.words(RED);
    assert!(words.matches("does not understand").count() == 1 && words.ends_with("Friend plays d2."), "{words}");
}

#[test]
fn a_line_too_slow_for_two_seconds_is_still_played_on() {
    let mut world = World::with_players(1, "invite");
    world.delays[RED] = 1200;
    for name in ["a", "b", "c", "g"] {
        world.people[RED].type_in(name);
        world.until(|world| world.people[YELLOW].session.awaits_person() && world.state().contest.line.len() % 2 == 1);
        world.people[YELLOW].type_in(name);
        world.until(|world| world.people[RED].session.awaits_person());
    }
    assert!(world.words(RED).matches("not sent yet").count() <= 1);
    for _ in 0..600 {
        world.pass(100);
        assert_eq!(world.people[RED].game().connection, ConnectionState::Up);
    }
}

#[test]
fn another_screen_is_not_the_board_and_an_offer_can_be_answered_from_anywhere() {
    let mut world = World::new(1);
    world.say(RED, "invite 1+2");
    world.say(RED, "d");
    world.people[RED].session.is_board_hidden = true;
    world.say(YELLOW, &world.link());
    world.say(YELLOW, "d");
    assert_has(&world.words(RED), "In your live Four-in-a-Row game: It is your move.");
    assert_eq!(world.state().running_clock(), None);
    world.people[RED].session.is_board_hidden = false;
    world.say(RED, "continue");
    world.say(YELLOW, "draw");
    assert_has(&world.say(RED, "accept"), "A draw is agreed.");
}
