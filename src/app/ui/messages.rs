//! The message line, and the card that holds an answer too long for it.

use super::button::Button;
use super::kit::{Kit, RADIUS, rich};
use super::style::regular;
use crate::app::layout::{GAP, TARGET, cut_bottom, narrowed};
use crate::app::notices::Tone;
use crate::app::{Action, Notices, Role, View};
use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Color32, Galley, Rect, Stroke, StrokeKind, Ui, vec2};
use std::sync::Arc;

const PADDING: f32 = 14.0;

pub fn start_answers_at_the_top(notices: Res<Notices>, mut view: ResMut<View>, mut last: Local<Option<String>>) {
    if notices.answer != *last {
        *last = notices.answer.clone();
        view.scroll = 0.0;
    }
}

fn lay_out(ui: &Ui, text: &str, size: f32, colour: Color32, area: Rect, align: Align, rows: usize) -> Arc<Galley> {
    let mut job = LayoutJob { halign: align, ..LayoutJob::simple(text.into(), regular(size), colour, area.width()) };
    job.wrap.max_rows = rows;
    ui.painter().layout_job(job)
}

/// The largest size at which a text fits.
pub fn fit(ui: &Ui, text: &str, colour: Color32, area: Rect, align: Align) -> Option<Arc<Galley>> {
    let mut galleys =
        [16.0, 15.0, 14.0, 13.0].into_iter().map(|size| lay_out(ui, text, size, colour, area, align, usize::MAX));
    galleys.find(|galley| galley.size().y <= area.height())
}

/// For a text that has nowhere else to go: as small as it must be, and cut short only if even that is too large.
pub fn fit_from(largest: f32, ui: &Ui, text: &str, colour: Color32, area: Rect) -> Arc<Galley> {
    let mut galleys =
        (10..=largest as u8).rev().map(|size| lay_out(ui, text, size.into(), colour, area, Align::Min, usize::MAX));
    galleys.find(|galley| galley.size().y <= area.height()).unwrap_or_else(|| start_of(ui, text, colour, area))
}

/// As much of a text as fits.
pub fn start_of(ui: &Ui, text: &str, colour: Color32, area: Rect) -> Arc<Galley> {
    lay_out(ui, text, 13.0, colour, area, Align::Min, ((area.height() / 16.5) as usize).max(1))
}

pub fn show(kit: &mut Kit, ui: &Ui, galley: Arc<Galley>, area: Rect) {
    let anchor = if galley.job.halign == Align::Center { area.center() } else { area.left_center() };
    kit.list(ui, "message", Role::Text, galley.text(), area, None);
    ui.painter().galley(anchor - vec2(0.0, galley.size().y / 2.0), galley, kit.palette.text);
}

/// Shows what was last said. What has no room becomes a long answer.
pub fn draw_line(kit: &mut Kit, ui: &Ui, area: Rect, align: Align) {
    let colour = if kit.notices.tone == Tone::Complaint { kit.palette.bad } else { kit.palette.text };
    let line = &kit.notices.line;
    let Some(latest) = line.last() else { return };
    let all = line.join(" ");
    let shortened = || if kit.notices.tone == Tone::Narration { fit(ui, latest, colour, area, align) } else { None };
    match fit(ui, &all, colour, area, align).or_else(shortened) {
        Some(galley) => show(kit, ui, galley, area),
        None => {
            kit.notices.line.clear();
            kit.notices.show_answer(all);
            ui.ctx().request_repaint();
        }
    }
}

/// It grows up from the bottom of `room`, and takes no focus, so that typing goes on.
pub fn draw_answer(kit: &mut Kit, ui: &mut Ui, room: Rect) {
    let Some(answer) = kit.notices.answer.clone() else { return };
    let (palette, font) = (kit.palette, regular(15.5));
    let height = ui.painter().layout(answer.clone(), font.clone(), palette.text, room.width() - 2.0 * PADDING).size().y;
    let card = room.with_min_y((room.bottom() - height - TARGET - 2.0 * PADDING - GAP).max(room.top()));
    ui.painter().rect(card, RADIUS, palette.card, Stroke::new(1.5, palette.accent), StrokeKind::Inside);
    kit.list(ui, "answer-card", Role::Area, "", card, None);

    let mut inside = card.shrink2(vec2(PADDING, GAP));
    let foot = cut_bottom(&mut inside, TARGET, GAP);
    kit.scrolling(ui, inside.with_min_y(card.top() + PADDING - 2.0), |kit, ui| {
        kit.paragraph(ui, "answer", Role::Text, rich(answer, font, palette.text));
    });
    // In the middle, there is no button under it.
    kit.button(ui, narrowed(foot, 96.0), &Button::new("dismiss", "Close", Action::Dismiss));
}
