//! The two players, whose turn it is and their score; in a review their errors; in an exercise its aim.

use super::banner::{draw_aim, draw_line_title};
use super::banner::{draw_opening, draw_tools};
use crate::app::Role;
use crate::app::ui::kit::{Kit, RADIUS, caption, shrunk, within};
use crate::app::ui::style::{bold, regular};
use crate::app::ui::{faces, pictures};
use crate::archive::{Player, Players, leading_side};
use crate::coach::{Review, Verdict};
use crate::opponents::Level;
use crate::rules::{Side, Status};
use crate::session::{Activity, ConnectionState, LiveGame, Whereabouts, english};
use bevy_egui::egui::{Align2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

/// In milliseconds.
const NEARLY_OUT_OF_TIME: u64 = 10_000;

pub fn draw(kit: &mut Kit, ui: &mut Ui, review: Option<&Review>) {
    let (session, area) = (kit.session, kit.layout.players);
    let players = match session.activity() {
        Activity::FindingPuzzle(_) => return draw_aim(kit, ui, None),
        Activity::Exercising(exercise) => return draw_aim(kit, ui, Some(exercise)),
        Activity::Showing(showing) => return draw_line_title(kit, ui, showing),
        Activity::Exploring(explorer) => return draw_opening(kit, ui, explorer),
        Activity::SettingUp(set_up) => return draw_tools(kit, ui, set_up),
        Activity::Studying(study) => study.game.players,
        Activity::Playing | Activity::Live(_) => session.shown().players,
    };
    let tally = session.activity().is_game().then(|| session.tally().1);
    let draws = tally.map_or(0, |tally| tally.draws);
    let gap = if draws > 0 && area.width() >= 320.0 { 40.0 } else { 6.0 };
    let (left, right) = (area.with_max_x(area.center().x - gap / 2.0), area.with_min_x(area.center().x + gap / 2.0));
    let sides = [leading_side(players), !leading_side(players)];
    for (side, card) in sides.into_iter().zip([left, right]) {
        let mut text = draw_card(kit, ui, card, players, side);
        let accuracy = review.and_then(|review| review.accuracy(side == session.studied().first));
        let mut name_width = text.width();
        if let Some(percent) = accuracy {
            let corner = pos2(text.right(), text.center().y - 8.0);
            let figure =
                ui.painter().text(corner, Align2::RIGHT_CENTER, format!("{percent}%"), bold(13.0), kit.palette.accent);
            name_width -= figure.width() + 4.0;
        }
        let live = session.live_on_board().filter(|live| !live.is_over() && !live.is_abandoned());
        let now = session.live_games().time();
        let time = live.and_then(|live| live.time_left(side, now));
        let figure = match time {
            Some(left) => Some((
                english::clock(left),
                0.34,
                if left < NEARLY_OUT_OF_TIME { kit.palette.bad } else { kit.palette.text },
            )),
            // A score in its place would read as no time left.
            None if live.is_some_and(|live| live.summary(now).control.is_some()) => {
                Some(("–:––".into(), 0.34, kit.palette.quiet_text))
            }
            None => tally.map(|tally| (tally.wins_of(players, side).to_string(), 0.42, kit.palette.text)),
        };
        if let Some((figure, size, colour)) = figure {
            let font = shrunk(ui, &figure, bold(card.height() * size), text.width() * 0.36);
            text.max.x =
                ui.painter().text(text.right_center(), Align2::RIGHT_CENTER, figure, font, colour).left() - 2.0;
        }
        let mut lines = within(ui, Rect::from_center_size(text.center(), vec2(text.width(), 36.0)));
        lines.spacing_mut().item_spacing.y = 0.0;
        let name = english::name(players, side);
        let font = shrunk(ui, &name, bold(15.5), name_width.min(text.width()));
        caption(&mut lines, name, font, kit.palette.text);
        match review {
            Some(review) => draw_errors(kit, &lines, review, side),
            None => draw_state(kit, &mut lines, players, side),
        }
    }
    if gap > 6.0 {
        let word = if draws == 1 { "draw" } else { "draws" };
        ui.painter().text(
            area.center() - vec2(0.0, 7.0),
            Align2::CENTER_CENTER,
            draws,
            bold(15.0),
            kit.palette.quiet_text,
        );
        ui.painter().text(
            area.center() + vec2(0.0, 8.0),
            Align2::CENTER_CENTER,
            word,
            regular(12.0),
            kit.palette.quiet_text,
        );
    }

    let errors = |review| {
        sides
            .map(|side| {
                format!("{}: {}.", english::name(players, side), english::errors(session.studied(), review, side))
            })
            .join(" ")
    };
    let score = tally.map(|tally| format!("Score: {}", english::tally(players, tally)));
    kit.list(ui, "turn", Role::Heading, english::headline(session.shown()), left, None);
    kit.list(ui, "score", Role::Text, score.or(review.map(errors)).unwrap_or(english::versus(players)), right, None);
}

/// Returns the room for its words.
fn draw_card(kit: &Kit, ui: &Ui, card: Rect, players: Players, side: Side) -> Rect {
    let (painter, palette, size) = (ui.painter(), kit.palette, (card.height() * 0.64).min(card.width() * 0.2));
    kit.paint_surface(ui, card, palette.card);
    if matches!(kit.session.shown().status(), Status::Live { turn: lit } | Status::Over { winner: Some(lit), .. } if lit == side)
    {
        painter.rect_stroke(
            card,
            RADIUS,
            Stroke::new(2.0 + palette.outline().width, palette.side(side)),
            StrokeKind::Inside,
        );
    }
    let centre = card.left_center() + vec2(size * 0.76, 0.0);
    if players[side] == Player::Human {
        pictures::piece(painter, palette, side, centre, size * 0.46);
    } else {
        faces::face(painter, players[side], centre, size);
        painter.circle_filled(centre + vec2(0.42, 0.42) * size, size * 0.27, palette.card);
        pictures::piece(painter, palette, side, centre + vec2(0.42, 0.42) * size, size * 0.21);
    }
    card.with_min_x(centre.x + size * 0.76).with_max_x(card.right() - size * 0.32)
}

fn draw_state(kit: &Kit, ui: &mut Ui, players: Players, side: Side) {
    if kit.session.live_on_board().is_some_and(LiveGame::is_abandoned) {
        return caption(ui, english::side(side), regular(12.5), kit.palette.quiet_text);
    }
    if let Some(trouble) = kit.session.live_on_board().and_then(|game| trouble_of(game, side)) {
        return caption(ui, trouble, bold(12.5), kit.palette.doubtful);
    }
    let state = match (kit.session.shown().status(), players[side]) {
        (Status::Over { winner: Some(winner), .. }, _) if winner == side => Some("Winner"),
        (Status::Live { turn }, _) if turn != side => None,
        (Status::Live { .. }, Player::Computer(_)) if kit.session.move_order().is_some() => Some("Thinking…"),
        (Status::Live { .. }, Player::Human) if players.lone_human().is_some() => Some("Your turn"),
        (Status::Live { .. }, _) => Some("To move"),
        (Status::Over { .. }, _) => None,
    };
    // Where the name is the colour, this line says who has it.
    let idle = match players[side] {
        Player::Computer(level @ Level::Ladder(_)) => level.as_played().to_string(),
        _ if players.red != players.yellow => english::side(side).into(),
        Player::Human | Player::Friend => format!("Player {}", if side == Side::Red { 1 } else { 2 }),
        player => english::player(player),
    };
    match state {
        Some(state) => caption(ui, state, bold(12.5), kit.palette.accent),
        None => caption(ui, idle, regular(12.5), kit.palette.quiet_text),
    }
}

/// Why a side of a live game may be slow to move.
fn trouble_of(game: &LiveGame, side: Side) -> Option<&'static str> {
    let is_own = game.ticket.side() == Some(side);
    match Whereabouts::of(side, game.state()?) {
        _ if is_own && !game.ticket.unsent.is_empty() => Some("Sending…"),
        _ if game.connection != ConnectionState::Up => is_own.then_some("Offline"),
        _ if is_own => None,
        Whereabouts::NotJoined => Some("Free seat"),
        Whereabouts::AtBoard => None,
        Whereabouts::Elsewhere => Some("Elsewhere"),
        Whereabouts::Away => Some("Away"),
    }
}

fn draw_errors(kit: &Kit, ui: &Ui, review: &Review, side: Side) {
    let mut place = ui.cursor().left_top() + vec2(8.0, 9.0);
    let counts = Verdict::ERRORS.map(|verdict| (verdict, review.count(side == kit.session.studied().first, verdict)));
    let suspects = review.guesses_of(side == kit.session.studied().first).filter(|guess| guess.is_suspect()).count();
    if suspects == 0 && counts.iter().all(|&(_, count)| count == 0) {
        ui.painter().text(
            place - vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            if review.guesses.is_empty() { "No errors" } else { "No error seen" },
            regular(12.5),
            kit.palette.quiet_text,
        );
    }
    for (verdict, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
        pictures::badge(ui.painter(), kit.palette, verdict, place, 8.0);
        let number =
            ui.painter().text(place + vec2(9.5, 0.0), Align2::LEFT_CENTER, count, bold(13.0), kit.palette.text);
        place.x = number.right() + 11.0;
    }
    if suspects > 0 && place.x + 20.0 < ui.max_rect().right() {
        pictures::doubt(ui.painter(), kit.palette, place, 8.0);
        ui.painter().text(place + vec2(9.5, 0.0), Align2::LEFT_CENTER, suspects, bold(13.0), kit.palette.text);
    }
}
