//! From an address to an open WebSocket.

use crate::connection::Signal;
use hyper::Uri;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioIo;
use rustls_platform_verifier::ConfigVerifierExt;
use std::io::ErrorKind;
use std::sync::Arc;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{Error, protocol::WebSocketConfig};
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream};
use tower::Service;

const LONGEST_REPLY: usize = 4096;

/// hyper's connector tries IPv4 as well when IPv6 hangs. Certificates are judged by the platform's own verifier.
pub async fn connect<Resolver>(
    url: &str,
    resolver: Resolver,
) -> Result<WebSocketStream<MaybeTlsStream<TcpStream>>, Signal>
where
    HttpConnector<Resolver>: Service<Uri, Response = TokioIo<TcpStream>>,
{
    let mut connector = HttpConnector::new_with_resolver(resolver);
    connector.enforce_http(false);
    connector.set_nodelay(true);
    // It knows the usual ports only by these names.
    let address = url.replacen("ws", "http", 1).parse().map_err(|_| Signal::Closed)?;
    let stream = connector.call(address).await.map_err(|_| Signal::Closed)?.into_inner();

    let security = if url.starts_with("wss:") {
        Connector::Rustls(Arc::new(rustls::ClientConfig::with_platform_verifier().map_err(|_| Signal::Distrusted)?))
    } else {
        Connector::Plain
    };
    let config = WebSocketConfig::default().max_message_size(Some(LONGEST_REPLY)).max_frame_size(Some(LONGEST_REPLY));
    match tokio_tungstenite::client_async_tls_with_config(url, stream, Some(config), Some(security)).await {
        Ok((socket, _)) => Ok(socket),
        // That is how rustls reports a handshake that it refuses.
        Err(Error::Io(error)) if error.kind() == ErrorKind::InvalidData => Err(Signal::Distrusted),
        Err(_) => Err(Signal::Closed),
    }
}
