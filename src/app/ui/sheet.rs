//! The surface that the interface is painted on. It hands out room from the top down, and lists
//! each thing as a control.

use super::{Control, Controls, Role, button::Button};
use crate::app::{View, input::Action, layout::GAP, theme::Palette};
use bevy_egui::egui::{Color32, CursorIcon, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

pub const RADIUS: f32 = 12.0;

pub struct Sheet<'a> {
    pub painter: Painter,
    pub palette: &'static Palette,
    pub view: &'a mut View,
    pub controls: Controls,
    /// What is left of the scrolling column, where it now is on the screen.
    rest: Rect,
    scrolls: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(painter: Painter, palette: &'static Palette, view: &'a mut View) -> Self {
        Self { painter, palette, view, controls: Controls::default(), rest: Rect::ZERO, scrolls: false }
    }

    /// Fills the scrolling column: warnings, a message too long for its own line, then the contents.
    pub fn scrolling(&mut self, area: Rect, message: Option<String>, contents: impl FnOnce(&mut Self)) {
        // The margin leaves room for focus rings and the scroll bar.
        let window = area.expand2(vec2(GAP, 0.0)).with_min_y(area.top() - 4.0);
        self.painter.set_clip_rect(window);
        (self.controls.scroller, self.scrolls) = (window, true);
        self.rest = area.translate(Vec2::UP * self.view.scroll);
        for (index, warning) in self.view.warnings.clone().iter().enumerate() {
            self.card(&format!("warning-{index}"), &warning.words(), self.palette.bad);
        }
        if !self.view.warnings.is_empty() {
            self.row([Button::new("dismiss", "Dismiss", Action::DismissWarnings)]);
        }
        if let Some(message) = message {
            self.card("long-message", &message, self.palette.text);
        }
        contents(self);

        let limit = (self.rest.top() + self.view.scroll - area.bottom() - 4.0).max(0.0);
        self.view.scroll_limit = limit;
        if limit > 0.0 {
            let share = area.height() / (area.height() + limit);
            let thumb = Rect::from_min_size(
                area.right_top() + vec2(3.0, self.view.scroll * share),
                vec2(3.0, area.height() * share),
            );
            self.painter.rect_filled(thumb, 2.0, self.palette.quiet_text.gamma_multiply(0.6));
        }
    }

    /// The next strip of the column.
    pub fn strip(&mut self, height: f32) -> Rect {
        let strip = self.rest.with_max_y(self.rest.top() + height);
        self.rest.min.y += height + GAP;
        strip
    }

    pub fn skip(&mut self, height: f32) {
        self.rest.min.y += height;
    }

    pub fn width(&self) -> f32 {
        self.rest.width()
    }

    /// Lists a control, and rings it if it has the focus. Says whether the pointer is over it.
    pub fn list(&mut self, id: &str, role: Role, label: impl Into<String>, rect: Rect, action: Option<Action>) -> bool {
        let is_hovered = self.view.hover.as_deref() == Some(id) && !self.view.shows_focus();
        if is_hovered {
            self.painter.ctx().set_cursor_icon(if role == Role::TextBox {
                CursorIcon::Text
            } else {
                CursorIcon::PointingHand
            });
        }
        if self.has_ring(id) && role.cell().is_none() && role != Role::TextBox {
            self.painter.rect_stroke(
                rect.expand(1.5),
                RADIUS + 1.5,
                Stroke::new(2.5, self.palette.text),
                StrokeKind::Outside,
            );
        }
        let rect = if self.scrolls { rect.translate(Vec2::Y * self.view.scroll) } else { rect };
        let control =
            Control { id: id.into(), role, label: label.into(), rect, scrolls: self.scrolls, action, is_enabled: true };
        self.controls.all.push(control);
        is_hovered
    }

    pub fn has_ring(&self, id: &str) -> bool {
        self.view.focus == id && self.view.shows_focus()
    }

    pub fn surface(&self, rect: Rect, fill: Color32) {
        self.painter.rect(rect, RADIUS, fill, Stroke::new(1.5, self.palette.edge), StrokeKind::Inside);
    }
}
