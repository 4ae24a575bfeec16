//! The card that ends a game. It comes from the game itself, so nothing but the next one removes it.

use super::message;
use crate::app::notices::Tone;
use crate::app::ui::button::Button;
use crate::app::ui::kit::{Kit, RADIUS};
use crate::app::ui::style::bold;
use crate::app::ui::{messages, pictures};
use crate::app::{Action, Role, Screen};
use crate::archive::{Player, Players, Seat};
use crate::rules::Side;
use crate::session::{Destination, Ending, LiveGame, LiveNews, Session, english};
use bevy_egui::egui::{Align, Align2, Rect, Stroke, StrokeKind, Ui, vec2};

/// On a wide screen, above the buttons.
const HEIGHT: f32 = 108.0;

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
    if !layout.is_wide() {
        inside = message::draw_offer(kit, ui, inside);
    }
    let radius = (inside.height() * 0.3).min(inside.width() * 0.09);
    let centre = inside.left_center() + vec2(radius, 0.0);
    match scene.winner() {
        Some(winner) => pictures::piece(ui.painter(), palette, winner, centre, radius),
        None => [(Side::Red, -0.35), (Side::Yellow, 0.35)].into_iter().for_each(|(side, shift)| {
            pictures::piece(ui.painter(), palette, side, centre + vec2(shift, shift) * radius, radius * 0.68);
        }),
    }
    let (top, bottom) = inside.with_min_x(centre.x + radius + 12.0).split_top_bottom_at_fraction(0.52);
    let title = english::headline(scene) + if Ending::of(scene) == Some(Ending::Win) { "!" } else { "" };
    let size = (top.height() * 0.72).min(top.width() / 8.2).round();
    ui.painter().text(top.left_bottom(), Align2::LEFT_BOTTOM, &title, bold(size), palette.text);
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
        (Some((_, history)), _) => format!("{length} {}", english::rating_change(&history)),
        (None, Some(_)) => format!("{length} {}", english::tally(players, tally)),
        (None, None) => length,
    };
    let galley = messages::start_of(ui, &summary, palette.quiet_text, bottom);
    ui.painter().galley(bottom.left_top() + vec2(0.0, 2.0), galley, palette.quiet_text);
    kit.list(ui, "summary", Role::Text, summary, bottom, None);
}

/// A better match after a run of wins or losses, and otherwise the choice.
pub fn next_step(session: &Session) -> Button {
    let better = session.rating_news().and_then(|(_, history)| history.better_match(session.game()));
    match better.zip(session.shown().players.lone_human()) {
        Some((level, side)) => {
            let seat = Seat { players: Players::against(side, Player::Computer(level)), ..session.rematch() };
            Button::new("next-step", format!("Try {level}"), Destination::Start(seat))
        }
        None => Button::new("next-step", "New game", Action::Open(Screen::NewGame)),
    }
}
