//! What docs/hosting.md tells a host to do.

use crate::rig::{PROGRAM, Process, Socket, UNTIMED, get, play_all, serve, start};
use fourfold::protocol::Wish;
use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};

#[test]
fn the_page_is_served_precompressed_and_only_a_release_is_cached_for_good() {
    let (folder, web) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::fs::create_dir(web.path().join("release-1")).unwrap();
    for (name, text) in [("index.html", "page"), ("release-1/game.wasm", "plain"), ("release-1/game.wasm.br", "packed")]
    {
        std::fs::write(web.path().join(name), text).unwrap();
    }
    let (_server, address) =
        start(Command::new(PROGRAM).args(["serve", "--listen", "127.0.0.1:0", "--web"]).arg(web.path()), folder.path());
    for (path, parts) in [
        ("/", &["200", "cache-control: no-cache", "page"][..]),
        ("/release-1/game.wasm", &["immutable", "content-encoding: br", "application/wasm", "packed"]),
        ("/release-2/game.wasm", &["404", "no-cache"]),
        ("/../rooms.sqlite", &["404"]),
    ] {
        let response = get(address, path);
        assert!(parts.iter().all(|part| response.contains(part)), "{response}");
    }
    let second = Command::new(PROGRAM)
        .args(["serve", "--listen", "127.0.0.1:0"])
        .env("FOURFOLD_DATA_DIR", folder.path())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("locked"));
}

#[test]
#[ignore = "needs nginx and openssl, which scripts/test provides"]
fn the_manuals_nginx_shares_rooms_between_two_servers_and_a_terminal_trusts_only_good_tls() {
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let (home, servers) = (folders[2].path(), [0, 1].map(|index| serve(folders[index].path(), "127.0.0.1:0")));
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
    let all = format!("daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {spare} {site} }}");
    std::fs::write(home.join("nginx.conf"), all).unwrap();
    let mut nginx =
        Process(Command::new("nginx").args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(home).spawn().unwrap());
    while TcpStream::connect(plain).is_err() {
        assert!(nginx.0.try_wait().unwrap().is_none(), "nginx has stopped");
    }

    let mut held = [0, 0];
    for _ in 0..30 {
        let (room, mut both) = Socket::pair(plain, UNTIMED);
        play_all(&mut both, "abababa");
        let has_it =
            servers.each_ref().map(|server| Socket::enter(server.1, &room, Wish::Return).next().unwrap().is_ok());
        assert_ne!(has_it[0], has_it[1]);
        held[usize::from(has_it[1])] += 1;
    }
    assert!(!held.contains(&0), "{held:?}");

    for (trusted, words) in
        [("certificate.pem", "this link: https://"), ("key.pem", "no certificate that this computer trusts")]
    {
        let mut command = Command::new(PROGRAM);
        command
            .arg("play")
            .env("FOURFOLD_WEB_URL", format!("https://{secure}/"))
            .env("SSL_CERT_FILE", home.join(trusted));
        let mut terminal = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        terminal.stdin.take().unwrap().write_all(b"invite\n").unwrap();
        assert!(String::from_utf8_lossy(&terminal.wait_with_output().unwrap().stdout).contains(words), "{trusted}");
    }
}
