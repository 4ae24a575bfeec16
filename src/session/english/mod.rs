//! The words for everything that a session tells. They are written to be heard.

mod board;
mod coach;
mod estimates;
mod games;
mod grammar;
mod hints;
mod learning;
mod live;
mod motifs;
mod openings;
mod prompts;
mod refusals;
mod remarks;
mod reviews;
mod swapping;
mod worksheet;

pub use board::{SWAP_RULE, cell, headline, moves, name, player, prospect, rules, ruling, side, threat, versus};
pub use coach::{caption, comment};
pub use estimates::{comment as comment_on_guess, outlook, reach};
pub use games::{ago, details, results, tally, title};
pub use grammar::{capital, count, list};
pub use learning::{
    RATING_IS_RELATIVE, habit, lesson_record, rating_change, remedy, task, theme_count, theme_name, theme_record,
};
pub use live::{
    call, clock, clock_terms, explain_clock, live_details, live_title, news, standstill, time_control, unsent,
};
pub use motifs::Party;
pub use openings::{OPENING_ENDS, opening, openings_key, own_record, set_up};
pub use refusals::trouble;
pub use remarks::{ROOM_IS_LOCAL, short_bookmark, topic, usage};
pub use reviews::{errors, note, story};
pub use worksheet::{sheet_answer, sheet_diagram, sheet_rules, sheet_task, sheet_title};

use super::{Event, Remark};

/// How much is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// With no word on what to type next, and none on why an idea works.
    Brief,
}

impl Detail {
    fn extra(self, words: impl Into<Option<String>>) -> Option<String> {
        if self == Self::Full { words.into() } else { None }
    }
}

/// What a listener gets. Some events are only for the board and its sounds.
pub fn words(event: &Event, detail: Detail) -> Option<String> {
    match event {
        Event::Spoken(Remark::Prompt(_)) if detail == Detail::Brief => None,
        Event::Said(remark) | Event::Spoken(remark) => Some(remarks::remark(remark, detail)),
        Event::Refused(refusal) => Some(refusals::refusal(refusal, detail)),
        Event::Warned(trouble) => Some(refusals::trouble(trouble)),
        Event::Recovered => Some("Saving works again, and everything is saved.".into()),
        _ => None,
    }
}
