//! Picking what the puzzles are about, with the player's record at each.

use crate::app::ui::button::Button;
use crate::app::ui::kit::{Canvas, caption};
use crate::app::ui::style::{bold, regular};
use crate::coach::Theme;
use crate::session::{Destination, english};
use bevy::prelude::Result;
use bevy_egui::egui::vec2;

pub fn draw(mut canvas: Canvas) -> Result {
    canvas.draw("themes", |kit, ui| {
        let (game, archive) = (kit.session.game().plain(), kit.session.archive());
        let progress = archive.learning.progress(game);
        let choices: Vec<_> = [None].into_iter().chain(Theme::all(game).iter().copied().map(Some)).collect();
        super::page(kit, ui, "Themes", &[], |kit, ui| {
            super::tiles(ui, &choices, 54.0, |ui, rect, &theme| {
                let (id, name, record) = theme.map_or(
                    ("any", "Any theme", "By rank, with your own errors as they fall due".into()),
                    |theme| {
                        (
                            theme.id(),
                            english::theme_name(game, theme),
                            english::capital(english::theme_record(
                                &progress,
                                theme,
                                archive.learning.waiting_drills(game, theme).len(),
                            )),
                        )
                    },
                );
                let button =
                    Button::new(format!("theme-{id}"), format!("{name}. {record}"), Destination::Theme(game, theme));
                let mut words = kit.tile(ui, rect, button.on(theme == progress.theme), vec2(14.0, 8.0));
                let is_weak = theme.is_some() && theme == progress.weakest_theme();
                caption(&mut words, name, bold(15.5), kit.palette.text);
                caption(
                    &mut words,
                    record,
                    regular(13.0),
                    if is_weak { kit.palette.bad } else { kit.palette.quiet_text },
                );
            });
        });
    })
}
