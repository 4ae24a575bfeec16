//! Getting from screen to screen, as a player does.

use crate::rig::{DESKTOP, PHONE, Rig};
use bevy::input::keyboard::Key;
use fourfold::app::{Controls, Gesture, Layout, Machine, Play, Role, Screen, View};
use fourfold::archive::Settings;
use fourfold::session::{Activity, Intent};

#[test]
fn the_sheet_lists_opponents_by_strength_and_changes_nothing_until_start() {
    let mut rig = Rig::sized("opponent human; d", PHONE);
    rig.press("new four-patch opponent-aggressive");
    let ids = rig.get::<Controls>().all.iter().filter_map(|control| control.id.strip_prefix("opponent-"));
    assert_eq!(ids.skip(1).take(5).collect::<Vec<_>>(), ["easy", "aggressive", "medium", "hard", "perfect"]);
    rig.press("cancel");
    assert_eq!(rig.moves(), "d");

    rig.press("new four-patch opponent-aggressive second-yellow first-red start");
    rig.settle();
    assert!(rig.heard.contains("Aggressive plays") && rig.get::<Play>().shown().line.len() == 1, "{}", rig.heard);
    assert_eq!(rig.get::<Play>().shown().players.lone_human(), Some(fourfold::rules::Side::Yellow));
}

#[test]
fn the_result_card_leaves_the_board_in_view_and_outlasts_stray_clicks() {
    for size in [PHONE, DESKTOP] {
        let mut rig = Rig::sized("opponent human; a; b; a; b; a; b", size);
        rig.press("cell-a1 cell-d3 result turn");
        let grid = rig.get::<Layout>().board.grid;
        assert_eq!(rig.control("result").label, "Red wins!");
        assert!(["result", "rematch", "review", "undo"].iter().all(|id| !rig.control(id).rect.intersects(grid)));
        rig.press("rematch");
        assert_eq!(
            (rig.moves().as_str(), rig.control("score").label.as_str()),
            ("-", "Score: Red 1, Yellow 0, draws 0.")
        );
    }
}

#[test]
fn on_a_phone_the_status_is_in_view_until_it_is_dismissed() {
    let mut rig = Rig::sized("opponent human; d; d; c", PHONE);
    rig.press("more status");
    rig.pause(60_000);
    let answer = rig.control("answer");
    assert!(answer.label.starts_with("Yellow to move") && rig.get::<Controls>().scroller.contains_rect(answer.rect));
    rig.press("dismiss");
    assert!(!rig.has("answer") && rig.moves() == "ddc");
}

#[test]
fn a_review_marks_the_board_and_choosing_a_move_leaves_the_steps_in_place() {
    let mut rig = Rig::sized("opponent human; a; a; b; b; c; c; g", PHONE);
    rig.press("review");
    rig.think();
    let steps = rig.place_of("later");
    rig.press("more all-moves move-7");
    assert_eq!((rig.moves().as_str(), rig.place_of("later")), ("aabbccg", steps));
    assert_eq!(rig.control("cell-g1").label, "g1, red, move 7, blunder");
    assert_eq!(rig.control("cell-d1").label, "d1, empty, Red would win here, the better move");
    rig.press("back");
    assert!(matches!(rig.get::<Play>().activity(), Activity::Playing) && rig.moves() == "aabbccg");
}

#[test]
fn back_retraces_the_way_from_a_stored_game() {
    let mut rig = Rig::sized("opponent human; a; b; a; b; a; b; a; new; d", PHONE);
    rig.press("menu nav-games");
    rig.press(&format!("game-{}", rig.get::<Play>().games()[0].id()));
    assert_eq!((rig.screen(), rig.get::<Play>().studied().line.to_string()), (Screen::Board, "abababa".into()));
    for screen in [Screen::Games, Screen::Board, Screen::Board] {
        rig.send(Gesture::Back);
        rig.frames(2);
        assert_eq!((rig.screen(), rig.moves().as_str()), (screen, "d"));
    }
}

#[test]
fn the_size_that_is_lit_is_the_size_in_use() {
    let mut rig = Rig::sized("last", DESKTOP);
    rig.app.world_mut().resource_mut::<Play>().handle(Intent::Configure(Settings { scale: 200, ..Default::default() }));
    rig.press("nav-settings");
    for (width, height) in [DESKTOP, PHONE, (700.0, 420.0)] {
        rig.resize(width, height);
        rig.frames(3);
        let lit = format!("size-{:.0}", rig.get::<Layout>().zoom * 100.0);
        assert_eq!(rig.control(&lit).role, Role::Toggle(true));
    }
}

#[test]
fn a_mac_is_told_of_cmd_and_not_offered_rumble() {
    let mut rig = Rig::new("last");
    rig.app.insert_resource(Machine { is_mac: true, can_rumble: false });
    let labels = |rig: &Rig| rig.get::<Controls>().all.iter().map(|control| control.label.clone()).collect::<String>();
    rig.press("nav-help");
    assert!(labels(&rig).contains("Cmd+Z") && !labels(&rig).contains("Ctrl"));
    rig.press("nav-settings");
    assert!(labels(&rig).contains("Sound") && !labels(&rig).contains("rumble"));
}

#[test]
fn escape_closes_an_answer_before_it_moves_the_focus() {
    let mut rig = Rig::new("last");
    rig.type_line("help");
    rig.frames(4);
    assert!(rig.has("answer"));
    rig.tap_key(Key::Escape);
    rig.frames(2);
    assert!(!rig.has("answer") && rig.get::<View>().focus == "command");
}

#[test]
fn why_plays_the_line_and_then_the_better_one_and_a_click_on_it_is_no_move() {
    let mut rig = Rig::sized("open ccdda; review", PHONE);
    rig.think();
    rig.type_line("jump 4");
    rig.frames(4);
    rig.press("why");
    rig.think();
    assert_eq!(
        (rig.control("turn").label.as_str(), rig.control("cell-e1").label.as_str()),
        ("After d2", "e1, empty, Red would win here")
    );
    rig.pause(2600);
    assert_eq!(rig.moves(), "ccddb");
    rig.press("cell-g1");
    rig.pause(5000);
    assert_eq!((rig.moves().as_str(), rig.control("why").label.as_str()), ("ccddb", "Play"));
    rig.press("why");
    rig.until("the better line", |rig| rig.control("turn").label.starts_with("Better"));
    rig.press("back");
    assert_eq!((rig.moves().as_str(), rig.has("next-error")), ("ccdd", true));
}

#[test]
fn try_again_asks_which_side_was_the_players_in_a_game_from_elsewhere() {
    let mut rig = Rig::sized("open aabbccg; review", PHONE);
    rig.think();
    rig.press("more all-moves move-7 try-again was-red");
    assert_eq!((rig.moves().as_str(), rig.control("turn").label.as_str()), ("aabbcc", "Keep the win"));
}

#[test]
fn a_lesson_and_a_game_on_the_ladder_by_presses_alone() {
    let mut rig = Rig::sized("last", PHONE);
    rig.press("menu nav-learn lesson-win-and-block");
    assert_eq!(rig.control("cell-b1").label, "b1, empty, Red would win here");
    rig.press("next cell-e1");
    rig.think();
    rig.press("back");
    assert!(rig.control("lesson-win-and-block").label.ends_with("2 of 8 steps done"));

    rig.press("back new opponent-ladder start");
    while !rig.has("result") {
        rig.press(&format!("cell-{}", rig.get::<Play>().shown().position().moves().first().unwrap()));
        rig.think();
    }
    assert!(rig.control("summary").label.contains("Rating "));
    rig.press("menu nav-games");
    assert!(rig.has("rating-four-in-a-row") && rig.has("relative"));
}
