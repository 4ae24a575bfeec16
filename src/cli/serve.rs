//! `serve`.

use super::arguments::Hosting;
use super::{Done, Failure};
use crate::server::{DATABASE, ServerLimits, ServerOptions, serve};
use crate::store::Folder;
use std::io::{self, Write};

/// Arrivals that may wait to be accepted, as all do at once after a restart.
const BACKLOG: u32 = 4096;

pub fn run(Hosting { listen, web, proxy }: Hosting) -> Done {
    if let Some(folder) = web.as_ref().filter(|folder| !folder.join("index.html").is_file()) {
        return Err(Failure::Message(format!(
            "{} has no index.html; scripts/web build makes the page",
            folder.display()
        )));
    }
    let folder = Folder::standard_path();
    std::fs::create_dir_all(&folder)
        .map_err(|cause| Failure::Message(format!("cannot make {}: {cause}", folder.display())))?;
    let (database, mut limits) = (folder.join(DATABASE), ServerLimits::default());
    // Sockets must not take the files that requests and the database need.
    limits.connections = limits.connections.min(rlimit::increase_nofile_limit(u64::MAX)? as usize / 4 * 3);

    tokio::runtime::Runtime::new()?.block_on(async {
        let bind = || {
            let socket =
                if listen.is_ipv4() { tokio::net::TcpSocket::new_v4() } else { tokio::net::TcpSocket::new_v6() }?;
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(listen)?;
            socket.listen(BACKLOG)
        };
        let listener = bind().map_err(|cause| Failure::Message(format!("cannot listen on {listen}: {cause}")))?;
        let address = listener.local_addr()?;
        let serving =
            serve(listener, ServerOptions { database: database.clone(), web, proxies: proxy, limits }, stop_signal()?)
                .map_err(|cause| Failure::Message(format!("cannot open {}: {cause}", database.display())))?;
        writeln!(io::stdout(), "Fourfold is at http://{address}/")?;
        serving.await;
        Ok(())
    })
}

/// Ready at Ctrl-C, or when a service manager asks the server to stop.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
    })
}
