//! The pages that take the board's place.

mod games;
mod help;
mod settings;

use super::{header, sheet::Sheet};
use crate::app::{Page, view::Device};
use crate::session::Session;

pub fn draw(sheet: &mut Sheet, session: &Session) {
    match sheet.view.page {
        Page::Games(first) => games::draw(sheet, session, first),
        Page::Settings => settings::draw(sheet, session.settings()),
        Page::Help => help::draw(sheet, session),
        Page::Menu | Page::Board => {
            title(sheet, "Fourfold");
            header::destinations(Page::Menu, session, "menu").into_iter().for_each(|button| sheet.row([button]));
        }
    }
}

fn title(sheet: &mut Sheet, text: &str) {
    sheet.title(text);
    match sheet.view.device {
        Device::Keyboard => sheet.text("way-out", "Esc goes back to the board."),
        Device::Gamepad => sheet.text("way-out", "B goes back to the board."),
        Device::Mouse | Device::Touch => {}
    }
}
