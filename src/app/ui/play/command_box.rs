//! The command box and its button.

use crate::app::ui::button::{Button, SPACING};
use crate::app::ui::kit::{Kit, RADIUS};
use crate::app::ui::style::regular;
use crate::app::{Action, COMMAND_BOX, Device, Role};
use bevy_egui::egui::{self, Align, Align2, Rect, Stroke, StrokeKind, Ui, vec2};

const BUTTON_WIDTH: f32 = 68.0;

pub fn draw(kit: &mut Kit, ui: &mut Ui) {
    let (area, palette, has_gravity) =
        (kit.layout.command, kit.palette, kit.session.shown().game().rules().has_gravity());
    let (verb, example, target) = if has_gravity { ("Drop", "c", "column") } else { ("Place", "b3", "square") };
    let field = area.with_max_x(area.right() - BUTTON_WIDTH - SPACING);
    let is_focused = kit.view.focus == COMMAND_BOX;
    let outline = match is_focused {
        true => Stroke::new(2.0, palette.accent),
        false => Stroke::new(1.0, palette.quiet_text.lerp_to_gamma(palette.background, 0.4)),
    };
    ui.painter().rect(field, RADIUS, palette.card, outline, StrokeKind::Inside);
    kit.list(ui, COMMAND_BOX, Role::TextBox, "Move or command", field, Some(Action::SendCommand));

    let inner = field.shrink2(vec2(14.0, 0.0));
    if kit.view.command.is_empty() {
        let or_help = if inner.width() > 225.0 { format!("{example} or help") } else { example.into() };
        let prompt = match kit.view.device {
            _ if is_focused => format!("Type {example}, status or help"),
            Device::Mouse => format!("Click a {target}, or type {or_help}"),
            Device::Touch => format!("Tap a {target}, or type {or_help}"),
            Device::Keyboard => format!("Use the arrows, or type {or_help}"),
            Device::Gamepad => "A plays · X undoes · Y hints".into(),
        };
        let size = (inner.width() / 12.6).clamp(12.0, 15.0).floor();
        ui.painter_at(field).text(
            inner.left_center() + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            prompt,
            regular(size),
            palette.quiet_text,
        );
    }
    // On the web, a real HTML input lies here.
    if cfg!(not(target_family = "wasm")) {
        edit(kit, ui, inner, is_focused);
    }
    kit.button(ui, area.with_min_x(area.right() - BUTTON_WIDTH), &Button::new("send", verb, Action::SendCommand));
}

fn edit(kit: &mut Kit, ui: &mut Ui, area: Rect, is_focused: bool) {
    let id = egui::Id::new(COMMAND_BOX);
    if is_focused != ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| if is_focused { memory.request_focus(id) } else { memory.surrender_focus(id) });
    }
    let editor = egui::TextEdit::singleline(&mut kit.view.command)
        .id(id)
        .font(regular(16.0))
        .text_color(kit.palette.text)
        .frame(egui::Frame::NONE)
        .vertical_align(Align::Center)
        // One past the limit, so that a longer paste is refused and not cut to fit.
        .char_limit(crate::rules::MAX_TEXT_BYTES + 1);
    ui.place(area, editor);
}
