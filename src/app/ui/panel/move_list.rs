use crate::app::layout::{GAP, TARGET};
use crate::app::ui::sheet::{RADIUS, Sheet};
use crate::app::ui::style::{bold, regular};
use crate::app::ui::{Role, icons};
use crate::coach::{Review, Verdict};
use crate::session::{Session, Step, english};
use bevy_egui::egui::{Align2, Rect, Stroke, StrokeKind, vec2};

const LEAST_WIDTH: f32 = 52.0;
const SPACING: f32 = 4.0;

pub fn draw(sheet: &mut Sheet, session: &Session, review: Option<&Review>) {
    let (game, palette) = (session.studied(), sheet.palette);
    sheet.heading("Moves");
    if game.line.is_empty() {
        return sheet.text("no-moves", "None yet.");
    }
    let per_row = (((sheet.width() + SPACING) / (LEAST_WIDTH + SPACING)) as usize).max(1);
    let step = vec2((sheet.width() + SPACING) / per_row as f32, TARGET + SPACING);
    let area = sheet.strip(game.line.len().div_ceil(per_row) as f32 * step.y + SPACING - GAP);
    for (ply, (cell, side)) in game.pieces().enumerate() {
        let rect = Rect::from_min_size(
            area.min + vec2((ply % per_row) as f32, (ply / per_row) as f32) * step,
            step - vec2(SPACING, SPACING),
        );
        let verdict = review.and_then(|review| Some(review.0[ply].as_ref()?.verdict()));
        let is_shown = session.shown().line.shared_length(&game.line) == ply + 1;
        let label = format!(
            "Move {}, {} {cell}{}",
            ply + 1,
            english::side(side),
            verdict.map(|verdict| format!(", {verdict}")).unwrap_or_default()
        );
        let is_hovered =
            sheet.list(&format!("move-{}", ply + 1), Role::Move(is_shown), label, rect, Some(Step::To(ply + 1).into()));
        sheet.surface(rect, if is_hovered { palette.button_hover } else { palette.card });
        if is_shown {
            sheet.painter.rect_stroke(rect, RADIUS, Stroke::new(2.0, palette.accent), StrokeKind::Inside);
        }
        icons::piece(&sheet.painter, palette, side, rect.center() + vec2(-11.0, -6.0), 6.0);
        sheet.painter.text(rect.center() + vec2(-1.5, -6.5), Align2::LEFT_CENTER, cell, bold(15.0), palette.text);
        let (font, color) = match verdict {
            Some(Verdict::Mistake | Verdict::Blunder) => (bold(12.0), palette.bad),
            Some(Verdict::Best) => (regular(12.0), palette.good),
            Some(Verdict::Good) | None => (regular(12.0), palette.quiet_text),
        };
        let note = verdict.map_or((ply + 1).to_string(), |verdict| verdict.to_string());
        sheet.painter.text(rect.center() + vec2(0.0, 10.5), Align2::CENTER_CENTER, note, font, color);
    }
}
