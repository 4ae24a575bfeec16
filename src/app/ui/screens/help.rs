//! The rules, the opponents, and every way to play.

use crate::app::bindings::keys_for;
use crate::app::ui::button::strip;
use crate::app::ui::kit::{Canvas, Kit, rich};
use crate::app::ui::pictures;
use crate::app::ui::style::regular;
use crate::app::{Device, Machine, Role, Shortcut};
use crate::coach::glossary;
use crate::opponents::Opponent;
use crate::session::{COMMANDS, english};
use bevy::prelude::{Res, Result};
use bevy_egui::egui::Ui;

const BUTTONS: [(&str, &str); 6] = [
    ("D-pad or stick", "chooses a move or a control"),
    ("A", "plays or presses it"),
    ("B", "goes back, or between the board and its buttons"),
    ("X, Y", "undo and hint"),
    ("Bumpers", "step through the game"),
    ("Start, Select", "the menu, and the board in words"),
];

fn keys(is_mac: bool) -> Vec<(String, &'static str)> {
    let both = |first, second| format!("{}, {}", keys_for(first, is_mac), keys_for(second, is_mac));
    vec![
        ("Arrows, Enter".into(), "choose a move, and play it"),
        ("Letters".into(), "go to the command box"),
        ("Tab".into(), "goes to the next control"),
        ("Esc".into(), "goes back, or between the board and its buttons"),
        (both(Shortcut::Earlier, Shortcut::Later), "step through the game"),
        (both(Shortcut::Undo, Shortcut::Redo), "undo and redo"),
        ("Page Up, Page Down".into(), "scroll"),
        (keys_for(Shortcut::FullScreen, is_mac), "full screen"),
    ]
}

pub fn draw(mut canvas: Canvas, machine: Res<Machine>) -> Result {
    canvas.draw("help", |kit, ui| {
        let game = kit.session.shown().game();
        super::page(kit, ui, "Rules and help", &[], |kit, ui| {
            kit.heading(ui, game.rules().title());
            kit.card(ui, |kit, ui| {
                let picture = strip(ui, 72.0);
                pictures::winning_shapes(ui.painter(), kit.palette, game, picture);
                kit.paragraph(ui, "rules", Role::Text, rich(english::rules(game), regular(16.0), kit.palette.text));
            });
            section(
                kit,
                ui,
                "Opponents",
                Opponent::all(game).iter().map(|opponent| (opponent.level.to_string(), opponent.description)),
            );
            section(
                kit,
                ui,
                "The coach's terms",
                glossary().iter().map(|term| (english::capital(term.name.clone()), term.meaning.as_str())),
            );
            let mut devices = [
                ("Keyboard", keys(machine.is_mac)),
                ("Gamepad", BUTTONS.map(|(name, effect)| (name.into(), effect)).into()),
            ];
            devices.rotate_left((kit.view.device == Device::Gamepad).into());
            devices.into_iter().for_each(|(device, bindings)| section(kit, ui, device, bindings));
            for group in COMMANDS.chunk_by(|a, b| a.topic == b.topic) {
                let commands = group.iter().map(|command| (english::usage(command), command.purpose));
                section(kit, ui, &format!("Commands: {}", english::topic(group[0].topic)), commands);
            }
        });
    })
}

fn section(kit: &mut Kit, ui: &mut Ui, title: &str, terms: impl IntoIterator<Item = (String, &'static str)>) {
    kit.heading(ui, title);
    kit.card(ui, |kit, ui| terms.into_iter().for_each(|(term, explanation)| kit.definition(ui, &term, explanation)));
}
