//! Servers of the tests' own, and two kinds of visitor: a bare socket, and a whole session.

use fourfold::protocol::{
    Act, ActKind, Denial, Hello, Purpose, Reply, Request, State, Terms, TimeControl, Token, VERSION, to_text,
};
use fourfold::rules::Game;
use fourfold::server::{self, ServerLimits, ServerOptions};
use fourfold::session::{Intent, Launch, Session, english};
use fourfold::solver::{Monitor, Solver};
use fourfold::store::Store;
use fourfold::wire::Wire;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tokio::net::TcpSocket;
use tokio_tungstenite::tungstenite::{
    self, ClientRequestBuilder, Message, WebSocket, client::IntoClientRequest, http::HeaderName,
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_fourfold");
/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const UNTIMED: Purpose = Purpose::Invite(Terms { game: Game::FourInARow, clock: None });

pub fn timed(seconds: u16) -> Purpose {
    Purpose::Invite(Terms { game: Game::FourInARow, clock: Some(TimeControl { seconds, increment: 0 }) })
}

/// It is killed when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub fn serve(folder: &Path, listen: &str) -> (Process, SocketAddr) {
    start(Command::new(PROGRAM).args(["serve", "--listen", listen]), folder)
}

pub fn start(command: &mut Command, folder: &Path) -> (Process, SocketAddr) {
    let mut child = command.env("FOURFOLD_DATA_DIR", folder).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("the server starts").unwrap();
    (Process(child), line.split('/').nth(2).unwrap().parse().unwrap())
}

/// A server in this process, for which a test can set the limits.
pub struct Hosted {
    pub address: SocketAddr,
    runtime: tokio::runtime::Runtime,
    /// It serves the files in here.
    pub folder: TempDir,
}

pub fn host(limits: ServerLimits) -> Hosted {
    let (runtime, folder) = (tokio::runtime::Runtime::new().unwrap(), tempfile::tempdir().unwrap());
    let listener = runtime.block_on(async {
        let socket = narrow_socket();
        socket.bind(([127, 0, 0, 1], 0).into()).and_then(|()| socket.listen(1024)).unwrap()
    });
    let (address, database) = (listener.local_addr().unwrap(), folder.path().join(server::DATABASE));
    runtime.spawn(
        server::serve(
            listener,
            ServerOptions { database, web: Some(folder.path().into()), proxies: Vec::new(), limits },
            std::future::pending(),
        )
        .unwrap(),
    );
    Hosted { address, runtime, folder }
}

/// Its buffers hold a few kilobytes, so that a visitor who stops reading soon fills them.
fn narrow_socket() -> TcpSocket {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_send_buffer_size(2048).and(socket.set_recv_buffer_size(2048)).unwrap();
    socket
}

impl Hosted {
    pub fn narrow_line(&self) -> TcpStream {
        let stream = self.runtime.block_on(narrow_socket().connect(self.address)).unwrap().into_std().unwrap();
        stream.set_nonblocking(false).unwrap();
        stream
    }

    pub fn watch_over_a_narrow_line(&self, room: &Token) -> Socket {
        Socket::upgrade(self.narrow_line(), "", room, &[]).unwrap().greet(&Token::random(), Purpose::Return)
    }
}

/// The whole response, in lower case.
pub fn get(address: SocketAddr, path: &str) -> String {
    get_with(address, path, "br")
}

pub fn get_with(address: SocketAddr, path: &str, encodings: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nHost: {address}\r\nAccept-Encoding: {encodings}\r\nConnection: close\r\n\r\n"
    )
    .unwrap();
    stream.read_to_string(&mut response).unwrap();
    response.to_lowercase()
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn open(address: SocketAddr, room: &Token, headers: &[(&str, &str)]) -> Option<Self> {
        Self::upgrade(TcpStream::connect(address).ok()?, "", room, headers)
    }

    pub fn open_under(address: SocketAddr, path: &str, room: &Token) -> Option<Self> {
        Self::upgrade(TcpStream::connect(address).ok()?, path, room, &[])
    }

    fn upgrade(stream: TcpStream, path: &str, room: &Token, headers: &[(&str, &str)]) -> Option<Self> {
        let address = stream.peer_addr().ok()?;
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).ok()?;
        let request =
            ClientRequestBuilder::new(format!("ws://{address}{path}/live/{}", room.as_str()).parse().unwrap());
        let mut request = request.into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        Some(Self(tungstenite::client(request, stream).ok()?.0))
    }

    pub fn greet(mut self, secret: &Token, purpose: Purpose) -> Self {
        self.say(&to_text(&Request::Hello(Hello {
            version: VERSION,
            secret: secret.clone(),
            purpose,
            at_board: None,
        })));
        self
    }

    /// With a new secret.
    pub fn enter(address: SocketAddr, room: &Token, purpose: Purpose) -> Self {
        Self::open(address, room, &[]).unwrap().greet(&Token::random(), purpose)
    }

    /// Red and Yellow, in a new room, once each has seen the other.
    pub fn pair(address: SocketAddr, purpose: Purpose) -> (Token, [Self; 2]) {
        let room = Token::random();
        let mut red = Self::enter(address, &room, purpose);
        red.until(|_| true);
        let mut both = [red, Self::enter(address, &room, Purpose::Sit)];
        both.iter_mut().for_each(|socket| drop(socket.until(|state| state.present == [true; 2])));
        (room, both)
    }

    pub fn say(&mut self, text: &str) {
        self.0.send(Message::text(text)).ok();
    }

    pub fn act(&mut self, round: u32, ply: usize, kind: ActKind) {
        self.say(&to_text(&Request::Act(Act { id: None, round, ply, kind, thought: None })));
    }

    pub fn play(&mut self, ply: usize, name: char) {
        self.act(0, ply, ActKind::Move(name.into()));
    }

    /// None once the connection has ended.
    pub fn next(&mut self) -> Option<Result<State, Denial>> {
        loop {
            let Message::Text(text) = self.0.read().ok()? else { continue };
            match serde_json::from_str(&text).unwrap() {
                Reply::State(state) => return Some(Ok(*state)),
                Reply::Denied { reason, .. } => return Some(Err(reason)),
                Reply::Pong | Reply::Beat => {}
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&State) -> bool) -> State {
        std::iter::from_fn(|| self.next()).flatten().find(is_wanted).expect("the state that was waited for")
    }

    #[track_caller]
    pub fn denial(&mut self) -> Denial {
        std::iter::from_fn(|| self.next()).find_map(Result::err).expect("a denial")
    }
}

/// Each waits until both have seen it.
pub fn play_all(both: &mut [Socket; 2], moves: &str) {
    for (ply, name) in moves.chars().enumerate() {
        both[ply % 2].play(ply, name);
        both.iter_mut().for_each(|socket| drop(socket.until(|state| state.contest.line.len() > ply)));
    }
}

pub struct Person {
    pub session: Session,
    wire: Wire,
    wakings: mpsc::Receiver<()>,
    heard: String,
}

impl Person {
    pub fn new(server: SocketAddr, store: Store) -> Self {
        let ((sender, wakings), mut session) = (mpsc::channel(), Session::new(store, fourfold::random(Some(1))));
        session.set_page(format!("http://{server}/"));
        session.launch(Launch::default());
        Self { session, wire: Wire::new(move || sender.send(()).unwrap_or(())), wakings, heard: String::new() }
    }

    /// Types a line, and waits for these words.
    #[track_caller]
    pub fn send(&mut self, text: &str, words: &str) -> String {
        self.session.handle(Intent::Command(text.into()));
        self.hear(words)
    }

    #[track_caller]
    pub fn hear(&mut self, words: &str) -> String {
        self.wait(|person| person.heard.contains(words))
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Session) -> bool) -> String {
        self.wait(|person| is_so(&person.session))
    }

    /// Returns all that was heard since the last time.
    #[track_caller]
    fn wait(&mut self, is_so: impl Fn(&Self) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.wire.exchange(&mut self.session);
            while let Some(question) = self.session.question() {
                question
                    .think(&mut Solver::default(), &Monitor::default(), |answer| self.session.accept(answer))
                    .unwrap();
            }
            self.heard.extend(
                self.session
                    .take_events()
                    .iter()
                    .filter_map(|event| english::words(event, english::Detail::Full))
                    .map(|words| words + " "),
            );
            if is_so(self) {
                return std::mem::take(&mut self.heard);
            }
            assert!(
                self.wakings.recv_timeout(deadline - Instant::now()).is_ok(),
                "it did not come, after {:?}",
                self.heard
            );
        }
    }

    pub fn invite(&mut self, command: &str) -> String {
        self.send(command, "this link: ").rsplit("this link: ").next().unwrap().trim().into()
    }
}
