//! What docs/hosting.md tells a host to do.

use crate::rig::{PROGRAM, Process, Socket, UNTIMED, get, get_with, play_all, start};
use fourfold::protocol::{Purpose, Token};
use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use tempfile::TempDir;

fn small_site() -> TempDir {
    let web = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("index.html", "page"),
        ("release-1/game.wasm", "plain"),
        ("release-1/game.wasm.br", "packed"),
        ("release-1/game.wasm.gz", "zipped"),
        (".env", "secret"),
        (".git/config", "secret"),
    ] {
        let path = web.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
    }
    web
}

fn serve_site(web: &TempDir, folder: &TempDir) -> (Process, SocketAddr) {
    start(Command::new(PROGRAM).args(["serve", "--listen", "127.0.0.1:0", "--web"]).arg(web.path()), folder.path())
}

#[test]
fn the_page_is_served_precompressed_and_guarded_and_only_a_release_is_cached_for_good() {
    let (folder, web) = (tempfile::tempdir().unwrap(), small_site());
    let (_server, address) = serve_site(&web, &folder);
    for (path, parts) in [
        ("/", &["200", "cache-control: no-cache", "page", "default-src 'self'", "x-frame-options", "no-referrer"][..]),
        ("/release-1/game.wasm", &["immutable", "content-encoding: br", "application/wasm", "packed"]),
        ("/release-2/game.wasm", &["404", "no-cache", "nosniff"]),
        ("/../rooms.sqlite", &["404"]),
        ("/.env", &["404"]),
        ("/%2Egit%2fconfig", &["404"]),
    ] {
        let response = get(address, path);
        assert!(parts.iter().all(|part| response.contains(part)), "{response}");
    }
    assert!(get_with(address, "/release-1/game.wasm", "gzip, deflate").ends_with("zipped"));
    let second = Command::new(PROGRAM)
        .args(["serve", "--listen", "127.0.0.1:0"])
        .env("FOURFOLD_DATA_DIR", folder.path())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("locked"));
}

#[test]
#[ignore = "needs nginx and openssl, which scripts/test provides"]
fn the_manuals_nginx_shares_rooms_outlasts_a_stopped_server_and_a_terminal_trusts_only_good_tls() {
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let (home, web) = (folders[2].path(), small_site());
    let servers = [0, 1].map(|index| serve_site(&web, &folders[index]));
    let [plain, secure]: [SocketAddr; 2] =
        [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|port| port.local_addr().unwrap());
    let certificate = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test \
                       -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    assert!(
        Command::new("openssl")
            .args(certificate.split_whitespace())
            .current_dir(home)
            .output()
            .unwrap()
            .status
            .success()
    );
    let manual = include_str!("../../docs/hosting.md").split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let site = manual
        .replace("127.0.0.1:8081", &servers[0].1.to_string())
        .replace("127.0.0.1:8082", &servers[1].1.to_string())
        .replace("listen 443 ssl;", &format!("listen {secure} ssl; listen {plain};"));
    let spare =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path spare;")).concat();
    let site = site.replace("http {", &format!("http {{ access_log access.log; {spare}"));
    let all = format!("daemon off; master_process off; pid pid; error_log error.log; {site}");
    std::fs::write(home.join("nginx.conf"), all).unwrap();
    let mut nginx =
        Process(Command::new("nginx").args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(home).spawn().unwrap());
    while TcpStream::connect(plain).is_err() {
        assert!(nginx.0.try_wait().unwrap().is_none(), "nginx has stopped");
    }

    let mut rooms = [Vec::new(), Vec::new()];
    for _ in 0..30 {
        let room = Token::random();
        let mut red = Socket::open_under(plain, "/fourfold", &room).unwrap().greet(&Token::random(), UNTIMED);
        red.until(|_| true);
        let yellow = Socket::open_under(plain, "/fourfold", &room).unwrap().greet(&Token::random(), Purpose::Sit);
        play_all(&mut [red, yellow], "abababa");
        let has_it =
            servers.each_ref().map(|server| Socket::enter(server.1, &room, Purpose::Return).next().unwrap().is_ok());
        assert_ne!(has_it[0], has_it[1]);
        rooms[usize::from(has_it[1])].push(room);
    }
    assert!(rooms.iter().all(|held| !held.is_empty()));
    assert!(get(plain, "/fourfold/health").ends_with("ok\n"));

    for (trusted, words) in
        [("certificate.pem", "this link: https://"), ("key.pem", "no certificate that this computer trusts")]
    {
        let mut command = Command::new(PROGRAM);
        command
            .arg("play")
            .env("FOURFOLD_WEB_URL", format!("https://{secure}/fourfold/"))
            .env("SSL_CERT_FILE", home.join(trusted));
        let mut terminal = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        terminal.stdin.take().unwrap().write_all(b"invite\n").unwrap();
        assert!(String::from_utf8_lossy(&terminal.wait_with_output().unwrap().stdout).contains(words), "{trusted}");
    }

    let [first, _second] = servers;
    drop(first);
    assert!((0..4).all(|_| get(plain, "/fourfold/release-1/game.wasm").ends_with("packed")));
    let is_healthy = |path| get(plain, &format!("/fourfold/health{path}")).ends_with("ok\n");
    assert_eq!(["", "/1", "/2"].map(is_healthy), [false, false, true]);
    let is_open = |room| Socket::open_under(plain, "/fourfold", room).is_some();
    assert_eq!([&rooms[0][0], &rooms[1][0]].map(is_open), [false, true]);
    let logs = ["access.log", "error.log"].map(|name| std::fs::read_to_string(home.join(name)).unwrap());
    assert!(logs.iter().all(|log| log.contains("health") && !log.contains("live/")), "{logs:?}");
}
