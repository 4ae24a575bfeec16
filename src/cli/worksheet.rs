//! A page of puzzles to print in black and white, with the answers on a page of their own.

use crate::coach::{Advice, Puzzle};
use crate::rules::{Cell, Game, Position};
use crate::session::english;
use crate::solver::{Monitor, Solver};

/// The side of a cell, in the drawing's units.
const CELL: u32 = 10;

pub fn page(game: Game, puzzles: &[Puzzle], solver: &mut Solver) -> String {
    let figures = (1..).zip(puzzles).map(|(number, puzzle)| {
        let task = english::sheet_task(puzzle.goal);
        format!(
            "\n<figure><figcaption><b>{number}.</b> {task}</figcaption>{}</figure>",
            diagram(&puzzle.line.position())
        )
    });
    let answers = puzzles.iter().map(|puzzle| {
        let (position, monitor) = (puzzle.line.position(), &Monitor::default());
        let advice =
            solver.analyze(&position, monitor).and_then(|analysis| Advice::new(position, analysis, solver, monitor));
        format!("\n<li>{}</li>", english::sheet_answer(&advice.expect("nothing stops this search")))
    });
    include_str!("../../assets/worksheet.html")
        .replace("{title}", &english::sheet_title(game))
        .replace("{rules}", &english::sheet_rules(game))
        .replace("{puzzles}", &figures.collect::<String>())
        .replace("{answers}", &answers.collect::<String>())
}

/// The side to move is black.
fn diagram(position: &Position) -> String {
    let rules = position.game().rules();
    let (width, height) = (u32::from(rules.columns()) * CELL, u32::from(rules.rows()) * CELL);
    let centre =
        |cell: Cell| (u32::from(cell.column()) * CELL + CELL / 2, height - u32::from(cell.row()) * CELL - CELL / 2);
    let mut shapes = format!(r#"<rect width="{width}" height="{height}" rx="2"/>"#);
    for cell in rules.cells().iter() {
        let (class, radius) = match cell {
            _ if position.mover().contains(cell) => ("black", 4.0),
            _ if position.waiter().contains(cell) => ("white", 3.7),
            _ => ("free", 0.4),
        };
        let (x, y) = centre(cell);
        shapes += &format!(r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}"/>"#);
        if cell.row() == 0 {
            shapes += &format!(r#"<text x="{x}" y="{}">{}</text>"#, height + 5, cell.letter());
        }
        if cell.column() == 0 {
            shapes += &format!(r#"<text x="-3.5" y="{y}" dy="1.6">{}</text>"#, cell.row() + 1);
        }
    }
    let label = english::sheet_diagram(position);
    format!(r#"<svg role="img" aria-label="{label}" viewBox="-7 -1 {} {}">{shapes}</svg>"#, width + 8, height + 8)
}
