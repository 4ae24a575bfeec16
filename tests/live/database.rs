//! What the server keeps on disk, and what older and newer versions kept there.

use crate::rig::{PROGRAM, Person, Socket, UNTIMED, get, play_all, serve, start};
use fourfold::protocol::{Denial, Purpose, Token};
use fourfold::rules::Side;
use fourfold::server::DATABASE;
use fourfold::store::{Folder, JOURNAL, Store};
use rusqlite::Connection;
use std::path::Path;
use std::process::Command;
use tempfile::{TempDir, tempdir};
use tokio_tungstenite::tungstenite::Message;

const OLD_ROOMS: &str = include_str!("../samples/rooms-version-1.sql");
/// Red's and Yellow's in that room. Yellow has a move that was never sent.
const OLD_TICKETS: &str = include_str!("../samples/version-2-tickets.jsonl");

fn old_folder() -> TempDir {
    let folder = tempdir().unwrap();
    let database = Connection::open(folder.path().join(DATABASE)).unwrap();
    database.execute_batch(&format!("{OLD_ROOMS} UPDATE rooms SET expires = 9e15;")).unwrap();
    folder
}

fn all_bytes(folder: &Path) -> String {
    let files = std::fs::read_dir(folder).unwrap().flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    String::from_utf8_lossy(&files.collect::<Vec<_>>()).into_owned()
}

#[test]
fn a_game_of_the_released_server_and_clients_goes_on_and_no_trace_of_an_address_stays() {
    let folder = old_folder();
    let maker: String = Connection::open(folder.path().join(DATABASE))
        .unwrap()
        .query_one("SELECT maker FROM rooms", [], |row| row.get(0))
        .unwrap();
    assert!(all_bytes(folder.path()).contains(&maker));
    let (_server, address) = serve(folder.path(), "127.0.0.1:0");
    assert!(!all_bytes(folder.path()).contains(&maker));

    let homes = [(); 2].map(|()| tempdir().unwrap());
    let mut both = [0, 1].map(|side| {
        let ticket = OLD_TICKETS.lines().nth(side).unwrap().replace("127.0.0.1:18080", &address.to_string());
        // However long ago the sample was made, its room is still there.
        let ticket = ticket.replace("\"touched\":1", "\"touched\":9");
        std::fs::write(homes[side].path().join(JOURNAL), ticket).unwrap();
        Person::new(address, Store::new(Folder::new(homes[side].path())))
    });
    both[1].send("live 1", "You are Yellow. The clock gives 10 minutes each");
    both[1].until(|session| session.live_game().unwrap().is_settled());
    both[0].send("live 1", "You are Red.");
    both[0].until(|session| session.shown().line.to_string() == "decf");
    both[0].send("resign", "You resigned.");
    both[1].hear("Friend resigned. You win.");
}

#[test]
fn a_client_of_protocol_1_plays_a_timed_game() {
    let folder = tempdir().unwrap();
    let ((_server, address), room) = (serve(folder.path(), "127.0.0.1:0"), Token::random());
    let invite = r#"{"invite":{"game":"four-in-a-row","clock":{"seconds":180,"increment":3}}}"#;
    let mut both = [("r", invite), ("y", r#""sit""#)].map(|(letter, wish)| {
        let mut socket = Socket::open(address, &room, &[]).unwrap();
        socket.say(&format!(r#"{{"type":"hello","version":1,"secret":"{}","wish":{wish}}}"#, letter.repeat(24)));
        socket.until(|state| state.you.is_some());
        socket
    });
    for ply in 0..3 {
        both[ply % 2].say(&format!(r#"{{"type":"act","round":0,"ply":{ply},"deed":{{"move":"d"}}}}"#));
        both[ply % 2].until(|state| state.contest.line.len() > ply);
    }
    let clock = both[1].until(|state| state.contest.line.len() == 3).clock.unwrap();
    assert!(clock.running == Some(Side::Yellow) && clock.left[0] > 180_000, "{clock:?}");
    both[0].say(r#"{"type":"act","round":0,"ply":1,"deed":"draw"}"#);
    assert_eq!(both[0].0.read().unwrap(), Message::text(r#"{"type":"denied","reason":"stale"}"#));
}

#[test]
fn a_newer_database_or_room_is_refused_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let (server, address) = serve(folder.path(), "127.0.0.1:0");
    let (room, _) = Socket::pair(address, UNTIMED);
    drop(server);
    let edit = |sql: &str| Connection::open(folder.path().join(DATABASE)).unwrap().execute_batch(sql).unwrap();
    let read = || {
        let database = Connection::open(folder.path().join(DATABASE)).unwrap();
        let sql = "SELECT room || (SELECT user_version FROM pragma_user_version) FROM rooms";
        database.query_one(sql, [], |row| row.get::<_, String>(0)).unwrap()
    };
    edit("UPDATE rooms SET room = json_set(room, '$.contest.dimensions', 3)");
    let before = read();
    let (server, address) = serve(folder.path(), "127.0.0.1:0");
    for purpose in [Purpose::Return, UNTIMED] {
        assert_eq!(Socket::enter(address, &room, purpose).denial(), Denial::Version);
    }
    drop(server);
    assert_eq!(read(), before);

    edit("PRAGMA user_version = 3");
    let before = read();
    let output = Command::new(PROGRAM)
        .args(["serve", "--listen", "127.0.0.1:0"])
        .env("FOURFOLD_DATA_DIR", folder.path())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("from a newer Fourfold") && read() == before);
}

#[test]
#[cfg(unix)]
fn after_sigterm_the_one_file_is_a_whole_backup() {
    let [folder, backup] = [(); 2].map(|()| tempdir().unwrap());
    let (mut server, address) = serve(folder.path(), "127.0.0.1:0");
    let (room, mut both) = Socket::pair(address, UNTIMED);
    play_all(&mut both, "ddc");
    Command::new("sh").args(["-c", &format!("kill {}", server.0.id())]).status().unwrap();
    assert!(server.0.wait().unwrap().success());
    std::fs::copy(folder.path().join(DATABASE), backup.path().join(DATABASE)).unwrap();
    let (_server, address) = serve(backup.path(), "127.0.0.1:0");
    assert_eq!(Socket::enter(address, &room, Purpose::Return).until(|_| true).contest.line.len(), 3);
}

#[test]
#[cfg(target_os = "linux")]
fn it_starts_on_a_full_disk_and_takes_moves_once_there_is_room() {
    let used = tempdir().unwrap();
    let (server, address) = serve(used.path(), "127.0.0.1:0");
    Socket::pair(address, UNTIMED);
    drop(server);
    for folder in [tempdir().unwrap(), old_folder(), used] {
        // With a limit on the size of files, writes fail as they do on a full disk.
        let script = "trap '' XFSZ; ulimit -S -f 0; exec \"$0\" serve --listen 127.0.0.1:0 2> /dev/null";
        let (server, address) = start(Command::new("sh").args(["-c", script, PROGRAM]), folder.path());
        assert!(get(address, "/health").starts_with("http/1.1 503"));
        assert_eq!(Socket::enter(address, &Token::random(), UNTIMED).denial(), Denial::Storage);
        let unlimited = Some((rlimit::INFINITY, rlimit::INFINITY));
        rlimit::prlimit(server.0.id() as i32, rlimit::Resource::FSIZE, unlimited, None).unwrap();
        play_all(&mut Socket::pair(address, UNTIMED).1, "dd");
    }
}
