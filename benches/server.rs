//! Loads a server of its own on loopback, and then a bare relay on the same libraries. It needs Linux.

use axum::extract::{Path, WebSocketUpgrade, ws};
use fourfold::protocol::{Act, ActKind, Hello, Purpose, Request, Terms, Token, VERSION, to_text};
use fourfold::rules::Game;
use futures_util::{SinkExt, StreamExt, future::join_all, stream};
use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig};

const GAMES: usize = 5000;
const DRAWN_GAME: &[u8] = b"begggacadgddfdgbadaedfagfccfbccacfefeeebbb";
const PACE: Duration = Duration::from_secs(2);
const PING: Duration = Duration::from_millis(750);
const PACED_MOVES: usize = 15;
const WAVES: usize = 5;

type Socket = tokio_tungstenite::WebSocketStream<TcpStream>;

struct Target {
    process: Child,
    address: String,
    is_relay: bool,
}

impl Target {
    fn start(command: &mut Command, is_relay: bool) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.split('/').nth(2).unwrap().into(), is_relay }
    }

    fn memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let kib: u64 = status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
        format!("{} MiB", kib / 1024)
    }

    /// Each game comes from an address of its own, as if through a proxy.
    async fn enter(&self, room: &Token, number: usize, purpose: Purpose) -> Socket {
        let request =
            ClientRequestBuilder::new(format!("ws://{}/live/{}", self.address, room.as_str()).parse().unwrap())
                .with_header("X-Forwarded-For", format!("198.18.{}.{}", number / 256, number % 256));
        let (stream, config) =
            (TcpStream::connect(&self.address).await.unwrap(), WebSocketConfig::default().read_buffer_size(512));
        stream.set_nodelay(true).unwrap();
        let mut socket = tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await.unwrap().0;
        socket
            .send(Message::text(to_text(&Request::Hello(Hello {
                version: VERSION,
                secret: Token::random(),
                purpose,
                at_board: None,
            }))))
            .await
            .unwrap();
        wait_for(&mut socket, "{").await;
        socket
    }

    async fn games(&self) -> Vec<[Socket; 2]> {
        let open = async |number| {
            let (room, terms) = (Token::random(), Terms { game: Game::FourInARow, clock: None });
            [self.enter(&room, number, Purpose::Invite(terms)).await, self.enter(&room, number, Purpose::Sit).await]
        };
        stream::iter(0..GAMES).map(open).buffer_unordered(100).collect().await
    }

    /// The time that each move took to reach the other player. With a pace, it counts from when the move was due.
    async fn play(&self, games: Vec<[Socket; 2]>, moves: usize, pace: Option<Duration>) -> Vec<Duration> {
        let (start, is_relay) = (Instant::now() + pace.unwrap_or_default(), self.is_relay);
        let play = move |(number, mut both): (usize, [Socket; 2])| async move {
            let mut times = Vec::new();
            for (ply, &name) in DRAWN_GAME[..moves].iter().enumerate() {
                let due =
                    pace.map_or(Instant::now(), |pace| start + pace.mul_f64(ply as f64 + number as f64 / GAMES as f64));
                if pace.is_some() {
                    // The player who waits pings, as the game's own client does.
                    for pings_left in (1..=2).rev() {
                        sleep_until(due - pings_left * PING).await;
                        both[1 - ply % 2]
                            .send(Message::text(to_text(&Request::Ping { at_board: true })))
                            .await
                            .unwrap();
                    }
                    sleep_until(due).await;
                }
                let act = Request::Act(Act {
                    id: Some(fourfold::archive::now() + ply as u64),
                    round: 0,
                    ply,
                    kind: ActKind::Move(char::from(name).into()),
                    thought: Some(0),
                });
                both[ply % 2].send(Message::text(to_text(&act))).await.unwrap();
                let sign = if is_relay { format!("\"ply\":{ply},") } else { format!("\"serial\":{},", ply + 2) };
                wait_for(&mut both[1 - ply % 2], &sign).await;
                times.push(due.elapsed());
            }
            (times, both)
        };
        let played = join_all(games.into_iter().enumerate().map(|game| tokio::spawn(play(game)))).await;
        played.into_iter().flat_map(|game| game.unwrap().0).collect()
    }

    async fn greatest_rate(&self) -> f64 {
        let (games, start) = (self.games().await, Instant::now());
        self.play(games, DRAWN_GAME.len(), None).await.len() as f64 / start.elapsed().as_secs_f64()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

async fn wait_for(socket: &mut Socket, sign: &str) {
    loop {
        let Message::Text(text) = socket.next().await.unwrap().unwrap() else { continue };
        assert!(!text.contains("denied"), "{text}");
        if text.contains(sign) {
            return;
        }
    }
}

/// Passes each message on to the other socket in its room, and neither reads nor stores it.
async fn relay() {
    let waiting = Arc::new(Mutex::new(HashMap::<String, ws::WebSocket>::new()));
    let enter = async move |Path(room): Path<String>, upgrade: WebSocketUpgrade| {
        upgrade.read_buffer_size(512).write_buffer_size(0).on_upgrade(async move |mut socket| {
            let greeting = socket.recv().await.unwrap().unwrap();
            socket.send(greeting).await.unwrap();
            let Some(mut other) = waiting.lock().unwrap().remove(&room) else {
                return drop(waiting.lock().unwrap().insert(room, socket));
            };
            loop {
                tokio::select! {
                    Some(Ok(message)) = socket.recv() => other.send(message).await.ok(),
                    Some(Ok(message)) = other.recv() => socket.send(message).await.ok(),
                    else => return,
                };
            }
        })
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("http://{}/", listener.local_addr().unwrap());
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| stream.set_nodelay(true).unwrap());
    axum::serve(listener, axum::Router::new().route("/live/{room}", axum::routing::get(enter))).await.unwrap();
}

fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if std::env::args().any(|word| word == "relay") {
        return tokio::runtime::Runtime::new().unwrap().block_on(relay());
    }
    // The build's folder is on a real disk, which the usual temporary one may not be.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut serve = Command::new(env!("CARGO_BIN_EXE_fourfold"));
    let server =
        Target::start(serve.args(["serve", "--listen", "127.0.0.1:0"]).env("FOURFOLD_DATA_DIR", folder.path()), false);
    let relay = Target::start(Command::new(std::env::current_exe().unwrap()).arg("relay"), true);
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut times = server.play(server.games().await, PACED_MOVES, Some(PACE)).await;
        times.sort();
        let [median, most, worst] = [50, 99, 100].map(|percent| times[times.len() * percent / 100 - 1]);
        println!(
            "{GAMES} games, a move every {PACE:?}: median {median:.1?}, 99% {most:.1?}, worst {worst:.1?}, {}",
            server.memory()
        );
        for _ in 0..WAVES {
            let (own, bare) = (server.greatest_rate().await, relay.greatest_rate().await);
            println!(
                "Moves a second: {own:.0}, bare relay {bare:.0}, ratio {:.2}; memory {}",
                own / bare,
                server.memory()
            );
        }
    });
}
