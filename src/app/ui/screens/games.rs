//! The stored games, how they have gone, and the totals.

use super::trend;
use crate::app::Action;
use crate::app::choices::GamesPage;
use crate::app::layout::TARGET;
use crate::app::ui::button::{Button, Kind, SPACING, strip};
use crate::app::ui::icons::Icon;
use crate::app::ui::kit::{Canvas, Kit, caption, rich, within};
use crate::app::ui::pictures;
use crate::app::ui::style::{bold, regular};
use crate::archive::{Record, Results};
use crate::session::{Destination, Listing, LiveIntent, Pick, Upkeep, english};
use bevy::prelude::{Res, Result};
use bevy_egui::egui::{Label, Rect, Ui};

const GAMES_PER_PAGE: usize = 20;
/// A title, and up to three lines under it.
const ROW_HEIGHT: f32 = 82.0;

pub fn draw(mut canvas: Canvas, page: Res<GamesPage>) -> Result {
    canvas.draw("games", |kit, ui| {
        let (session, archive) = (kit.session, kit.session.archive());
        let (games, last_deleted) = (&page.rows, archive.games.deleted().first());

        let first = page.first.min(games.len().saturating_sub(1)) / GAMES_PER_PAGE * GAMES_PER_PAGE;
        let end = games.len().min(first + GAMES_PER_PAGE);

        let mut foot = vec![
            Button::new("export", "Export all as CSV", Upkeep::Export).caption("Export"),
            Button::new("import", "Import", Upkeep::ChooseImport(None)),
            Button::new("restore", "Restore the last deleted game", Upkeep::RestoreGame(None))
                .caption("Restore")
                .enabled(last_deleted.is_some()),
        ];
        if games.len() > GAMES_PER_PAGE {
            let newer = Button::new("newer", "Newer", Action::ListFrom(first.saturating_sub(GAMES_PER_PAGE)))
                .icon(Icon::Earlier);
            let older = Button::new("older", "Older", Action::ListFrom(if end < games.len() { end } else { first }))
                .icon(Icon::Later);
            foot.extend(
                [newer.enabled(first > 0), older.enabled(end < games.len())]
                    .map(|pager| pager.kind(Kind::Plain).weight(0.7)),
            );
        }
        super::page(kit, ui, "Your games", &foot, |kit, ui| {
            draw_live_games(kit, ui);
            if games.is_empty() && session.live_games().listed().next().is_some() {
                return;
            } else if games.is_empty() {
                return kit.card(ui, |kit, ui| {
                    pictures::winning_shapes(&ui.painter().clone(), kit.palette, session.game(), strip(ui, 64.0));
                    kit.note(
                        ui,
                        "no-games",
                        "Every game that you play is kept here, to review, share or move to another device.",
                    );
                    kit.row(ui, [Button::new("to-board", "Play a game", Destination::Play).kind(Kind::Primary)]);
                });
            }
            trend::draw_ratings(kit, ui);
            trend::draw_results(kit, ui, &page.results);
            kit.heading(ui, &format!("Games {} to {end} of {}", first + 1, games.len()));
            let shown: Vec<_> = games[first..end].iter().filter_map(|&id| archive.games.get(id)).collect();
            super::tiles(ui, &shown, ROW_HEIGHT, |ui, rect, game| draw_game(kit, ui, rect, game));
            draw_totals(kit, ui);
        });
    })
}

fn draw_live_games(kit: &mut Kit, ui: &mut Ui) {
    let live = kit.session.live_games();
    let games: Vec<_> = (1..).zip(live.listed()).collect();
    if !games.is_empty() {
        kit.heading(ui, "Live games");
    }
    super::tiles(ui, &games, ROW_HEIGHT, |ui, rect, &(number, game)| {
        let summary = game.summary(live.time());
        let (title, details) = (english::live_title(&summary), english::live_details(&summary));
        let button = Button::new(
            format!("live-{number}"),
            format!("{title}. {details}"),
            LiveIntent::Resume(Pick::Id(game.id())),
        );
        let room = super::board_tile(kit, ui, rect, button, Some(&summary.scene));
        let mut words = within(ui, room.with_min_x(room.left() + 9.0));
        words.spacing_mut().item_spacing.y = 1.0;
        caption(
            &mut words,
            title,
            bold(15.5),
            if game.call().is_some() { kit.palette.accent } else { kit.palette.text },
        );
        words.add(Label::new(rich(details, regular(13.0), kit.palette.quiet_text)).wrap());
    });
}

fn draw_game(kit: &mut Kit, ui: &mut Ui, row: Rect, game: &Record) {
    let (listing, id, palette) = (Listing::of(game), game.id(), kit.palette);
    let (title, details) = (english::title(&listing), english::details(&listing));
    let (rect, end) = row.split_left_right_at_x(row.right() - TARGET);
    let open = Button::new(format!("game-{id}"), format!("{title}. {details}"), Destination::Stored(Pick::Id(id)));
    let (rect, board) =
        (rect.with_max_x(rect.right() - SPACING / 3.0), (!game.is_deleted()).then_some(&*listing.scene));
    let room = super::board_tile(kit, ui, rect, open.enabled(!game.is_deleted()), board);
    let mut words = within(ui, room.with_min_x(room.left() + 9.0));
    words.spacing_mut().item_spacing.y = 1.0;
    if game.is_deleted() {
        caption(&mut words, "Deleted", bold(15.5), palette.quiet_text);
        caption(&mut words, &title, regular(13.0), palette.quiet_text);
        let restore = Button::new(format!("delete-{id}"), format!("Restore: {title}"), Upkeep::RestoreGame(Some(id)));
        return kit.button(ui, end, &restore.icon(Icon::Undo));
    }
    caption(&mut words, &title, bold(15.5), palette.text);
    words.add(Label::new(rich(details, regular(13.0), palette.quiet_text)).wrap());
    kit.button(
        ui,
        end,
        &Button::new(format!("delete-{id}"), format!("Delete: {title}"), Upkeep::Delete(Pick::Id(id))).icon(Icon::Bin),
    );
}

fn draw_totals(kit: &mut Kit, ui: &mut Ui) {
    let totals: Vec<_> = kit.session.archive().games.scores().totals.clone().into_iter().collect();
    for of_one_game in totals.chunk_by(|a, b| a.0.0 == b.0.0) {
        kit.heading(ui, &format!("{} totals", of_one_game[0].0.0.title()));
        kit.card(ui, |kit, ui| {
            for &((_, opponent), [alone, helped]) in of_one_game {
                let lines = [(alone, ""), (helped, " with help")]
                    .into_iter()
                    .filter(|&(results, _)| results != Results::default());
                let lines: Vec<_> = lines.map(|(results, how)| english::results(results) + how).collect();
                kit.definition(ui, &english::player(opponent), &lines.join("\n"));
            }
        });
    }
}
