//! What a stored game is. Whose score it counts for, and who may move in it, follow from that.

use super::{GameId, Player, Players};
use crate::protocol::TimeControl;
use crate::rules::Side;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RecordKind {
    /// Every move was made at this device.
    #[default]
    Here,
    /// It began with moves from a list, or from a link with this id.
    Opened {
        link: Option<GameId>,
    },
    /// `side` is the player's, and `link` the id that the links carry.
    ByLinks {
        side: Side,
        link: GameId,
    },
    Live {
        side: Side,
        clock: Option<TimeControl>,
    },
}

impl RecordKind {
    /// The player's side, in a game against a friend.
    pub fn own_side(self) -> Option<Side> {
        match self {
            Self::ByLinks { side, .. } | Self::Live { side, .. } => Some(side),
            Self::Here | Self::Opened { .. } => None,
        }
    }

    /// The players, where the kind fixes them.
    pub fn players(self) -> Option<Players> {
        self.own_side().map(|side| Players::against(side, Player::Friend))
    }

    pub fn link(self) -> Option<GameId> {
        match self {
            Self::Opened { link } => link,
            Self::ByLinks { link, .. } => Some(link),
            Self::Here | Self::Live { .. } => None,
        }
    }

    /// The name in exports.
    pub fn id(self) -> &'static str {
        match self {
            Self::Here => "here",
            Self::Opened { .. } => "opened",
            Self::ByLinks { .. } => "by-links",
            Self::Live { .. } => "live",
        }
    }
}
