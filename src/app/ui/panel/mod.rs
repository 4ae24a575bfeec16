//! The panel beside the board: one for each activity.

mod exercises;
mod graph;
mod move_list;
mod playing;
mod studying;

use super::{button::Button, sheet::Sheet};
use crate::session::{Activity, Aid, Hint, Intent, Reading, Session, Source};

pub fn draw(sheet: &mut Sheet, session: &Session) {
    match session.activity() {
        Activity::Playing => playing::draw(sheet, session),
        Activity::Studying(study) => studying::draw(sheet, session, study),
        Activity::FindingPuzzle(_) => exercises::draw_puzzle(sheet, session, None),
        Activity::Exercising(exercise) => match exercise.source {
            Source::Puzzle(_) => exercises::draw_puzzle(sheet, session, Some(exercise)),
            Source::Retry { index, count, .. } => exercises::draw_retry(sheet, session, exercise, index + 1 == count),
        },
    }
}

fn hint_button(session: &Session) -> Button {
    Button::new("hint", if session.coaching().hint_given() > Hint::None { "Show move" } else { "Hint" }, Aid::Hint)
        .enabled(session.awaits_person())
}

fn coach_switches(sheet: &mut Sheet, session: &Session) {
    sheet.row([
        Button::new("analysis", "Analysis", Aid::ToggleAnalysis).on(session.settings().analysis),
        Button::new("threats", "Threats", Aid::ToggleThreats).on(session.settings().threats),
        Button::new("status", "Status", Reading::Status),
    ]);
}

fn copy_buttons(sheet: &mut Sheet) {
    sheet.row([
        Button::new("copy-link", "Copy link", Intent::CopyLink),
        Button::new("copy-moves", "Copy moves", Intent::CopyMoves),
    ]);
}
