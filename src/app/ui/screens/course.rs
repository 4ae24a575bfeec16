//! What to learn next, the openings, and the lessons of both games with how far the player is in each.

use crate::app::ui::button::{Button, SPACING, strip};
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::{Canvas, Kit, caption, within};
use crate::app::ui::messages;
use crate::app::ui::style::{bold, regular};
use crate::app::{Action, Screen};
use crate::archive::Progress;
use crate::coach::Theme;
use crate::coach::{Lesson, course};
use crate::rules::Game;
use crate::rules::Line;
use crate::session::{Destination, english};
use bevy::prelude::Result;
use bevy_egui::egui::{ProgressBar, Rect, Ui, vec2};

pub fn draw(mut canvas: Canvas) -> Result {
    canvas.draw("course", |kit, ui| {
        let mut games = Game::ALL;
        games.rotate_left(kit.session.game().kind() as usize);
        super::page(kit, ui, "Learn", &[], |kit, ui| {
            draw_suggestion(kit, ui);
            draw_tools(kit, ui);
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

/// Its height is fixed, so that nothing moves when the suggestion comes.
fn draw_suggestion(kit: &mut Kit, ui: &mut Ui) {
    kit.heading(ui, "Next for you");
    let (rect, palette) = (strip(ui, 92.0), kit.palette);
    let (title, reason, action) = match kit.session.suggestion() {
        Some(found) => (english::remedy(&found), english::habit(&found), Action::from(found.destination())),
        None => ("Looking through your games…".into(), String::new(), Action::Open(Screen::Course)),
    };
    let button = Button::new("suggestion", format!("{title}. {reason}"), action).within("Next for you");
    let mut words = kit.tile(ui, rect, button, vec2(14.0, 10.0));
    caption(&mut words, title, bold(16.5), palette.accent);
    let room = words.available_rect_before_wrap().translate(vec2(0.0, 2.0));
    ui.painter().galley(room.min, messages::fit_from(14.0, ui, &reason, palette.text, room), palette.text);
}

fn draw_tools(kit: &mut Kit, ui: &mut Ui) {
    let due = kit.session.archive().learning.waiting_drills(Game::FourInARow, Theme::Openings).len();
    let drill =
        Button::new("drill", format!("Drill: {due} due"), Destination::Theme(Game::FourInARow, Some(Theme::Openings)));
    let buttons = [
        Button::new("openings", "Openings", Destination::Openings(Some(Line::new(Game::FourInARow)))),
        drill.enabled(due > 0),
        Button::new("set-up", "Set up a position", Destination::SetUp).caption("Set up"),
    ];
    kit.row(ui, buttons);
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
