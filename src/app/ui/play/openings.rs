//! The openings: each move's outcome on the board, and on a wide screen a table with the player's record.

use crate::app::layout::TARGET;
use crate::app::theme::Palette;
use crate::app::ui::button::{Button, strip};
use crate::app::ui::kit::Kit;
use crate::app::ui::style::{bold, regular};
use crate::archive::Results;
use crate::coach::Branch;
use crate::rules::Position;
use crate::session::{Intent, Opening, english};
use crate::solver::Forecast;
use bevy_egui::egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

/// Each heading, and where it starts as a share of the width.
const COLUMNS: [(&str, f32); 4] = [("Move", 0.04), ("Outcome", 0.2), ("Forgiving", 0.45), ("Won, drew, lost", 0.69)];

/// Its outcome and the colour for that, and how forgiving it is or how soon it loses.
fn figures(palette: &Palette, position: &Position, branch: &Branch) -> (&'static str, Color32, String) {
    let percent = format!("{}%", branch.forgiveness.unwrap_or_default());
    match branch.score.forecast(position) {
        Forecast::WinsIn(_) => ("Win", palette.good, percent),
        Forecast::Draws => ("Draw", palette.text, percent),
        Forecast::LosesIn(moves) => ("Loss", palette.bad, format!("in {moves}")),
    }
}

pub fn draw_in_cell(ui: &Ui, palette: &Palette, rect: Rect, position: &Position, branch: &Branch) {
    let (outcome, colour, figure) = figures(palette, position, branch);
    let size = (rect.width() * 0.21).clamp(11.5, 20.0).round();
    ui.painter().text(rect.center() - vec2(0.0, size * 0.55), Align2::CENTER_CENTER, outcome, bold(size), colour);
    ui.painter().text(
        rect.center() + vec2(0.0, size * 0.55),
        Align2::CENTER_CENTER,
        figure,
        regular(size),
        palette.text,
    );
}

pub fn draw_table(kit: &mut Kit, ui: &mut Ui, area: Rect) {
    let (position, palette) = (kit.session.shown().position(), kit.palette);
    let Some(openings) = kit.session.openings() else { return };
    let place = |row: Rect, column: usize| pos2(row.left() + row.width() * COLUMNS[column].1, row.center().y);
    kit.scrolling(ui, area, |kit, ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if openings.is_empty() {
            return kit.note(ui, "task", english::OPENING_ENDS);
        }
        let head = strip(ui, 18.0);
        for (column, (title, _)) in COLUMNS.into_iter().enumerate() {
            ui.painter().text(place(head, column), Align2::LEFT_CENTER, title, regular(13.0), palette.quiet_text);
        }
        for opening in &openings {
            let Opening { branch, results } = opening;
            let row = strip(ui, TARGET);
            let record = english::own_record(&[*opening]).map(|record| format!(" {record}")).unwrap_or_default();
            let (letter, label) = (branch.cell.letter(), english::opening(&position, branch) + &record);
            kit.tile(ui, row, Button::new(format!("opening-{letter}"), label, Intent::Place(branch.cell)), Vec2::ZERO);
            let (outcome, colour, figure) = figures(palette, &position, branch);
            let (outcome, forgiving) = if branch.forgiveness.is_some() {
                (outcome.into(), figure)
            } else {
                (format!("{outcome} {figure}"), String::new())
            };
            let cells = [(letter.to_string(), palette.text), (outcome, colour), (forgiving, palette.text)];
            let met = [("With", results.with), ("Against", results.against)]
                .into_iter()
                .filter(|(_, results)| *results != Results::default());
            let lines: Vec<_> = met
                .map(|(side, Results { wins, draws, losses })| format!("{side}: {wins}, {draws}, {losses}"))
                .collect();
            ui.painter().text(place(row, 3), Align2::LEFT_CENTER, lines.join("\n"), regular(13.0), palette.text);
            for (column, (text, colour)) in cells.into_iter().enumerate() {
                ui.painter().text(place(row, column), Align2::LEFT_CENTER, text, bold(15.0), colour);
            }
        }
        kit.note(ui, "task", english::openings_key(&openings));
    });
}
