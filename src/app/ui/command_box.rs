//! The command box, its button, and the line of messages above them.

use super::button::Button;
use super::sheet::{RADIUS, Sheet};
use super::{Role, style::regular};
use crate::app::{input::Action, view::Device};
use crate::session::Session;
use bevy_egui::egui::{self, Align, Align2, Rect, Stroke, StrokeKind, text::LayoutJob, vec2};

pub const COMMAND_BOX: &str = "command";
const BUTTON_WIDTH: f32 = 76.0;

/// Says whether the text fitted.
pub fn draw_message(sheet: &mut Sheet, text: &str, area: Rect) -> bool {
    let color =
        if sheet.view.is_refusal && !sheet.view.messages.is_empty() { sheet.palette.bad } else { sheet.palette.text };
    let fitting = [(16.0, 1), (14.0, 2), (13.0, 2)].into_iter().find_map(|(size, lines)| {
        let job =
            LayoutJob { halign: Align::Center, ..LayoutJob::simple(text.into(), regular(size), color, area.width()) };
        Some(sheet.painter.layout_job(job)).filter(|galley| galley.rows.len() <= lines)
    });
    let Some(galley) = fitting else { return false };
    sheet.painter.galley(area.center() - vec2(0.0, galley.size().y / 2.0), galley, color);
    sheet.list("message", Role::Text, text, area, None);
    true
}

pub fn draw(sheet: &mut Sheet, session: &Session, area: Rect) {
    let (has_gravity, palette) = (session.shown().game().rules().has_gravity(), sheet.palette);
    let (verb, example, target) = if has_gravity { ("Drop", "c", "column") } else { ("Place", "b3", "square") };
    let field = area.with_max_x(area.right() - BUTTON_WIDTH - 6.0);
    let is_focused = sheet.view.focus == COMMAND_BOX;
    sheet.surface(field, palette.card);
    let outline = if is_focused {
        Stroke::new(2.0, palette.accent)
    } else {
        Stroke::new(1.0, palette.quiet_text.gamma_multiply(0.6))
    };
    sheet.painter.rect_stroke(field, RADIUS, outline, StrokeKind::Inside);
    sheet.list(COMMAND_BOX, Role::TextBox, "Move or command", field, Some(Action::SendCommand));

    let inner = field.shrink2(vec2(14.0, 0.0));
    if sheet.view.command.is_empty() {
        let prompt = match sheet.view.device {
            _ if is_focused => format!("Type {example}, status or help"),
            Device::Mouse => format!("Click a {target}, or type {example} or help"),
            Device::Touch => format!("Tap a {target}, or type {example} or help"),
            Device::Keyboard => format!("Arrows and Enter, or type {example} or help"),
            Device::Gamepad => format!("A {}  ·  B panel  ·  X undo  ·  Y hint", verb.to_lowercase()),
        };
        sheet.write(
            inner.left_center() + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            &prompt,
            regular(15.0),
            palette.quiet_text,
            inner.width(),
        );
    }
    // On the web, a real HTML input lies here.
    if cfg!(not(target_family = "wasm")) {
        edit(sheet, inner, is_focused);
    }
    sheet.row_in(area.with_min_x(area.right() - BUTTON_WIDTH), &[Button::new("send", verb, Action::SendCommand)]);
}

fn edit(sheet: &mut Sheet, area: Rect, is_focused: bool) {
    let (context, id) = (sheet.painter.ctx().clone(), egui::Id::new(COMMAND_BOX));
    if is_focused != context.memory(|memory| memory.has_focus(id)) {
        context.memory_mut(|memory| if is_focused { memory.request_focus(id) } else { memory.surrender_focus(id) });
    }
    let editor = egui::TextEdit::singleline(&mut sheet.view.command)
        .id(id)
        .font(regular(16.0))
        .text_color(sheet.palette.text)
        .frame(egui::Frame::NONE)
        .vertical_align(Align::Center)
        // One past the limit, so that a longer paste is refused and not cut to fit.
        .char_limit(crate::rules::MAX_TEXT_BYTES + 1);
    egui::Ui::new(context, id.with("ui"), egui::UiBuilder::new().max_rect(area)).put(area, editor);
}
