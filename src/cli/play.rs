//! `play`: the command box's language, in a terminal.

use super::arguments::{Notation, Setup};
use super::console::{Console, Typed};
use super::gathering::{Gatherer, Passage};
use super::{Done, printable};
use crate::archive::MAX_IMPORT_BYTES;
use crate::rules::{Cell, Game, Pieces, Reader, Side};
use crate::session::{Event, LiveGame, Session, Upkeep, english};
use crate::solver::{Monitor, Solver};
use crate::store::{Folder, Store, read_up_to};
use crate::wire::Wire;
use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The longest that a line waits for the server to answer the one before.
const PATIENCE: Duration = Duration::from_secs(10);

enum Input {
    Typed(Typed),
    Wire,
}

pub fn run(setup: &Setup, notation: Notation, save: bool, no_board: bool) -> Done {
    // A script must get the same game every time, and must not disturb a person's.
    let is_person = io::stdin().is_terminal();
    let store = if is_person || save { Store::new(Folder::standard()) } else { Store::default() };
    let session = setup.start(notation, store)?;
    let (sender, inputs) = mpsc::channel();
    let typing = sender.clone();
    let console = Console::new(is_person, move |line| drop(typing.send(Input::Typed(line))))?;
    let wire = Wire::new(move || drop(sender.send(Input::Wire)));
    let mut terminal = Terminal { session, console, wire, inputs, solver: Solver::default(), rings: is_person };
    let (mut drawn, mut is_reading, mut gatherer) = (None, false, Gatherer::new(Reader::new(terminal.session.game())));
    terminal.console.print("Type a move, help or quit.")?;
    loop {
        terminal.catch_up()?;
        if !is_reading {
            terminal.wait_until(|session| session.live_game().is_none_or(LiveGame::is_settled))?;
        }
        let shown = (terminal.session.pieces(), terminal.session.last_move());
        if is_person && !no_board && drawn != Some(shown) {
            terminal.console.print(&format!("\n{}", drawing(&shown.0, shown.1)))?;
            drawn = Some(shown);
        }
        if !is_reading {
            terminal.console.ask_for_a_line();
            is_reading = true;
        }
        let warning = terminal.session.live_games().next_warning().map_or(Duration::MAX, Duration::from_millis);
        let Ok(Input::Typed(line)) = terminal.inputs.recv_timeout(warning) else { continue };
        is_reading = false;
        let Some(text) = line? else { break };
        // The clock must be right before a move is timed by it.
        terminal.catch_up()?;
        let session = &mut terminal.session;
        match text.trim().to_lowercase().as_str() {
            "" => {}
            word if "quit".starts_with(word) || word == "exit" => break,
            _ => commands(&mut gatherer, text, session.game()).iter().for_each(|text| session.handle_unseen(text)),
        }
    }
    terminal.wait_until(|session| !session.live_games().is_sending())?;
    if !terminal.session.archive().store.is_saved() {
        terminal.session.refresh();
        terminal.speak()?;
    }
    Ok(())
}

struct Terminal {
    session: Session,
    console: Console,
    wire: Wire,
    inputs: mpsc::Receiver<Input>,
    solver: Solver,
    /// Whether an alert sounds the terminal's bell.
    rings: bool,
}

impl Terminal {
    /// Takes in the network's news, and does the thinking that is wanted.
    fn catch_up(&mut self) -> io::Result<()> {
        self.wire.exchange(&mut self.session);
        self.speak()?;
        while let Some(question) = self.session.question() {
            question
                .think(&mut self.solver, &Monitor::default(), |answer| self.session.accept(answer))
                .expect("nothing stops this search");
            self.speak()?;
        }
        Ok(())
    }

    /// For a time when no line is being read.
    fn wait_until(&mut self, is_done: impl Fn(&Session) -> bool) -> io::Result<()> {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(&self.session)
            && self.inputs.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok()
        {
            self.catch_up()?;
        }
        Ok(())
    }

    fn speak(&mut self) -> io::Result<()> {
        for event in self.session.take_events() {
            if let Event::FileWanted(path) = event {
                let path = path.ok_or("name the file, as in import games.csv".to_owned());
                let file = path.and_then(|path| read_up_to(path.as_ref(), MAX_IMPORT_BYTES));
                self.session.handle(Upkeep::Import(file).into());
                self.speak()?;
            } else if let Some(words) = english::words(&event, self.session.detail()) {
                words.lines().try_for_each(|line| self.console.print(&printable(line)))?;
            } else if event == Event::Alerted && self.rings {
                self.console.ring()?;
            }
        }
        Ok(())
    }
}

/// A board is pasted a row at a time, and its rows wait until it is whole or something else comes.
fn commands(gatherer: &mut Gatherer, text: String, game: Game) -> Vec<String> {
    let row = text.trim_start().strip_prefix("open ").unwrap_or(&text);
    if gatherer.is_idle() && row.len() == text.len() && crate::session::is_command(game, &text) {
        return vec![text];
    }
    let mut passages = Vec::new();
    gatherer.reader.game = game;
    gatherer.take(0, row.into(), &mut passages);
    let command = |passage: Passage| if passage.is_gathered { format!("open {}", passage.text) } else { text.clone() };
    passages.into_iter().map(command).collect()
}

/// R and Y for the pieces, with the last move or the winning cells in brackets.
fn drawing(pieces: &Pieces, last_move: Option<Cell>) -> String {
    let rules = pieces.game.rules();
    let marked = last_move.map(Cell::bit).unwrap_or_default() | pieces.winning_cells();
    let (mut text, margin) = (String::new(), rules.rows().to_string().len());
    for row in (0..rules.rows()).rev() {
        text += &format!("{:>margin$} ", row + 1);
        for cell in (0..rules.columns()).map(|column| Cell::at(column, row)) {
            let symbol = pieces.side_at(cell).map_or('.', |side| if side == Side::Red { 'R' } else { 'Y' });
            text.extend(if marked.contains(cell) { ['[', symbol, ']'] } else { [' ', symbol, ' '] });
        }
        text.push('\n');
    }
    let letters: String = (0..rules.columns()).flat_map(|column| [' ', Cell::at(column, 0).letter(), ' ']).collect();
    format!("{text}{:margin$} {letters}\n", "")
}
