//! The column beside the board on a wide screen.

use super::openings;
use super::{graph, message};
use crate::app::Role;
use crate::app::layout::{TARGET, cut_top};
use crate::app::ui::button::{Button, strip};
use crate::app::ui::kit::{Kit, rich, within};
use crate::app::ui::style::{bold, regular};
use crate::app::ui::{messages, pictures};
use crate::archive::{PuzzleInHand, Slot};
use crate::coach::{Guess, PuzzleOrder, Review};
use crate::rules::{Cell, Side};
use crate::session::{Activity, Intent, Step, english};
use bevy_egui::egui::{Align, Align2, ProgressBar, Rect, Ui, Vec2, vec2};

const SPACING: f32 = 4.0;
/// Of six moves each. They hold any game on the usual boards.
const USUAL_ROWS: usize = 7;

pub fn draw(kit: &mut Kit, ui: &mut Ui, mut area: Rect, review: Option<&Review>) {
    let session = kit.session;
    let comment = message::comment(session, review).unwrap_or_default();
    match session.activity() {
        Activity::Playing | Activity::Live(_) => draw_game(kit, ui, area),
        Activity::Studying(study) => {
            if let Some(review) = review {
                let card = cut_top(&mut area, 72.0, 8.0);
                kit.paint_surface(ui, card, kit.palette.card);
                graph::draw(kit, ui, card.shrink2(vec2(12.0, 9.0)), study, review);
            }
            // Its height is fixed, so that the moves under it stay where they are.
            let card = cut_top(&mut area, 140.0, 12.0);
            kit.paint_surface(ui, card, kit.palette.card);
            let (inside, colour) = (card.shrink2(vec2(14.0, 8.0)), kit.palette.text);
            let galley = messages::fit(ui, &comment, colour, inside, Align::Min)
                .unwrap_or_else(|| messages::start_of(ui, &comment, colour, inside));
            ui.painter().galley(inside.left_center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
            kit.list(ui, "comment", Role::Text, comment, card, None);
            kit.scrolling(ui, area, |kit, ui| move_list(kit, ui, review));
        }
        Activity::Exploring(_) => openings::draw_table(kit, ui, area),
        activity => kit.card(&mut within(ui, area), |kit, ui| {
            kit.paragraph(ui, "task", Role::Text, rich(comment, regular(17.0), kit.palette.text));
            let is_ranked = |in_hand: &PuzzleInHand| in_hand.is_ranked(Slot::Ranked) && in_hand.is_clean();
            let in_hand = session.archive().learning.puzzles.get(&(session.game(), Slot::Ranked));
            if matches!(activity, Activity::Exercising(_))
                && session.activities().puzzle_slot() == Some(Slot::Ranked)
                && in_hand.is_some_and(is_ranked)
            {
                let (rank, ranks) = (
                    session.archive().learning.progress(session.game()).rank + 1,
                    PuzzleOrder::top_rank(session.game()) + 1,
                );
                ui.add_space(6.0);
                ui.add(
                    ProgressBar::new(f32::from(rank) / f32::from(ranks)).desired_height(8.0).fill(kit.palette.accent),
                );
                kit.note(ui, "ranks", "Solve this with no slip and no hint to go up a rank.");
            }
        }),
    }
}

/// How to win, for as long as there is room beside the moves. None of it can be pressed.
fn draw_game(kit: &mut Kit, ui: &mut Ui, mut area: Rect) {
    let (scene, palette) = (kit.session.shown(), kit.palette);
    if area.height() > USUAL_ROWS as f32 * 26.0 + 190.0 && !scene.is_over() {
        let card = cut_top(&mut area, 150.0, 12.0);
        kit.paint_surface(ui, card, palette.card);
        let mut inside = card.shrink(16.0);
        pictures::winning_shapes(ui.painter(), palette, scene.game(), cut_top(&mut inside, 72.0, 8.0));
        let aim = messages::fit(ui, scene.game().rules().aim(), palette.quiet_text, inside, Align::Center);
        aim.into_iter().for_each(|galley| {
            ui.painter().galley(inside.center() - vec2(0.0, galley.size().y / 2.0), galley, palette.text)
        });
        kit.list(ui, "aim", Role::Text, scene.game().rules().aim(), card, None);
    }
    kit.paint_surface(ui, area, palette.card);
    let mut inside = area.shrink2(vec2(14.0, 10.0));
    let heading = cut_top(&mut inside, 20.0, 2.0);
    ui.painter().text(heading.left_center(), Align2::LEFT_CENTER, "Moves", bold(14.0), palette.quiet_text);
    let rows = ((inside.height() / 26.0) as usize).max(USUAL_ROWS);
    let step = vec2(inside.width() / 6.0, (inside.height() / rows as f32).min(32.0));
    let start = kit.session.set_up_length();
    // In a long game, the earliest rows make way.
    let hidden = (scene.line.len() - start).div_ceil(6).saturating_sub(rows) * 6;
    for (ply, (cell, side)) in scene.pieces().skip(start + hidden).enumerate() {
        write_move(
            kit,
            ui,
            cell,
            side,
            inside.min + (vec2((ply % 6) as f32, (ply / 6) as f32) + Vec2::splat(0.5)) * step - vec2(10.0, 0.0),
        );
    }
    if scene.line.len() == start {
        ui.painter().text(
            inside.left_top() + vec2(0.0, 4.0),
            Align2::LEFT_TOP,
            "None yet.",
            regular(15.0),
            palette.quiet_text,
        );
    }
    kit.list(ui, "moves", Role::Text, english::moves(scene, start), area, None);
}

fn write_move(kit: &Kit, ui: &Ui, cell: Cell, side: Side, centre: bevy_egui::egui::Pos2) {
    pictures::piece(ui.painter(), kit.palette, side, centre - vec2(11.0, 0.0), 6.0);
    ui.painter().text(centre - vec2(1.5, 0.5), Align2::LEFT_CENTER, cell, bold(15.0), kit.palette.text);
}

/// A button for each move of the game under study.
pub fn move_list(kit: &mut Kit, ui: &mut Ui, review: Option<&Review>) {
    let (game, shown) = (kit.session.studied(), kit.session.shown().line.shared_length(&kit.session.studied().line));
    let moves: Vec<_> = game.pieces().enumerate().skip(kit.session.set_up_length()).collect();
    let per_row = (((ui.available_width() + SPACING) / (52.0 + SPACING)) as usize / 2 * 2).max(2);
    ui.spacing_mut().item_spacing.y = SPACING;
    for row in moves.chunks(per_row) {
        let strip = strip(ui, TARGET);
        let step = (strip.width() + SPACING) / per_row as f32;
        for (index, &(ply, (cell, side))) in row.iter().enumerate() {
            let rect = Rect::from_min_size(strip.min + vec2(index as f32 * step, 0.0), vec2(step - SPACING, TARGET));
            let verdict = review.and_then(|review| Some(review.at(ply)?.verdict()));
            let guess = review.and_then(|review| review.guess_at(ply));
            let is_suspect = guess.is_some_and(Guess::is_suspect);

            let graded = match verdict {
                Some(verdict) => format!(", {verdict}"),
                None if guess.is_some_and(Guess::is_slip) => ", allows or misses a forced win".into(),
                None if is_suspect => ", looks doubtful".into(),
                None => String::new(),
            };
            let label = format!("Move {}, {} {cell}{graded}", ply + 1, english::side(side));
            let button = Button::new(format!("move-{}", ply + 1), label, Intent::Browse(Step::To(ply + 1)));
            kit.tile(ui, rect, button.role(Role::Move(shown == ply + 1)), Vec2::ZERO);
            write_move(kit, ui, cell, side, rect.center() - vec2(0.0, 6.0));
            let error = verdict.filter(|verdict| verdict.is_error());
            let place = rect.center() + vec2(if error.is_some() || is_suspect { -9.0 } else { 0.0 }, 11.0);
            ui.painter().text(place, Align2::CENTER_CENTER, ply + 1, regular(12.0), kit.palette.quiet_text);
            error
                .into_iter()
                .for_each(|verdict| pictures::badge(ui.painter(), kit.palette, verdict, place + vec2(18.0, 0.0), 7.5));
            if is_suspect {
                pictures::doubt(ui.painter(), kit.palette, place + vec2(18.0, 0.0), 7.5);
            }
        }
    }
}
