use super::{copy_buttons, hint_button};
use crate::app::ui::icons::Icon;
use crate::app::ui::{button::Button, sheet::Sheet};
use crate::coach::PuzzleOrder;
use crate::session::{Attempt, Intent, Retry, Session};
use bevy_egui::egui::{Rect, vec2};

pub fn draw_retry(sheet: &mut Sheet, session: &Session, retry: &Retry) {
    let is_last = retry.number.0 == retry.number.1;
    sheet.row([
        Button::new("try-again", if is_last { "Finish" } else { "Next error" }, Intent::TryAgain)
            .primary(!retry.is_at_error()),
        hint_button(session),
        Button::new("undo", "Undo", Intent::Undo).icon(Icon::Undo).enabled(session.can_undo()),
    ]);
    sheet.card("task", &retry.task(), sheet.palette.text);
    sheet.row([Button::new("to-review", "Back to the review", Intent::Goto(retry.ply + 1))]);
}

pub fn draw_puzzle(sheet: &mut Sheet, session: &Session, attempt: &Attempt) {
    sheet.row([Button::new("new", "Next puzzle", Intent::New).primary(attempt.is_solved), hint_button(session)]);
    sheet.card("task", &attempt.task(), sheet.palette.text);
    let daily = if session.has_solved_daily() { "Puzzle of the day: solved" } else { "Puzzle of the day" };
    sheet.row([Button::new("daily", daily, Intent::Daily).on(attempt.day.is_some())]);

    let (progress, top_rank) = (session.puzzle_progress(), PuzzleOrder::top_rank(attempt.order.game));
    sheet.heading("Progress");
    let bar = sheet.strip(10.0);
    let step = (bar.width() + 4.0) / f32::from(top_rank + 1);
    for rank in 0..=top_rank {
        let segment = Rect::from_min_size(bar.min + vec2(f32::from(rank) * step, 0.0), vec2(step - 4.0, bar.height()));
        sheet.surface(segment, if rank <= progress.rank { sheet.palette.accent } else { sheet.palette.button });
    }
    let (level, levels) = (progress.rank.min(top_rank) + 1, top_rank + 1);
    let rule = "Solve one with no slip and no hint to go up a level.";
    sheet.text("progress", &format!("Level {level} of {levels}, with {} solved. {rule}", progress.solved));
    copy_buttons(sheet);
}
