//! Two people who play by sending each other links.

use crate::table::{Table, after, assert_has};

/// Each has a game of their own in progress, in a folder of their own.
fn two_friends() -> ([Table; 2], [tempfile::TempDir; 2]) {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut friends = [0, 1].map(|index| Table::at(folders[index].path()));
    friends.iter_mut().for_each(|friend| drop(friend.send("g")));
    (friends, folders)
}

#[test]
fn a_game_by_links_is_one_game_for_each_beside_their_own() {
    for (start, strip_id) in
        [("opponent friend", false), ("opponent human; new; new", false), ("opponent friend", true)]
    {
        let (mut friends, _folders) = two_friends();
        let own = friends[0].session.shown().clone();
        friends[0].send(start);
        for (turn, column) in "abababa".chars().enumerate() {
            let mover = &mut friends[turn % 2];
            mover.send(&column.to_string());
            assert!(mover.session.record().has_move_to_send() || turn == 0);
            let link = mover.link();
            mover.send("continue");
            assert_eq!(*mover.session.shown(), own, "{start}");
            let link = if strip_id { link.split("&id").next().unwrap() } else { &link };
            assert_has(&friends[1 - turn % 2].send(&format!("(See {link}).")), "Your own game is kept");
        }
        assert_eq!(friends[1].send("tally"), "You 0, Friend 1, draws 0.");
        for (friend, totals) in friends.iter_mut().zip(["1 won, 0 drawn, 0 lost;", "0 won, 0 drawn, 1 lost;"]) {
            assert_eq!(friend.rows(), ["abababa".into(), own.line.to_string()]);
            assert_has(&friend.send("games"), &format!("against Friend: {totals}"));
        }
    }
}

#[test]
fn an_old_link_takes_nothing_back_and_a_changed_past_is_another_game() {
    let mut table = after("opponent friend; d");
    let link = table.link();
    let with = |moves: &str| link.replace("moves=d&", &format!("moves={moves}&"));
    table.send(&format!("{}; c", with("dd")));
    assert_has(&table.send(&link), "The game has gone on since that link.");
    assert_has(&table.send(&format!("{}; {}", with("ddce"), with("ddcf"))), "Your friend has changed their last move.");
    assert_eq!(table.rows(), ["ddcf"]);
    table.send(&format!("{0}; {0}", with("dgcfa")));
    assert_eq!(table.rows(), ["dgcfa", "ddcf"]);
}

#[test]
fn a_friend_who_plays_on_from_a_game_against_the_computer_does_not_take_it_over() {
    let mut table = after("d");
    let (link, own) = (table.link(), table.session.shown().clone());
    table.send(&link);
    assert_eq!((table.session.shown(), table.rows().len()), (&own, 0));
    let reply = after(&format!("{link}; a")).link();
    table.send(&format!("{reply}; {reply}; continue"));
    assert_eq!((table.session.shown(), table.rows().len()), (&own, 2));
}

#[test]
fn a_released_link_opens_and_keeps_the_game_in_progress() {
    let mut table = after("play four-patch; a1");
    let own = table.session.shown().clone();
    let link = "http://localhost:8080/#game=four-patch&moves=b2c3&first=yellow";
    assert_has(&table.send(link), "Last move: Red at c3. Yellow to move.");
    assert!(table.link().starts_with(&format!("{link}&id=")));
    table.send("d4; #game=four-patch&moves=a4; continue");
    assert_eq!(*table.session.shown(), own);
    assert_has(&table.send("games"), "Red against Yellow: unfinished; Four-Patch, 3 moves");
}

#[test]
fn a_link_to_a_mere_position_has_no_id_and_a_cut_one_is_refused() {
    let mut table = after("open ddce");
    let link = table.link();
    assert_has(&table.send(&link[..link.len() - 3]), "cut short");
    table.send("back");
    assert_eq!(table.link(), "http://localhost:8080/#game=four-in-a-row&moves=ddc&first=red");
}

#[test]
fn a_link_to_this_computer_says_that_a_friend_cannot_open_it() {
    let mut table = after("opponent friend; d");
    for (page, is_local) in [
        ("http://localhost:8080/", true),
        ("http://127.0.0.1/four/", true),
        ("http://[::1]:8080/", true),
        ("https://localhost.example.org/", false),
        ("https://example.org/localhost/", false),
    ] {
        table.session.set_page(page.into());
        assert_eq!(table.send("copy").contains("a friend cannot open it"), is_local, "{page}");
    }
}

#[test]
fn by_links_you_play_one_side_and_no_link_replaces_your_move() {
    let mut red = after("opponent friend; d");
    assert_has(&red.send("d"), "It is your friend's turn.");
    let mut yellow = after(&format!("{}; e", red.link()));
    red.send(&yellow.link());
    assert_eq!(red.send("undo"), "There is nothing to undo.");
    red.send("c");
    let altered = red.link().replace("moves=dec", "moves=deg");
    assert_has(&red.send(&altered), "differs from your game at move 3, so it is kept as a second game");
    assert_eq!(red.rows(), ["deg", "dec"]);
    assert_has(&yellow.send(&altered.replace("deg", "dega")), "a move for your side that was not made here");
}

#[test]
fn when_the_friend_starts_only_the_friend_is_told_to_move() {
    let mut red = after("opponent friend; new");
    assert_has(&red.send("status"), "Friend to move.");
    assert!(red.session.record().has_move_to_send());
    let mut yellow = after("last");
    assert_has(&yellow.send(&red.link()), "Your turn.");
    yellow.send("d");
    assert_has(&red.send(&yellow.link()), "Last move: Yellow at d1. Your turn.");
}

#[test]
fn another_opponent_plays_on_from_a_copy_and_the_game_by_links_stays() {
    let mut table = after("opponent friend; d; opponent hard");
    assert_eq!(table.moves().len(), 2);
    assert_has(&table.send("continue"), "You against Friend. Friend to move.");
    assert_eq!(table.moves(), "d");
}

#[test]
fn a_move_in_another_tab_leaves_a_game_by_links_on_its_board() {
    let folder = tempfile::tempdir().unwrap();
    Table::at(folder.path()).send("opponent human; g");
    let [mut own, mut by_links] = [(); 2].map(|()| Table::at(folder.path()));
    by_links.session.follows = true;
    by_links.send(&format!("{}; e", after("opponent friend; d").link()));
    own.session.refresh();
    own.send("f");
    by_links.session.refresh();
    assert!(by_links.moves() == "de" && by_links.session.record().has_move_to_send());
}
