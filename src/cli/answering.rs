//! Answers positions as they arrive, on several threads, and prints the answers in order.

use super::arguments::InputFile;
use super::gathering::{Gatherer, Passage};
use super::lines::Lines;
use super::positions::{Entry, Header, InputPosition, without_comment};
use super::{Done, Failure, complain};
use crate::rules::{Line, MoveError, Reader};
use serde_json::Value;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

/// The most positions that are in memory at once.
const BATCH: usize = 8192;
/// How often finished answers are printed while others are being worked on.
const PRINT_INTERVAL: Duration = Duration::from_millis(1);

/// One line of output, as words or as a JSON object.
pub struct OutputLine {
    is_json: bool,
    text: String,
    complaint: Option<String>,
}

impl OutputLine {
    pub fn add(&mut self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        if self.is_json {
            let start = if self.text.is_empty() { '{' } else { ',' };
            write!(self.text, "{start}\"{key}\":{value}").expect("a string grows");
        } else {
            self.add_words(&value);
        }
    }

    fn add_words(&mut self, value: &Value) {
        if let Value::Array(values) = value {
            return values.iter().for_each(|value| self.add_words(value));
        }
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        match value {
            Value::Null => self.text.push('-'),
            Value::String(word) => self.text += word,
            _ => write!(self.text, "{value}").expect("a string grows"),
        }
    }

    /// This fails the run, once every position has been answered.
    pub fn complain(&mut self, cause: String) {
        self.complaint = Some(cause);
    }
}

/// Prints each position and what `answer` adds to it. `hire` gives a worker for each thread to be used.
pub fn answer_each<W: Send>(
    reader: Reader,
    source: &InputFile,
    hire: impl Fn() -> Vec<W>,
    answer: impl Fn(&mut W, &InputPosition, &mut OutputLine) + Sync,
) -> Done {
    let file = source.file.as_deref().filter(|&path| path != "-");
    let unreadable =
        |error| Failure::Message(format!("cannot read {}: {error}", file.unwrap_or("the input".as_ref()).display()));
    let mut lines = Lines::<Box<dyn Read>>::new(match file {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin()),
    });
    let (mut gatherer, mut printer) = (Gatherer::new(reader), Printer::new());
    let (mut batch, mut has_ended, mut number) = (Vec::new(), false, 0);
    let (mut header, mut is_first) = (None, true);
    while !has_ended {
        number += 1;
        match lines.next_line().map_err(unreadable)?.as_deref() {
            // In a table, `#` is like any other character.
            Some(text) if header.is_some() => {
                if !text.chars().all(Line::is_separator) {
                    batch.push(Passage { number, text: text.into(), is_gathered: false });
                }
            }
            Some(text) if let Some(text) = without_comment(text) => {
                if is_first {
                    header = Header::read(text);
                }
                is_first = false;
                if header.is_none() {
                    gatherer.take(number, text.into(), &mut batch);
                }
            }
            Some(_) => {}
            None => {
                gatherer.finish(&mut batch);
                has_ended = true;
            }
        }
        if !batch.is_empty() && (has_ended || batch.len() >= BATCH || lines.may_wait()) {
            let reply_to = |worker: &mut W, passage: &Passage| {
                let entry = Entry::of(passage, header.as_ref(), reader);
                reply(passage.number, &entry, reader, source.json, |entry, reply| answer(worker, entry, reply))
            };
            answer_batch(&batch, hire(), reply_to, &mut printer)?;
            batch.clear();
        }
    }
    if printer.is_clean { Ok(()) } else { Err(Failure::BadLines) }
}

fn reply(
    number: u64,
    entry: &Entry,
    reader: Reader,
    is_json: bool,
    answer: impl FnOnce(&InputPosition, &mut OutputLine),
) -> OutputLine {
    let mut reply = OutputLine { is_json, text: String::with_capacity(64), complaint: None };
    if is_json {
        reply.add("line", number);
        if let Some(id) = &entry.id {
            reply.add("id", id.clone());
        }
    }
    match entry.read(reader) {
        Ok(entry) if entry.position.is_over() => {
            if is_json {
                reply.add("position", entry.name);
            }
            reply.complain(MoveError::GameOver.to_string());
        }
        Ok(entry) => {
            reply.add("position", entry.name.as_str());
            answer(&entry, &mut reply);
        }
        Err(cause) => reply.complain(cause),
    }
    if is_json {
        reply.complaint.clone().into_iter().for_each(|cause| reply.add("error", cause));
        reply.text.push('}');
    }
    reply
}

fn answer_batch<W: Send>(
    batch: &[Passage],
    mut workers: Vec<W>,
    reply_to: impl Fn(&mut W, &Passage) -> OutputLine + Sync,
    printer: &mut Printer,
) -> Done {
    workers.truncate(batch.len());
    if let [passage] = batch {
        printer.print(passage, &reply_to(&mut workers[0], passage))?;
        return Ok(printer.output.flush()?);
    }
    let replies: Vec<_> = batch.iter().map(|_| OnceLock::new()).collect();
    let (next, printing) = (AtomicUsize::new(0), thread::current());
    // To claim an easy position costs as much as to solve it.
    let share = batch.len().div_ceil(workers.len() * 128);
    let work = |mut worker: W| {
        let starts = std::iter::repeat_with(|| next.fetch_add(share, Relaxed));
        for index in starts.flat_map(|start| start..start + share).take_while(|&index| index < batch.len()) {
            replies[index].get_or_init(|| reply_to(&mut worker, &batch[index]));
        }
        printing.unpark();
    };
    thread::scope(|scope| {
        let start = |worker| thread::Builder::new().spawn_scoped(scope, || work(worker));
        let done = workers.into_iter().map(start).collect::<Result<Vec<_>, _>>().map_err(Failure::Threads).and_then(
            |threads| {
                for (passage, reply) in batch.iter().zip(&replies) {
                    while reply.get().is_none() && !threads.iter().all(|thread| thread.is_finished()) {
                        printer.output.flush()?;
                        thread::park_timeout(PRINT_INTERVAL);
                    }
                    printer.print(passage, reply.get().expect("a worker does not panic"))?;
                }
                Ok(printer.output.flush()?)
            },
        );
        // After a failure, the workers take no more.
        next.store(batch.len(), Relaxed);
        done
    })
}

struct Printer {
    output: BufWriter<io::StdoutLock<'static>>,
    is_clean: bool,
}

impl Printer {
    fn new() -> Self {
        Self { output: BufWriter::with_capacity(64 << 10, io::stdout().lock()), is_clean: true }
    }

    fn print(&mut self, passage: &Passage, reply: &OutputLine) -> io::Result<()> {
        if !reply.text.is_empty() {
            writeln!(self.output, "{}", reply.text)?;
        }
        if let Some(cause) = &reply.complaint {
            self.output.flush()?;
            complain(format!("line {}: {cause}", passage.number))?;
            self.is_clean = false;
        }
        Ok(())
    }
}
