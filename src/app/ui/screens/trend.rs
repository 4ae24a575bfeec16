//! Ratings and the latest results, as lines that rise with each win and fall with each loss.

use crate::app::Role;
use crate::app::layout::cut_top;
use crate::app::ui::button::strip;
use crate::app::ui::kit::Kit;
use crate::app::ui::style::{bold, regular};
use crate::archive::Results;
use crate::session::{Ending, english};
use bevy_egui::egui::{Align2, Stroke, Ui, lerp, pos2, remap};

const GAMES_SHOWN: usize = 30;

/// `latest` has the newest first.
pub fn draw_results(kit: &mut Kit, ui: &mut Ui, latest: &[Ending]) {
    let step = |ending: &Ending| match ending {
        Ending::Win => 1,
        Ending::Draw => 0,
        Ending::Loss => -1,
    };
    let steps: Vec<i16> = latest.iter().rev().map(step).collect();
    let count = |wanted| steps.iter().filter(|&&step| step == wanted).count() as u32;
    let results = english::results(Results { wins: count(1), draws: count(0), losses: count(-1) });
    let title = match steps.len() {
        0 => "No results yet".into(),
        1 => "Your first result".into(),
        count => format!("Your last {count} results"),
    };

    let heights = (0..=steps.len()).map(|played| f32::from(steps[..played].iter().sum::<i16>()));
    draw_chart(kit, ui, "trend", [&title, &results], &heights.collect::<Vec<_>>(), 1.0);
}

pub fn draw_ratings(kit: &mut Kit, ui: &mut Ui) {
    let archive = &kit.session.archive().games;
    let games = archive.rated_games();
    for &game in &games {
        let history = archive.history(game);
        let shown = history.games.len().min(2 * GAMES_SHOWN);
        let ratings: Vec<_> = (0..=shown).rev().map(|games| history.before(games) as f32).collect();
        let title = format!("{} rating: {}", game.title(), history.rating());
        draw_chart(
            kit,
            ui,
            &format!("rating-{}", String::from(game)),
            [&title, &english::count(history.games.len(), "game")],
            &ratings,
            25.0,
        );
    }
    if !games.is_empty() {
        kit.note(ui, "relative", english::RATING_IS_RELATIVE);
    }
}

/// The line has at least `room` above and below where it starts.
fn draw_chart(kit: &mut Kit, ui: &mut Ui, id: &str, [title, note]: [&str; 2], heights: &[f32], room: f32) {
    let (card, palette) = (strip(ui, 108.0), kit.palette);
    kit.paint_surface(ui, card, palette.card);
    let (painter, mut area) = (ui.painter(), card.shrink(14.0));
    let top = cut_top(&mut area, 16.0, 14.0);
    painter.text(top.left_center(), Align2::LEFT_CENTER, title, bold(14.5), palette.text);
    painter.text(top.right_center(), Align2::RIGHT_CENTER, note, regular(13.5), palette.quiet_text);

    let widen = |(low, high): (f32, f32), &height: &f32| (low.min(height), high.max(height));
    let (lowest, highest) = heights.iter().fold((heights[0] - room, heights[0] + room), widen);
    let place = |(played, &height): (usize, &f32)| {
        let along = played as f32 / (heights.len() - 1).max(8) as f32;
        pos2(lerp(area.x_range(), along), remap(height, lowest..=highest, area.bottom()..=area.top()))
    };
    let points: Vec<_> = heights.iter().enumerate().map(place).collect();
    painter.hline(area.x_range(), points[0].y, Stroke::new(1.0, palette.button_hover));
    painter.line(points.clone(), Stroke::new(2.0, palette.accent));
    let dotted = if points.len() <= GAMES_SHOWN + 1 { &points[..] } else { &[] };
    for pair in dotted.windows(2) {
        let colour =
            [palette.good, palette.quiet_text, palette.bad][(pair[1].y.total_cmp(&pair[0].y) as i8 + 1) as usize];
        painter.circle(pair[1], 3.5, colour, Stroke::new(1.5, palette.card));
    }
    kit.list(ui, id, Role::Text, format!("{title}; {note}."), card, None);
}
