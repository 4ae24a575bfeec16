use super::host;
use crate::store::Shelf;
use std::io;

pub struct BrowserShelf;

fn failure(error: js_sys::Error) -> io::Error {
    let is_full = error.name() == "QuotaExceededError";
    io::Error::other(if is_full { "the browser's storage is full" } else { "the browser's storage is blocked" })
}

impl Shelf for BrowserShelf {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(host::read(name).map_err(failure)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        host::write(name, text).map_err(failure)
    }

    fn set_aside(&self, name: &str) -> io::Result<String> {
        host::set_aside(name).map_err(failure)
    }

    fn append(&self, line: &str) -> io::Result<()> {
        host::append(line).map_err(failure)
    }

    fn read_log(&self) -> io::Result<Vec<u8>> {
        host::read_log().map(String::into_bytes).map_err(failure)
    }

    fn export(&self, name: &str, text: &str) -> io::Result<String> {
        host::download(name, text);
        Ok(format!("{name} among your downloads"))
    }
}
