//! Every move of a game, on a screen that has no room for them beside the board.

use crate::app::ui::{kit::Canvas, play};
use bevy::prelude::Result;

pub fn draw(mut canvas: Canvas) -> Result {
    canvas.draw("moves", |kit, ui| {
        let review = kit.session.activities().study().and_then(|study| study.review(kit.session.coaching()));
        super::page(kit, ui, "Moves", &[], |kit, ui| play::move_list(kit, ui, review.as_ref()));
    })
}
