//! The words for everything that a session tells. They are written to be heard.

mod board;
mod coach;
mod games;
mod grammar;
mod learning;
mod live;
mod motifs;
mod refusals;
mod remarks;
mod reviews;

pub use board::{cell, headline, moves, name, player, prospect, ruling, side, threat, versus};
pub use coach::{caption, comment};
pub use games::{ago, details, results, tally, title};
pub use grammar::{capital, count, list};
pub use learning::{RATING_IS_RELATIVE, lesson_record, rating_change, task, theme_count, theme_name, theme_record};
pub use live::{
    call, clock, clock_terms, explain_clock, live_details, live_title, news, standstill, time_control, unsent,
};
pub use motifs::Party;
pub use refusals::trouble;
pub use remarks::{ROOM_IS_LOCAL, short_bookmark, topic, usage};
pub use reviews::{errors, note};

use super::Event;

/// What a listener gets. Some events are only for the board and its sounds.
pub fn words(event: &Event) -> Option<String> {
    match event {
        Event::Said(remark) | Event::Spoken(remark) => Some(remarks::remark(remark)),
        Event::Refused(refusal) => Some(refusals::refusal(refusal)),
        Event::Warned(trouble) => Some(refusals::trouble(trouble)),
        Event::Recovered => Some("Saving works again, and everything is saved.".into()),
        _ => None,
    }
}
