//! The players, and what is on the board.

use super::grammar::{count, list, paragraph};
use crate::archive::{Player, Players, Scene};
use crate::coach::{self, Standing};
use crate::opponents::Level;
use crate::rules::{Cell, Cells, Contest, EndReason, Game, Pieces, Position, Ruling, Side, Status};
use crate::session::Part;
use crate::solver::{Analysis, Forecast};

const NO_MOVES: &str = "No moves yet.";
pub const SWAP_RULE: &str =
    "After the first move, the second player may swap: take that piece as their own, in place of a move.";

pub fn side(side: Side) -> &'static str {
    if side == Side::Red { "Red" } else { "Yellow" }
}

pub fn player(player: Player) -> String {
    match player {
        Player::Human => "You".into(),
        Player::Friend => "Friend".into(),
        Player::Computer(level) => level.to_string(),
    }
}

/// "You" or "Hard" where that tells the sides apart, and otherwise the colour.
pub fn name(players: Players, of: Side) -> String {
    if players.red == players.yellow { side(of).into() } else { player(players[of]) }
}

/// As [`name`], after a verb.
pub fn object(players: Players, of: Side) -> String {
    if players.lone_human() == Some(of) { "you".into() } else { name(players, of) }
}

/// "You win", or "Hard wins".
pub fn does(players: Players, side: Side, verb: &str) -> String {
    format!("{} {verb}{}", name(players, side), if players.lone_human() == Some(side) { "" } else { "s" })
}

/// "You against Hard".
pub fn versus(players: Players) -> String {
    let first = players.lone_human().unwrap_or(Side::Red);
    let [one, other] = [first, !first].map(|side| match players[side] {
        Player::Computer(level) => level.to_string(),
        _ => name(players, side),
    });
    format!("{one} against {other}")
}

/// ", on rung 5" against the ladder, and otherwise nothing.
pub fn rung(players: Players) -> String {
    match players.lone_human().map(|own| players[!own]) {
        Some(Player::Computer(Level::Ladder(number))) => format!(", on rung {number}"),
        _ => String::new(),
    }
}

/// Whose turn it is, or the result, in a few words.
pub fn headline(scene: &Scene) -> String {
    match scene.status() {
        Status::Over { winner: Some(winner), .. } => does(scene.players, winner, "win"),
        Status::Over { winner: None, .. } => "Draw".into(),
        Status::Live { turn } if scene.players.lone_human() == Some(turn) => "Your turn".into(),
        Status::Live { turn } => format!("{} to move", name(scene.players, turn)),
    }
}

pub fn ruling(players: Players, ruling: Ruling) -> String {
    match ruling {
        Ruling::Resigned(side) => format!("{} resigned.", name(players, side)),
        Ruling::OutOfTime(side) => format!("{} ran out of time.", name(players, side)),
        Ruling::Agreed => "A draw is agreed.".into(),
    }
}

pub fn turn_or_result(scene: &Scene) -> String {
    match scene.status() {
        Status::Over { reason: EndReason::Ruled(Ruling::Agreed), .. } => ruling(scene.players, Ruling::Agreed),
        Status::Over { reason: EndReason::Ruled(why), .. } => {
            format!("{} {}.", ruling(scene.players, why), headline(scene))
        }
        Status::Over { winner: Some(_), .. } => {
            let sentences =
                winning_lines(&scene.position()).into_iter().enumerate().map(|(index, cells)| match index {
                    0 => Some(format!("{} with {}.", headline(scene), list(cells.iter()))),
                    _ => Some(format!("There is also a win with {}.", list(cells.iter()))),
                });
            paragraph(sentences)
        }
        Status::Over { winner: None, .. } => "The board is full: it is a draw.".into(),
        Status::Live { .. } => format!("{}.", headline(scene)),
    }
}

/// Five in a row are one line, though they hold two groups.
fn winning_lines(position: &Position) -> Vec<Cells> {
    let mut lines = Vec::<Cells>::new();
    for group in position.winning_groups() {
        match lines.iter_mut().find(|line| position.game().rules().has_gravity() && (**line & group).len() > 1) {
            Some(line) => *line = *line | group,
            None => lines.push(group),
        }
    }
    lines
}

/// If the player has one side.
pub fn own_colour(players: Players) -> Option<String> {
    players.lone_human().map(|own| format!("You are {}.", side(own)))
}

/// The last move, as it happens.
pub fn played(scene: &Scene) -> Option<String> {
    let (cell, side) = scene.pieces().last()?;
    Some(match scene.swapped && scene.line.len() == 1 {
        true => format!("{} {cell}. {}.", does(scene.players, !side, "play"), does(scene.players, side, "swap")),
        false => format!("{} {cell}.", does(scene.players, side, "play")),
    })
}

pub fn swapped(scene: &Scene) -> String {
    let (cell, taker) = scene.pieces().next().expect("a swap follows a move");
    format!(
        "{}, and the piece at {cell} is now {}. {}",
        does(scene.players, taker, "swap"),
        taker.id(),
        turn_or_result(scene)
    )
}

pub fn rules(game: Game) -> String {
    paragraph([Some(game.rules().explanation().into()), game.has_swap().then(|| SWAP_RULE.into())])
}

pub fn size(game: Game) -> String {
    format!("The board has {} columns and {} rows.", game.size().columns(), game.size().rows())
}

/// " of Four-in-a-Row 8x7", or for a usual game nothing.
pub fn variant(game: Game) -> String {
    if game == game.standard() { String::new() } else { format!(" of {}", game.title()) }
}

pub fn last_move(contest: &Contest) -> String {
    match contest.pieces().last() {
        Some((cell, taker)) if contest.swapped && contest.line.len() == 1 => {
            format!("Last move: {} swapped, and has {cell}.", side(taker))
        }
        Some((cell, mover)) => format!("Last move: {} at {cell}.", side(mover)),
        None => NO_MOVES.into(),
    }
}

/// Without the first `start`, which only set the position up.
pub fn moves(contest: &Contest, start: usize) -> String {
    let describe = |(ply, (cell, owner))| match ply {
        0 if contest.swapped => format!("{} {cell}, {} swaps", side(contest.opener()), side(owner)),
        _ => format!("{} {cell}", side(owner)),
    };
    let moves: Vec<_> = contest.pieces().enumerate().skip(start).map(describe).collect();
    if moves.is_empty() { NO_MOVES.into() } else { format!("{}: {}.", count(moves.len(), "move"), moves.join(", ")) }
}

pub fn status(scene: &Scene, has_last_move: bool) -> String {
    let players = scene.players;
    let sides = match players.lone_human() {
        Some(own) => format!("You are {}, against {}{}", side(own), player(players[!own]), rung(players)),
        None if players.has(Player::Human) || players.has(Player::Friend) => versus(players),
        None => format!("Red is {}, and Yellow is {}", player(players.red), player(players.yellow)),
    };
    let title = scene.game().title();
    let last = if has_last_move { last_move(scene) } else { NO_MOVES.into() };
    format!("{} {last} {title}. {sides}. {}", turn_or_result(scene), board(&scene.board()))
}

/// What is in one cell: "d3, red".
pub fn cell(pieces: &Pieces, cell: Cell) -> String {
    let winning = if pieces.winning_cells().contains(cell) { ", winning" } else { "" };
    format!("{cell}, {}{winning}", content(pieces, cell))
}

fn content(pieces: &Pieces, cell: Cell) -> &'static str {
    match pieces.side_at(cell) {
        Some(Side::Red) => "red",
        Some(Side::Yellow) => "yellow",
        None => "empty",
    }
}

pub fn board(pieces: &Pieces) -> String {
    let (rules, occupied) = (pieces.game.rules(), pieces.occupied());
    if occupied.is_empty() {
        return "The board is empty.".into();
    }
    let is_empty = |&column: &u8| (occupied & Cells::column(column)).is_empty();
    let (empty, filled): (Vec<_>, Vec<_>) = (0..rules.columns()).partition(is_empty);
    let mut sentences: Vec<_> = filled.into_iter().map(|column| part(pieces, Part::Column(column))).collect();
    let empty_columns: Vec<_> = empty.into_iter().map(|column| Cell::at(column, 0).letter()).collect();
    match empty_columns[..] {
        [] => {}
        [letter] => sentences.push(format!("Column {letter} is empty.")),
        _ => sentences.push(format!("Columns {} are empty.", list(empty_columns))),
    }
    sentences.join(" ")
}

pub fn part(pieces: &Pieces, part: Part) -> String {
    let rules = pieces.game.rules();
    let contents = |cells: Cells| match cells & pieces.occupied() {
        Cells::NONE => " is empty".into(),
        _ => {
            let from = if matches!(part, Part::Row(_)) { "left" } else { "bottom" };
            let contents: Vec<_> = cells.iter().map(|cell| content(pieces, cell)).collect();
            format!(", from the {from}: {}", contents.join(", "))
        }
    };
    match part {
        Part::Column(column) => {
            // Above the top piece, a column can only be empty.
            let cells = if rules.has_gravity() { pieces.occupied() } else { rules.cells() };
            format!("Column {}{}.", Cell::at(column, 0).letter(), contents(cells & Cells::column(column)))
        }
        Part::Row(row) => {
            format!("Row {}{}.", row + 1, contents(rules.cells().iter().filter(|cell| cell.row() == row).collect()))
        }
        Part::Cell(place) => format!("{}.", cell(pieces, place)),
        Part::Diagonals(through) => paragraph([1, -1].map(|slope| Some(diagonal(pieces, through, slope)))),
        Part::Heights => {
            let height = |column| (pieces.occupied() & Cells::column(column)).len();
            let heights =
                (0..rules.columns()).map(|column| format!("{} {}", Cell::at(column, 0).letter(), height(column)));
            format!("Pieces in each column: {}.", heights.collect::<Vec<_>>().join(", "))
        }
    }
}

fn diagonal(pieces: &Pieces, through: Cell, slope: i8) -> String {
    let offset = |cell: Cell| cell.row() as i8 - slope * cell.column() as i8;
    let cells: Vec<_> = pieces.game.rules().cells().iter().filter(|&cell| offset(cell) == offset(through)).collect();
    let contents = cells.iter().map(|&cell| content(pieces, cell)).collect::<Vec<_>>().join(", ");
    match (cells[0], cells[cells.len() - 1]) {
        _ if cells.len() < 4 && slope > 0 => "The rising diagonal is too short for four.".into(),
        _ if cells.len() < 4 => "The falling diagonal is too short for four.".into(),
        (first, last) if slope > 0 => format!("Rising from {first} to {last}: {contents}."),
        (first, last) => format!("Falling from {first} to {last}: {contents}."),
    }
}

/// "Red wins in 5", for a move of `mover`'s.
pub fn prospect(mover: Side, forecast: Forecast) -> String {
    match forecast {
        Forecast::WinsIn(_) => format!("{} {forecast}", side(mover)),
        Forecast::LosesIn(moves) => format!("{} wins in {moves}", side(!mover)),
        Forecast::Draws => "a draw".into(),
    }
}

pub fn threats(contest: &Contest) -> String {
    let describe = |of| {
        let threats = coach::threats(contest, of);
        let sentences = [Standing::Playable, Standing::Waiting, Standing::Undercut, Standing::Dead]
            .into_iter()
            .filter_map(|wanted| {
                let cells: Vec<_> =
                    threats.iter().filter(|(_, standing)| *standing == wanted).map(|(cell, _)| cell).collect();
                (!cells.is_empty()).then(|| format!("{}.", threat(of, &list(cells), wanted)))
            });
        if threats.is_empty() {
            format!("{} has no threat.", side(of))
        } else {
            sentences.collect::<Vec<_>>().join(" ")
        }
    };
    Side::BOTH.map(describe).join(" ")
}

pub fn threat(of: Side, place: &str, standing: Standing) -> String {
    match standing {
        Standing::Playable => format!("{} threatens to win now, at {place}", side(of)),
        Standing::Waiting => format!("{} would win at {place}, which cannot be reached yet", side(of)),
        Standing::Undercut => format!("{} would win at {place}, but {} threatens the cell under", side(of), side(!of)),
        Standing::Dead => format!("{} would win at {place}, but the game must end lower in the column", side(of)),
    }
}

pub fn analysis(mover: Side, position: &Position, analysis: &Analysis) -> String {
    let moves = analysis
        .0
        .iter()
        .map(|&(cell, score)| format!("{} {}", position.game().move_name(cell), score.forecast(position)));
    format!("Analysis for {}: {}.", side(mover), moves.collect::<Vec<_>>().join("; "))
}
