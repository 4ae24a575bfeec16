//! Links, of Fourfold's or of a solver's site.

use super::{Reading, check_game};
use crate::rules::{Game, Line, NotationError};

/// The value of a field in a link's query or fragment.
pub fn link_field<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    // A link in a sentence brings that sentence's punctuation with it.
    let link = link.trim_end_matches(|last: char| !last.is_alphanumeric() && !"-=".contains(last));
    let mut fields = link.rsplit(['#', '?', '&']).filter_map(|field| field.split_once('='));
    fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

pub fn read(game: Game, link: &str) -> Reading {
    link.contains('=').then(|| {
        check_game(game, link_field(link, "game"), link_field(link, "size"))?;
        let moves = link_field(link, "moves").or(link_field(link, "pos")).ok_or(NotationError::NoPosition)?;
        Line::parse(game, moves)
    })
}
