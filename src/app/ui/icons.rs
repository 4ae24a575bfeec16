//! Small pictures, drawn as lines.

use crate::app::theme::Palette;
use crate::rules::Side;
use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy)]
pub enum Icon {
    Undo,
    Redo,
    First,
    Earlier,
    Later,
    Last,
    Down,
    Menu,
    Close,
}

/// Strokes in a square from -10 to 10.
type Strokes = &'static [&'static [(f32, f32)]];

const HOOK: Strokes = &[
    &[(-3.5, -8.0), (-8.0, -3.5), (-3.5, 1.0)],
    &[
        (-8.0, -3.5),
        (2.5, -3.5),
        (4.6, -3.1),
        (6.4, -1.9),
        (7.6, -0.1),
        (8.0, 2.0),
        (7.6, 4.1),
        (6.4, 5.9),
        (4.6, 7.1),
        (2.5, 7.5),
        (-2.0, 7.5),
    ],
];
const CHEVRON: Strokes = &[&[(3.0, -7.0), (-4.0, 0.0), (3.0, 7.0)]];
const CHEVRON_TO_BAR: Strokes = &[&[(6.0, -7.0), (-1.0, 0.0), (6.0, 7.0)], &[(-6.0, -7.0), (-6.0, 7.0)]];
const ARROW: Strokes = &[&[(0.0, -8.0), (0.0, 7.5)], &[(-6.5, 1.5), (0.0, 8.0), (6.5, 1.5)]];
const BARS: Strokes = &[&[(-8.0, -6.0), (8.0, -6.0)], &[(-8.0, 0.0), (8.0, 0.0)], &[(-8.0, 6.0), (8.0, 6.0)]];
const CROSS: Strokes = &[&[(-6.5, -6.5), (6.5, 6.5)], &[(-6.5, 6.5), (6.5, -6.5)]];

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, color: Color32) {
        let (strokes, mirror) = match self {
            Self::Undo => (HOOK, 1.0),
            Self::Redo => (HOOK, -1.0),
            Self::First => (CHEVRON_TO_BAR, 1.0),
            Self::Earlier => (CHEVRON, 1.0),
            Self::Later => (CHEVRON, -1.0),
            Self::Last => (CHEVRON_TO_BAR, -1.0),
            Self::Down => (ARROW, 1.0),
            Self::Menu => (BARS, 1.0),
            Self::Close => (CROSS, 1.0),
        };
        for stroke in strokes {
            let points = stroke.iter().map(|&(x, y)| centre + vec2(x * mirror, y) * size / 20.0).collect();
            painter.line(points, Stroke::new(size * 0.11, color));
        }
    }
}

/// A piece in miniature, with its ring or diamond.
pub fn piece(painter: &Painter, palette: &Palette, side: Side, centre: Pos2, radius: f32) {
    painter.circle(centre, radius, palette.side(side), Stroke::new(1.0, Palette::EMBLEM.gamma_multiply(0.3)));
    if side == Side::Red {
        painter.circle_stroke(centre, radius * 0.3, Stroke::new(radius * 0.22, Palette::EMBLEM));
    } else {
        let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius * 0.52);
        painter.add(Shape::convex_polygon(corners.into(), Palette::EMBLEM, Stroke::NONE));
    }
}
