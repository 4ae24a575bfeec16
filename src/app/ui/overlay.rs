//! What lies over the board: coordinates, drop buttons, the cursor and the coach's marks.

use super::icons::{self, Icon};
use super::style::{bold, regular};
use super::{Role, sheet::Sheet};
use crate::app::layout::BoardLayout;
use crate::rules::{Cell, Game, Side};
use crate::session::{Intent, Session, english};
use crate::solver::Forecast;
use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

fn id(cell: Cell) -> String {
    format!("cell-{cell}")
}

pub fn starting_cursor(game: Game) -> String {
    let rules = game.rules();
    id(Cell::new((rules.columns() - 1) / 2, if rules.has_gravity() { rules.rows() } else { rules.rows() / 2 }))
}

pub fn draw(sheet: &mut Sheet, session: &Session, board: BoardLayout) {
    let (rules, palette) = (board.game.rules(), sheet.palette);
    let size = (board.cell * 0.21).clamp(12.0, 20.0).round();
    for column in 0..rules.columns() {
        let cell = Cell::new(column, 0);
        let place = board.centre(cell) + vec2(0.0, (0.47 + BoardLayout::FOOT * 0.42) * board.cell);
        sheet.painter.text(place, Align2::CENTER_CENTER, cell.letter(), bold(size), palette.on_frame);
        if rules.has_gravity() {
            draw_drop_button(sheet, session, board, Cell::new(column, rules.rows()));
        }
    }
    for row in (0..rules.rows()).rev() {
        let place = board.centre(Cell::new(0, row)) - vec2((0.66 + BoardLayout::RIM) * board.cell, 0.0);
        sheet.painter.text(place, Align2::CENTER_CENTER, row + 1, regular(size), palette.quiet_text);
        for column in 0..rules.columns() {
            draw_cell(sheet, session, board, Cell::new(column, row));
        }
    }
}

fn draw_drop_button(sheet: &mut Sheet, session: &Session, board: BoardLayout, cell: Cell) {
    let (rect, palette, side) = (board.rect(cell), sheet.palette, session.shown().side_to_move());
    sheet.list(
        &id(cell),
        Role::Drop(cell),
        format!("Drop in column {}", cell.letter()),
        rect,
        Some(Intent::Move(board.game.aim_of(cell)).into()),
    );
    if sheet.view.aim.is_some_and(|aim| aim.column() == cell.column()) {
        sheet.painter.circle_filled(rect.center(), board.cell * 0.36, palette.side(side));
        Icon::Down.paint(&sheet.painter, rect.center(), board.cell * 0.34, crate::app::theme::Palette::EMBLEM);
    } else {
        let is_open = session.shown().position().resolve(board.game.aim_of(cell)).is_ok();
        let fade = if is_open { 1.0 } else { 0.3 };
        // It has no fill, since a piece starts its fall behind it.
        sheet.painter.circle_stroke(
            rect.center(),
            board.cell * 0.3,
            Stroke::new(1.5, palette.quiet_text.gamma_multiply(0.4 * fade)),
        );
        Icon::Down.paint(&sheet.painter, rect.center(), board.cell * 0.27, palette.quiet_text.gamma_multiply(fade));
    }
    if sheet.has_ring(&id(cell)) {
        sheet.painter.circle_stroke(rect.center(), board.cell * 0.41, Stroke::new(2.5, palette.text));
    }
}

fn draw_cell(sheet: &mut Sheet, session: &Session, board: BoardLayout, cell: Cell) {
    let (shown, rect, palette) = (session.shown(), board.rect(cell), sheet.palette);
    let mut label = english::cell(shown, cell);
    let has_score = session.shows_analysis() && shown.position().moves().contains(cell);
    if has_score {
        let forecast =
            session.coaching().move_score(&shown.position(), cell).map(|score| score.forecast(&shown.position()));
        draw_forecast(sheet, rect, forecast);
        label.extend(forecast.map(|forecast| format!(", {forecast}")));
    }
    let threats: Vec<_> =
        Side::BOTH.into_iter().filter(|&side| session.shows_threats() && shown.threats(side).contains(cell)).collect();
    for (index, &side) in threats.iter().enumerate() {
        let across = index as f32 - (threats.len() - 1) as f32 / 2.0;
        let place = rect.center()
            + if has_score { vec2(0.33 - 0.66 * index as f32, -0.33) } else { vec2(across * 0.32, 0.0) } * board.cell;
        icons::piece(&sheet.painter, palette, side, place, board.cell * 0.14);
        label += &format!(", {} threatens here", english::side(side));
    }
    if session.coaching().hinted_move(&shown.position()) == Some(cell) {
        ring(sheet, board, rect.shrink(board.cell * 0.12), Stroke::new(board.cell * 0.06, palette.good));
        label += ", hint";
    }
    if sheet.has_ring(&id(cell)) {
        ring(sheet, board, rect, Stroke::new(6.0, Color32::BLACK));
        ring(sheet, board, rect.shrink(1.5), Stroke::new(3.0, Color32::WHITE));
    }
    sheet.list(&id(cell), Role::Cell(cell), label, rect, Some(Intent::Move(board.game.aim_of(cell)).into()));
}

fn ring(sheet: &Sheet, board: BoardLayout, rect: Rect, stroke: Stroke) {
    if board.game.rules().has_gravity() {
        sheet.painter.circle_stroke(rect.center(), rect.width() / 2.0 - stroke.width, stroke);
    } else {
        sheet.painter.rect_stroke(rect, rect.width() / 2.0 - 0.29 * board.cell, stroke, StrokeKind::Inside);
    }
}

fn draw_forecast(sheet: &Sheet, rect: Rect, forecast: Option<Forecast>) {
    let (palette, size) = (sheet.palette, (rect.width() * 0.22).clamp(11.5, 22.0).round());
    let (word, moves, color) = match forecast {
        Some(Forecast::WinsIn(moves)) => ("win", Some(moves), palette.good),
        Some(Forecast::LosesIn(moves)) => ("loss", Some(moves), palette.bad),
        Some(Forecast::Draws) => ("draw", None, palette.text),
        None => ("…", None, palette.quiet_text),
    };
    let lift = vec2(0.0, if moves.is_some() { size * 0.5 } else { 0.0 });
    sheet.painter.text(rect.center() - lift, Align2::CENTER_CENTER, word, bold(size), color);
    if let Some(moves) = moves {
        sheet.painter.text(
            rect.center() + lift,
            Align2::CENTER_CENTER,
            format!("in {moves}"),
            regular(size - 1.0),
            color,
        );
    }
}
