//! The terminal's lines, in and out. A person gets editing and a history, and news does not break up their typing.

use super::lines::Lines;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};
use std::io::{self, Write};
use std::sync::mpsc;

const PROMPT: &str = "> ";

/// None at the end of the input.
pub type Typed = io::Result<Option<String>>;

pub struct Console {
    requests: mpsc::Sender<()>,
    printer: Option<Box<dyn ExternalPrinter>>,
}

impl Console {
    /// A thread reads the lines, so that a friend's move never waits for the player's.
    pub fn new(is_person: bool, deliver: impl Fn(Typed) + Send + 'static) -> io::Result<Self> {
        let (requests, wanted) = mpsc::channel();
        if !is_person {
            std::thread::spawn(move || {
                let mut lines = Lines::new(io::stdin());
                wanted.iter().for_each(|()| deliver(lines.next_line()));
            });
            return Ok(Self { requests, printer: None });
        }
        // Without bracketed paste, each row of a pasted board comes as a line of its own.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let mut editor = DefaultEditor::with_config(config).map_err(io::Error::other)?;
        let printer = editor.create_external_printer().ok().map(|printer| Box::new(printer) as _);
        std::thread::spawn(move || {
            for () in wanted {
                deliver(match editor.readline(PROMPT) {
                    Ok(line) => Ok(Some(line)),
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    Err(error) => Err(io::Error::other(error)),
                });
            }
        });
        Ok(Self { requests, printer })
    }

    pub fn ask_for_a_line(&self) {
        self.requests.send(()).expect("the thread lasts as long as the console");
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        match &mut self.printer {
            Some(printer) => printer.print(format!("{text}\n")).map_err(io::Error::other),
            None => writeln!(io::stdout(), "{text}"),
        }
    }

    pub fn ring(&self) -> io::Result<()> {
        write!(io::stdout(), "\x07")?;
        io::stdout().flush()
    }
}
