//! The name, the choice of game, and the way to each page.

use super::icons::{self, Icon};
use super::style::bold;
use super::{button::Button, sheet::Sheet};
use crate::app::{Page, input::Action, layout::Layout};
use crate::rules::{Game, Side};
use crate::session::{Destination, Session};
use bevy_egui::egui::{Align2, Rect, vec2};

const NAME_WIDTH: f32 = 164.0;

pub fn draw(sheet: &mut Sheet, session: &Session, area: Rect, is_wide: bool) {
    let choose = |game: Game| {
        Button::new(game.rules().id(), game.rules().title(), Destination::Game(game)).on(game == session.shown().game())
    };
    let mut games = Vec::from(Game::ALL.map(choose));
    if !is_wide {
        games.push(match sheet.view.page {
            Page::Board => Button::new("menu", "Menu", Action::Open(Page::Menu)).icon(Icon::Menu),
            _ => Button::new("menu", "Back to the board", Action::Open(Page::Board)).icon(Icon::Close),
        });
        return sheet.row_in(area, &games);
    }
    for (side, offset) in
        [(Side::Red, (-1.0, -1.0)), (Side::Yellow, (1.0, -1.0)), (Side::Yellow, (-1.0, 1.0)), (Side::Red, (1.0, 1.0))]
    {
        icons::piece(
            &sheet.painter,
            sheet.palette,
            side,
            area.left_center() + vec2(16.0, 0.0) + vec2(offset.0, offset.1) * 8.5,
            7.5,
        );
    }
    sheet.painter.text(
        area.left_center() + vec2(42.0, 0.0),
        Align2::LEFT_CENTER,
        "Fourfold",
        bold(24.0),
        sheet.palette.text,
    );
    let games_left = area.left() + NAME_WIDTH;
    sheet.row_in(area.with_min_x(games_left).with_max_x(games_left + sheet.row_width(&games) + 60.0), &games);
    let pages = destinations(sheet.view.page, session, "nav").map(Button::tab);
    sheet.row_in(area.with_min_x(area.right() - sheet.row_width(&pages).max(Layout::PANEL_WIDTH)), &pages);
}

pub fn destinations(page: Page, session: &Session, prefix: &str) -> [Button; 5] {
    let is_puzzling = session.activity().is_puzzling();
    let to_puzzles = if is_puzzling { Action::Open(Page::Board) } else { Destination::Puzzle.into() };
    [
        ("Play", Destination::Play.into(), page == Page::Board && !is_puzzling),
        ("Puzzles", to_puzzles, page == Page::Board && is_puzzling),
        ("Games", Action::Open(Page::Games(0)), matches!(page, Page::Games(_))),
        ("Settings", Action::Open(Page::Settings), page == Page::Settings),
        ("Help", Action::Open(Page::Help), page == Page::Help),
    ]
    .map(|(name, action, is_here)| Button::new(format!("{prefix}-{}", name.to_lowercase()), name, action).on(is_here))
}
