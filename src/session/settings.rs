use crate::rules::Game;
use crate::store::Stored;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
    HighContrast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motion {
    #[default]
    System,
    Full,
    Reduced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub game: Game,
    pub analysis: bool,
    pub threats: bool,
    pub theme: Theme,
    pub motion: Motion,
    /// Percent, from 100 to 200.
    pub scale: u8,
    /// Percent.
    pub volume: u8,
    pub muted: bool,
    pub rumble: bool,
}

impl Settings {
    pub const DOCUMENT: &str = "settings.json";
}

impl Stored for Settings {
    fn belongs_in(&self, _: &str) -> bool {
        (100..=200).contains(&self.scale) && self.volume <= 100
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: Game::default(),
            analysis: false,
            threats: false,
            theme: Theme::System,
            motion: Motion::System,
            scale: 100,
            volume: 75,
            muted: false,
            rumble: true,
        }
    }
}
