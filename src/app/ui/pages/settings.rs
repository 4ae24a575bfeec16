use crate::app::input::Action;
use crate::app::ui::{button::Button, sheet::Sheet};
use crate::archive::{Motion, Settings, Theme};
use crate::session::Intent;

pub fn draw(sheet: &mut Sheet, now: Settings) {
    super::title(sheet, "Settings");
    let mut choose = |title: &str, options: &[(&str, Settings)]| {
        sheet.heading(title);
        sheet.row(options.iter().map(|&(name, settings)| {
            let id = format!("{title}-{name}").to_lowercase().replace(' ', "-").replace('%', "");
            Button::new(id, name, Intent::Configure(settings)).within(title).on(settings == now)
        }));
    };
    let themes = [
        ("System", Theme::System),
        ("Light", Theme::Light),
        ("Dark", Theme::Dark),
        ("High contrast", Theme::HighContrast),
    ];
    choose("Theme", &themes.map(|(name, theme)| (name, Settings { theme, ..now })));
    let scales = [("100%", 100), ("125%", 125), ("150%", 150), ("175%", 175), ("200%", 200)];
    choose("Size", &scales.map(|(name, scale)| (name, Settings { scale, ..now })));
    let motions = [("System", Motion::System), ("Full", Motion::Full), ("Reduced", Motion::Reduced)];
    choose("Motion", &motions.map(|(name, motion)| (name, Settings { motion, ..now })));
    let volumes = [("25%", 25), ("50%", 50), ("75%", 75), ("100%", 100)]
        .map(|(name, volume)| (name, Settings { volume, muted: false, ..now }));
    choose("Sound", &[&[("Mute", Settings { muted: true, ..now })], &volumes[..]].concat());
    choose("Gamepad rumble", &[("On", true), ("Off", false)].map(|(name, rumble)| (name, Settings { rumble, ..now })));
    sheet.heading("Window");
    sheet.row([Button::new("full-screen", "Full screen", Action::FullScreen)]);
}
