//! Bad messages, and visitors who want too much.

use crate::rig::{PATIENCE, Socket, UNTIMED, get, host, play_all, timed};
use fourfold::protocol::{ActKind, Denial, Purpose, Token};
use fourfold::server::ServerLimits;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use tokio_tungstenite::tungstenite::Message;

#[test]
fn a_bad_message_is_named_and_ends_only_its_own_connection() {
    let server = host(ServerLimits::default());
    let (room, mut both) = Socket::pair(server.address, UNTIMED);
    for (message, denial) in [
        (Message::text("{"), Denial::Malformed),
        (Message::text("[".repeat(400)), Denial::Malformed),
        (Message::binary(vec![0xff]), Denial::Malformed),
        (Message::text(r#"{"type":"act","round":0,"ply":0,"deed":"resign"}"#), Denial::Malformed),
        (Message::text(r#"{"type":"hello","version":1,"secret":"short","wish":"sit"}"#), Denial::Malformed),
        (Message::text(r#"{"type":"hello","version":3}"#), Denial::Version),
        (Message::text("x".repeat(600)), Denial::TooLarge),
    ] {
        let mut socket = Socket::open(server.address, &room, &[]).unwrap();
        socket.0.send(message).unwrap();
        assert_eq!((socket.denial(), socket.next()), (denial, None));
    }
    assert_eq!(Socket::enter(server.address, &Token::random(), Purpose::Sit).denial(), Denial::NoSuchRoom);
    assert_eq!(Socket::enter(server.address, &Token::random(), timed(0)).denial(), Denial::Malformed);
    assert!(get(server.address, "/live/short").starts_with("http/1.1 400"));
    play_all(&mut both, "dd");
    (0..100).for_each(|_| both[0].play(0, 'd'));
    assert_eq!(both[0].denial(), Denial::TooFast);
}

#[test]
fn only_the_servers_own_page_may_connect() {
    let server = host(ServerLimits::default());
    for (origin, host, is_let_in) in [
        ("http://example.org:8080", "example.org:8080", true),
        ("https://example.org", "Example.org:443", true),
        ("http://[::1]", "[::1]:80", true),
        ("https://example.org", "example.org:8443", false),
        ("https://example.org:8443", "example.org", false),
        ("https://example.com", "example.org", false),
        ("null", "example.org", false),
    ] {
        let socket = Socket::open(server.address, &Token::random(), &[("Origin", origin), ("Host", host)]);
        assert_eq!(socket.is_some(), is_let_in, "{origin} at {host}");
    }
}

#[test]
fn a_class_behind_one_address_has_room_for_its_files_and_its_games() {
    // A browser and its service worker each open six connections. A player keeps up to sixteen games open.
    let server = host(ServerLimits::default());
    let (room, _pair) = Socket::pair(server.address, UNTIMED);
    let school = [("X-Forwarded-For", "192.0.2.1")];
    let _open: Vec<_> = (0..30 * 16).map(|_| Socket::open(server.address, &room, &school).unwrap()).collect();
    Socket::open(server.address, &room, &school).unwrap().greet(&Token::random(), Purpose::Return).until(|_| true);
}

#[test]
fn a_reader_who_stalls_in_a_download_is_cut_off() {
    const SIZE: usize = 4 << 20;
    let patience = Duration::from_millis(300);
    let server = host(ServerLimits { patience, ..ServerLimits::default() });
    std::fs::write(server.folder.path().join("large"), vec![0; SIZE]).unwrap();
    let (mut reader, mut bytes) = (server.narrow_line(), Vec::new());
    reader.write_all(b"GET /large HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
    std::thread::sleep(5 * patience);
    reader.read_to_end(&mut bytes).ok();
    assert!(bytes.starts_with(b"HTTP/1.1 200") && bytes.len() < SIZE, "{}", bytes.len());
}

#[test]
fn each_address_has_its_share_behind_a_proxy_too_and_so_have_all_together() {
    let server = host(ServerLimits {
        connections_per_address: 3,
        connections: 7,
        rooms_per_address: 2,
        rooms: 4,
        watchers: 1,
        ..ServerLimits::default()
    });
    let (mut open, shared) = (Vec::new(), Token::random());
    let new = Token::random;
    for (forwarded, room, purpose, denial) in [
        ("192.0.2.1", shared.clone(), UNTIMED, None),
        ("192.0.2.1:50123", new(), UNTIMED, None),
        ("192.0.2.9, 192.0.2.1", new(), UNTIMED, Some(Denial::TooManyRooms)),
        ("2001:db8::1", new(), UNTIMED, None),
        ("[2001:db8::2]:443", shared.clone(), Purpose::Sit, None),
        ("2001:db8::3", shared.clone(), Purpose::Sit, None),
        ("2001:db8::4", shared.clone(), Purpose::Sit, Some(Denial::TooManyConnections)),
        ("192.0.2.2", shared.clone(), Purpose::Sit, Some(Denial::TooManyWatchers)),
        ("192.0.2.2", new(), UNTIMED, None),
        ("192.0.2.3", new(), UNTIMED, Some(Denial::ServerFull)),
    ] {
        let mut socket =
            Socket::open(server.address, &room, &[("X-Forwarded-For", forwarded)]).unwrap().greet(&new(), purpose);
        assert_eq!(socket.next().unwrap().err(), denial, "{forwarded}");
        open.push(socket);
    }
    open.push(Socket::open(server.address, &shared, &[]).unwrap());
    let mut extra = [(); 2].map(|()| Socket::open(server.address, &shared, &[]).unwrap());
    assert_eq!(extra[1].denial(), Denial::ServerFull);
}

#[test]
fn an_idle_room_and_a_silent_connection_are_not_kept() {
    let moment = Duration::from_millis(300);
    let server = host(ServerLimits { unanswered: moment, patience: 3 * moment, ..ServerLimits::default() });
    let room = Token::random();
    Socket::enter(server.address, &room, UNTIMED).until(|_| true);
    assert_eq!(Socket::open(server.address, &room, &[]).unwrap().next(), None);
    let mut silent = TcpStream::connect(server.address).unwrap();
    silent.set_read_timeout(Some(PATIENCE)).and_then(|()| silent.read_to_end(&mut Vec::new())).unwrap();
    assert_eq!(Socket::enter(server.address, &room, Purpose::Sit).denial(), Denial::NoSuchRoom);
}

#[test]
fn a_visitor_who_stops_reading_holds_up_nobody_and_then_catches_up() {
    const ROUNDS: u32 = 150;
    let server = host(ServerLimits { patience: 2 * PATIENCE, ..ServerLimits::default() });
    let (room, secrets) = (Token::random(), [Token::random(), Token::random()]);
    let enter = |seat: usize, purpose| {
        let mut socket = Socket::open(server.address, &room, &[]).unwrap().greet(&secrets[seat], purpose);
        socket.until(|_| true);
        socket
    };
    let _first = enter(0, UNTIMED);
    let mut deaf = server.watch_over_a_narrow_line(&room);
    for round in 0..ROUNDS {
        // One connection may not send this much this fast.
        let [mut red, mut yellow] = [enter(0, Purpose::Return), enter(1, Purpose::Sit)];
        yellow.act(round, 0, ActKind::Resign);
        red.until(|state| state.contest.is_over());
        [&mut red, &mut yellow].into_iter().for_each(|socket| socket.act(round, 0, ActKind::Rematch));
        red.until(|state| state.round > round);
    }
    let rounds: Vec<_> =
        std::iter::repeat_with(|| deaf.until(|_| true).round).take_while(|&round| round < ROUNDS).collect();
    assert!(rounds.iter().all(|&round| round < ROUNDS / 2), "its line never filled up: {rounds:?}");
}
