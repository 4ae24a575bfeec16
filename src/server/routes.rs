//! What each address gives: a room's socket, the health check, or the page.

use super::database::Job;
use super::limits::{MESSAGE_BYTES, household};
use super::{Server, headers, socket};
use crate::protocol::Token;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use std::net::IpAddr;
use std::sync::Arc;
use tower_http::services::ServeDir;

const NO_PAGE: &str = "This Fourfold server has no page. Paste your link into Fourfold itself.\n";

pub fn router(server: Arc<Server>, web: Option<&std::path::Path>) -> Router {
    let routes = Router::new().route("/live/{room}", get(enter)).route("/health", get(check));
    let routes = match web {
        Some(folder) => routes.fallback_service(ServeDir::new(folder).precompressed_br().precompressed_gzip()),
        None => routes.fallback(async || (StatusCode::NOT_FOUND, NO_PAGE)),
    };
    routes
        .layer(middleware::from_fn(hide_dotfiles))
        .layer(middleware::from_fn(headers::add_to_response))
        .with_state(server)
}

async fn hide_dotfiles(request: Request, next: Next) -> Response {
    let path = percent_encoding::percent_decode_str(request.uri().path()).decode_utf8_lossy();
    if path.split(['/', '\\']).any(|name| name.starts_with('.')) {
        return StatusCode::NOT_FOUND.into_response();
    }
    next.run(request).await
}

async fn check(State(server): State<Arc<Server>>) -> Response {
    match server.database.ask(Job::Check).await {
        Ok(_) => "ok\n".into_response(),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "moves cannot be stored\n").into_response(),
    }
}

async fn enter(
    (State(server), Extension(peer)): (State<Arc<Server>>, Extension<IpAddr>),
    (Path(room), headers): (Path<Token>, HeaderMap),
    upgrade: WebSocketUpgrade,
) -> Response {
    if !headers::is_from_own_page(&headers) {
        return (StatusCode::FORBIDDEN, "only this server's own page may connect\n").into_response();
    }
    let forwarded = if server.is_proxy(peer) { headers::forwarded_for(&headers) } else { None };
    let address = household(forwarded.unwrap_or(peer));
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(MESSAGE_BYTES);
    upgrade.write_buffer_size(0).on_upgrade(move |socket| socket::attend(socket, server, room, address))
}
