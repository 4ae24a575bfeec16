//! The latest results as a line, which rises with each win and falls with each loss.

use crate::app::Role;
use crate::app::layout::cut_top;
use crate::app::ui::button::strip;
use crate::app::ui::kit::Kit;
use crate::app::ui::style::{bold, regular};
use crate::archive::{Record, Results};
use crate::session::english;
use bevy_egui::egui::{Align2, Stroke, Ui, lerp, pos2, remap};

const GAMES_SHOWN: usize = 30;

/// `games` has the newest first.
pub fn draw(kit: &mut Kit, ui: &mut Ui, games: &[&Record]) {
    let step = |game: &&Record| {
        let own = game.rivals()?.lone_human().filter(|_| game.row().is_over() && !game.is_deleted())?;
        Some(game.row().winner().map_or(0, |winner| if winner == own { 1 } else { -1 }))
    };
    let mut steps: Vec<i16> = games.iter().filter_map(step).take(GAMES_SHOWN).collect();
    steps.reverse();
    let count = |wanted| steps.iter().filter(|&&step| step == wanted).count() as u32;
    let results = english::results(Results { wins: count(1), draws: count(0), losses: count(-1) });
    let title = match steps.len() {
        0 => "No results yet".into(),
        1 => "Your first result".into(),
        count => format!("Your last {count} results"),
    };

    let (card, palette) = (strip(ui, 108.0), kit.palette);
    kit.paint_surface(ui, card, palette.card);
    let (painter, mut area) = (ui.painter(), card.shrink(14.0));
    let top = cut_top(&mut area, 16.0, 14.0);
    painter.text(top.left_center(), Align2::LEFT_CENTER, &title, bold(14.5), palette.text);
    painter.text(top.right_center(), Align2::RIGHT_CENTER, &results, regular(13.5), palette.quiet_text);

    let heights: Vec<_> = (0..=steps.len()).map(|played| f32::from(steps[..played].iter().sum::<i16>())).collect();
    let (lowest, highest) =
        heights.iter().fold((-1.0_f32, 1.0_f32), |(low, high), &height| (low.min(height), high.max(height)));
    let place = |played: usize, height: f32| {
        pos2(
            lerp(area.x_range(), played as f32 / steps.len().max(8) as f32),
            remap(height, lowest..=highest, area.bottom()..=area.top()),
        )
    };
    let points: Vec<_> = heights.iter().enumerate().map(|(played, &height)| place(played, height)).collect();
    painter.hline(area.x_range(), points[0].y, Stroke::new(1.0, palette.button_hover));
    painter.line(points.clone(), Stroke::new(2.0, palette.accent));
    for (&point, step) in points[1..].iter().zip(&steps) {
        painter.circle(
            point,
            3.5,
            [palette.bad, palette.quiet_text, palette.good][(step + 1) as usize],
            Stroke::new(1.5, palette.card),
        );
    }
    kit.list(ui, "trend", Role::Text, format!("{title}: {results}."), card, None);
}
