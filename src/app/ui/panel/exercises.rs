use super::{copy_buttons, hint_button};
use crate::app::ui::icons::Icon;
use crate::app::ui::{button::Button, sheet::Sheet};
use crate::coach::PuzzleOrder;
use crate::session::{Aid, Destination, Exercise, Intent, Session, Source, Step, english};
use bevy_egui::egui::{Rect, vec2};

pub fn draw_retry(sheet: &mut Sheet, session: &Session, retry: &Exercise, is_last: bool) {
    sheet.row([
        Button::new("try-again", if is_last { "Finish" } else { "Next error" }, Aid::TryAgain)
            .primary(!retry.is_open()),
        hint_button(session),
        Button::new("undo", "Undo", Intent::Undo).icon(Icon::Undo).enabled(session.can_undo()),
    ]);
    sheet.card("task", &english::task(&retry.brief()), sheet.palette.text);
    sheet.row([Button::new("to-review", "Back to the review", Step::To(retry.task.start.line.len() + 1))]);
}

pub fn draw_puzzle(sheet: &mut Sheet, session: &Session, puzzle: Option<&Exercise>) {
    let is_daily = puzzle.is_some_and(|puzzle| matches!(&puzzle.source, Source::Puzzle(held) if held.day.is_some()));
    sheet.row([
        Button::new("new", "Next puzzle", Intent::New).primary(puzzle.is_some_and(|puzzle| !puzzle.is_open())),
        hint_button(session),
    ]);
    sheet.card(
        "task",
        &puzzle.map_or("Finding a puzzle.".into(), |puzzle| english::task(&puzzle.brief())),
        sheet.palette.text,
    );
    let daily = if session.has_solved_daily() { "Puzzle of the day: solved" } else { "Puzzle of the day" };
    sheet.row([Button::new("daily", daily, Destination::Daily).on(is_daily)]);

    let (progress, top_rank) = (session.archive().progress(session.game()), PuzzleOrder::top_rank(session.game()));
    sheet.heading("Progress");
    let bar = sheet.strip(10.0);
    let step = (bar.width() + 4.0) / f32::from(top_rank + 1);
    for rank in 0..=top_rank {
        let segment = Rect::from_min_size(bar.min + vec2(f32::from(rank) * step, 0.0), vec2(step - 4.0, bar.height()));
        sheet.surface(segment, if rank <= progress.rank { sheet.palette.accent } else { sheet.palette.button });
    }
    let (rank, ranks) = (progress.rank.min(top_rank) + 1, top_rank + 1);
    let rule = "Solve one with no slip and no hint to go up a rank.";
    sheet.text("progress", &format!("Rank {rank} of {ranks}, with {} solved. {rule}", progress.solved));
    copy_buttons(sheet);
}
