use super::host;
use crate::store::{Entry, Exchange, Shelf};
use std::io;
use wasm_bindgen::JsValue;

pub struct BrowserShelf;

fn failure(error: js_sys::Error) -> io::Error {
    let is_full = error.name() == "QuotaExceededError";
    io::Error::other(if is_full { "the browser's storage is full" } else { "the browser's storage is blocked" })
}

impl Shelf for BrowserShelf {
    fn exchange(&mut self, writes: &[Entry]) -> io::Result<Exchange> {
        let changes = host::read_changes(writes.iter().map(|entry| entry.key.clone()).collect()).map_err(failure)?;
        let entry = |[key, text]: &[JsValue; 2]| Entry::of_text(key.as_string().unwrap_or_default(), text.as_string());
        let exchange = Exchange::new(changes.as_chunks().0.iter().map(entry).collect(), writes);
        if exchange.has_written {
            for entry in writes {
                host::write(&entry.key, entry.text.as_deref()).map_err(failure)?;
            }
        }
        host::mark_changes_read();
        Ok(exchange)
    }

    fn set_aside(&mut self, entries: &[Entry]) -> io::Result<String> {
        let lines: Vec<_> = entries.iter().map(Entry::to_line).collect();
        let kept_as = host::keep_damaged(&lines.join("\n")).map_err(failure)?;
        entries.iter().try_for_each(|entry| host::write(&entry.key, None)).map_err(failure)?;
        Ok(kept_as)
    }

    fn export(&mut self, name: &str, text: &str) -> io::Result<String> {
        host::download(name, text);
        Ok(format!("{name} among your downloads"))
    }

    fn read_format_1(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(host::read_format_1(name).map_err(failure)?.map(String::into_bytes))
    }

    /// The browser gives a site little room, so they are not kept.
    fn retire_format_1(&mut self, names: &[&str]) -> io::Result<()> {
        names.iter().try_for_each(|name| host::remove_format_1(name)).map_err(failure)
    }
}
