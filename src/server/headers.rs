//! What is read from a request's headers, and what every response's say.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;
use std::net::{IpAddr, SocketAddr};

/// Older versions of Safari do not count a WebSocket as 'self'.
const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    connect-src 'self' ws: wss:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const ALWAYS: [(&str, &str); 7] = [
    ("vary", "accept-encoding"),
    ("content-security-policy", CONTENT_POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// A release's folder is named by its contents, so its files never change.
pub async fn add_to_response(request: Request, next: Next) -> Response {
    let is_release = request.uri().path().starts_with("/release-");
    let mut response = next.run(request).await;
    let lasts = is_release && (response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED);
    let caching = if lasts { "public, max-age=31536000, immutable" } else { "no-cache" };
    for (name, value) in ALWAYS.into_iter().chain([("cache-control", caching)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Only browsers send an origin. A proxy may add the scheme's usual port to the host.
pub fn is_from_own_page(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let (Ok(origin), Some(host)) = (Uri::try_from(origin.as_bytes()), host) else { return false };
    let usual_port = match origin.scheme_str() {
        Some("https") => 443,
        Some("http") => 80,
        _ => return false,
    };
    origin.host().is_some_and(|name| name.eq_ignore_ascii_case(host.host()))
        && origin.port_u16().unwrap_or(usual_port) == host.port_u16().unwrap_or(usual_port)
}

/// Whatever comes before the last address, the visitor could have written. Some proxies add the port.
pub fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let last = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim();
    let with_port = last.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| last.trim_matches(['[', ']']).parse()).ok()
}
