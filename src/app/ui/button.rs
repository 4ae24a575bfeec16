//! Buttons, and rows of them.

use super::icons::Icon;
use super::kit::{Kit, RADIUS, within};
use super::style::{bold, regular};
use crate::app::layout::TARGET;
use crate::app::{Action, Role};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align, Align2, Color32, Rect, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};

pub const SPACING: f32 = 6.0;

pub struct Button {
    id: String,
    /// What a screen reader says.
    label: String,
    caption: String,
    icon: Option<Icon>,
    action: Action,
    role: Role,
    is_enabled: bool,
    kind: Kind,
    /// Its share of a row.
    weight: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Primary,
    /// It has no fill until it is pointed at or chosen.
    Quiet,
    /// It holds a picture and several lines.
    Tile,
    Alert,
}

impl Button {
    pub fn new(id: impl Into<String>, label: impl Into<String>, action: impl Into<Action>) -> Self {
        let (id, label, action) = (id.into(), label.into(), action.into());
        let (icon, role, kind) = (None, Role::Button, Kind::Plain);
        Self { id, caption: label.clone(), label, icon, action, role, is_enabled: true, kind, weight: 1.0 }
    }

    /// An icon alone.
    pub fn icon(self, icon: Icon) -> Self {
        self.tool(icon, "")
    }

    /// An icon over a word.
    pub fn tool(self, icon: Icon, caption: &str) -> Self {
        Self { icon: Some(icon), kind: Kind::Quiet, ..self.caption(caption) }
    }

    pub fn caption(self, caption: &str) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Screen readers hear the context before the label: "Theme: Dark".
    pub fn within(self, context: &str) -> Self {
        Self { label: format!("{context}: {}", self.label), ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        self.role(Role::Toggle(is_on))
    }

    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn primary_if(self, is_primary: bool) -> Self {
        self.kind(if is_primary { Kind::Primary } else { Kind::Plain })
    }

    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}

impl Kit<'_> {
    pub fn button(&mut self, ui: &mut Ui, rect: Rect, button: &Button) {
        let palette = self.palette;
        let (is_hovered, is_on) =
            (self.is_hovered(&button.id), matches!(button.role, Role::Toggle(true) | Role::Move(true)));
        let (fill, ink) = match button.kind {
            Kind::Quiet if !button.is_enabled => (Color32::TRANSPARENT, palette.quiet_text.gamma_multiply(0.5)),
            _ if !button.is_enabled => (palette.button.gamma_multiply(0.45), palette.quiet_text.gamma_multiply(0.55)),
            Kind::Primary => {
                (palette.accent.lerp_to_gamma(palette.text, if is_hovered { 0.25 } else { 0.0 }), palette.on_accent)
            }
            _ if is_on => (if is_hovered { palette.button } else { palette.card }, palette.accent),
            _ if is_hovered => (palette.button_hover, palette.text),
            Kind::Quiet => (Color32::TRANSPARENT, palette.text),
            Kind::Tile => (palette.card, palette.text),
            Kind::Plain => (palette.button, palette.text),
            Kind::Alert => (palette.button, palette.bad),
        };
        let face = egui::Button::new("").fill(fill).stroke(Stroke::NONE).corner_radius(RADIUS);
        ui.new_child(UiBuilder::new().id_salt(&button.id).max_rect(rect)).place(rect, face);

        let outline =
            if is_on { Stroke::new(2.0 + 1.5 * palette.outline().width, palette.accent) } else { palette.outline() };
        ui.painter().rect_stroke(rect, RADIUS, outline, StrokeKind::Inside);
        if let Some(icon) = button.icon {
            let lift = if button.caption.is_empty() { 0.0 } else { 8.0 };
            icon.paint(ui.painter(), rect.center() - vec2(0.0, lift), 20.0, ink);
            ui.painter().text(
                rect.center() + vec2(0.0, 14.0),
                Align2::CENTER_CENTER,
                &button.caption,
                regular(12.5),
                ink,
            );
        } else if button.kind != Kind::Tile {
            // egui's own button would set a caption of two lines flush left.
            let font = bold(if rect.width() < 90.0 { 14.0 } else { 15.5 });
            let job = LayoutJob::simple(button.caption.clone(), font, ink, rect.width() - 4.0);
            let galley = ui.painter().layout_job(LayoutJob { halign: Align::Center, ..job });
            ui.painter().galley(rect.center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
        }
        self.list(ui, &button.id, button.role, &button.label, rect, Some(button.action.clone()));
        self.controls.all.last_mut().into_iter().for_each(|control| control.is_enabled = button.is_enabled);
    }

    /// A button with contents of its own, which get the room inside it.
    pub fn tile(&mut self, ui: &mut Ui, rect: Rect, button: Button, padding: Vec2) -> Ui {
        self.button(ui, rect, &button.kind(Kind::Tile));
        let mut inside = within(ui, rect.shrink2(padding));
        inside.spacing_mut().item_spacing.y = 1.0;
        inside
    }

    /// Side by side, each as wide as its weight.
    pub fn buttons_in(&mut self, ui: &mut Ui, strip: Rect, spacing: f32, buttons: &[Button]) {
        let room = strip.width() + spacing;
        let (total, mut left): (f32, _) = (buttons.iter().map(|button| button.weight).sum(), strip.left());
        for button in buttons {
            let right = left + room * button.weight / total;
            self.button(ui, strip.with_min_x(left).with_max_x(right - spacing), button);
            left = right;
        }
    }

    pub fn row(&mut self, ui: &mut Ui, buttons: impl IntoIterator<Item = Button>) {
        let strip = strip(ui, TARGET);
        self.buttons_in(ui, strip, SPACING, &Vec::from_iter(buttons));
    }
}

/// The next strip of a column.
pub fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}
