//! What each address gives: a room's socket, the health check, or the page.

use super::database::Job;
use super::limits::{MESSAGE_BYTES, household};
use super::{Server, socket};
use crate::protocol::Token;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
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
    routes.layer(middleware::from_fn(set_caching)).with_state(server)
}

/// A release's folder is named by its contents, so its files never change.
async fn set_caching(request: Request, next: Next) -> Response {
    let is_release = request.uri().path().starts_with("/release-");
    let mut response = next.run(request).await;
    let lasts = is_release && (response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED);
    let caching = if lasts { "public, max-age=31536000, immutable" } else { "no-cache" };
    for (name, value) in [
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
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
    if !is_from_own_page(&headers) {
        return (StatusCode::FORBIDDEN, "only this server's own page may connect\n").into_response();
    }
    // Whatever comes before the last address, the visitor could have written.
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back().filter(|_| server.is_proxy(peer));
    let forwarded = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    let address = household(forwarded.unwrap_or(peer));
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).read_buffer_size(MESSAGE_BYTES);
    upgrade.write_buffer_size(0).on_upgrade(move |socket| socket::attend(socket, server, room, address))
}

/// Only browsers send an origin.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_host = |(_, site): (&str, &str)| text(header::HOST).is_some_and(|host| host.eq_ignore_ascii_case(site));
    text(header::ORIGIN).is_none_or(|origin| origin.split_once("://").is_some_and(is_host))
}
