//! `play`: the command box's language, in a terminal.

use super::{Done, arguments::Setup, positions::Lines};
use crate::rules::{Cell, Game};
use crate::session::{Intent, Record, Session, Side};
use crate::solver::{Monitor, Solver};
use crate::store::{Folder, Store};
use std::io::{self, IsTerminal, Write};

pub fn run(setup: &Setup, game: Option<Game>, save: bool, no_board: bool) -> Done {
    // A script must get the same game every time, and must not disturb a person's.
    let is_person = io::stdin().is_terminal();
    let store = if is_person || save { Store::new(Folder::standard()) } else { Store::default() };
    let mut session = setup.start(game, store)?;
    let (mut solver, mut lines, mut output) = (Solver::default(), Lines::new(io::stdin()), io::stdout());
    let mut drawn = None;
    writeln!(output, "Type a move, help or quit.")?;
    loop {
        speak(&mut session, &mut output)?;
        while let Some(question) = session.question() {
            question
                .think(&mut solver, &Monitor::default(), |answer| session.accept(answer))
                .expect("nothing stops this search");
            speak(&mut session, &mut output)?;
        }
        if is_person {
            let shown = Some((session.shown().line.clone(), session.shown().first));
            if !no_board && std::mem::replace(&mut drawn, shown.clone()) != shown {
                write!(output, "\n{}\n", drawing(session.shown()))?;
            }
            write!(output, "> ")?;
            output.flush()?;
        }
        let Some(text) = lines.next_line()? else { return Ok(()) };
        match text.trim().to_lowercase().as_str() {
            "" => {}
            word if "quit".starts_with(word) || word == "exit" => return Ok(()),
            _ => session.handle(Intent::Command(text)),
        }
    }
}

fn speak(session: &mut Session, output: &mut impl Write) -> io::Result<()> {
    session.take_events().iter().filter_map(|event| event.words()).try_for_each(|words| writeln!(output, "{words}"))
}

/// R and Y for the pieces, with the last move or the winning cells in brackets.
fn drawing(record: &Record) -> String {
    let rules = record.game().rules();
    let marked =
        record.line.moves().last().map(|cell| cell.bit()).unwrap_or_default() | record.position().winning_cells();
    let mut text = String::new();
    for row in (0..rules.rows()).rev() {
        text += &format!("{} ", row + 1);
        for cell in (0..rules.columns()).map(|column| Cell::new(column, row)) {
            let symbol = record.side_at(cell).map_or('.', |side| if side == Side::Red { 'R' } else { 'Y' });
            text.extend(if marked.contains(cell) { ['[', symbol, ']'] } else { [' ', symbol, ' '] });
        }
        text.push('\n');
    }
    let letters: String = (0..rules.columns()).flat_map(|column| [' ', Cell::new(column, 0).letter(), ' ']).collect();
    format!("{text}  {letters}\n")
}
