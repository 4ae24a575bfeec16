//! The card that ends a game. It comes from the game itself, so nothing but the next one removes it.

use crate::app::Role;
use crate::app::layout::{GAP, TARGET};
use crate::app::notices::Tone;
use crate::app::ui::button::Button;
use crate::app::ui::kit::{Kit, RADIUS, shrunk};
use crate::app::ui::style::bold;
use crate::app::ui::{messages, pictures};
use crate::archive::{Player, Players, Seat};
use crate::opponents::Level;
use crate::rules::Side;
use crate::session::{Activity, Ending, Intent, LiveGame, LiveNews, Session, english};
use bevy_egui::egui::{Align, Align2, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

/// On a wide screen, above the buttons.
const HEIGHT: f32 = 108.0;
const REMATCH_WIDTH: f32 = 92.0;

/// What the card leaves of the column beside the board.
pub fn above(detail: Rect) -> Rect {
    detail.with_max_y(detail.bottom() - HEIGHT)
}

pub fn draw(kit: &mut Kit, ui: &mut Ui) {
    let (layout, palette, session) = (kit.layout, kit.palette, kit.session);
    let (scene, (players, tally)) = (session.shown(), session.tally());
    let head = if layout.is_wide() {
        layout.bar.with_min_y(layout.bar.top() - HEIGHT).with_max_y(layout.bar.top())
    } else {
        layout.message
    };
    let tint = scene.winner().map_or(palette.accent, |winner| palette.side(winner));
    let fill = palette.card.lerp_to_gamma(tint, if palette.outline().is_empty() { 0.1 } else { 0.0 });
    ui.painter().rect(head.union(layout.bar), RADIUS + 3.0, fill, Stroke::new(2.0, tint), StrokeKind::Outside);

    let mut inside = Rect::from_center_size(head.center(), vec2(head.width() - 24.0, (head.height() - 6.0).min(84.0)));

    // Nothing could be pressed here during the game.
    if matches!(session.activity(), Activity::Playing) {
        let rect =
            Rect::from_center_size(inside.right_center() - vec2(REMATCH_WIDTH / 2.0, 0.0), vec2(REMATCH_WIDTH, TARGET));
        let rematch = Button::new("rematch", "Rematch", Intent::New).primary_if(!session.record().has_move_to_send());
        kit.button(ui, rect, &rematch);
        inside.max.x = rect.left() - GAP;
    }
    if inside.width() >= 220.0 {
        let radius = (inside.height() * 0.3).min(inside.width() * 0.09);
        draw_winner(kit, ui, inside.left_center() + vec2(radius, 0.0), radius);
        inside.min.x += 2.0 * radius + 12.0;
    }
    let (top, bottom) = inside.split_top_bottom_at_fraction(0.42);
    let title = english::headline(scene) + if Ending::of(scene) == Some(Ending::Win) { "!" } else { "" };
    let font = shrunk(ui, &title, bold((top.height() * 0.8).round()), top.width());
    ui.painter().text(top.left_bottom(), Align2::LEFT_BOTTOM, &title, font, palette.text);
    kit.list(ui, "result", Role::Heading, title, top, None);

    if !layout.is_wide() && kit.notices.tone != Tone::Narration && !kit.notices.line.is_empty() {
        return messages::draw_line(kit, ui, bottom, Align::Min);
    }
    let is_told = layout.is_wide() && !kit.notices.line.is_empty();
    let length = format!("After {}.", english::count(scene.line.len(), "move"));
    let summary = match (session.rating_news(), session.record().rivals()) {
        _ if !is_told && let Some(offer) = session.live_on_board().and_then(LiveGame::friends_offer) => {
            english::news(&LiveNews::FriendOffers(offer))
        }
        _ if let Some(ruling) = scene.ruling => {
            format!("{} {}", english::ruling(players, ruling), english::tally(players, tally))
        }
        _ if session.live_on_board().is_some() => format!("{length} {}", english::tally(players, tally)),
        (Some((_, history)), _) => format!("{length} {}", english::rating_change(history)),
        (None, Some(_)) => format!("{length} {}", english::tally(players, tally)),
        (None, None) => length,
    };
    let galley = messages::fit_from(14.0, ui, &summary, palette.quiet_text, bottom.expand2(vec2(0.0, 1.0)));
    ui.painter().galley(bottom.left_top(), galley, palette.quiet_text);
    kit.list(ui, "summary", Role::Text, summary, bottom, None);
}

fn draw_winner(kit: &Kit, ui: &Ui, centre: Pos2, radius: f32) {
    if let Some(winner) = kit.session.shown().winner() {
        return pictures::piece(ui.painter(), kit.palette, winner, centre, radius);
    }
    for (side, shift) in [(Side::Red, -0.35), (Side::Yellow, 0.35)] {
        pictures::piece(ui.painter(), kit.palette, side, centre + vec2(shift, shift) * radius, radius * 0.68);
    }
}

/// After a run of wins or losses.
pub fn better_match(session: &Session) -> Option<(Level, Seat)> {
    let level = session.rating_news()?.1.better_match(session.game())?;
    let players = Players::against(session.shown().players.lone_human()?, Player::Computer(level));
    Some((level, Seat { players, ..session.rematch() }))
}
