//! Text on a sheet.

use super::style::{bold, regular};
use super::{Role, sheet::Sheet};
use crate::app::layout::GAP;
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Rect, Vec2};

const PADDING: f32 = 12.0;

impl Sheet<'_> {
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
        self.skip(4.0);
        self.paragraph(&format!("heading-{text}"), Role::Heading, text, bold(14.0), self.palette.quiet_text, 0.0);
        self.skip(-2.0);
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
}
