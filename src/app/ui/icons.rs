//! Small pictures, drawn as lines.

use bevy_egui::egui::{Color32, Painter, Pos2, Stroke, Vec2, vec2};

#[derive(Clone, Copy)]
pub enum Icon {
    Undo,
    Earlier,
    Later,
    Down,
    Back,
    Menu,
    Close,
    Plus,
    Bulb,
    Chart,
    Dots,
    Question,
    Check,
    Bin,
    Flag,
    Again,
    Calendar,
    Play,
    Pause,
    Book,
    Target,
}

type Path = Vec<(f32, f32)>;

/// Clockwise from `start` to `end`, in degrees from the right.
pub fn arc((x, y): (f32, f32), radius: f32, start: f32, end: f32) -> Path {
    let angles = (0..=14_u8).map(|step| (start + (end - start) * f32::from(step) / 14.0).to_radians());
    angles.map(Vec2::angled).map(|way| (x + way.x * radius, y + way.y * radius)).collect()
}

/// Lines with round ends, in a square from -10 to 10. A path of one point is a dot.
pub fn trace(painter: &Painter, paths: &[Path], centre: Pos2, size: f32, stroke: Stroke) {
    for path in paths {
        let points: Vec<_> = path.iter().map(|&(x, y)| centre + vec2(x, y) * size / 20.0).collect();
        let radius = stroke.width * if points.len() == 1 { 0.95 } else { 0.45 };
        for end in [points[0], points[points.len() - 1]] {
            painter.circle_filled(end, radius, stroke.color);
        }
        painter.line(points, stroke);
    }
}

impl Icon {
    fn paths(self) -> Vec<Path> {
        match self {
            Self::Undo => vec![
                vec![(-3.5, -8.0), (-8.0, -3.5), (-3.5, 1.0)],
                [vec![(-8.0, -3.5)], arc((2.5, 2.0), 5.5, -90.0, 90.0), vec![(-2.0, 7.5)]].concat(),
            ],
            Self::Earlier => vec![vec![(3.0, -7.0), (-4.0, 0.0), (3.0, 7.0)]],
            Self::Later => vec![vec![(-3.0, -7.0), (4.0, 0.0), (-3.0, 7.0)]],
            Self::Down => vec![vec![(0.0, -8.0), (0.0, 7.5)], vec![(-6.5, 1.5), (0.0, 8.0), (6.5, 1.5)]],
            Self::Back => vec![vec![(8.0, 0.0), (-7.5, 0.0)], vec![(-1.5, -6.5), (-8.0, 0.0), (-1.5, 6.5)]],
            Self::Menu => [-6.0, 0.0, 6.0].map(|y| vec![(-8.0, y), (8.0, y)]).into(),
            Self::Close => vec![vec![(-6.0, -6.0), (6.0, 6.0)], vec![(-6.0, 6.0), (6.0, -6.0)]],
            Self::Plus => vec![vec![(-7.5, 0.0), (7.5, 0.0)], vec![(0.0, -7.5), (0.0, 7.5)]],
            Self::Bulb => vec![
                [vec![(-2.8, 5.0)], arc((0.0, -3.0), 6.2, 130.0, 410.0), vec![(2.8, 5.0), (-2.8, 5.0)]].concat(),
                vec![(-2.0, 8.6), (2.0, 8.6)],
            ],
            Self::Chart => vec![
                vec![(-8.5, -8.0), (-8.5, 7.5), (8.5, 7.5)],
                vec![(-4.5, 2.5), (-0.8, -3.0), (2.8, 0.5), (8.0, -6.5)],
            ],
            Self::Dots => [-6.5, 0.0, 6.5].map(|x| vec![(x, 0.0)]).into(),
            Self::Question => {
                vec![[arc((0.0, -3.8), 4.6, 190.0, 410.0), vec![(0.0, 2.0), (0.0, 3.4)]].concat(), vec![(0.0, 8.0)]]
            }
            Self::Check => vec![vec![(-7.5, 0.5), (-2.5, 5.5), (7.5, -5.5)]],
            Self::Bin => vec![
                vec![(-7.5, -5.0), (7.5, -5.0)],
                vec![(-2.5, -8.5), (2.5, -8.5)],
                vec![(-5.5, -5.0), (-4.5, 8.0), (4.5, 8.0), (5.5, -5.0)],
            ],
            Self::Flag => vec![vec![(-6.0, 8.5), (-6.0, -8.0), (7.0, -8.0), (3.5, -3.5), (7.0, 1.0), (-6.0, 1.0)]],
            Self::Again => vec![arc((0.0, 0.0), 7.5, 20.0, 325.0), vec![(7.5, -8.5), (7.0, -3.5), (2.0, -3.5)]],
            Self::Play => vec![vec![(-5.0, -7.5), (7.5, 0.0), (-5.0, 7.5), (-5.0, -7.5)]],
            Self::Pause => [-4.0, 4.0].map(|x| vec![(x, -7.0), (x, 7.0)]).into(),
            Self::Book => vec![
                vec![(0.0, -5.0), (-4.0, -7.0), (-9.0, -7.0), (-9.0, 5.5), (-4.0, 5.5), (0.0, 7.5), (0.0, -5.0)],
                vec![(0.0, -5.0), (4.0, -7.0), (9.0, -7.0), (9.0, 5.5), (4.0, 5.5), (0.0, 7.5)],
            ],
            Self::Target => vec![
                [arc((0.0, 0.0), 7.8, 0.0, 180.0), arc((0.0, 0.0), 7.8, 192.0, 360.0)].concat(),
                arc((0.0, 0.0), 3.0, 0.0, 360.0),
            ],
            Self::Calendar => vec![
                vec![(-7.5, -2.0), (7.5, -2.0), (7.5, 8.0), (-7.5, 8.0), (-7.5, -6.5), (7.5, -6.5), (7.5, -2.0)],
                vec![(-3.5, -9.0), (-3.5, -6.5)],
                vec![(3.5, -9.0), (3.5, -6.5)],
                vec![(2.5, 3.5)],
            ],
        }
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, color: Color32) {
        trace(painter, &self.paths(), centre, size, Stroke::new(size * 0.1, color));
    }
}
