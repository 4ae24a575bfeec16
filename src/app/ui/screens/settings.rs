use crate::app::layout::SCALES;
use crate::app::ui::button::Button;
use crate::app::ui::kit::{Canvas, Kit};
use crate::app::{Action, Machine};
use crate::archive::{ColourScheme, Motion, Settings};
use crate::session::Intent;
use bevy::prelude::{Res, Result};
use bevy_egui::egui::Ui;

pub fn draw(mut canvas: Canvas, machine: Res<Machine>) -> Result {
    canvas.draw("settings", |kit, ui| {
        let now = kit.session.settings();
        super::page(kit, ui, "Settings", &[], |kit, ui| {
            let themes = [
                ("System", ColourScheme::System),
                ("Light", ColourScheme::Light),
                ("Dark", ColourScheme::Dark),
                ("High contrast", ColourScheme::HighContrast),
            ];
            choose(kit, ui, "Theme", themes.map(|(name, theme)| (name.into(), Settings { theme, ..now })));
            choose_size(kit, ui, now);
            let motions = [("System", Motion::System), ("Full", Motion::Full), ("Reduced", Motion::Reduced)];
            choose(kit, ui, "Motion", motions.map(|(name, motion)| (name.into(), Settings { motion, ..now })));
            let volumes =
                [25, 50, 75, 100].map(|volume| (format!("{volume}%"), Settings { volume, muted: false, ..now }));
            choose(kit, ui, "Sound", [("Mute".into(), Settings { muted: true, ..now })].into_iter().chain(volumes));
            choose(
                kit,
                ui,
                "Words",
                [("Full", false), ("Brief", true)].map(|(name, brief)| (name.into(), Settings { brief, ..now })),
            );
            if machine.can_rumble {
                choose(
                    kit,
                    ui,
                    "Gamepad rumble",
                    [("On", true), ("Off", false)].map(|(name, rumble)| (name.into(), Settings { rumble, ..now })),
                );
            }
            kit.heading(ui, "Window");
            kit.row(ui, [Button::new("full-screen", "Full screen", Action::FullScreen)]);
            if cfg!(not(target_family = "wasm")) {
                kit.heading(ui, "Server");
                let note = format!(
                    "Live games are held at {}. To change that, type server and an address.",
                    kit.session.page()
                );
                kit.note(ui, "server", &note);
            }
        });
    })
}

fn choose(kit: &mut Kit, ui: &mut Ui, title: &str, options: impl IntoIterator<Item = (String, Settings)>) {
    let (now, row) = (
        kit.session.settings(),
        kit.controls.all.iter().filter(|control| control.scrolls && control.action.is_none()).count(),
    );
    kit.heading(ui, title);
    let button = |(index, (name, settings))| {
        Button::new(format!("setting-{row}-{index}"), name, Intent::Configure(settings))
            .within(title)
            .on(settings == now)
    };
    kit.row(ui, options.into_iter().enumerate().map(button));
}

/// The size that is lit is the one in use, which a small window may hold below the one chosen.
fn choose_size(kit: &mut Kit, ui: &mut Ui, now: Settings) {
    let layout = kit.layout;
    kit.heading(ui, "Size");
    let button = |scale: u8| {
        let fitting = Settings { scale: if scale <= layout.most_scale { scale } else { now.scale }, ..now };
        let button = Button::new(format!("size-{scale}"), format!("{scale}%"), Intent::Configure(fitting));
        button.within("Size").on(scale == layout.scale).enabled(scale <= layout.most_scale)
    };
    kit.row(ui, SCALES.map(button));
    if Some(&layout.most_scale) != SCALES.last() {
        kit.note(ui, "size-limit", &format!("This screen has room for up to {}%.", layout.most_scale));
    }
}
