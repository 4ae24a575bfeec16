use super::Stored;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColourScheme {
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
    pub analysis: bool,
    pub threats: bool,
    pub theme: ColourScheme,
    pub motion: Motion,
    /// Percent, from 100 to 200.
    pub scale: u8,
    /// Percent.
    pub volume: u8,
    pub muted: bool,
    pub rumble: bool,
    /// Whether the coach leaves out its reasons, and the session what to type next.
    pub brief: bool,
}

impl Stored for Settings {
    type Key = ();
    const KIND: &str = "settings";

    fn is_sound(&self, (): &()) -> bool {
        (100..=200).contains(&self.scale) && self.volume <= 100
    }

    /// `theirs`, with each setting that was changed here since `base`.
    fn merged(self, base: Option<Self>, theirs: Self) -> Self {
        let [own, base, mut merged] =
            [self, base.unwrap_or_default(), theirs].map(|settings| serde_json::json!(settings));
        for (name, value) in own.as_object().into_iter().flatten().filter(|&(name, value)| base[name] != *value) {
            merged[name] = value.clone();
        }
        serde_json::from_value(merged).expect("each value came from a setting")
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            analysis: false,
            threats: false,
            theme: ColourScheme::System,
            motion: Motion::System,
            scale: 100,
            volume: 75,
            muted: false,
            rumble: true,
            brief: false,
        }
    }
}

/// The page that links lead to, and that holds live games.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ServerAddress(pub String);

impl Default for ServerAddress {
    fn default() -> Self {
        Self("http://localhost:8080/".into())
    }
}

impl Stored for ServerAddress {
    type Key = ();
    const KIND: &str = "server";
}
