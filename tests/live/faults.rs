//! A server that is killed, a disk that fills, and a network that delays and cuts.

use crate::rig::{PATIENCE, PROGRAM, Person, Socket, UNTIMED, get, host, serve, start};
use fourfold::protocol::{Denial, Purpose, Token};
use fourfold::server::ServerLimits;
use fourfold::store::Store;
use rand::RngExt;
use std::io::{Read, Write};
use std::net::{Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread::{scope, sleep, spawn};
use std::time::Duration;

const DRAWN_GAME: &str = "begggacadgddfdgbadaedfagfccfbccacfefeeebbb";

struct Match {
    room: Token,
    secrets: [Token; 2],
    /// How many moves the server has acknowledged, if it has the room at all.
    acknowledged: Option<usize>,
}

impl Match {
    fn new() -> Self {
        Self { room: Token::random(), secrets: [Token::random(), Token::random()], acknowledged: None }
    }

    /// Until the server goes, or denies something.
    fn play_on(&mut self, address: SocketAddr, on_move: impl Fn()) -> Option<Denial> {
        loop {
            let purposes = [if self.acknowledged.is_some() { Purpose::Return } else { UNTIMED }, Purpose::Sit];
            let (mut both, mut length) = (Vec::new(), 0);
            for (secret, purpose) in self.secrets.iter().zip(purposes) {
                both.push(Socket::open(address, &self.room, &[])?.greet(secret, purpose));
                length = match both.last_mut()?.next()? {
                    Ok(state) => state.contest.line.len(),
                    Err(denial) => return Some(denial),
                };
                assert!(Some(length) >= self.acknowledged, "{length} moves are left of {:?}", self.acknowledged);
                self.acknowledged = Some(length);
            }
            for (ply, name) in DRAWN_GAME.chars().enumerate().skip(length) {
                both[ply % 2].play(ply, name);
                while self.acknowledged <= Some(ply) {
                    match both[ply % 2].next()? {
                        Ok(state) => self.acknowledged = self.acknowledged.max(Some(state.contest.line.len())),
                        Err(denial) => return Some(denial),
                    }
                }
                on_move();
            }
            *self = Self::new();
        }
    }
}

#[test]
fn two_hundred_kills_under_load_lose_no_acknowledged_move() {
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut fourfold::random(Some(1)));
    let mut matches = [(); 6].map(|()| Match::new());
    for _ in 0..200 {
        let (server, address) = serve(folder.path(), "127.0.0.1:0");
        let (sender, moves) = mpsc::channel();
        scope(|scope| {
            for (game, sender) in matches.iter_mut().zip(std::iter::repeat_n(sender, 6)) {
                scope.spawn(move || assert_eq!(game.play_on(address, || sender.send(()).unwrap()), None));
            }
            (0..random.random_range(1..30)).for_each(|_| moves.recv().unwrap());
            drop(server);
        });
    }
}

#[test]
#[cfg(unix)]
fn on_a_full_disk_a_move_is_refused_and_nothing_is_lost() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Match::new());
    // With a limit on the size of files, writes fail as they do on a full disk.
    let script = "trap '' XFSZ; ulimit -f 300; exec \"$0\" serve --listen 127.0.0.1:0 2> /dev/null";
    let (server, address) = start(std::process::Command::new("sh").args(["-c", script, PROGRAM]), folder.path());
    assert_eq!(game.play_on(address, || {}), Some(Denial::Storage));
    assert!((0..5).any(|_| get(address, "/health").starts_with("http/1.1 503")));
    let stored = |address| Socket::enter(address, &game.room, Purpose::Return).until(|_| true).contest.line.len();
    assert_eq!(Some(stored(address)), game.acknowledged);
    drop(server);
    let (_server, address) = serve(folder.path(), "127.0.0.1:0");
    assert!(Some(stored(address)) == game.acknowledged && get(address, "/health").ends_with("ok\n"));
}

/// It holds up each piece that it passes on, and cuts each connection after a few of them.
fn bad_network(server: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let pass_on = |mut from: TcpStream, mut to: TcpStream, seed| {
        let (random, mut buffer) = (&mut fourfold::random(Some(seed)), [0; 4096]);
        for _ in 0..random.random_range(3..8) {
            let Ok(length @ 1..) = from.read(&mut buffer) else { break };
            sleep(Duration::from_millis(random.random_range(0..40)));
            to.write_all(&buffer[..length]).ok();
        }
        // The last piece is lost.
        from.read(&mut buffer).and(from.shutdown(Shutdown::Both)).and(to.shutdown(Shutdown::Both)).ok();
    };
    spawn(move || {
        for (visitor, seed) in listener.incoming().flatten().zip((0..).step_by(2)).take(200) {
            let Ok(upstream) = TcpStream::connect(server) else { return };
            let (other_visitor, other_upstream) = (visitor.try_clone().unwrap(), upstream.try_clone().unwrap());
            spawn(move || pass_on(visitor, upstream, seed));
            spawn(move || pass_on(other_upstream, other_visitor, seed + 1));
        }
    });
    address
}

#[test]
fn a_game_gets_to_its_end_over_a_network_that_delays_and_cuts() {
    let server = host(ServerLimits::default());
    let address = bad_network(server.address);
    let [mut red, mut yellow] = [(); 2].map(|()| Person::new(address, Store::default()));
    yellow.send(&red.invite("invite"), "You are Yellow.");
    let words = scope(|scope| {
        let play = |mut person: Person, moves: [&'static str; 6]| {
            scope.spawn(move || {
                let mut words = String::new();
                for name in moves.into_iter().filter(|name| !name.is_empty()) {
                    words += &person.until(|session| session.awaits_person());
                    words += &person.send(name, "You play");
                }
                words += &person.until(|session| session.games().len() == 1);
                assert_eq!(person.session.games()[0].row().line.to_string(), "ggffabababa");
                words
            })
        };
        [play(red, ["g", "f", "a", "a", "a", "a"]), play(yellow, ["g", "f", "b", "b", "b", ""])]
            .map(|side| side.join().unwrap())
    });
    assert!(words.iter().any(|words| words.contains("It is sent now.")), "{words:?}");
}

#[test]
fn a_host_whose_first_address_hangs_is_reached_at_its_second() {
    let server = host(ServerLimits::default());
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        // A listener whose queue is full leaves further callers waiting, as a broken IPv6 route does.
        let (deaf, hanging) =
            (tokio::net::TcpSocket::new_v6(), SocketAddr::from((Ipv6Addr::LOCALHOST, server.address.port())));
        let Ok(_listener) = deaf.and_then(|deaf| deaf.bind(hanging).and_then(|()| deaf.listen(0))) else {
            return eprintln!("This machine has no IPv6, so there is nothing to hang.");
        };
        let _queued: Vec<_> =
            std::iter::from_fn(|| TcpStream::connect_timeout(&hanging, Duration::from_millis(200)).ok())
                .take(8)
                .collect();
        let addresses = [hanging, server.address];
        let resolver = tower::service_fn(move |_| std::future::ready(std::io::Result::Ok(addresses.into_iter())));
        let url = format!("ws://both.test:{}/live/{}", hanging.port(), Token::random().as_str());
        assert!(tokio::time::timeout(PATIENCE, fourfold::wire::connect(&url, resolver)).await.unwrap().is_ok());
    });
}
