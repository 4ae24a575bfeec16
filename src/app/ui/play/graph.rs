//! Who was winning after each move: Red above the line, Yellow below, and a nearer win taller.
//! An estimate is a faint bar, as tall as the lead in sample games.

use crate::app::Role;
use crate::app::ui::{kit::Kit, pictures};
use crate::coach::Review;
use crate::rules::Side;
use crate::session::{Study, english};
use crate::solver::{Forecast, Outlook};
use bevy_egui::egui::{Rect, Stroke, Ui, pos2, vec2};

pub fn draw(kit: &mut Kit, ui: &Ui, whole: Rect, study: &Study, review: &Review) {
    let (painter, palette, radius) = (ui.painter(), kit.palette, (whole.height() / 4.6).min(7.0));
    let area = whole.with_min_x(whole.left() + 2.0 * radius + 6.0);
    let (middle, width) = (area.center().y, area.width() / review.grades.len() as f32);
    for (side, up) in [(Side::Red, -1.0), (Side::Yellow, 1.0)] {
        pictures::piece(
            painter,
            palette,
            side,
            pos2(whole.left() + radius, middle + up * area.height() * 0.27),
            radius,
        );
    }
    painter.hline(area.x_range(), middle, Stroke::new(1.0, palette.quiet_text));

    let mut spells: Vec<(usize, Option<Side>)> = Vec::new();
    for ply in review.start..review.start + review.grades.len() {
        let (position, outlook, is_error) = match (review.at(ply), review.guess_at(ply)) {
            (Some(grade), _) => (grade.position, Outlook::Proved(grade.score()), grade.verdict().is_error()),
            (_, Some(guess)) => (guess.position, guess.outlook(), guess.is_suspect()),
            _ => continue,
        };
        let (mover, left) = (study.game.first.after(ply), area.left() + (ply - review.start) as f32 * width);
        let proved_height = |moves: u8| 0.3 + 0.7 * 0.85_f32.powi(i32::from(moves) - 1);
        let (lead, strength) = match outlook {
            Outlook::Proved(score) => match score.forecast(&position) {
                Forecast::WinsIn(moves) => (Some((mover, proved_height(moves))), 1.0),
                Forecast::LosesIn(moves) => (Some((!mover, proved_height(moves))), 1.0),
                Forecast::Draws => (None, 1.0),
            },
            Outlook::Likely(percent) => {
                (Some((if percent > 50 { mover } else { !mover }, f32::from(percent.abs_diff(50)) / 50.0)), 0.45)
            }
        };
        let column = Rect::from_min_size(pos2(left, area.top()), vec2(width, area.height()));
        if ply + 1 == study.shown.line.shared_length(&study.game.line) {
            painter.rect_filled(column.expand2(vec2(0.5, 2.0)), 3.0, palette.accent.gamma_multiply(0.3));
        }
        if let Some((side, share)) = lead {
            let height = area.height() / 2.0 * share;
            let tip = if side == Side::Red { middle - height } else { middle + height };
            painter.rect_filled(
                Rect::from_two_pos(pos2(left + 0.75, middle), pos2(left + width - 0.75, tip)),
                1.5,
                palette.side(side).gamma_multiply(strength),
            );
        }
        if is_error {
            painter.circle(column.center(), 2.5, palette.text, Stroke::new(1.5, palette.card));
        }
        let leader = lead.map(|(side, _)| side);
        if Some(ply) >= review.proved_from() && spells.last().is_none_or(|&(_, last)| last != leader) {
            spells.push((ply + 1, leader));
        }
    }
    let describe = |&(number, side): &(usize, Option<Side>)| {
        format!(" From move {number}: {}.", side.map_or("level", english::side))
    };
    kit.list(
        ui,
        "graph",
        Role::Text,
        format!(
            "Who was winning.{}{}",
            english::reach(review).map(|reach| format!(" {reach}")).unwrap_or_default(),
            spells.iter().map(describe).collect::<String>()
        ),
        whole,
        None,
    );
}
