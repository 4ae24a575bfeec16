//! The database's tables, and the way to them from version 1.

use rusqlite::{Connection, ErrorCode};

const VERSION: i64 = 2;

/// The lock is held for good, since a second server would judge the same games differently. Each move rewrites
/// a whole page, so pages are small. On macOS only a full sync reaches the disk itself.
const SETTINGS: &str = "
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 1024; PRAGMA wal_autocheckpoint = 16384;
    PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;";

const NEW: &str = "
    CREATE TABLE rooms (number INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, expires INTEGER NOT NULL,
        room TEXT NOT NULL);
    CREATE TABLE clock (uptime INTEGER NOT NULL);
    INSERT INTO clock VALUES (0);";

/// Version 1 kept a hash of each inviter's address.
const FROM_VERSION_1: &str = "
    DROP INDEX makers; ALTER TABLE rooms DROP COLUMN maker; ALTER TABLE rooms DROP COLUMN made;";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is from a newer Fourfold, and is left as it is")]
    Newer,
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

fn version(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// It only reads, so it works on a full disk.
pub fn check(connection: &Connection) -> Result<(), OpenError> {
    connection.execute_batch(SETTINGS)?;
    if version(connection)? > VERSION { Err(OpenError::Newer) } else { Ok(()) }
}

pub fn has_table(connection: &Connection, name: &str) -> rusqlite::Result<bool> {
    connection.table_exists(None, name)
}

/// Makes or migrates the tables. After a failure it can be tried again.
pub fn prepare(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA journal_mode = WAL")?;
    if version(connection)? == VERSION {
        return Ok(());
    }
    let is_old = has_table(connection, "rooms")?;
    let transaction = connection.transaction()?;
    if !has_table(&transaction, "starts")? {
        transaction.execute_batch(if is_old { FROM_VERSION_1 } else { NEW })?;
        transaction.execute_batch("CREATE TABLE starts (uptime INTEGER PRIMARY KEY)")?;
    }
    transaction.commit()?;
    if is_old {
        // What was dropped would otherwise stay in the file's free space.
        connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")?;
    }
    connection.pragma_update(None, "user_version", VERSION)
}

/// Whether this may pass once the disk has room.
pub fn is_lack_of_room(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::CannotOpen))
}
