//! Buttons, and rows of them on a sheet.

use super::sheet::{RADIUS, Sheet};
use super::{Role, icons::Icon, style::bold};
use crate::app::{input::Action, layout::TARGET};
use crate::session::Intent;
use bevy_egui::egui::{Align2, Color32, Rect, Stroke, StrokeKind, pos2, vec2};

pub struct Button {
    id: String,
    label: String,
    /// Shown in place of the label.
    caption: Option<String>,
    icon: Option<Icon>,
    action: Action,
    role: Role,
    is_enabled: bool,
    is_primary: bool,
    /// It has no fill of its own until it is chosen.
    is_tab: bool,
}

impl<T: Into<Intent>> From<T> for Action {
    fn from(intent: T) -> Self {
        Self::Do(intent.into())
    }
}

impl Button {
    pub fn new(id: impl Into<String>, label: impl Into<String>, action: impl Into<Action>) -> Self {
        let (id, label, action) = (id.into(), label.into(), action.into());
        Self {
            id,
            label,
            caption: None,
            icon: None,
            action,
            role: Role::Button,
            is_enabled: true,
            is_primary: false,
            is_tab: false,
        }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Screen readers hear the context before the label: "Theme: Dark".
    pub fn within(self, context: &str) -> Self {
        Self { label: format!("{context}: {}", self.label), caption: Some(self.label), ..self }
    }

    pub fn on(self, is_on: bool) -> Self {
        Self { role: Role::Toggle(is_on), ..self }
    }

    pub fn tab(self) -> Self {
        Self { is_tab: true, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn primary(self, is_primary: bool) -> Self {
        Self { is_primary, ..self }
    }

    fn caption(&self) -> &str {
        self.caption.as_ref().unwrap_or(&self.label)
    }
}

impl Sheet<'_> {
    /// Buttons side by side, on as few lines of even length as they need.
    pub fn row(&mut self, buttons: impl IntoIterator<Item = Button>) {
        let buttons: Vec<_> = buttons.into_iter().collect();
        let fits = |line: &[Button]| self.row_width(line) <= self.width();
        let mut lengths = (1..=buttons.len()).map(|lines| buttons.len().div_ceil(lines));
        for line in buttons.chunks(lengths.find(|&length| buttons.chunks(length).all(fits)).unwrap_or(1)) {
            let strip = self.strip(TARGET);
            self.row_in(strip, line);
        }
    }

    pub fn row_width(&self, buttons: &[Button]) -> f32 {
        buttons.iter().map(|button| self.natural_width(button) + 6.0).sum::<f32>() - 6.0
    }

    /// Buttons with words share the spare width, as evenly as their words allow.
    pub fn row_in(&mut self, strip: Rect, buttons: &[Button]) {
        let mut widths: Vec<_> = buttons.iter().map(|button| self.natural_width(button)).collect();
        let mut growing: Vec<_> = (0..buttons.len()).filter(|&index| buttons[index].icon.is_none()).collect();
        growing.sort_by(|&a, &b| widths[b].total_cmp(&widths[a]));
        let mut room =
            strip.width() - self.row_width(buttons) + growing.iter().map(|&index| widths[index]).sum::<f32>();
        for (done, &index) in growing.iter().enumerate() {
            widths[index] = widths[index].max(room / (growing.len() - done) as f32).min(room);
            room -= widths[index];
        }
        let mut left = strip.left();
        for (button, width) in buttons.iter().zip(widths) {
            self.button(Rect::from_min_size(pos2(left, strip.top()), vec2(width, strip.height())), button);
            left += width + 6.0;
        }
    }

    fn natural_width(&self, button: &Button) -> f32 {
        if button.icon.is_some() { TARGET } else { (self.text_width(button.caption(), bold(15.0)) + 20.0).max(TARGET) }
    }

    fn button(&mut self, rect: Rect, button: &Button) {
        let palette = self.palette;
        let is_hovered = self.list(&button.id, button.role, &button.label, rect, Some(button.action.clone()));
        self.controls.all.last_mut().expect("just listed").is_enabled = button.is_enabled;
        let is_on = button.role == Role::Toggle(true);
        let (fill, ink) = match (button.is_enabled, button.is_primary, is_hovered) {
            (false, ..) => {
                (palette.button.lerp_to_gamma(palette.background, 0.55), palette.quiet_text.gamma_multiply(0.55))
            }
            (_, true, _) => {
                (palette.accent.lerp_to_gamma(palette.text, if is_hovered { 0.25 } else { 0.0 }), palette.on_accent)
            }
            (_, _, true) => (palette.button_hover, if is_on { palette.accent } else { palette.text }),
            _ if is_on => (palette.card, palette.accent),
            _ if button.is_tab => (palette.background, palette.quiet_text),
            _ => (palette.button, palette.text),
        };
        self.surface(rect, fill);
        if is_on {
            let weight = if palette.edge == Color32::TRANSPARENT { 2.0 } else { 4.5 };
            self.painter.rect_stroke(rect, RADIUS, Stroke::new(weight, palette.accent), StrokeKind::Inside);
        }
        match button.icon {
            Some(icon) => icon.paint(&self.painter, rect.center(), 20.0, ink),
            None => drop(self.write(
                rect.center(),
                Align2::CENTER_CENTER,
                button.caption(),
                bold(15.0),
                ink,
                rect.width() - 10.0,
            )),
        }
    }
}
