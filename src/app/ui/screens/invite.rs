//! The link to a live game, to send or to scan.

use crate::app::ui::button::{Button, Kind, strip};
use crate::app::ui::kit::{Canvas, Kit, RADIUS, rich};
use crate::app::ui::style::regular;
use crate::app::{Action, Role};
use crate::session::{Link, english};
use bevy::prelude::Result;
use bevy_egui::egui::{Align, Color32, Layout, Mesh, Rect, Ui, Vec2, vec2};
use qrcode::{EcLevel, QrCode};

/// The blank modules that a scanner needs around a code.
const QUIET: usize = 4;

pub fn draw(mut canvas: Canvas) -> Result {
    canvas.draw("invite", |kit, ui| {
        let Some(live) = kit.session.live_on_board() else { return };
        let (link, summary) = (live.invitation().link(), live.summary(kit.session.live_games().time()));
        let foot = [
            Button::new("to-board", "To the board", Action::Back),
            Button::new("send-link", "Send the link", Action::Share).kind(Kind::Primary),
        ];
        let side = (kit.layout.page.height() - 150.0).min(kit.layout.page.width() - 40.0).clamp(150.0, 300.0);
        super::page(kit, ui, "Invite a friend", &foot, |kit, ui| {
            ui.with_layout(Layout::top_down(Align::Center), |ui| {
                let square = Rect::from_center_size(strip(ui, side).center(), Vec2::splat(side));
                draw_code(kit, ui, &link, square);
                kit.paragraph(ui, "link", Role::Text, rich(&link, regular(14.0), kit.palette.text));
                let terms =
                    format!("Invited {}. {}", english::ago(summary.made), english::clock_terms(summary.control));
                let advice = match summary.is_open {
                    _ if Link::is_local(&link) => english::ROOM_IS_LOCAL,
                    true => "Your friend scans this or opens the link, and joins. Later visitors watch.",
                    false => "Whoever scans this or opens the link can watch.",
                };
                kit.note(ui, "terms", &terms);
                kit.note(ui, "advice", advice);
            });
        });
        kit.controls.home = "send-link".into();
    })
}

/// Black on white in every theme, and on whole pixels, as scanners like it.
fn draw_code(kit: &mut Kit, ui: &Ui, link: &str, square: Rect) {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else { return };
    let (width, density, mut mesh) = (code.width(), ui.pixels_per_point(), Mesh::default());
    let module = (square.width() * density / (width + 2 * QUIET) as f32).floor() / density;
    let corner = ((square.center() - Vec2::splat(module * width as f32 / 2.0)) * density).round() / density;
    for index in (0..width * width).filter(|index| code[(index % width, index / width)] == qrcode::Color::Dark) {
        let place = corner + vec2((index % width) as f32, (index / width) as f32) * module;
        mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat(module)), Color32::BLACK);
    }
    ui.painter().rect_filled(square, RADIUS, Color32::WHITE);
    ui.painter().add(mesh);
    kit.list(ui, "code", Role::Text, "A QR code of the link", square, None);
}
