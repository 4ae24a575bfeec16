//! How far the player is with one game's puzzles and lessons.

use super::Stored;
use crate::coach::{Lesson, Theme};
use crate::rules::Game;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A theme's record says little before it has been tried this often.
const TRIES_TO_JUDGE: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub rank: u8,
    pub solved: u32,
    /// The day, counted from 1970, of the last daily puzzle that was solved.
    pub last_daily: Option<u64>,
    /// The one that the player has picked.
    #[serde(default)]
    pub theme: Option<Theme>,
    #[serde(default)]
    pub themes: BTreeMap<Theme, Tries>,
    /// A bit for each step that is done, by the lesson's id. Only a game's usual board has any.
    #[serde(default)]
    pub lessons: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tries {
    /// With no slip and no hint.
    pub clean: u32,
    pub missed: u32,
}

impl Tries {
    pub fn total(self) -> u32 {
        self.clean.saturating_add(self.missed)
    }
}

impl Progress {
    pub fn tries(&self, theme: Theme) -> Tries {
        self.themes.get(&theme).copied().unwrap_or_default()
    }

    /// The theme that is missed most often, if any is missed a third of the time.
    pub fn weakest_theme(&self) -> Option<Theme> {
        let percent_missed = |tries: &Tries| 100 * u64::from(tries.missed) / u64::from(tries.total());
        let judged =
            self.themes.iter().filter(|(_, tries)| tries.total() >= TRIES_TO_JUDGE && percent_missed(tries) >= 33);
        judged.max_by_key(|(_, tries)| percent_missed(tries)).map(|(&theme, _)| theme)
    }

    pub fn steps_done(&self, lesson: &Lesson) -> usize {
        (0..lesson.steps.len()).filter(|&step| self.has_done(lesson, step)).count()
    }

    pub fn has_done(&self, lesson: &Lesson, step: usize) -> bool {
        self.lessons.get(&lesson.id).is_some_and(|steps| steps >> lesson.steps[step].id & 1 == 1)
    }

    pub(super) fn count(&mut self, theme: Theme, is_clean: bool) {
        let tries = self.themes.entry(theme).or_default();
        let count = if is_clean { &mut tries.clean } else { &mut tries.missed };
        *count = count.saturating_add(1);
    }
}

impl Stored for Progress {
    type Key = Game;
    const KIND: &str = "progress";

    /// `theirs`, with what was gained or lost here since `base`.
    fn merged(self, base: Option<Self>, mut theirs: Self) -> Self {
        if self == theirs {
            return self;
        }
        let base = base.unwrap_or_default();
        let add = |theirs: u32, own: u32, base: u32| theirs.saturating_add(own.saturating_sub(base));
        for (&theme, own) in &self.themes {
            let (base, other) = (base.tries(theme), theirs.tries(theme));
            let tries = Tries {
                clean: add(other.clean, own.clean, base.clean),
                missed: add(other.missed, own.missed, base.missed),
            };
            theirs.themes.insert(theme, tries);
        }
        for (id, steps) in self.lessons {
            *theirs.lessons.entry(id).or_default() |= steps;
        }
        Self {
            rank: theirs.rank.saturating_add(self.rank).saturating_sub(base.rank).min(self.rank.max(theirs.rank)),
            solved: add(theirs.solved, self.solved, base.solved),
            last_daily: self.last_daily.max(theirs.last_daily),
            theme: if self.theme == base.theme { theirs.theme } else { self.theme },
            ..theirs
        }
    }
}
