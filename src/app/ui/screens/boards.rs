//! The part of the sheet for a new game that chooses its board.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use crate::app::choices::NextGame;
use crate::app::controls::Action;
use crate::app::ui::button::{Button, SPACING, strip};
use crate::app::ui::kit::{Kit, shrunk};
use crate::app::ui::pictures;
use crate::app::ui::style::{bold, regular};
use crate::protocol::Terms;
use crate::rules::{Contest, Game, Side, Size};
use crate::session::english;

pub const HEIGHT: f32 = 88.0;
/// Each with its swap rule, and what it is good for.
const OFFERED: [(Size, bool, &str); 4] = [
    (Size::of(5, 4), false, "Children"),
    (Size::of(6, 5), false, "Quick"),
    (Size::STANDARD, false, "Classic"),
    (Size::of(9, 9), true, "With swap"),
];

/// Choosing a game keeps the rest of the sheet as it is.
pub fn action_for(kit: &Kit, next: &NextGame, game: Game) -> Action {
    match next.live {
        Some(terms) => Action::ChooseLive(Terms { game, ..terms }),
        None => Action::Choose(kit.session.archive().games.moved_to(game, next.seat)),
    }
}

fn game_on(size: Size, has_swap: bool) -> Game {
    Game::in_a_row(size).with_swap(has_swap).expect("Four-in-a-Row has options")
}

pub fn draw_offered(kit: &mut Kit, ui: &mut Ui, row: Rect, next: &NextGame) {
    let (chosen, step) = (next.seat.game, (row.width() + SPACING) / (OFFERED.len() + 1) as f32);
    let place = |index: usize| {
        Rect::from_min_size(row.min + vec2(index as f32 * step, 0.0), vec2(step - SPACING, row.height()))
    };
    for (index, (size, has_swap, line)) in OFFERED.into_iter().enumerate() {
        let game = game_on(size, has_swap);
        let button =
            Button::new(format!("size-{size}"), format!("{}. {line}", spoken(size)), action_for(kit, next, game));
        draw_tile(kit, ui, place(index), button.on(game == chosen), Some(game), [&written(size), line]);
    }
    let is_other = !OFFERED.iter().any(|&(size, has_swap, _)| game_on(size, has_swap) == chosen);
    let button = Button::new("other-sizes", "Other sizes, and the swap rule", Action::ShowBoards(!next.shows_boards));
    let (game, name) = if is_other { (Some(chosen), written(chosen.size())) } else { (None, "Other".into()) };
    let line = match (next.shows_boards, is_other) {
        (true, _) => "Hide",
        (false, true) if chosen.has_swap() => "With swap…",
        (false, true) => "Change…",
        (false, false) => "4 to 10",
    };
    draw_tile(kit, ui, place(OFFERED.len()), button.on(is_other), game, [&name, line]);
}

fn draw_tile(kit: &mut Kit, ui: &mut Ui, rect: Rect, button: Button, game: Option<Game>, [name, line]: [&str; 2]) {
    let inside = kit.tile(ui, rect, button.within("Board"), vec2(3.0, 7.0)).max_rect();
    let (painter, palette, picture) = (ui.painter(), kit.palette, inside.with_max_y(inside.bottom() - 33.0));
    match game {
        Some(game) => {
            // All are drawn to one scale.
            let cells = vec2(game.size().columns().into(), game.size().rows().into());
            let area =
                Rect::from_center_size(picture.center(), cells * picture.size().min_elem() / cells.max_elem().max(8.0));
            pictures::board(painter, palette, &Contest::new(game, Side::Red), area);
        }
        None => drop(painter.text(picture.center(), Align2::CENTER_CENTER, "…", bold(22.0), palette.quiet_text)),
    }
    painter.text(inside.center_bottom() - vec2(0.0, 13.0), Align2::CENTER_BOTTOM, name, bold(15.0), palette.text);
    let font = shrunk(ui, line, regular(12.0), inside.width());
    painter.text(inside.center_bottom() + vec2(0.0, 1.0), Align2::CENTER_BOTTOM, line, font, palette.quiet_text);
}

pub fn draw_every_size(kit: &mut Kit, ui: &mut Ui, next: &NextGame) {
    let (size, has_swap) = (next.seat.game.size(), next.seat.game.has_swap());
    let with_columns = |columns| Size::of(columns, size.rows());
    let with_rows = |rows| Size::of(size.columns(), rows);
    for (id, title, resize) in
        [("columns", "Columns", &with_columns as &dyn Fn(u8) -> Size), ("rows", "Rows", &with_rows)]
    {
        kit.heading(ui, title);
        let button = |count: u8| {
            let action = action_for(kit, next, game_on(resize(count), has_swap));
            Button::new(format!("{id}-{count}"), count.to_string(), action).within(title).on(resize(count) == size)
        };
        let buttons: Vec<_> = (Size::LEAST..=Size::MOST).map(button).collect();
        // Seven do not fit across the narrowest phones.
        for some in buttons.chunks(if ui.available_width() < 326.0 { 4 } else { buttons.len() }) {
            let row = strip(ui, crate::app::layout::TARGET);
            kit.buttons_in(ui, row, 3.0, some);
        }
    }
    let label = if has_swap { "Swap rule: on" } else { "Swap rule: off" };
    let toggle = Button::new("swap-rule", label, action_for(kit, next, game_on(size, !has_swap)));
    kit.row(ui, [toggle.on(has_swap)]);
    kit.note(ui, "swap-note", english::SWAP_RULE);
}

fn written(size: Size) -> String {
    format!("{}×{}", size.columns(), size.rows())
}

fn spoken(size: Size) -> String {
    format!("{} columns by {} rows", size.columns(), size.rows())
}
