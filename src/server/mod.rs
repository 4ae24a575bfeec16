//! The judge of live games, which also serves the page. docs/hosting.md is its manual.

mod attendance;
mod clock;
mod database;
mod headers;
mod limits;
mod open_rooms;
mod room;
mod routes;
mod schema;
mod socket;
mod uptime;

pub use attendance::{AT_BOARD_FOR, Attendance, LastTold, VisitorId};
pub use clock::{LAG_FOR_A_GAME, LAG_FOR_A_MOVE, WAIT_AFTER_RESTART};
pub use limits::ServerLimits;
pub use room::{Room, SecretHash};
pub use schema::OpenError;
pub use uptime::{Moment, Uptime};

use axum::{Extension, Router};
use database::{Database, Job};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use limits::{ConnectionCounts, household};
use open_rooms::OpenRooms;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tower::Layer;

pub const DATABASE: &str = "rooms.sqlite";
/// No download takes longer than this on any line that could play.
const LONGEST_REQUESTS: Duration = Duration::from_secs(600);
const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: 21\r\n\r\ntoo many connections\n";

pub struct ServerOptions {
    pub database: PathBuf,
    pub web: Option<PathBuf>,
    /// Their `X-Forwarded-For` is believed, as is this machine's own.
    pub proxies: Vec<IpAddr>,
    pub limits: ServerLimits,
}

struct Server {
    database: Database,
    rooms: OpenRooms,
    limits: ServerLimits,
    proxies: Vec<IpAddr>,
    /// A connection counts as a request until it becomes a socket.
    requests: ConnectionCounts,
    sockets: ConnectionCounts,
}

impl Server {
    fn is_proxy(&self, address: IpAddr) -> bool {
        address.is_loopback() || self.proxies.contains(&address)
    }
}

/// Opens the database. What it returns serves until `stop` is ready, and then closes the database.
pub fn serve(
    listener: TcpListener,
    options: ServerOptions,
    stop: impl Future<Output = ()>,
) -> Result<impl Future<Output = ()>, OpenError> {
    let server = Arc::new(Server {
        database: Database::open(&options.database, options.limits)?,
        rooms: OpenRooms::default(),
        limits: options.limits,
        proxies: options.proxies,
        requests: ConnectionCounts::default(),
        sockets: ConnectionCounts::default(),
    });
    let router = routes::router(server.clone(), options.web.as_deref());
    Ok(async move {
        tokio::select! {
            () = accept(listener, &server, router) => {}
            () = stop => {}
        }
        server.database.ask(Job::Close).await.ok();
    })
}

async fn accept(listener: TcpListener, server: &Arc<Server>, router: Router) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                tokio::spawn(answer(stream, peer.ip().to_canonical(), server.clone(), router.clone()));
            }
            // There are no files left to open, until somebody leaves.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

/// axum's own loop would wait for ever for a request that never comes.
async fn answer(stream: TcpStream, peer: IpAddr, server: Arc<Server>, router: Router) {
    let ServerLimits { connections, connections_per_address, patience, .. } = server.limits;
    let share = if server.is_proxy(peer) { usize::MAX } else { connections_per_address };
    let Ok(_pass) = server.requests.admit(household(peer), share, connections) else {
        stream.writable().await.and_then(|()| stream.try_write(BUSY)).ok();
        return;
    };
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(patience));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(32 << 10);
    let connection =
        http.serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(Extension(peer).layer(router)));
    tokio::time::timeout(LONGEST_REQUESTS, connection.with_upgrades()).await.ok();
}
