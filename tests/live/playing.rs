//! Live games as their players meet them.

use crate::rig::{PROGRAM, Person, host, serve};
use fourfold::archive::Settings;
use fourfold::rules::{Ruling, Side};
use fourfold::server::ServerLimits;
use fourfold::session::{Intent, Session, Upkeep};
use fourfold::store::{Folder, JOURNAL, Store};
use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::process::{Command, Stdio};

fn friends(address: SocketAddr, invitation: &str) -> (String, [Person; 2]) {
    let [mut red, mut yellow] = [(); 2].map(|()| Person::new(address, Store::default()));
    let link = red.invite(invitation);
    yellow.send(&format!("Come and play ({link})!"), "You are Yellow.");
    red.hear("Your friend has joined.");
    (link, [red, yellow])
}

fn play(both: &mut [Person; 2], moves: &str) {
    for (ply, name) in moves.split(' ').enumerate() {
        both[ply % 2].send(name, "You play");
        both[1 - ply % 2].hear("Friend plays");
    }
}

#[test]
fn a_game_has_no_coach_until_it_ends_and_is_then_in_games_for_both_but_not_for_a_watcher() {
    let server = host(ServerLimits::default());
    let (link, mut both) = friends(server.address, "invite");
    let mut watcher = Person::new(server.address, Store::default());
    watcher.send(&link, "you are watching");
    watcher.send("d", "You are only watching");
    both[0].session.handle(Intent::Configure(Settings { analysis: true, threats: true, ..Settings::default() }));
    play(&mut both, "a b a b a b");
    for command in ["hint", "why", "review", "back", "analysis"] {
        both[0].send(command, "The coach is off");
    }
    both[0].send("undo", "no undo");
    assert!(
        !both[0].send("status", "Your friend is connected.").contains("threat") && !both[0].session.shows_analysis()
    );
    both[1].send("c", "It is your friend's turn.");
    play(&mut both, "a");
    for (person, row) in both.iter_mut().zip(["You beat Friend", "Friend beat you"]) {
        person.until(|session| session.games().len() == 1);
        assert!(!person.send("games", row).contains("moves, just now, with help"));
        person.send("review", "won with the threat at");
        person.send("done", "live");
    }
    watcher.hear("Red wins");
    assert!(watcher.session.games().is_empty());

    both[0].send("rematch", "You offer a rematch.");
    both[1].hear("Your friend offers a rematch.");
    both[1].send("rematch", "New game. You start.");
    both[0].hear("New game. Friend starts.");
    both[0].send("tally", "You 1, Friend 0, draws 0.");
}

#[test]
fn a_draw_needs_both_a_move_declines_it_and_a_resignation_survives_an_export() {
    let (server, folder) = (host(ServerLimits::default()), tempfile::tempdir().unwrap());
    let mut both =
        [Store::new(Folder::new(folder.path())), Store::default()].map(|store| Person::new(server.address, store));
    both[0].send("play four-patch", "Four-Patch");
    let link = both[0].invite("invite 3+3");
    both[1].send(&link, "The clock gives 3 minutes each");
    play(&mut both, "b2 c3");
    both[1].send("draw", "You offer a draw.");
    both[0].hear("offers a draw");
    play(&mut both, "a1");
    both[0].send("draw", "You offer a draw.");
    both[1].hear("offers a draw");
    both[1].send("resign", "You resigned. Friend wins.");
    both[0].hear("Friend resigned. You win.");
    both[0].send("d4", "The game is over.");

    let words = both[0].send("export", "saved as ");
    let file = std::fs::read(words.split_once("saved as ").unwrap().1.trim_end_matches(['.', ' '])).unwrap();
    let mut elsewhere = Person::new(server.address, Store::default());
    elsewhere.session.handle(Upkeep::Import(Ok(file)).into());
    elsewhere.send("games", "You beat Friend; Four-Patch, 3 moves");
    elsewhere.send("games 1", "Review.");
}

#[test]
fn a_restart_of_the_game_or_of_the_server_resumes_and_a_move_made_meanwhile_gets_there() {
    let [data, own] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (server, address) = serve(data.path(), "127.0.0.1:0");
    let at_home = || Person::new(address, Store::new(Folder::new(own.path())));
    let mut both = [at_home(), Person::new(address, Store::default())];
    both[0].send("opponent human", "Red against");
    both[0].send("g", "Red plays");
    let link = both[0].invite("invite");
    both[1].send(&link, "You are Yellow.");
    play(&mut both, "d d");
    drop(server);
    let [mut red, mut yellow] = both;
    red.hear("trying again");
    red.send("c", "You play c1.");
    drop(red);

    let (_server, _) = serve(data.path(), &address.to_string());
    let mut red = at_home();
    red.hear("You are Red.");
    red.until(|session| session.live_game().unwrap().is_settled());
    yellow.until(|session| session.shown().line.len() == 3);
    red.send("continue", "Red against Yellow.");
    yellow.until(|session| session.live_game().unwrap().state().unwrap().at_board == [false, true]);
    red.send("live", "1: Four-in-a-Row, 3 moves: Friend to move.");
    red.send("continue", "You are Red.");
}

#[test]
fn a_seats_secret_goes_to_no_other_server() {
    let (server, other) = (host(ServerLimits::default()), host(ServerLimits::default()));
    let (link, [mut red, _yellow]) = friends(server.address, "invite");
    let secret = red.session.live_game().unwrap().ticket.secret.clone();
    red.session.handle(Intent::Command(link.replace(&server.address.to_string(), &other.address.to_string())));
    assert!(red.session.live_game().unwrap().ticket.secret != secret && !link.contains(secret.as_str()));
    red.hear("The server has no such game.");
    red.send(&link[..link.len() - 1], "cut short");
    red.send("continue", "You are Red.");
}

#[test]
fn with_no_server_it_says_so_and_the_rest_still_works() {
    let vacant = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut person = Person::new(vacant, Store::default());
    person.send("invite", "To play by links instead");
    person.send("d", "Medium plays");
    assert!(person.session.archive().tickets.latest_first().is_empty());
}

#[test]
fn a_terminal_finds_its_server_by_a_setting_and_its_last_line_gets_there_before_it_quits() {
    let (server, folder) = (host(ServerLimits::default()), tempfile::tempdir().unwrap());
    let terminal = |input: String| {
        let mut command = Command::new(PROGRAM);
        command
            .args(["play", "--save", "--seed", "1"])
            .env("FOURFOLD_DATA_DIR", folder.path())
            .env_remove("FOURFOLD_WEB_URL");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    };
    let link = |words: String| words.rsplit("this link: ").next().unwrap().lines().next().unwrap().to_owned();
    let first = link(terminal(format!("server HTTP://{}\ninvite\n", server.address)));
    let second = link(terminal("new\ninvite\nd\n".into()));
    assert_ne!(first, second);
    let mut friend = Person::new(server.address, Store::default());
    friend.send(&second, "Last move: Red at d1. Your turn.");
    friend.send("e", "You play");
    friend.until(|session| session.live_game().unwrap().is_settled());
    assert!(terminal("resign\n".into()).ends_with("You resigned. Friend wins.\n"));
}

#[test]
fn the_sample_of_stored_live_games_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/samples/version-2-live.jsonl", folder.path().join(JOURNAL)).unwrap();
    let mut session = Session::new(Store::new(Folder::new(folder.path())), fourfold::random(Some(1)));
    assert!(session.take_events().is_empty());
    assert_eq!(session.games()[0].row().ruling, Some(Ruling::Resigned(Side::Yellow)));
    let (tickets, server) =
        (session.archive().tickets.latest_first(), session.archive().server.get(&()).map(|address| address.0.as_str()));
    assert_eq!((tickets.len(), server), (2, Some("http://127.0.0.1:18080/")));
    assert_eq!(tickets[0].scene().unwrap().line.to_string(), "c");
}

#[test]
fn a_live_game_has_its_inviters_board_and_swap_rule() {
    let server = host(ServerLimits::default());
    let mut both = [(); 2].map(|()| Person::new(server.address, Store::default()));
    both[0].send("size 10x8", "10x8");
    both[0].send("swap on", "with swap");
    let link = both[0].invite("invite 3+3");
    both[1].send(&link, "Four-in-a-Row 10x8 with swap, live.");
    play(&mut both, "j");
    both[0].send("swap", "It is your friend's turn.");
    both[1].send("swap", "You swap, and the piece at j1 is now yellow.");
    both[0].hear("Friend swaps, and the piece at j1 is now yellow. Your turn.");
    both[0].send("unseat", "only until its holder has moved");
    play(&mut both, "a j a j a j");
    both[0].until(|session| session.games().len() == 1);
    both[0].send("games", "Friend beat you; Four-in-a-Row 10x8 with swap");
    both[0].send("rematch", "You offer a rematch.");
    both[1].hear("offers a rematch");
    both[1].send("rematch", "You start.");
}
