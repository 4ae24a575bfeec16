//! Where the player is, any warning, and the way to the other screens.

use super::button::{Button, Kind, SPACING};
use super::icons::Icon;
use super::kit::{Kit, shrunk};
use super::pictures;
use super::style::{bold, regular};
use crate::app::layout::TARGET;
use crate::app::{Action, Role, Screen};
use crate::session::{Activity, Destination, LiveIntent, Pick, english};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};

const TABS_WIDTH: f32 = 476.0;
const CHIP_WIDTH: f32 = 136.0;
const LEAST_TITLE_WIDTH: f32 = 76.0;

/// The tabs of a wide screen, and the menu of a narrow one.
pub fn destinations(kit: &Kit) -> [Button; 6] {
    let screen = if kit.screen.shows_board() { Screen::Board } else { kit.screen };
    let (is_playing, is_puzzling) = (kit.session.activity().is_game(), kit.session.activities().is_puzzling());
    let is_learning = kit.session.activities().lesson_place().is_some()
        || matches!(kit.session.activities().over_game(), Some(Activity::Exploring(_) | Activity::SettingUp(_)));
    let board_or =
        |is_there, destination: Destination| if is_there { Action::Open(Screen::Board) } else { destination.into() };
    [
        (
            "nav-play",
            "Play",
            board_or(is_playing, Destination::Play),
            screen == Screen::Board && !is_puzzling && !is_learning,
        ),
        (
            "nav-puzzles",
            "Puzzles",
            board_or(is_puzzling, Destination::Puzzle),
            screen == Screen::Themes || (screen == Screen::Board && is_puzzling),
        ),
        (
            "nav-learn",
            "Learn",
            Action::Open(Screen::Course),
            screen == Screen::Course || (screen == Screen::Board && is_learning),
        ),
        ("nav-games", "Games", Action::Open(Screen::Games), screen == Screen::Games),
        ("nav-settings", "Settings", Action::Open(Screen::Settings), screen == Screen::Settings),
        ("nav-help", "Rules", Action::Open(Screen::Help), screen == Screen::Help),
    ]
    .map(|(id, name, action, is_here)| Button::new(id, name, action).on(is_here))
}

pub fn draw(kit: &mut Kit, ui: &mut Ui, mut area: Rect, title: &str) {
    let (palette, is_wide) = (kit.palette, kit.layout.is_wide());
    let is_at_root = kit.screen.shows_board() && kit.session.depth() == 0;
    let corner = area.with_max_x(area.left() + TARGET);
    if is_wide || is_at_root {
        pictures::logo(ui.painter(), palette, corner.center() - vec2(4.0, 0.0));
    } else {
        kit.button(ui, corner, &Button::new("back", "Back", Action::Back).icon(Icon::Back));
    }
    area.min.x += TARGET + if is_wide || is_at_root { 0.0 } else { SPACING };
    if is_wide {
        area.min.x =
            ui.painter().text(area.left_center(), Align2::LEFT_CENTER, "Fourfold", bold(22.0), palette.text).right()
                + 14.0;
    }

    let ways = match kit.screen {
        _ if is_wide => destinations(kit).map(|tab| tab.kind(Kind::Quiet)).into(),
        screen if screen.shows_board() => shortcuts(is_at_root && chip(kit).is_none()),
        _ => Vec::new(),
    };
    let width = if is_wide { TABS_WIDTH } else { TARGET * ways.len() as f32 };
    let (middle, right) = area.split_left_right_at_x(area.right() - width);
    let mut middle = middle.with_max_x(middle.right() - SPACING);
    if let Some(chip) = chip(kit) {
        let rect = middle.with_min_x((middle.right() - CHIP_WIDTH).max(middle.left()));
        middle.max.x = rect.left() - SPACING;
        kit.button(ui, rect, &chip);
    }
    // A chip matters more than a title that has no room beside it.
    if middle.width() >= LEAST_TITLE_WIDTH {
        let (font, colour) = if is_wide { (regular(17.0), palette.quiet_text) } else { (bold(18.0), palette.text) };
        let font = shrunk(ui, title, font, middle.width());
        ui.painter_at(middle).text(
            middle.left_center() + vec2(0.0, if is_wide { 1.5 } else { 0.0 }),
            Align2::LEFT_CENTER,
            title,
            font,
            colour,
        );
        kit.list(ui, "title", Role::Heading, title, middle, None);
    }
    kit.buttons_in(ui, right, 0.0, &ways);
}

/// A narrow screen's share of the tabs. Away from the player's own game, the title needs the room.
fn shortcuts(has_room: bool) -> Vec<Button> {
    let mut buttons = Vec::new();
    if has_room {
        buttons.push(Button::new("learn", "Learn", Action::Open(Screen::Course)).tool(Icon::Book, "Learn"));
        buttons.push(Button::new("puzzles", "Puzzles", Destination::Puzzle).tool(Icon::Target, "Puzzles"));
    }
    buttons.push(Button::new("rules", "Rules", Action::Open(Screen::Help)).tool(Icon::Question, "Rules"));
    buttons.push(Button::new("menu", "Menu", Action::Open(Screen::Menu)).tool(Icon::Menu, "Menu"));
    buttons
}

/// A live game that waits for the player, or else a warning.
fn chip(kit: &Kit) -> Option<Button> {
    if let Some((game, call)) = kit.session.live_games().calling(kit.session.live_in_view()) {
        let button = Button::new("calling", english::call(call), LiveIntent::Resume(Pick::Id(game.id())));
        return Some(button.kind(Kind::Primary));
    }
    if !kit.screen.shows_board() {
        return None;
    }
    let button =
        Button::new("warning", kit.notices.warnings.first()?.title(), Action::Read(kit.notices.all_warnings()));
    Some(button.within("Warning").kind(Kind::Alert))
}
