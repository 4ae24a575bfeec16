//! The coach's drawing of a cause or a hint.

use super::marks::ring;
use crate::app::layout::BoardLayout;
use crate::app::theme::Palette;
use crate::app::ui::{icons::Icon, kit::Kit, pictures, style::bold};
use crate::coach::Sketch;
use crate::rules::{Cell, Cells, Side};
use crate::session::english;
use bevy_egui::egui::{Align2, Rect, Stroke, Ui, Vec2};

pub struct Drawing {
    sketch: Sketch,
    side: Side,
    occupied: Cells,
    board: BoardLayout,
    palette: &'static Palette,
}

impl Drawing {
    pub fn all(kit: &Kit) -> Vec<Self> {
        let (occupied, board, palette) = (kit.session.shown().position().occupied(), kit.layout.board, kit.palette);
        kit.session
            .sketches()
            .into_iter()
            .map(|(side, sketch)| Self { sketch, side, occupied, board, palette })
            .collect()
    }

    /// Whether it draws in the middle of this cell.
    pub fn fills(&self, cell: Cell) -> bool {
        !self.occupied.contains(cell)
            && (self.sketch.moves.contains(&cell) || (self.sketch.threats | self.sketch.crossed).contains(cell))
    }

    /// Returns the same in words.
    pub fn draw(&self, ui: &Ui, cell: Cell) -> Vec<String> {
        let (Self { sketch, board, palette, .. }, name, mut notes) = (self, english::side(self.side), Vec::new());
        let (centre, size, colour) = (board.centre(cell), board.cell, palette.side(self.side));
        let shade = |strength| {
            let rounding = size * if board.game.rules().has_gravity() { 0.5 } else { 0.14 };
            let fill = palette.socket.lerp_to_gamma(colour, strength);
            ui.painter().rect_filled(Rect::from_center_size(centre, Vec2::splat(size * 0.78)), rounding, fill);
        };
        let write = |text: String| {
            ui.painter().text(centre, Align2::CENTER_CENTER, text, bold((size * 0.36).round()), palette.text)
        };
        if (sketch.group | sketch.threats).contains(cell) {
            let colour = if self.occupied.contains(cell) { palette.on_frame } else { colour };
            ring(ui, board, board.rect(cell).shrink(size * 0.02), Stroke::new(size * 0.055, colour));
        }
        if self.occupied.contains(cell) {
            return notes;
        } else if let Some(index) = sketch.moves.iter().position(|&play| play == cell) {
            shade(0.4);
            if sketch.moves.len() > 1 {
                write((index + 1).to_string());
            } else {
                pictures::piece(ui.painter(), palette, self.side, centre, size * 0.2);
            }
            notes.push(format!("{name} plays here"));
        } else if sketch.threats.contains(cell) {
            shade(0.2);
            write("!".into());
            notes.push(format!("{name} would win here"));
        } else if sketch.crossed.contains(cell) {
            Icon::Close.paint(ui.painter(), centre, size * 0.5, palette.side(!self.side));
            notes.push(format!("no good to {}", english::side(!self.side)));
        } else if sketch.claimed.contains(cell) {
            shade(0.3);
            notes.push(format!("{name} gets this"));
        }
        notes
    }
}
