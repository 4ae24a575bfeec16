//! The screens that take the board's place, or lie over it.

mod boards;
pub mod course;
pub mod games;
pub mod help;
pub mod invite;
pub mod menus;
pub mod moves;
pub mod new_game;
pub mod settings;
pub mod themes;
mod trend;

use super::button::{Button, SPACING, strip};
use super::kit::Kit;
use super::{header, messages, pictures};
use crate::app::layout::{GAP, TARGET, cut_bottom, narrowed};
use crate::app::{Action, Role, Screen};
use crate::rules::Contest;
use bevy_egui::egui::{Align, Rect, Ui, vec2};

/// A header, contents that scroll, and buttons at the foot that do not.
fn page(kit: &mut Kit, ui: &mut Ui, title: &str, foot: &[Button], contents: impl FnOnce(&mut Kit, &mut Ui)) {
    page_in(kit.layout.page, kit, ui, title, foot, contents);
}

fn page_in(
    mut area: Rect,
    kit: &mut Kit,
    ui: &mut Ui,
    title: &str,
    foot: &[Button],
    contents: impl FnOnce(&mut Kit, &mut Ui),
) {
    header::draw(kit, ui, kit.layout.page_header, title);
    let foot_strip = (!foot.is_empty()).then(|| cut_bottom(&mut area, TARGET, GAP + 4.0));
    if kit.notices.answer.is_some() {
        messages::draw_answer(kit, ui, area);
    } else {
        kit.scrolling(ui, area, contents);
        draw_message(kit, ui, narrowed(area.with_min_y(area.bottom() - 60.0), 460.0));
    }
    // On a page with nothing to press, the focus must not rest on the way out.
    let contents = || kit.controls.all.iter().filter(|control| control.scrolls);
    let first = contents().find(|control| control.takes_focus()).or(contents().next());
    kit.controls.home = first.map(|control| control.id.clone()).unwrap_or_default();
    if let Some(strip) = foot_strip {
        // Beside the board, its buttons are where a second click on New would land.
        let right = if kit.layout.is_wide() { kit.layout.command.right().min(strip.right()) } else { strip.right() };
        let is_sheet = kit.screen == Screen::NewGame;
        kit.buttons_in(ui, if is_sheet { strip.with_max_x(right) } else { strip }, SPACING, foot);
    }
}

/// A tile with a small board at its left. Returns the room that is left for words.
fn board_tile(kit: &mut Kit, ui: &mut Ui, rect: Rect, button: Button, board: Option<&Contest>) -> Rect {
    let inside = kit.tile(ui, rect, button, vec2(7.0, 6.0)).max_rect();
    let (picture, room) = inside.split_left_right_at_x(inside.left() + 64.0);
    board.inspect(|board| pictures::board(ui.painter(), kit.palette, board, picture));
    room
}

/// One for each item, in several columns where there is room.
fn tiles<T>(ui: &mut Ui, items: &[T], height: f32, mut draw: impl FnMut(&mut Ui, Rect, &T)) {
    let columns = ((ui.available_width() / 300.0) as usize).max(1);
    let width = (ui.available_width() + GAP) / columns as f32;
    for row in items.chunks(columns) {
        let corner = strip(ui, height).min;
        for (index, item) in row.iter().enumerate() {
            draw(ui, Rect::from_min_size(corner + vec2(index as f32 * width, 0.0), vec2(width - GAP, height)), item);
        }
    }
}

/// It floats over the contents, so that they stay where they are.
fn draw_message(kit: &mut Kit, ui: &Ui, area: Rect) {
    if !kit.notices.line.is_empty() {
        kit.paint_surface(ui, area, kit.palette.button_hover);
        kit.list(ui, "message-card", Role::Area, "", area, Some(Action::Dismiss));
        messages::draw_line(kit, ui, area.shrink2(vec2(12.0, 4.0)), Align::Center);
    }
}
