//! Input, a line at a time.

use crate::rules::MAX_JSON_BYTES;
use std::io::{self, BufRead, BufReader, Read};
use std::mem::take;

const BYTE_ORDER_MARK: char = '\u{feff}';
const LONGEST: usize = MAX_JSON_BYTES + BYTE_ORDER_MARK.len_utf8();

/// Lines of any length, in constant memory. One that is over the limit comes cut just past it.
pub struct Lines<R> {
    reader: BufReader<R>,
    is_skipping: bool,
    is_after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self { reader: BufReader::with_capacity(64 << 10, source), is_skipping: false, is_after_return: false }
    }

    /// A line ends with LF, CRLF or CR.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then(|| decode(&line)));
            } else if take(&mut self.is_after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let length = buffer.iter().position(is_line_end).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            if !self.is_skipping {
                line.extend(&buffer[..length.min(LONGEST + 1 - line.len())]);
            }
            self.reader.consume(length + usize::from(end.is_some()));
            self.is_after_return = end == Some(b'\r');
            let was_skipping = self.is_skipping;
            self.is_skipping = end.is_none() && (was_skipping || line.len() > LONGEST);
            if !was_skipping && (end.is_some() || self.is_skipping) {
                return Ok(Some(decode(&line)));
            }
        }
    }

    /// Whether asking for the next line might mean waiting for it.
    pub fn may_wait(&self) -> bool {
        self.is_skipping || !self.reader.buffer().trim_ascii_start().iter().any(is_line_end)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn decode(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line).into()
}
