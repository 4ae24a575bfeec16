//! The screens that take the board's place, or lie over it.

pub mod games;
pub mod help;
pub mod menus;
pub mod moves;
pub mod new_game;
pub mod settings;
mod trend;

use super::button::{Button, SPACING};
use super::kit::Kit;
use super::{header, telling};
use crate::app::layout::{GAP, TARGET, cut_bottom, narrowed};
use bevy_egui::egui::{Align, Rect, Ui, vec2};

/// A header, contents that scroll, and buttons at the foot that do not.
fn page(kit: &mut Kit, ui: &mut Ui, title: &str, foot: &[Button], contents: impl FnOnce(&mut Kit, &mut Ui)) {
    header::draw(kit, ui, kit.layout.page_header, title);
    let mut area = kit.layout.page;
    let strip = (!foot.is_empty()).then(|| cut_bottom(&mut area, TARGET, GAP + 4.0));
    if kit.notices.answer.is_some() {
        telling::draw_answer(kit, ui, area);
    } else {
        kit.scrolling(ui, area, contents);
        draw_message(kit, ui, narrowed(area.with_min_y(area.bottom() - 60.0), 460.0));
    }
    let mut pressable = kit.controls.all.iter().filter(|control| control.takes_focus());
    let first = pressable.clone().find(|control| control.scrolls).or(pressable.next());
    kit.controls.home = first.map(|control| control.id.clone()).unwrap_or_default();
    strip.into_iter().for_each(|strip| kit.buttons_in(ui, strip, SPACING, foot));
}

/// It floats over the contents, so that they stay where they are.
fn draw_message(kit: &mut Kit, ui: &Ui, area: Rect) {
    if !kit.notices.line.is_empty() {
        kit.paint_surface(ui, area, kit.palette.button_hover);
        telling::draw_line(kit, ui, area.shrink2(vec2(12.0, 4.0)), Align::Center);
    }
}
