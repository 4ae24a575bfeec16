//! The screen with the board: a game, a review or an exercise.

mod banner;
mod bar;
mod command_box;
mod detail;
mod graph;
mod live;
mod marks;
mod message;
mod openings;
mod overlay;
mod players;
mod result;
mod sketch;

pub use detail::move_list;
pub use message::learn_button;

use super::kit::Canvas;
use super::{header, messages};
use crate::archive::Slot;
use crate::session::{Activity, Session, Source, english};
use bevy::prelude::Result;

pub fn draw(mut canvas: Canvas) -> Result {
    canvas.draw("play", |kit, ui| {
        let (layout, session) = (kit.layout, kit.session);
        let review = session.activities().study().and_then(|study| study.review(session.coaching()));
        header::draw(kit, ui, layout.header, &title(session));
        players::draw(kit, ui, review.as_ref());
        overlay::draw(kit, ui);
        let has_result = session.has_result();
        if has_result {
            result::draw(kit, ui);
        }
        if !has_result || layout.is_wide() {
            message::draw(kit, ui, layout.message, review.as_ref());
        }
        command_box::draw(kit, ui);
        if let Some(area) = layout.detail
            && kit.notices.answer.is_none()
        {
            detail::draw(kit, ui, if has_result { result::above(area) } else { area }, review.as_ref());
        }
        bar::draw(kit, ui, review.as_ref());
        messages::draw_answer(kit, ui, layout.answer);
    })
}

fn title(session: &Session) -> String {
    let game = session.game();
    match session.activity() {
        Activity::Live(_) if let Some(game) = session.live_on_board() => live::title(game).into(),
        Activity::Playing | Activity::Live(_) if game == game.standard() => game.rules().title().into(),
        Activity::Playing | Activity::Live(_) => {
            format!(
                "{}×{} {}",
                game.size().columns(),
                game.size().rows(),
                if game.has_swap() { "with swap" } else { "board" }
            )
        }
        Activity::Studying(_) if session.activities().is_on_set_up() => "Analysis".into(),
        Activity::Studying(study) => english::short_bookmark(study.bookmark()),
        Activity::FindingPuzzle(_) => "Puzzle".into(),
        Activity::Showing(_) => "Why".into(),
        Activity::Exploring(_) => "Openings".into(),
        Activity::SettingUp(_) => "Set up a position".into(),
        Activity::Exercising(exercise) => match &exercise.source {
            Source::Puzzle(Slot::Daily, _) => "Daily puzzle".into(),
            Source::Puzzle(..) => "Puzzle".into(),
            Source::Lesson(place) => format!("Lesson {}", place.lesson + 1),
            Source::Retry(error) => format!("Error {} of {}", error.number, error.count),
        },
    }
}
