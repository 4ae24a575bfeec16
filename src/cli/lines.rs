//! Input, a line at a time.

use crate::rules::MAX_TEXT_BYTES;
use std::io::{self, BufReader, Read};

const BYTE_ORDER_MARK: char = '\u{feff}';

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
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.is_after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') if self.is_skipping => self.is_skipping = false,
                (_, b'\n' | b'\r') => return Ok(Some(decode(&line))),
                _ if self.is_skipping => {}
                _ if line.len() <= MAX_TEXT_BYTES + BYTE_ORDER_MARK.len_utf8() => line.push(byte),
                _ => {
                    self.is_skipping = true;
                    break;
                }
            }
        }
        Ok((!line.is_empty()).then(|| decode(&line)))
    }

    /// Whether asking for the next line might mean waiting for it.
    pub fn may_wait(&self) -> bool {
        self.is_skipping || !self.reader.buffer().trim_ascii_start().iter().any(|byte| b"\n\r".contains(byte))
    }
}

fn decode(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches(BYTE_ORDER_MARK).into()
}
