//! Lays out text and buttons from the top down, paints them, and lists them as controls.

use super::icons::Icon;
use super::style::{bold, regular};
use super::{Control, Controls, Role};
use crate::app::input::Action;
use crate::app::layout::{GAP, TARGET};
use crate::app::{View, theme::Palette};
use crate::session::Intent;
use bevy_egui::egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};

pub const RADIUS: f32 = 12.0;
const PADDING: f32 = 12.0;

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

impl From<Intent> for Action {
    fn from(intent: Intent) -> Self {
        Self::Do(intent)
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
            self.card(&format!("warning-{index}"), warning, self.palette.bad);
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

    /// One line, made smaller if it would be wider than `room`.
    pub fn write(&self, place: Pos2, anchor: Align2, text: &str, mut font: FontId, color: Color32, room: f32) -> Rect {
        let width = self.text_width(text, font.clone());
        if width > room {
            font.size = (font.size * room / width).floor().max(6.0);
        }
        self.painter.text(place, anchor, text, font, color)
    }

    pub fn text_width(&self, text: &str, font: FontId) -> f32 {
        self.painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER).size().x
    }

    pub fn title(&mut self, text: &str) {
        self.paragraph("title", Role::Heading, text, bold(26.0), self.palette.text, 0.0);
    }

    pub fn heading(&mut self, text: &str) {
        self.rest.min.y += 4.0;
        self.paragraph(&format!("heading-{text}"), Role::Heading, text, bold(14.0), self.palette.quiet_text, 0.0);
        self.rest.min.y -= 2.0;
    }

    pub fn text(&mut self, id: &str, text: &str) {
        self.paragraph(id, Role::Text, text, regular(15.0), self.palette.quiet_text, 0.0);
    }

    pub fn card(&mut self, id: &str, text: &str, color: Color32) {
        self.paragraph(id, Role::Text, text, regular(16.0), color, PADDING);
    }

    fn paragraph(&mut self, id: &str, role: Role, text: &str, font: FontId, color: Color32, padding: f32) {
        let galley = self.painter.layout(text.into(), font, color, self.width() - 2.0 * padding);
        let rect = self.strip(galley.size().y + 2.0 * padding);
        if padding > 0.0 {
            self.surface(rect, self.palette.card);
        }
        self.painter.galley(rect.min + Vec2::splat(padding), galley, color);
        self.list(id, role, text, rect, None);
    }

    /// A term on the left, and its explanation on the right.
    pub fn definition(&mut self, term: &str, explanation: &str) {
        let indent = (self.width() * 0.4).min(190.0);
        let term_galley = self.painter.layout(term.into(), bold(15.0), self.palette.text, indent - GAP);
        let galley =
            self.painter.layout(explanation.into(), regular(15.0), self.palette.quiet_text, self.width() - indent);
        let rect = self.strip(galley.size().y.max(term_galley.size().y));
        self.painter.galley(rect.min, term_galley, self.palette.text);
        self.painter.galley(rect.min + Vec2::X * indent, galley, self.palette.text);
        self.list(
            &format!("term-{}", self.controls.all.len()),
            Role::Text,
            format!("{term}: {explanation}"),
            rect,
            None,
        );
    }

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
            (false, ..) => (palette.card, palette.quiet_text.gamma_multiply(0.5)),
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
