use crate::app::{ui::sheet::Sheet, view::Device};
use crate::opponents::Opponent;
use crate::session::{COMMANDS, Session, english};

const KEYS: &[(&str, &str)] = &[
    ("Arrows, Enter", "choose a move, and play it"),
    ("Letters", "go to the command box"),
    ("Tab", "goes to the next control"),
    ("Esc", "goes between the board and the panel"),
    ("Shift+Left or Right", "step through the game"),
    ("Ctrl+Z, Ctrl+Y", "undo and redo"),
    ("Page Up or Down", "scroll"),
    ("F11", "full screen"),
];

const BUTTONS: &[(&str, &str)] = &[
    ("D-pad or stick", "chooses a move or a control"),
    ("A", "plays or presses it"),
    ("B", "goes between the board and the panel"),
    ("X, Y", "undo and hint"),
    ("Bumpers", "step through the game"),
    ("Start, Select", "the menu, and the board in words"),
];

pub fn draw(sheet: &mut Sheet, session: &Session) {
    let game = session.shown().game();
    super::title(sheet, game.rules().title());
    sheet.card("rules", game.rules().explanation(), sheet.palette.text);
    sheet.heading("Opponents");
    Opponent::all(game).iter().for_each(|opponent| sheet.definition(&opponent.level.to_string(), opponent.description));
    let mut devices = [("Keyboard", KEYS), ("Gamepad", BUTTONS)];
    devices.rotate_left((sheet.view.device == Device::Gamepad).into());
    for (device, bindings) in devices {
        sheet.heading(device);
        bindings.iter().for_each(|(input, effect)| sheet.definition(input, effect));
    }
    sheet.heading("Commands");
    COMMANDS.iter().for_each(|command| sheet.definition(&english::usage(command), command.purpose));
}
