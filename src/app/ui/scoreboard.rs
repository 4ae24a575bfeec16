//! Whose turn it is, and the score.

use super::style::{bold, regular};
use super::{Role, icons, sheet::Sheet};
use crate::rules::Side;
use crate::session::{Activity, Aim, Session, Source, english};
use bevy_egui::egui::{Align2, Rect, pos2, vec2};

pub fn draw(sheet: &mut Sheet, session: &Session, area: Rect) {
    let (shown, palette, scale) = (session.shown(), sheet.palette, (area.height() / 56.0).max(0.86));
    sheet.surface(area, palette.card);
    let (mut inner, mut side) = (area.shrink2(vec2(14.0 * scale, 0.0)), Some(shown.side_to_move()));
    let (headline, note) = match session.activity() {
        Activity::Playing => (english::headline(shown), None),
        Activity::Studying(study) => (english::headline(shown), Some(english::bookmark(study.bookmark()))),
        Activity::FindingPuzzle(_) => ("Puzzle".into(), Some(String::new())),
        Activity::Exercising(exercise) => match (&exercise.source, exercise.task.aim) {
            (Source::Retry { index, count, .. }, _) => {
                (english::headline(shown), Some(format!("Error {} of {count}", index + 1)))
            }
            (Source::Puzzle(in_hand), aim) => {
                side = Some(Side::Red);
                let headline = match aim {
                    _ if !exercise.is_open() => "Solved".into(),
                    Aim::WinIn(moves) => format!("Win in {moves}"),
                    _ => "Save the game".into(),
                };
                (headline, Some(if in_hand.day.is_some() { "Puzzle of the day" } else { "Puzzle" }.into()))
            }
        },
    };
    let (right, spoken) = match note {
        Some(note) => (
            sheet.write(
                inner.right_center(),
                Align2::RIGHT_CENTER,
                &note,
                regular(15.0),
                palette.quiet_text,
                inner.width() / 2.0,
            ),
            note,
        ),
        None => draw_tally(sheet, session, inner, scale),
    };
    if let Some(side) = if shown.is_over() { shown.winner() } else { side } {
        icons::piece(&sheet.painter, palette, side, inner.left_center() + vec2(13.0 * scale, 0.0), 13.0 * scale);
        inner.min.x += 36.0 * scale;
    }
    sheet.write(
        inner.left_center(),
        Align2::LEFT_CENTER,
        &headline,
        bold(20.0 * scale),
        palette.text,
        right.left() - inner.left() - 8.0,
    );
    sheet.list("turn", Role::Heading, headline, area.with_max_x(right.left()), None);
    sheet.list("score", Role::Text, spoken, area.with_min_x(right.left()), None);
}

/// Returns the room that it took, and its words.
fn draw_tally(sheet: &Sheet, session: &Session, area: Rect, scale: f32) -> (Rect, String) {
    let ((players, tally), palette) = (session.tally(), sheet.palette);
    let name = |side| english::name(players, side);
    let columns = [Some(Side::Red), None, Some(Side::Yellow)]
        .map(|side| (side, side.map_or(tally.draws, |side| tally.wins_of(players, side))));
    let mut right = area.right();
    for (side, count) in columns.into_iter().rev() {
        let (label, number) = (side.map_or("Draws".into(), name), count.to_string());
        let (number_width, icon_width) =
            (sheet.text_width(&number, bold(17.0 * scale)), if side.is_some() { 16.0 * scale } else { 0.0 });
        let width = sheet.text_width(&label, regular(12.5)).max(number_width + icon_width);
        let centre = pos2(right - width / 2.0, area.center().y);
        let start = centre + vec2(-(number_width + icon_width) / 2.0, -8.0 * scale);
        side.inspect(|&side| icons::piece(&sheet.painter, palette, side, start + vec2(6.0 * scale, 0.0), 6.0 * scale));
        sheet.painter.text(
            start + vec2(icon_width, 0.0),
            Align2::LEFT_CENTER,
            number,
            bold(17.0 * scale),
            palette.text,
        );
        sheet.painter.text(
            centre + vec2(0.0, 11.0 * scale),
            Align2::CENTER_CENTER,
            label,
            regular(12.5),
            palette.quiet_text,
        );
        right -= width + 12.0 * scale;
    }
    (area.with_min_x(right + 12.0 * scale), format!("Score: {}", english::tally(players, tally)))
}
