//! The server as the judge: seats, turns, races and the clock.

use crate::rig::{Socket, UNTIMED, host, play_all, serve, timed};
use fourfold::protocol::{ActKind, Denial, Purpose, Token};
use fourfold::rules::{Ruling, Side};
use fourfold::server::ServerLimits;
use std::thread::{scope, sleep};
use std::time::Duration;

#[test]
fn nobody_acts_out_of_turn_or_for_another_and_a_repeat_does_nothing() {
    let server = host(ServerLimits::default());
    let (room, mut both) = Socket::pair(server.address, UNTIMED);
    let mut watcher = Socket::enter(server.address, &room, Purpose::Sit);
    assert_eq!(watcher.until(|_| true).you, None);
    for kind in [ActKind::Move("d".into()), ActKind::Resign, ActKind::Draw] {
        watcher.act(0, 0, kind);
        assert_eq!(watcher.denial(), Denial::NotSeated);
    }
    both[1].play(0, 'd');
    assert_eq!(both[1].denial(), Denial::NotYourTurn);
    play_all(&mut both, "dddddd");
    let [mut red, _] = both;
    for (round, ply, name, denial) in [
        (0, 6, "d", Denial::Illegal),
        (0, 6, "é", Denial::Illegal),
        (0, 4, "a", Denial::Stale),
        (0, 8, "a", Denial::Stale),
        (1, 6, "a", Denial::Stale),
    ] {
        red.act(round, ply, ActKind::Move(name.into()));
        assert_eq!(red.denial(), denial);
    }
    red.play(4, 'd');
    assert_eq!(red.next().unwrap().unwrap().contest.line.to_string(), "dddddd");
}

#[test]
fn of_two_who_join_at_once_one_sits_and_one_watches() {
    let server = host(ServerLimits::default());
    for _ in 0..20 {
        let room = Token::random();
        Socket::enter(server.address, &room, UNTIMED).until(|_| true);
        let mut guests = [(); 2]
            .map(|()| Socket::open(server.address, &room, &[]).unwrap())
            .map(|socket| socket.greet(&Token::random(), Purpose::Sit));
        let seats = guests.each_mut().map(|guest| guest.until(|_| true).you);
        assert!(seats.contains(&None) && seats.contains(&Some(Side::Yellow)), "{seats:?}");
    }
}

#[test]
fn a_friend_who_leaves_before_moving_keeps_the_seat_until_the_inviter_frees_it() {
    let server = host(ServerLimits::default());
    let (room, [mut red, friend]) = Socket::pair(server.address, UNTIMED);
    drop(friend);
    red.until(|state| !state.present[1]);
    assert_eq!(Socket::enter(server.address, &room, Purpose::Sit).until(|_| true).you, None);
    red.act(0, 0, ActKind::FreeSeat);
    red.until(|state| !state.has_guest);
    assert_eq!(Socket::enter(server.address, &room, Purpose::Return).until(|_| true).you, None);
    let mut both = [red, Socket::enter(server.address, &room, Purpose::Sit)];
    play_all(&mut both, "dd");
    both[0].act(0, 2, ActKind::FreeSeat);
    assert_eq!(both[0].denial(), Denial::Stale);
}

#[test]
fn when_both_act_at_once_both_see_one_outcome() {
    let server = host(ServerLimits::default());
    for kinds in [
        [ActKind::Resign, ActKind::Resign],
        [ActKind::Draw, ActKind::Draw],
        [ActKind::Move("a".into()), ActKind::Resign],
    ]
    .iter()
    .cycle()
    .take(15)
    {
        let (_, mut both) = Socket::pair(server.address, UNTIMED);
        play_all(&mut both, "ababab");
        both.iter_mut().zip(kinds).for_each(|(socket, kind)| socket.act(0, 6, kind.clone()));
        let [red, yellow] = both.each_mut().map(|socket| socket.until(|state| state.contest.is_over()).contest);
        assert!(red == yellow && (red.ruling == Some(Ruling::Agreed)) == (kinds[0] == ActKind::Draw));
        both.iter_mut().for_each(|socket| socket.act(0, red.line.len(), ActKind::Rematch));
        assert!(both.iter_mut().all(|socket| socket.until(|state| state.round == 1).contest.first == Side::Yellow));
    }
}

#[test]
fn a_move_that_arrives_as_the_flag_falls_either_counts_or_loses_for_both() {
    let server = host(ServerLimits::default());
    let race = |milliseconds| {
        let (_, mut both) = Socket::pair(server.address, timed(1));
        play_all(&mut both, "dd");
        sleep(Duration::from_millis(milliseconds));
        both[0].play(2, 'c');
        let [red, yellow] = both.each_mut().map(|socket| socket.until(|state| state.contest.is_over()).contest);
        assert_eq!(red, yellow);
        assert_eq!(red.ruling, Some(Ruling::OutOfTime(if red.line.len() == 3 { Side::Yellow } else { Side::Red })));
        red.line.len()
    };
    let lengths: Vec<_> = scope(|scope| {
        let races: Vec<_> = (985..1005).chain([0, 1200]).map(|wait| scope.spawn(move || race(wait))).collect();
        races.into_iter().map(|race| race.join().unwrap()).collect()
    });
    assert!(lengths.contains(&2) && lengths.contains(&3), "{lengths:?}");
}

#[test]
fn time_during_which_the_server_is_down_is_charged_to_nobody_and_no_secret_is_stored() {
    let (folder, room, secret) = (tempfile::tempdir().unwrap(), Token::random(), Token::random());
    let (server, address) = serve(folder.path(), "127.0.0.1:0");
    let mut red = Socket::open(address, &room, &[]).unwrap().greet(&secret, timed(4));
    red.until(|_| true);
    let mut both = [red, Socket::enter(address, &room, Purpose::Sit)];
    play_all(&mut both, "dd");
    sleep(Duration::from_millis(1500));
    drop(server);
    sleep(Duration::from_secs(4));

    let (_server, address) = serve(folder.path(), "127.0.0.1:0");
    let state = Socket::open(address, &room, &[]).unwrap().greet(&secret, Purpose::Return).until(|_| true);
    assert!(
        state.is_your_turn && state.clock.unwrap().left[0] < 4000 && state.clock.unwrap().left[1] == 4000,
        "{state:?}"
    );
    let stored =
        std::fs::read_dir(folder.path()).unwrap().flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&stored.collect::<Vec<_>>()).into_owned();
    assert!(stored.contains(room.as_str()) && !stored.contains(secret.as_str()));
}
