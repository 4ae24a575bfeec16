//! The panel beside the board: one for each activity.

mod exercises;
mod graph;
mod move_list;
mod playing;
mod studying;

use super::{button::Button, sheet::Sheet};
use crate::session::{Activity, Intent, Session};

pub fn draw(sheet: &mut Sheet, session: &Session) {
    match session.activity() {
        Activity::Playing => playing::draw(sheet, session),
        Activity::Studying(study) => studying::draw(sheet, session, study),
        Activity::Retrying(retry) => exercises::draw_retry(sheet, session, retry),
        Activity::Puzzling(attempt) => exercises::draw_puzzle(sheet, session, attempt),
    }
}

fn hint_button(session: &Session) -> Button {
    Button::new("hint", if session.has_given_idea() { "Show move" } else { "Hint" }, Intent::Hint)
        .enabled(session.awaits_person())
}

fn coach_switches(sheet: &mut Sheet, session: &Session) {
    sheet.row([
        Button::new("analysis", "Analysis", Intent::ToggleAnalysis).on(session.settings().analysis),
        Button::new("threats", "Threats", Intent::ToggleThreats).on(session.settings().threats),
        Button::new("status", "Status", Intent::Status),
    ]);
}

fn copy_buttons(sheet: &mut Sheet) {
    sheet.row([
        Button::new("copy-link", "Copy link", Intent::CopyLink),
        Button::new("copy-moves", "Copy moves", Intent::CopyMoves),
    ]);
}
