//! Colours, and what the system asks for.

use super::{FramePhase, Play};
use crate::archive::{ColourScheme, Motion};
use crate::rules::Side;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke};

/// Each platform fills this in as far as it can.
#[derive(Resource, Clone, Copy, Default, PartialEq, serde::Deserialize)]
pub struct SystemPreferences {
    pub light: bool,
    pub contrast: bool,
    pub still: bool,
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Look {
    pub palette: &'static Palette,
    /// Reduced motion.
    pub is_still: bool,
}

#[derive(PartialEq)]
pub struct Palette {
    pub background: Color32,
    pub card: Color32,
    pub button: Color32,
    pub button_hover: Color32,
    edge: Color32,
    pub text: Color32,
    pub quiet_text: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub good: Color32,
    pub bad: Color32,
    /// Between the two.
    pub doubtful: Color32,
    pub frame: Color32,
    pub on_frame: Color32,
    pub socket: Color32,
    pub red: Color32,
    pub yellow: Color32,
}

const fn hex(value: u32) -> Color32 {
    Color32::from_rgb((value >> 16) as u8, (value >> 8) as u8, value as u8)
}

const DARK: Palette = Palette {
    background: hex(0x0f_1524),
    card: hex(0x18_2036),
    button: hex(0x25_304e),
    button_hover: hex(0x32_4066),
    edge: Color32::TRANSPARENT,
    text: hex(0xee_f1f9),
    quiet_text: hex(0xa7_b2cf),
    accent: hex(0x9d_bbff),
    on_accent: hex(0x0d_1630),
    good: hex(0x6f_e0a8),
    bad: hex(0xff_9d94),
    doubtful: hex(0xff_c078),
    frame: hex(0x2c_50b4),
    on_frame: hex(0xe4_ecff),
    socket: hex(0x0c_1329),
    red: hex(0xf0_544b),
    yellow: hex(0xff_cb3d),
};

const LIGHT: Palette = Palette {
    background: hex(0xf3_eee4),
    card: hex(0xff_fdf9),
    button: hex(0xe8_e2d5),
    button_hover: hex(0xdb_d3c2),
    edge: Color32::TRANSPARENT,
    text: hex(0x1b_2238),
    quiet_text: hex(0x50_586e),
    accent: hex(0x27_4bb0),
    on_accent: hex(0xff_ffff),
    good: hex(0x0c_6338),
    bad: hex(0xa8_231b),
    doubtful: hex(0x82_4300),
    frame: hex(0x2f_58c6),
    on_frame: hex(0xff_ffff),
    socket: hex(0xee_f0f7),
    red: hex(0xe5_4339),
    yellow: hex(0xfb_bf24),
};

const HIGH_CONTRAST: Palette = Palette {
    background: hex(0x00_0000),
    card: hex(0x00_0000),
    button: hex(0x00_0000),
    button_hover: hex(0x33_3333),
    edge: hex(0xff_ffff),
    text: hex(0xff_ffff),
    quiet_text: hex(0xe6_e6e6),
    accent: hex(0x5c_e1ff),
    on_accent: hex(0x00_0000),
    good: hex(0x66_ff99),
    bad: hex(0xff_a8a8),
    doubtful: hex(0xff_c878),
    frame: hex(0xd8_d8d8),
    on_frame: hex(0x00_0000),
    socket: hex(0x00_0000),
    red: hex(0xff_3b30),
    yellow: hex(0xff_e600),
};

impl Palette {
    /// The ring or diamond on a piece.
    pub const EMBLEM: Color32 = hex(0x3a_1206);

    /// Around cards and buttons. Only high contrast has one.
    pub fn outline(&self) -> Stroke {
        if self.edge == Color32::TRANSPARENT { Stroke::NONE } else { Stroke::new(1.5, self.edge) }
    }

    pub fn side(&self, side: Side) -> Color32 {
        if side == Side::Red { self.red } else { self.yellow }
    }
}

pub fn to_bevy(color: Color32) -> Color {
    Color::srgb_u8(color.r(), color.g(), color.b())
}

pub fn plugin(app: &mut App) {
    app.init_resource::<SystemPreferences>().insert_resource(Look { palette: &DARK, is_still: false });
    app.add_systems(Update, choose_look.in_set(FramePhase::Arrange));
}

fn choose_look(
    play: Res<Play>,
    preferences: Res<SystemPreferences>,
    mut look: ResMut<Look>,
    mut clear_color: ResMut<ClearColor>,
) {
    let settings = play.settings();
    let palette = match settings.theme {
        ColourScheme::System if preferences.contrast => &HIGH_CONTRAST,
        ColourScheme::System if preferences.light => &LIGHT,
        ColourScheme::System | ColourScheme::Dark => &DARK,
        ColourScheme::Light => &LIGHT,
        ColourScheme::HighContrast => &HIGH_CONTRAST,
    };
    let is_still = settings.motion == Motion::Reduced || (settings.motion == Motion::System && preferences.still);
    look.set_if_neq(Look { palette, is_still });
    clear_color.0 = to_bevy(palette.background);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(|color| to_bevy(color).luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn all_text_meets_wcag_aa() {
        for p in [&DARK, &LIGHT, &HIGH_CONTRAST] {
            let surfaces = [p.background, p.card, p.button, p.button_hover, p.socket];
            let inks = [p.text, p.quiet_text, p.accent, p.good, p.bad, p.doubtful];
            let pairs = surfaces.into_iter().flat_map(|surface| inks.map(|ink| (ink, surface)));
            for (ink, surface) in pairs.chain([(p.on_accent, p.accent), (p.on_frame, p.frame)]) {
                assert!(contrast(ink, surface) >= 4.5, "{ink:?} on {surface:?}: {}", contrast(ink, surface));
            }
        }
    }

    #[test]
    fn the_sides_and_their_emblems_differ_in_greyscale() {
        for palette in [&DARK, &LIGHT, &HIGH_CONTRAST] {
            assert!(contrast(palette.red, palette.yellow) >= 2.0);
            assert!(Side::BOTH.into_iter().all(|side| contrast(palette.side(side), Palette::EMBLEM) >= 3.0));
        }
    }
}
