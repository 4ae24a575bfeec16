//! A face for each player.

use super::icons::{arc, trace};
use crate::archive::Player;
use crate::opponents::Level;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Stroke, Vec2};

const INK: Color32 = Color32::from_rgb(0x16, 0x1c, 0x33);

pub fn face(painter: &Painter, player: Player, centre: Pos2, size: f32) {
    let eyes = |y| [vec![(-3.6, y)], vec![(3.6, y)]];
    let brows = |inner, outer| [-1.0, 1.0].map(|side: f32| vec![(1.6 * side, inner), (5.8 * side, outer)]);
    let person =
        |x: f32, scale: f32| [arc((x, -2.6), 2.7 * scale, 0.0, 360.0), arc((x, 7.0), 5.0 * scale, 195.0, 345.0)];
    let (colour, paths) = match player {
        Player::Human => (0xc5_d0ee, [person(-3.6, 0.72), person(3.6, 0.72)].concat()),
        Player::Friend => (0x8f_dcea, person(0.0, 1.0).into()),
        Player::Computer(Level::Easy) => (
            0x9b_e3a6,
            vec![
                arc((-3.8, -1.0), 1.9, 190.0, 350.0),
                arc((3.8, -1.0), 1.9, 190.0, 350.0),
                arc((0.0, 1.6), 4.2, 20.0, 160.0),
            ],
        ),
        Player::Computer(Level::Aggressive) => {
            let teeth = vec![(-4.4, 5.4), (-2.2, 3.4), (0.0, 5.4), (2.2, 3.4), (4.4, 5.4)];
            (0xff_a56b, [&eyes(-0.8)[..], &brows(-3.2, -5.6), &[teeth]].concat())
        }
        Player::Computer(Level::Medium) => {
            (0x8f_bcff, [&eyes(-2.0)[..], &[arc((0.0, -1.2), 6.2, 55.0, 125.0)]].concat())
        }
        Player::Computer(Level::Hard) => {
            (0xc9_a4ff, [&eyes(-1.0)[..], &brows(-4.0, -4.8), &[vec![(-3.0, 4.8), (2.0, 4.8), (3.8, 3.8)]]].concat())
        }
        Player::Computer(Level::Perfect) => {
            let lenses = [-3.8, 3.8].map(|x| arc((x, -1.8), 2.9, 0.0, 360.0));
            (
                0xf4_e3b5,
                [&lenses[..], &eyes(-1.8), &[vec![(-0.9, -1.8), (0.9, -1.8)], arc((0.0, 1.0), 4.4, 55.0, 125.0)]]
                    .concat(),
            )
        }
        Player::Computer(Level::Master) => {
            let beard = vec![(-4.6, 2.6), (0.0, 8.0), (4.6, 2.6)];
            (0xf4_e3b5, [&eyes(-1.6)[..], &brows(-5.4, -4.2), &[beard, arc((0.0, 0.0), 3.4, 55.0, 125.0)]].concat())
        }
        Player::Computer(Level::Rung(_) | Level::Ladder(_)) => {
            let rails = [-4.0, 4.0].map(|x| vec![(x, -7.0), (x, 7.0)]);
            (0x7f_e3cf, [&rails[..], &[-4.0, 0.0, 4.0].map(|y| vec![(-4.0, y), (4.0, y)])].concat())
        }
    };
    let [_, red, green, blue] = u32::to_be_bytes(colour);
    painter.rect_filled(
        Rect::from_center_size(centre, Vec2::splat(size)),
        size * 0.32,
        Color32::from_rgb(red, green, blue),
    );
    trace(painter, &paths, centre, size * 0.92, Stroke::new(size * 0.056, INK));
}
