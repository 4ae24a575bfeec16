//! `play`: the command box's language, in a terminal.

use super::{Done, arguments::Setup, lines::Lines, printable};
use crate::archive::MAX_IMPORT_BYTES;
use crate::rules::{Base, Cell, Contest, Diagram, Game, Side};
use crate::session::{Event, Live, Session, Upkeep, english};
use crate::solver::{Monitor, Solver};
use crate::store::{Folder, Store, read_up_to};
use crate::wire::Wire;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

/// The longest that a line waits for the server to answer the one before.
const PATIENCE: Duration = Duration::from_secs(10);

enum Input {
    Typed(io::Result<Option<String>>),
    Wire,
}

/// Each `()` that is sent has one more line read, so a friend's move never waits for the player's.
fn read_on_request(inputs: mpsc::Sender<Input>) -> mpsc::Sender<()> {
    let (requests, wanted) = mpsc::channel();
    std::thread::spawn(move || {
        let mut lines = Lines::new(io::stdin());
        wanted.iter().try_for_each(|()| inputs.send(Input::Typed(lines.next_line())))
    });
    requests
}

pub fn run(setup: &Setup, notation: (Option<Game>, Option<Base>), save: bool, no_board: bool) -> Done {
    // A script must get the same game every time, and must not disturb a person's.
    let is_person = io::stdin().is_terminal();
    let store = if is_person || save { Store::new(Folder::standard()) } else { Store::default() };
    let mut session = setup.start(notation, store)?;
    let (sender, inputs) = mpsc::channel();
    let (requests, mut wire) = (read_on_request(sender.clone()), Wire::new(move || drop(sender.send(Input::Wire))));
    let (mut solver, mut output, mut drawn, mut is_reading) = (Solver::default(), io::stdout(), None, false);
    let mut board = Vec::new();
    writeln!(output, "Type a move, help or quit.")?;
    loop {
        wire.exchange(&mut session);
        let has_spoken = speak(&mut session, &mut output)?;
        while let Some(question) = session.question() {
            question
                .think(&mut solver, &Monitor::default(), |answer| session.accept(answer))
                .expect("nothing stops this search");
            speak(&mut session, &mut output)?;
        }
        if !is_reading && !session.live().is_none_or(Live::is_settled) && inputs.recv_timeout(PATIENCE).is_ok() {
            continue;
        }
        if is_person && (has_spoken || !is_reading) {
            let shown = &session.shown().contest;
            if !no_board && drawn.as_ref() != Some(shown) {
                write!(output, "\n{}\n", drawing(shown))?;
                drawn = Some(shown.clone());
            }
            write!(output, "> ")?;
            output.flush()?;
        }
        is_reading = is_reading || requests.send(()).is_ok();
        let Ok(Input::Typed(line)) = inputs.recv() else { continue };
        is_reading = false;
        let Some(text) = line? else { break };
        match text.trim().to_lowercase().as_str() {
            "" => {}
            word if "quit".starts_with(word) || word == "exit" => break,
            _ => commands(&mut board, text, session.shown().game()).for_each(|text| session.handle_unseen(&text)),
        }
    }
    if !session.archive().is_saved() {
        session.refresh();
        speak(&mut session, &mut output)?;
    }
    Ok(())
}

/// A board is pasted a row at a time, and its rows wait in `board` until it is whole or something else comes.
fn commands(board: &mut Vec<String>, text: String, game: Game) -> impl Iterator<Item = String> + use<> {
    let row = text.trim_start().strip_prefix("open ").unwrap_or(&text);
    let is_row = Diagram::is_row(game, row, board.is_empty());
    board.extend(is_row.then(|| row.to_owned()));
    let has_ended = !board.is_empty() && (!is_row || board.len() == usize::from(game.rules().rows()));
    let opening = has_ended.then(|| format!("open {}", std::mem::take(board).join(" ")));
    opening.into_iter().chain((!is_row).then_some(text))
}

/// Returns whether there was anything to tell.
fn speak(session: &mut Session, output: &mut impl Write) -> io::Result<bool> {
    let events = session.take_events();
    for event in &events {
        if let Event::FileWanted(path) = event {
            let path = path.as_ref().ok_or("name the file, as in import games.csv".to_owned());
            session.handle(Upkeep::Import(path.and_then(|path| read_up_to(path.as_ref(), MAX_IMPORT_BYTES))).into());
            speak(session, output)?;
        } else if let Some(words) = english::words(event) {
            words.lines().try_for_each(|line| writeln!(output, "{}", printable(line)))?;
        }
    }
    Ok(!events.is_empty())
}

/// R and Y for the pieces, with the last move or the winning cells in brackets.
fn drawing(contest: &Contest) -> String {
    let rules = contest.game().rules();
    let marked =
        contest.line.moves().last().map(|cell| cell.bit()).unwrap_or_default() | contest.position().winning_cells();
    let mut text = String::new();
    for row in (0..rules.rows()).rev() {
        text += &format!("{} ", row + 1);
        for cell in (0..rules.columns()).map(|column| Cell::at(column, row)) {
            let symbol = contest.side_at(cell).map_or('.', |side| if side == Side::Red { 'R' } else { 'Y' });
            text.extend(if marked.contains(cell) { ['[', symbol, ']'] } else { [' ', symbol, ' '] });
        }
        text.push('\n');
    }
    let letters: String = (0..rules.columns()).flat_map(|column| [' ', Cell::at(column, 0).letter(), ' ']).collect();
    format!("{text}  {letters}\n")
}
