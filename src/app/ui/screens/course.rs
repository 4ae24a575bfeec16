//! The lessons of both games, and how far the player is with each.

use crate::app::ui::button::{Button, SPACING, strip};
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::{Canvas, Kit, caption, within};
use crate::app::ui::style::{bold, regular};
use crate::archive::Progress;
use crate::coach::{Lesson, course};
use crate::rules::Game;
use crate::session::{Destination, english};
use bevy::prelude::Result;
use bevy_egui::egui::{ProgressBar, Rect, Ui, vec2};

pub fn draw(mut canvas: Canvas) -> Result {
    canvas.draw("course", |kit, ui| {
        let mut games = Game::ALL;
        games.rotate_left(kit.session.game() as usize);
        super::page(kit, ui, "Learn", &[], |kit, ui| {
            for game in games {
                kit.heading(ui, game.rules().title());
                let (progress, lessons): (_, Vec<_>) =
                    (kit.session.archive().learning.progress(game), (1..).zip(course(game)).collect());
                super::tiles(ui, &lessons, 68.0, |ui, rect, &(number, lesson)| {
                    draw_lesson(kit, ui, rect, (game, number), lesson, &progress)
                });
            }
        });
    })
}

fn draw_lesson(
    kit: &mut Kit,
    ui: &mut Ui,
    rect: Rect,
    (game, number): (Game, usize),
    lesson: &Lesson,
    progress: &Progress,
) {
    let (title, record, palette) =
        (format!("{number}. {}", lesson.title), english::lesson_record(progress, lesson), kit.palette);
    let button =
        Button::new(format!("lesson-{}", lesson.id), format!("{title}; {record}"), Destination::Lesson(game, number));
    let room = super::board_tile(kit, ui, rect, button, Some(&lesson.steps[0].board(game)));
    let mut words = within(ui, room.shrink2(vec2(9.0, 3.0)));
    words.spacing_mut().item_spacing.y = SPACING / 3.0;
    caption(&mut words, title, bold(15.5), palette.text);
    caption(&mut words, english::capital(record), regular(13.0), palette.quiet_text);
    let share = progress.steps_done(lesson) as f32 / lesson.steps.len() as f32;
    if share == 1.0 {
        Icon::Check.paint(ui.painter(), room.right_bottom() - vec2(16.0, 16.0), 18.0, palette.good);
    } else if share > 0.0 {
        let bar = strip(&mut words, 5.0);
        words.place(bar, ProgressBar::new(share).desired_height(5.0).fill(palette.accent));
    }
}
