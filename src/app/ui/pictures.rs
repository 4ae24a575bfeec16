//! Pieces and boards in miniature.

use super::style::bold;
use crate::app::theme::Palette;
use crate::coach::Verdict;
use crate::rules::{Cell, Contest, Game, Side};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

/// A piece, with its ring or diamond.
pub fn piece(painter: &Painter, palette: &Palette, side: Side, centre: Pos2, radius: f32) {
    painter.circle(centre, radius, palette.side(side), Stroke::new(1.0, Palette::EMBLEM.gamma_multiply(0.3)));
    if side == Side::Red {
        painter.circle_stroke(centre, radius * 0.3, Stroke::new(radius * 0.22, Palette::EMBLEM));
    } else {
        diamond(painter, centre, radius * 0.52);
    }
}

pub fn diamond(painter: &Painter, centre: Pos2, radius: f32) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    painter.add(Shape::convex_polygon(corners.into(), Palette::EMBLEM, Stroke::NONE));
}

pub fn logo(painter: &Painter, palette: &Palette, centre: Pos2) {
    for (side, x, y) in
        [(Side::Red, -1.0, -1.0), (Side::Yellow, 1.0, -1.0), (Side::Yellow, -1.0, 1.0), (Side::Red, 1.0, 1.0)]
    {
        piece(painter, palette, side, centre + vec2(x, y) * 7.5, 6.6);
    }
}

/// A verdict as chess writes it, so that it does not rest on colour.
pub fn badge(painter: &Painter, palette: &Palette, verdict: Verdict, centre: Pos2, radius: f32) {
    let (fill, mark) = match verdict {
        Verdict::Best => (palette.good, "!"),
        Verdict::Good => (palette.quiet_text, "="),
        Verdict::Oversight => (palette.accent, "?!"),
        Verdict::Mistake => (palette.doubtful, "?"),
        Verdict::Blunder => (palette.bad, "??"),
    };
    painter.circle(centre, radius, fill, Stroke::new(1.5, palette.card));
    painter.text(centre, Align2::CENTER_CENTER, mark, bold((radius * 1.3).round()), palette.card);
}

/// For a move that only looks like an error. It is hollow, since nothing is proved.
pub fn doubt(painter: &Painter, palette: &Palette, centre: Pos2, radius: f32) {
    painter.circle(centre, radius - 0.75, palette.card, Stroke::new(1.5, palette.doubtful));
    painter.text(centre, Align2::CENTER_CENTER, "?", bold((radius * 1.3).round()), palette.doubtful);
}

/// A frame of `columns` by `rows`, as large as fits in `area`.
fn grid(
    painter: &Painter,
    palette: &Palette,
    game: Game,
    area: Rect,
    size: [u8; 2],
    colour: impl Fn(Cell) -> Option<Color32>,
) {
    let cells = vec2(size[0].into(), size[1].into());
    let cell = (area.size() / (cells + Vec2::splat(0.4))).min_elem();
    let grid = Rect::from_center_size(area.center(), cells * cell);
    painter.rect_filled(grid.expand(0.2 * cell), 0.5 * cell, palette.frame);
    for place in (0..size[0]).flat_map(|column| (0..size[1]).map(move |row| Cell::at(column, row))) {
        let centre = grid.left_bottom() + vec2(f32::from(place.column()) + 0.5, -f32::from(place.row()) - 0.5) * cell;
        let rounding = cell * if game.rules().has_gravity() { 0.5 } else { 0.2 };
        painter.rect_filled(
            Rect::from_center_size(centre, Vec2::splat(cell * 0.82)),
            rounding,
            colour(place).unwrap_or(palette.socket),
        );
    }
}

/// Once it is won, the other pieces are dimmed.
pub fn board(painter: &Painter, palette: &Palette, contest: &Contest, area: Rect) {
    let (rules, winning) = (contest.game().rules(), contest.position().winning_cells());
    grid(painter, palette, contest.game(), area, [rules.columns(), rules.rows()], |cell| {
        let fade = if winning.is_empty() || winning.contains(cell) { 0.0 } else { 0.4 };
        contest.side_at(cell).map(|side| palette.side(side).lerp_to_gamma(palette.socket, fade))
    });
}

/// Each kind of group that wins, side by side.
pub fn winning_shapes(painter: &Painter, palette: &Palette, game: Game, area: Rect) {
    let mut shapes: Vec<fn(u8, u8) -> bool> = vec![|_, y| y == 0, |x, _| x == 1, |x, y| x == y];
    if !game.rules().has_gravity() {
        shapes.push(|x, y| (1..3).contains(&x) && (1..3).contains(&y));
    }
    let step = (area.width() / shapes.len() as f32).min(area.height() * 1.15);
    let left = area.center().x - step * shapes.len() as f32 / 2.0;
    for (index, is_in) in shapes.into_iter().enumerate() {
        let place = area
            .with_min_x(left + step * index as f32)
            .with_max_x(left + step * (index + 1) as f32)
            .shrink2(vec2(step * 0.05, 0.0));
        let colour = palette.side(Side::Red.after(index));
        grid(painter, palette, game, place, [4, 4], |cell| is_in(cell.column(), cell.row()).then_some(colour));
    }
}
