use crate::app::ui::style::{bold, regular};
use crate::app::ui::{Role, icons};
use crate::app::ui::{button::Button, sheet::Sheet};
use crate::app::{Page, input::Action};
use crate::archive::{Record, Results};
use crate::session::{Destination, Listing, Pick, Session, Upkeep, english};
use bevy_egui::egui::{Align2, Stroke, vec2};

const GAMES_PER_PAGE: usize = 12;

pub fn draw(sheet: &mut Sheet, session: &Session, first: usize) {
    super::title(sheet, "Your games");
    let games = session.games();
    sheet.row([
        Button::new("export", "Export all as CSV", Upkeep::Export),
        Button::new("import", "Import", Upkeep::ChooseImport(None)),
        Button::new("restore", "Restore", Upkeep::Restore).enabled(!session.archive().deleted().is_empty()),
    ]);
    if games.is_empty() {
        sheet.text("no-games", "Every game that you play is kept here, to review, copy or export.");
        return sheet.row([Button::new("to-board", "Play a game", Destination::Play).primary(true)]);
    }
    let mut last_game = None;
    for ((game, opponent), [alone, assisted]) in session.archive().totals() {
        if last_game.replace(game) != Some(game) {
            sheet.heading(game.rules().title());
        }
        let lines =
            [(alone, ""), (assisted, " with help")].into_iter().filter(|&(results, _)| results != Results::default());
        let lines: Vec<_> = lines.map(|(results, how)| english::results(results) + how).collect();
        sheet.definition(&format!("Against {}", english::player(opponent)), &lines.join("\n"));
    }
    let (count, end) = (games.len(), games.len().min(first + GAMES_PER_PAGE));
    sheet.heading(&format!("Games {} to {end} of {count}", first + 1));
    (first..end).for_each(|index| draw_game(sheet, games[index]));
    let turn_to =
        |id, label, first, is_there| Button::new(id, label, Action::Open(Page::Games(first))).enabled(is_there);
    if count > GAMES_PER_PAGE {
        sheet.row([
            turn_to("newer", "Newer", first.saturating_sub(GAMES_PER_PAGE), first > 0),
            turn_to("older", "Older", if end < count { end } else { first }, end < count),
        ]);
    }
}

fn draw_game(sheet: &mut Sheet, game: &Record) {
    let (strip, listing, id) = (sheet.strip(56.0), Listing::of(game), game.id());
    let (rect, end) = strip.split_left_right_at_x(strip.right() - 50.0);
    let (palette, title, details) = (sheet.palette, english::title(&listing), english::details(&listing));
    let delete = Button::new(format!("delete-{id}"), format!("Delete: {title}"), Upkeep::Delete(Pick::Id(id)));
    sheet.row_in(end.with_min_x(end.left() + 6.0), &[delete.icon(icons::Icon::Close)]);
    let is_hovered = sheet.list(
        &format!("game-{id}"),
        Role::Button,
        format!("{title}. {details}"),
        rect,
        Some(Destination::Stored(Pick::Id(id)).into()),
    );
    sheet.surface(rect, if is_hovered { palette.button_hover } else { palette.card });
    let emblem = rect.left_center() + vec2(26.0, 0.0);
    match game.row().winner() {
        Some(side) => icons::piece(&sheet.painter, palette, side, emblem, 12.0),
        None => drop(sheet.painter.circle_stroke(emblem, 10.0, Stroke::new(2.0, palette.quiet_text))),
    }
    let room = rect.width() - 62.0;
    sheet.write(emblem + vec2(24.0, -10.0), Align2::LEFT_CENTER, &title, bold(16.0), palette.text, room);
    sheet.write(emblem + vec2(24.0, 10.0), Align2::LEFT_CENTER, &details, regular(14.0), palette.quiet_text, room);
}
