//! Reads positions a line at a time, and answers each as it arrives.

use super::{Done, Failure, complain};
use crate::rules::{Game, Line, MAX_TEXT_BYTES, MoveError, NotationError, Position};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

/// No answer waits in the buffer for longer than this, and one more search.
const FLUSH_INTERVAL: Duration = Duration::from_millis(5);

const BYTE_ORDER_MARK: char = '\u{feff}';

pub struct Entry {
    /// The moves as one word: as they were written, if they were written so.
    pub name: String,
    pub position: Position,
    pub expected_score: Option<i32>,
}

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
    fn may_wait(&self) -> bool {
        !self.reader.buffer().trim_ascii_start().contains(&b'\n')
    }
}

fn decode(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches(BYTE_ORDER_MARK).into()
}

/// Prints each position and what `answer` adds to its line. A complaint from it fails the run.
pub fn answer_each(
    game: Game,
    file: Option<&Path>,
    mut answer: impl FnMut(&Entry, &mut String) -> Result<(), String>,
) -> Done {
    let file = file.filter(|&path| path != "-");
    let unreadable =
        |error| Failure::Message(format!("cannot read {}: {error}", file.unwrap_or("the input".as_ref()).display()));
    let mut lines = Lines::<Box<dyn Read>>::new(match file {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin()),
    });
    let mut output = BufWriter::new(io::stdout().lock());
    let (mut number, mut is_clean, mut flushed) = (0_u64, true, Instant::now());
    while let Some(text) = lines.next_line().map_err(unreadable)? {
        number += 1;
        let mut reply = String::new();
        let outcome = read_entry(game, &text).and_then(|entry| {
            entry.map_or(Ok(()), |entry| {
                reply.clone_from(&entry.name);
                answer(&entry, &mut reply)
            })
        });
        if !reply.is_empty() {
            writeln!(output, "{reply}")?;
        }
        if outcome.is_err() || lines.may_wait() || flushed.elapsed() > FLUSH_INTERVAL {
            output.flush()?;
            flushed = Instant::now();
        }
        if let Err(cause) = outcome {
            complain(format!("line {number}: {cause}"));
            is_clean = false;
        }
    }
    output.flush()?;
    if is_clean { Ok(()) } else { Err(Failure::BadLines) }
}

/// None for a blank line or a comment.
fn read_entry(game: Game, text: &str) -> Result<Option<Entry>, String> {
    let content = text.split('#').next().unwrap_or(text);
    if content.len() > MAX_TEXT_BYTES {
        return Err(NotationError::TooLong.to_string());
    } else if content.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err("this is not UTF-8 text".into());
    }
    let words: Vec<_> = content.split(Line::is_separator).filter(|word| !word.is_empty()).collect();
    let (moves, expected_score) = match words[..] {
        [] => return Ok(None),
        [word] => (word, None),
        [word, score] if let Ok(score) = score.parse() => (word, Some(score)),
        _ => (content, None),
    };
    let line = Line::parse(game, moves).map_err(|cause| cause.to_string())?;
    if line.position().is_over() {
        return Err(MoveError::GameOver.to_string());
    }
    let name = if moves.contains(Line::is_separator) { words.concat() } else { moves.into() };
    Ok(Some(Entry { name: name.to_ascii_lowercase(), position: line.position(), expected_score }))
}
