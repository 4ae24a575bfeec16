//! What lies over the board: coordinates, drop buttons, and a control for each cell.

use super::marks::{Marks, ring};
use crate::app::layout::BoardLayout;
use crate::app::theme::Palette;
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::Kit;
use crate::app::ui::style::{bold, regular};
use crate::app::{Action, Role};
use crate::rules::Cell;
use crate::session::{Activity, Intent, english};
use bevy_egui::egui::{Align2, Color32, Stroke, Ui, vec2};

fn id(cell: Cell) -> String {
    format!("cell-{cell}")
}

pub fn draw(kit: &mut Kit, ui: &Ui) {
    let (board, palette, painter) = (kit.layout.board, kit.palette, ui.painter());
    let (rules, size) = (board.game.rules(), (board.cell * 0.21).clamp(12.0, 20.0).round());
    // A click on a line that is being shown must not become a move on the board that it hides.
    let is_showing = matches!(kit.session.activity(), Activity::Showing(_));
    let play = |cell| {
        Some(if is_showing { Intent::PauseOrPlay.into() } else { Action::from(Intent::Move(board.game.aim_of(cell))) })
    };
    kit.controls.middle =
        id(Cell::at((rules.columns() - 1) / 2, if rules.has_gravity() { rules.rows() } else { rules.rows() / 2 }));
    for column in 0..rules.columns() {
        let (cell, top) = (Cell::at(column, 0), Cell::at(column, rules.rows()));
        let place = board.centre(cell) + vec2(0.0, (0.47 + BoardLayout::FOOT * 0.42) * board.cell);
        painter.text(place, Align2::CENTER_CENTER, cell.letter(), bold(size), palette.on_frame);
        if rules.has_gravity() {
            // The letter and the rim are part of the column too.
            let whole = board.rect(top).with_max_y(board.grid.bottom() + BoardLayout::FOOT * board.cell);
            kit.list(ui, &format!("column-{}", cell.letter()), Role::Area, "", whole, play(cell));
            kit.list(
                ui,
                &id(top),
                Role::Drop(top),
                format!("Drop in column {}", cell.letter()),
                board.rect(top),
                play(cell),
            );
            draw_drop_button(kit, ui, top);
        }
    }
    let (marks, pieces) = (Marks::new(kit), kit.session.pieces());
    for row in (0..rules.rows()).rev() {
        let place = board.centre(Cell::at(0, row)) - vec2((0.5 + BoardLayout::RIM) * board.cell + size * 0.62, 0.0);
        let size = if row >= 9 { size * 0.85 } else { size };
        painter.text(place, Align2::CENTER_CENTER, row + 1, regular(size), palette.quiet_text);
        for cell in (0..rules.columns()).map(|column| Cell::at(column, row)) {
            let notes = marks.draw(ui, cell);
            if kit.has_ring(&id(cell)) {
                ring(ui, &board, board.rect(cell), Stroke::new(6.0, Color32::BLACK));
                ring(ui, &board, board.rect(cell).shrink(1.5), Stroke::new(3.0, Color32::WHITE));
            }
            let label = [english::cell(&pieces, cell)].into_iter().chain(notes).collect::<Vec<_>>().join(", ");
            kit.list(ui, &id(cell), Role::Cell(cell), label, board.rect(cell), play(cell));
        }
    }
    marks.draw_verdict(ui);
}

fn draw_drop_button(kit: &Kit, ui: &Ui, cell: Cell) {
    let (board, palette, painter, shown) = (kit.layout.board, kit.palette, ui.painter(), kit.session.shown());
    let centre = board.centre(cell) - vec2(0.0, BoardLayout::RIM * board.cell);
    if kit.view.aim.is_some_and(|aim| aim.column() == cell.column()) {
        painter.circle_filled(centre, board.cell * 0.36, palette.side(shown.side_to_move()));
        Icon::Down.paint(painter, centre, board.cell * 0.34, Palette::EMBLEM);
    } else {
        let fade = if shown.position().resolve(board.game.aim_of(cell)).is_ok() { 0.0 } else { 0.7 };
        let ink = palette.quiet_text.lerp_to_gamma(palette.background, fade);
        // It has no fill, since a piece starts its fall behind it.
        painter.circle_stroke(centre, board.cell * 0.3, Stroke::new(1.5, ink.lerp_to_gamma(palette.background, 0.6)));
        Icon::Down.paint(painter, centre, board.cell * 0.27, ink);
    }
    if kit.has_ring(&id(cell)) {
        painter.circle_stroke(centre, board.cell * 0.41, Stroke::new(2.5, palette.text));
    }
}
