//! The window's and the terminal's connection to a live game. The page's is assets/web/socket.js.

use crate::protocol::Signal;
use crate::session::Session;
use std::sync::{Arc, mpsc};

/// Keeps a connection to whichever room the session is in.
pub struct Wire {
    wake: Arc<dyn Fn() + Send + Sync>,
    line: Option<Line>,
}

struct Line {
    url: String,
    /// Dropping it ends the connection.
    send: Box<dyn Fn(String) + Send + Sync>,
    signals: mpsc::Receiver<Signal>,
}

impl Wire {
    /// `wake` is called, from another thread, when there is need of [`Self::exchange`].
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), line: None }
    }

    pub fn exchange(&mut self, session: &mut Session) {
        loop {
            if self.line.as_ref().map(|line| &line.url) != session.socket_url().as_ref() {
                self.line = session.socket_url().map(|url| self.dial(url));
            }
            let Some(line) = &self.line else { return };
            session.take_outgoing().into_iter().for_each(&line.send);
            let Ok(signal) = line.signals.try_recv() else { return };
            session.hear(signal);
        }
    }

    fn dial(&self, url: String) -> Line {
        let ((sender, signals), wake) = (mpsc::sync_channel(64), self.wake.clone());
        let tell = move |signal| {
            sender.send(signal).ok();
            wake();
        };
        Line { send: Box::new(socket::keep(url.clone(), tell)), url, signals }
    }
}

#[cfg(not(feature = "server"))]
mod socket {
    /// This build has no network, so no server ever answers.
    pub fn keep(_: String, tell: impl Fn(super::Signal)) -> fn(String) {
        tell(super::Signal::Closed);
        drop
    }
}

#[cfg(feature = "server")]
mod socket {
    use crate::protocol::{BEAT_SECONDS, Signal};
    use futures_util::{SinkExt, StreamExt};
    use rand::RngExt;
    use std::io::ErrorKind;
    use std::time::Duration;
    use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
    use tokio::time::{Instant, sleep, timeout, timeout_at};
    use tokio_tungstenite::tungstenite::{Error, Message, protocol::WebSocketConfig};
    use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

    type Socket = WebSocketStream<MaybeTlsStream<tokio::net::TcpStream>>;

    const CONNECTING: Duration = Duration::from_secs(8);
    const SILENCE: Duration = Duration::from_secs(2 * BEAT_SECONDS + 5);
    const FIRST_WAIT: Duration = Duration::from_millis(250);
    const LONGEST_WAIT: Duration = Duration::from_secs(8);

    /// Connects again and again, until what it returns is dropped. That sends a message.
    pub fn keep<T: Fn(Signal) + Send + 'static>(url: String, tell: T) -> impl Fn(String) + use<T> {
        let (sender, mut outgoing) = unbounded_channel();
        let reconnect = move || async move {
            let mut wait = FIRST_WAIT;
            while !outgoing.is_closed() {
                let start = Instant::now();
                match connect(&url).await {
                    Ok(socket) => {
                        converse(socket, &mut outgoing, &tell).await;
                        tell(Signal::Closed);
                    }
                    Err(failure) => tell(failure),
                }
                wait = if start.elapsed() > 2 * CONNECTING { FIRST_WAIT } else { (wait * 3 / 2).min(LONGEST_WAIT) };
                // After a restart, the server's visitors must not all come back at once.
                sleep(wait.mul_f64(crate::random(None).random_range(0.5..1.0))).await;
            }
        };
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().map(|tasks| tasks.block_on(reconnect()))
        });
        move |text| sender.send(text).unwrap_or(())
    }

    async fn connect(url: &str) -> Result<Socket, Signal> {
        let config = WebSocketConfig::default().max_message_size(Some(4096)).max_frame_size(Some(4096));
        let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), true);
        match timeout(CONNECTING, connecting).await {
            Ok(Ok((socket, _))) => Ok(socket),
            // That is how rustls reports a handshake that it refuses.
            Ok(Err(Error::Io(error))) if error.kind() == ErrorKind::InvalidData => Err(Signal::Distrusted),
            _ => Err(Signal::Closed),
        }
    }

    async fn converse(
        mut socket: Socket,
        outgoing: &mut UnboundedReceiver<String>,
        tell: &impl Fn(Signal),
    ) -> Option<()> {
        // These were for the last connection. The session sends again what still matters.
        while outgoing.try_recv().is_ok() {}
        tell(Signal::Opened);
        let mut heard = Instant::now();
        loop {
            tokio::select! {
                text = outgoing.recv() => timeout(CONNECTING, socket.send(Message::text(text?))).await.ok()?.ok()?,
                message = timeout_at(heard + SILENCE, socket.next()) => {
                    heard = Instant::now();
                    if let Message::Text(text) = message.ok()??.ok()? {
                        tell(Signal::Heard(text.to_string(), crate::archive::now()));
                    }
                }
            }
        }
    }
}
